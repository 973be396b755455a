// Compiles assembly/ and embeds the binary in the bundles.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { makeUnlessFresh } from './cache.js';
import { filesUnder } from './files.js';

const target = process.env.ISORELIEF_CHECKED ? 'checked' : 'release';

/** Whether functions keep their names, in WASM and in the script, so that a profile can be read. */
export const keepsNames = Boolean(process.env.ISORELIEF_NAMED);

/** The two builds of assembly/, by the name that src/ imports: the core's, and the one that also draws effects. */
const BUILDS = {
  kernels: ['assembly/index.ts'],
  effects: ['assembly/with-effects.ts', '--use', 'ISORELIEF_EFFECTS=1'],
};

const binaryPath = (name) => `.cache/${name}.${target}${keepsNames ? '.named' : ''}.wasm`;

/** Runs asc for each binary that was not made from these very sources: it takes longer than the rest of the build. */
export async function compileKernels() {
  const inputs = ['asconfig.json', 'package-lock.json', ...filesUnder('assembly')];
  for (const [name, entry] of Object.entries(BUILDS)) {
    await makeUnlessFresh(binaryPath(name), inputs, async () => {
      const asc = await import('assemblyscript/asc');
      const flags = [...entry, '--target', target, '--outFile', binaryPath(name), ...(keepsNames ? ['--debug'] : [])];
      const { error } = await asc.main(flags, { stdout: process.stdout, stderr: process.stderr });
      if (error) throw new Error(`assembly/ does not compile: ${error.message}`);
    });
  }
}

/** An esbuild plugin that makes each imported binary a Uint8Array. */
export const embedKernels = {
  name: 'embed-kernels',
  setup(build) {
    build.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path: basename(path), namespace: 'embedded' }));
    build.onLoad({ filter: /^/, namespace: 'embedded' }, ({ path }) => {
      const text = JSON.stringify(encode(readFileSync(binaryPath(basename(path, '.wasm'))))).slice(1, -1);
      return { contents: `export default /* @__PURE__ */ (${decode})(${text});` };
    });
  },
};

/**
 * The arguments of `decode`: a binary as printable ASCII, so the page's charset does not matter, arranged for gzip.
 *
 * Each byte after a `local.get`, `local.set` or `local.tee` (32 to 34) goes into a text of its own. Similar code that
 * uses other locals then reads the same, which saves a tenth. The main text lists the 256 byte values from the commonest
 * down, and then gives each remaining byte as its place in that list.
 *
 * A number is a character from # to ~, after a space if it is 92 or more, or a ! if 184 or more. That gzips within 2% of
 * raw bytes. Base64 hides repeats and costs 34% more; a string with escapes costs 12% more.
 */
export function encode(bytes) {
  const [main, locals] = [[], []];
  for (let i = 0; i < bytes.length; i++) {
    main.push(bytes[i]);
    if (bytes[i] >= 32 && bytes[i] <= 34 && i + 1 < bytes.length) locals.push(bytes[++i]);
  }
  const counts = new Uint32Array(256);
  for (const byte of main) counts[byte]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const toText = (numbers) =>
    numbers.map((number) => ['', ' ', '!'][Math.floor(number / 92)] + String.fromCharCode(35 + (number % 92))).join('');
  return [toText(locals), toText([...commonest, ...main.map((byte) => commonest.indexOf(byte))]), bytes.length];
}

/** Runs in the page, from its source text. Its loop makes no calls, as it runs once and is not optimised yet. */
export function decode(localsText, mainText, length) {
  const [locals, main] = [localsText, mainText].map((text) => new TextEncoder().encode(text));
  const bytes = new Uint8Array(256 + length);
  for (let from = 0, local = 0, to = 0; to < 256 + length; ) {
    let code = main[from++];
    code = (code < 35 ? (code - 31) * 92 + main[from++] : code) - 35;
    if (to > 255) code = bytes[code];
    bytes[to++] = code;
    if (code > 31 && code < 35 && to > 256) {
      code = locals[local++];
      bytes[to++] = (code < 35 ? (code - 31) * 92 + locals[local++] : code) - 35;
    }
  }
  return bytes.subarray(256);
}

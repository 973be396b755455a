// Compiles assembly/ and embeds the binary in the bundles.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { filesUnder } from './files.js';

const target = process.env.ISORELIEF_CHECKED ? 'checked' : 'release';

/** Whether functions keep their names, in WASM and in the script, so that a profile can be read. */
export const keepsNames = Boolean(process.env.ISORELIEF_NAMED);

function binaryPath() {
  const { outFile } = JSON.parse(readFileSync('asconfig.json', 'utf8')).targets[target];
  return keepsNames ? outFile.replace('.wasm', '.named.wasm') : outFile;
}

/** Runs asc, unless the binary was made from these very sources: it takes longer than the rest of the build. */
export async function compileKernels() {
  const hash = createHash('sha256');
  for (const file of ['asconfig.json', 'package-lock.json', ...filesUnder('assembly')]) {
    hash.update(file).update(readFileSync(file));
  }
  const digest = hash.digest('hex');
  const stamp = `${binaryPath()}.sha256`;
  if (existsSync(binaryPath()) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;

  const asc = await import('assemblyscript/asc');
  const flags = ['--target', target, '--outFile', binaryPath(), ...(keepsNames ? ['--debug'] : [])];
  const { error } = await asc.main(flags, { stdout: process.stdout, stderr: process.stderr });
  if (error) throw new Error(`assembly/ does not compile: ${error.message}`);
  writeFileSync(stamp, digest);
}

/** An esbuild plugin that makes the imported kernels a Uint8Array. */
export const embedKernels = {
  name: 'embed-kernels',
  setup(build) {
    build.onResolve({ filter: /kernels\.wasm$/ }, () => ({ path: 'kernels.wasm', namespace: 'embedded' }));
    build.onLoad({ filter: /^/, namespace: 'embedded' }, () => {
      const bytes = readFileSync(binaryPath());
      const text = JSON.stringify(encode(bytes));
      return { contents: `export default /* @__PURE__ */ (${decode})(${text}, ${bytes.length});` };
    });
  },
};

/**
 * Printable ASCII, so the page's charset does not matter. The text lists the 256 byte values from the commonest down,
 * and then gives each byte as its place in that list. A number is a character from # to ~, after a space if it is 92 or
 * more, or a ! if 184 or more. Gzip still sees the binary's repeats, and packs the text within 2% of the binary itself.
 * Base64 hides them and costs 34% more; a string with escapes costs 12% more.
 */
function encode(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonest = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  return [...commonest, ...bytes.map((byte) => commonest.indexOf(byte))]
    .map((number) => ['', ' ', '!'][Math.floor(number / 92)] + String.fromCharCode(35 + (number % 92)))
    .join('');
}

/** Runs in the page, from its source text. */
function decode(text, length) {
  const bytes = new Uint8Array(256 + length);
  for (let from = 0, to = 0; to < bytes.length; to++) {
    const code = text.charCodeAt(from++);
    const number = (code < 35 ? (code - 31) * 92 + text.charCodeAt(from++) : code) - 35;
    bytes[to] = to < 256 ? number : bytes[number];
  }
  return bytes.subarray(256);
}

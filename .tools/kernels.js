// Compiles assembly/ and embeds the binary in the bundles.
import { readFileSync } from 'node:fs';
import { makeUnlessFresh } from './cache.js';
import { filesUnder } from './files.js';

const target = process.env.ISORELIEF_CHECKED ? 'checked' : 'release';

/** Printable ASCII that needs no escape in a string, from the commonest in minified code down. */
const CHARACTERS = "tei,n.s()rah=olc:{f}ud&; #0gp1m>vy2?b+x[]$w|M4k-6jIA`E5z*OT8S3!9C_LN/RXDUPq7FHWBGKVZY'%QJ^@~<";

/** Whether functions keep their names, in WASM and in the script, so that a profile can be read. */
export const keepsNames = Boolean(process.env.ISORELIEF_NAMED);

function binaryPath() {
  const { outFile } = JSON.parse(readFileSync('asconfig.json', 'utf8')).targets[target];
  return keepsNames ? outFile.replace('.wasm', '.named.wasm') : outFile;
}

/** Runs asc, unless the binary was made from these very sources: it takes longer than the rest of the build. */
export function compileKernels() {
  return makeUnlessFresh(binaryPath(), ['asconfig.json', 'package-lock.json', ...filesUnder('assembly')], async () => {
    const asc = await import('assemblyscript/asc');
    const flags = ['--target', target, '--outFile', binaryPath(), ...(keepsNames ? ['--debug'] : [])];
    const { error } = await asc.main(flags, { stdout: process.stdout, stderr: process.stderr });
    if (error) throw new Error(`assembly/ does not compile: ${error.message}`);
  });
}

/** An esbuild plugin that makes the imported kernels a Uint8Array. */
export const embedKernels = {
  name: 'embed-kernels',
  setup(build) {
    build.onResolve({ filter: /kernels\.wasm$/ }, () => ({ path: 'kernels.wasm', namespace: 'embedded' }));
    build.onLoad({ filter: /^/, namespace: 'embedded' }, () => {
      const text = JSON.stringify(encode(readFileSync(binaryPath()))).slice(1, -1);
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
 * A number is one of 91 digits, after a 92nd or 93rd if it is at least 91 or 182. That gzips within 2% of raw bytes.
 * Base64 hides repeats and costs 34% more; a string with escapes costs 12% more. The commonest digits are written as the
 * commonest characters of minified code, since gzip codes the end of this text and the code after it with one table.
 */
export function encode(bytes) {
  const [main, locals] = [[], []];
  for (let i = 0; i < bytes.length; i++) {
    main.push(bytes[i]);
    if (bytes[i] >= 32 && bytes[i] <= 34 && i + 1 < bytes.length) locals.push(bytes[++i]);
  }
  const commonest = byFrequency(main, 256);
  const texts = [locals, [...commonest, ...main.map((byte) => commonest.indexOf(byte))]].map((numbers) =>
    numbers.flatMap((number) => (number < 91 ? number : [90 + Math.floor(number / 91), number % 91])),
  );
  const ranks = byFrequency(texts[1], CHARACTERS.length);
  const toText = (digits) => digits.map((digit) => CHARACTERS[ranks.indexOf(digit)]).join('');
  return [...[[...ranks.keys()], ...texts].map(toText), bytes.length];
}

/** The numbers below `end`, from the commonest in a list down. */
function byFrequency(numbers, end) {
  const counts = new Uint32Array(end);
  for (const number of numbers) counts[number]++;
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

/** Runs in the page, from its source text. Its loop makes no calls, as it runs once and is not optimised yet. */
export function decode(digitsText, localsText, mainText, length) {
  const [digits, locals, main] = [digitsText, localsText, mainText].map((text) => new TextEncoder().encode(text));
  const [values, commonest, bytes] = [128, 256, length].map((size) => new Uint8Array(size));
  let from = 0;
  for (let digit = 0; digit < 93; digit++) values[digits[digit]] = digit;
  for (let to = 0; to < 256; to++) {
    const code = values[main[from++]];
    commonest[to] = code > 90 ? (code - 90) * 91 + values[main[from++]] : code;
  }
  for (let local = 0, to = 0; to < length; ) {
    let code = values[main[from++]];
    code = commonest[code > 90 ? (code - 90) * 91 + values[main[from++]] : code];
    bytes[to++] = code;
    if (code < 35 && code > 31) {
      code = values[locals[local++]];
      bytes[to++] = code > 90 ? (code - 90) * 91 + values[locals[local++]] : code;
    }
  }
  return bytes;
}

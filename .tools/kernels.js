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

/**
 * An esbuild plugin that makes the imported kernels a Uint8Array. One character per byte keeps the binary's repeats
 * visible to gzip, which base64 hides, and esbuild escapes all but ASCII, so the page's charset does not matter.
 */
export const embedKernels = {
  name: 'embed-kernels',
  setup(build) {
    build.onResolve({ filter: /kernels\.wasm$/ }, () => ({ path: 'kernels.wasm', namespace: 'embedded' }));
    build.onLoad({ filter: /^/, namespace: 'embedded' }, () => {
      const text = JSON.stringify(readFileSync(binaryPath(), 'latin1'));
      // A plain loop: `Uint8Array.from` takes several times as long in code that has only just started.
      const decode =
        '(text) => { const bytes = new Uint8Array(text.length); for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i); return bytes; }';
      return { contents: `export default /* @__PURE__ */ (${decode})(${text});` };
    });
  },
};

// Writes dist/. With --fast, only what most tests need: no types and no demo.
import { cpSync, rmSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { VENDOR_FILES } from '../test/bench/vendor.js';
import { BROWSERS } from './browsers.js';
import { filesUnder, root } from './files.js';
import { compileKernels, embedKernels, keepsNames, withShortExports } from './kernels.js';
import { embedGuiStyles } from './lil-gui.js';
import { minifyAgain, shortenCoreNames } from './minify.js';
import { MODULES } from './modules.js';
import { dropZstdFallbacks, keepOrder, SCRIPT_ENTRY, SCRIPTS } from './script.js';
import { KILOBYTE, measureSizes } from './sizes.js';
import { buildTypes } from './types.js';

const PLUGINS = [embedKernels, embedGuiStyles];

process.chdir(root);
const isFast = process.argv.includes('--fast');
try {
  if (!isFast) rmSync('dist', { recursive: true, force: true });
  await compileKernels();
  await Promise.all([...Object.entries(SCRIPTS).map(buildScript), buildModules(), buildInternals()]);
  if (!isFast) {
    await buildDemo();
    buildTypes('dist/types');
    printSizes();
  }
} catch (error) {
  // The compilers have already printed their diagnostics; a stack would only bury them.
  console.error(`The build failed: ${error.message.split('\n')[0]}`);
  process.exitCode = 1;
}

function bundle(options) {
  return esbuild.build({
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    minify: !keepsNames,
    sourcemap: true,
    target: Object.entries(BROWSERS).map(([browser, version]) => browser + version),
    define: { FULL_BUILD: 'true' },
    plugins: PLUGINS,
    logLevel: 'warning',
    ...options,
  });
}

async function buildScript([name, isFull]) {
  const outfile = `dist/${name}.js`;
  await bundle({
    stdin: { contents: SCRIPT_ENTRY, resolveDir: root },
    outfile,
    define: { FULL_BUILD: `${isFull}` },
    ...(!isFull && withShortExports),
    format: 'iife',
    banner: { js: '"use strict";' },
    // Text that is unlike the code gzips best at one end of a bundle, where it does not come between similar code.
    inject: [isFull ? 'effects.wasm' : 'kernels.wasm', './.tools/aliases.js'],
    plugins: [...PLUGINS, keepOrder, dropZstdFallbacks],
  });
  if (!keepsNames) await minifyAgain(outfile, 'src/global.ts');
}

async function buildModules() {
  await bundle({
    ...(!keepsNames && (await shortenCoreNames('src/global.ts'))),
    entryPoints: MODULES,
    outdir: 'dist/esm',
    splitting: true,
    packages: 'external',
  });
}

/** Lets the kernels' tests in Node import the parts of src/ that the package does not export. */
function buildInternals() {
  return bundle({ entryPoints: ['test/support/internals.js'], outfile: '.cache/internals.js', minify: false });
}

async function buildDemo() {
  // Sources are copied too: the pages that teach a feature show their own.
  cpSync('demo', 'dist/demo', { recursive: true });
  for (const file of ['isorelief-full.js', 'isorelief-full.js.map']) cpSync(`dist/${file}`, `dist/demo/${file}`);
  cpSync('test/bench/page', 'dist/demo/bench', { recursive: true });
  for (const [path, source] of Object.entries(VENDOR_FILES)) {
    cpSync(`node_modules/${source}`, `dist/demo/bench/${path}`);
  }
  await bundle({
    entryPoints: filesUnder('demo', '/main.ts'),
    outbase: 'demo',
    outdir: 'dist/demo',
    splitting: true,
    // The package's modules import their shared chunks bare, and dropping those imports is right.
    logOverride: { 'ignored-bare-import': 'silent' },
  });
}

function printSizes() {
  const sizes = Object.entries(measureSizes('dist')).map(
    ([name, bytes]) => `${name} ${(bytes / KILOBYTE).toFixed(1)} KB`,
  );
  console.log(`Minified and gzipped: ${sizes.join(', ')}`);
}

// What each entry point costs a user, minified and gzipped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

export const KILOBYTE = 1000;

const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;

/** Gzipped bytes of the script, of the core, of the engine with all its systems, and of what each tool adds to that. */
export function measureSizes(dist) {
  const bundled = (...names) => {
    const contents = names.map((name) => `export * from './esm/${name}.js';`).join('');
    const options = { bundle: true, minify: true, format: 'esm', write: false, logLevel: 'error' };
    return gzipped(buildSync({ ...options, stdin: { contents, resolveDir: dist } }).outputFiles[0].contents);
  };
  const sizes = {
    script: gzipped(readFileSync(join(dist, 'isorelief.js'))),
    'full script': gzipped(readFileSync(join(dist, 'isorelief-full.js'))),
    core: bundled('core'),
    engine: bundled('index'),
  };
  for (const name of ['tiled', 'panel', 'kit']) sizes[name] = bundled('index', name) - sizes.engine;
  return sizes;
}

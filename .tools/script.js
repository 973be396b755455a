// What esbuild needs for the scripts that a page loads with a tag.
import { readFileSync } from 'node:fs';

/** Each one's name in dist/, and its value of `FULL_BUILD`. */
export const SCRIPTS = { isorelief: false, 'isorelief-full': true };

/** Like code stands together, within the 32 KB that gzip looks back. The order was found by measuring. */
const ORDER = [
  'fzstd',
  './src/core/world',
  './src/tools/kit',
  './src/systems/fog',
  './src/systems/nature',
  './src/systems/movement',
  './src/systems/saves',
  './src/formats/loaders',
  './src/formats/tiled',
  ...['settings', 'views'].map((name) => `./src/tools/panel/${name}`),
];

export const SCRIPT_ENTRY = `${ORDER.map((path) => `import 'ordered:${path}';`).join('')}
import * as all from './src/global';
globalThis.IsoRelief = all;`;

/** esbuild drops a bare import of a module that has no side effects, and the module's place with it. */
export const keepOrder = {
  name: 'keep-order',
  setup(build) {
    build.onResolve({ filter: /^ordered:/ }, async ({ path, kind, resolveDir }) => {
      const resolved = await build.resolve(path.replace('ordered:', ''), { kind, resolveDir });
      return { ...resolved, sideEffects: true };
    });
  },
};

/** fzstd tests for three methods of typed arrays that every supported browser has. */
export const dropZstdFallbacks = {
  name: 'drop-zstd-fallbacks',
  setup(build) {
    build.onLoad({ filter: /fzstd.esm.index\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/if \(u8\.prototype\.\w+\)/g, 'if (true)'),
    }));
  },
};

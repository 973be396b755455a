// The package's modules, as package.json lists them.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const { exports } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/** The source file of each, by the name of its file in dist/esm. */
export const MODULES = Object.fromEntries(
  Object.values(exports)
    .filter(({ types }) => types)
    .map((entry) => [basename(entry.default, '.js'), entry.types.replace('./dist/types/', '').replace('.d.ts', '.ts')]),
);

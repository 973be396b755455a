import { readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout's folder. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** Every file below a folder whose name ends in `ending`, sorted, with forward slashes. */
export function filesUnder(folder, ending = '') {
  return readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll(sep, '/')}`)
    .filter((path) => path.endsWith(ending) && statSync(path).isFile())
    .sort();
}

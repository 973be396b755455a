import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** The first of these programs that is installed, each a name on the PATH or a whole path. */
export function findProgram(...candidates) {
  const folders = process.env.PATH.split(delimiter);
  return candidates
    .filter(Boolean)
    .flatMap((candidate) => folders.map((folder) => resolve(folder, candidate)))
    .find(existsSync);
}

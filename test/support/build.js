import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../../.tools/files.js';

/** Brings dist/ and .cache/ up to date, and says whether that worked. A fast build has no types and no demo. */
export function build({ fast, env }) {
  const command = [join(root, '.tools/build.js'), ...(fast ? ['--fast'] : [])];
  return spawnSync(process.execPath, command, { stdio: 'inherit', env }).status === 0;
}

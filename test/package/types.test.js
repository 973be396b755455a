import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { root } from '../../.tools/files.js';
import { withExampleProject } from '../support/docs.js';

const MISTAKES = `
// @ts-expect-error: the system's property is a number
world.add(starterKit(world).crate, { burning: 'yes' });
// @ts-expect-error: so is its setting
world.system(fire).reach = 'far';
// @ts-expect-error: it has no such event
world.on('smoke', () => {});
`;

test("the manual's system type-checks against the published types, and its users' mistakes are caught", () =>
  withExampleProject('docs/systems.md', (cwd) => {
    appendFileSync(join(cwd, 'game.ts'), MISTAKES);
    const tsc = [
      join(root, 'node_modules/typescript/bin/tsc'),
      'game.ts',
      '--strict',
      '--noEmit',
      '--target',
      'es2022',
    ];
    const { status, stdout } = spawnSync(process.execPath, [...tsc, '--module', 'nodenext'], { cwd, encoding: 'utf8' });
    assert.is(status, 0, stdout);
  }));

test.run();

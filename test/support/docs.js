import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../.tools/files.js';

/** The code blocks of a page that are in this language. */
export function examplesIn(path, language = 'js') {
  const blocks = readFileSync(path, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'));
  return Array.from(blocks, (match) => match[1]);
}

/** Calls `use` with a folder that has the built package, and each TypeScript example under the name on its first line. */
export function withExampleProject(path, use) {
  const project = mkdtempSync(join(tmpdir(), 'isorelief-'));
  try {
    mkdirSync(join(project, 'node_modules'));
    symlinkSync(root, join(project, 'node_modules/isorelief'), 'junction');
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    for (const code of examplesIn(path, 'ts')) writeFileSync(join(project, code.match(/^\/\/ (\S+)/)[1]), code);
    return use(project);
  } finally {
    rmSync(project, { recursive: true });
  }
}

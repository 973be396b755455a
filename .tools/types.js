// Writes the package's types, without the members marked @internal.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder } from './files.js';

export function buildTypes(folder) {
  const tsc = ['node_modules/typescript/bin/tsc', '--project', '.tools/tsconfig.types.json', '--outDir', folder];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
  for (const file of filesUnder(folder, '.d.ts')) {
    writeFileSync(file, nameParameters(nameImportedFiles(readFileSync(file, 'utf8'), dirname(file))));
  }
}

/** Users whose moduleResolution is nodenext need whole file names in relative imports. */
function nameImportedFiles(text, folder) {
  return text.replace(/(?<=(?:from |import\(|declare module )['"])\.[^'"]*/g, (path) =>
    existsSync(join(folder, `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`,
  );
}

/** Turns `({ row }: Entity)` into `(entity: Entity)`: the pattern may name a member that has been stripped. */
function nameParameters(text) {
  return text.replace(/^.*\}\??: [A-Z].*$/gm, (line) => {
    const taken = new Set(line.match(/\w+(?=\??:)/g));
    return line.replace(/\{[\w\s,]+\}(?=\??: ([A-Z]\w*))/g, (_, type) => {
      let name = type[0].toLowerCase() + type.slice(1);
      while (taken.has(name)) name = `other${name[0].toUpperCase()}${name.slice(1)}`;
      taken.add(name);
      return name;
    });
  });
}

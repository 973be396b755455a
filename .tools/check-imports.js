// Checks what each folder may touch. docs/how-it-works.md gives the reasons.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { filesUnder, root } from './files.js';
import { MODULES } from './modules.js';
import { buildTypes } from './types.js';

const within = (parent, names) => names.split(' ').map((name) => `${parent}/${name}`);

/** A file imports, types included, only from its own entry here and from earlier ones. */
const ORDER = [
  'assembly/layout.ts',
  ...within(
    'assembly',
    'base art world elevation culling draws sorting shearing patch lighting mirroring particles masking frame',
  ),
  'assembly',
  ...within('src/core', 'base wasm art scene tiles entities light render view'),
  'src/core',
  'src/build.d.ts',
  ...within('src/systems', 'movement fog effects nature action saves'),
  ...within('src/formats', 'files sheets loaders'),
  'src/index.ts',
  'src/formats/tiled',
  ...within('src/tools', 'kit panel'),
  'src/global.ts',
];

/** These are written as another package would be: on the published modules and their published types. */
const OUTSIDERS = ['src/formats/tiled', 'src/tools/kit', 'src/tools/panel', 'demo'];
/** The only parts of src/ that know the layout of the shared memory. */
const LAYOUT_USERS = ['src/core/wasm', 'src/core/base/limits.ts'];

const isIn = (path, folder) => `${path}/`.startsWith(`${folder}/`) || `${path}.ts` === folder;
const rankOf = (path) => ORDER.findIndex((folder) => isIn(path, folder));

process.chdir(root);
mkdirSync('.cache', { recursive: true });
const faults = ['assembly', 'src'].flatMap((folder) => filesUnder(folder, '.ts')).flatMap(checkFile);
faults.push(...checkTypes('The core must compile without the systems', ['src/core']));
rmSync('.cache/types', { recursive: true, force: true });
buildTypes('.cache/types');
faults.push(...checkTypes('These folders may use no internal member', OUTSIDERS, publishedPaths()));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;

function checkFile(name) {
  const file = name.replaceAll('\\', '/');
  if (rankOf(file) < 0) return `${file}: its folder needs a place in ORDER, in .tools/check-imports.js.`;
  const specifiers = readFileSync(file, 'utf8').matchAll(/(?:from|import|declare module) ?\(?'([^']+)'/g);
  return Array.from(specifiers, ([, specifier]) => {
    const fault = checkImport(file, specifier);
    return fault ? `${file} imports ${specifier}, but ${fault}.` : [];
  }).flat();
}

function checkImport(file, specifier) {
  const isRelative = specifier.startsWith('.');
  const target = isRelative
    ? posix.join(posix.dirname(file), specifier)
    : specifier.startsWith('isorelief') && MODULES[specifier.split('/')[1] ?? 'index'];
  if (!target || target.startsWith('.cache')) return undefined;
  if (rankOf(target) < 0 || rankOf(target) > rankOf(file)) return `that comes after ${ORDER[rankOf(file)]}`;
  if (isIn(file, 'src') && isIn(target, 'assembly') && !LAYOUT_USERS.some((folder) => isIn(file, folder))) {
    return 'the layout is reached through the accessors in src/core/wasm';
  }
  const own = OUTSIDERS.find((folder) => isIn(file, folder));
  return own && isRelative && !isIn(target, own) && "it may use only the package's modules, by name";
}

/** The outsiders are found as sources, and every other module as its published types. */
function publishedPaths() {
  const entries = Object.entries(MODULES).map(([name, source]) => [
    name === 'index' ? 'isorelief' : `isorelief/${name}`,
    [OUTSIDERS.some((folder) => isIn(source, folder)) ? `../${source}` : `./types/${source.replace('.ts', '.d.ts')}`],
  ]);
  return Object.fromEntries(entries);
}

function checkTypes(rule, folders, paths = {}) {
  const project = '.cache/tsconfig.json';
  const include = ['src/build.d.ts', ...folders].map((folder) => `../${folder}`);
  writeFileSync(project, JSON.stringify({ extends: '../tsconfig.json', compilerOptions: { paths }, include }));
  const tsc = ['node_modules/typescript/bin/tsc', '--project', project];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  return status ? [`${rule}:\n${stdout}`] : [];
}

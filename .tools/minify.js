// Makes esbuild's script smaller: SWC compresses it again, and its variables and internal properties are named for gzip.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { minify } from '@swc/core';
import { transformSync } from 'esbuild';
import { makeUnlessFresh } from './cache.js';
import { applyEdits } from './edits.js';
import { dropAssignedFields } from './fields.js';
import { filesUnder } from './files.js';
import { findInternalNames } from './internal-names.js';
import { rename } from './rename.js';

const NAMES_CACHE = '.cache/names.json';

const sources = () => ['package-lock.json', 'tsconfig.json', ...filesUnder('.tools'), ...filesUnder('src')];
const wordsOf = (text) => text.match(/[\w$]+/g);

/** The internal members that browser tests and benchmarks reach for in the script. */
const USED_BY_TESTS = ['surfaceAt', 'crowd', 'planner', 'meter', 'work'];

const LIL_GUI = 'node_modules/lil-gui/dist/lil-gui.esm';
const DEPENDENCIES = [`${LIL_GUI}.js`, 'node_modules/fzstd/esm/index.mjs'];

/** Rewrites the bundle of an entry point, and its source map. */
export async function minifyAgain(file, entry) {
  const cache = `.cache/${basename(file)}.json`;
  await makeUnlessFresh(cache, [file, ...sources()], async () => {
    const properties = propertiesToShorten(await internalNames(entry));
    let compressed = await compress(file);
    compressed = applyEdits(compressed, dropAssignedFields(compressed.code));
    writeFileSync(cache, JSON.stringify(applyEdits(compressed, rename(compressed.code, properties))));
  });
  const { code, map } = JSON.parse(readFileSync(cache, 'utf8'));
  writeFileSync(file, `${code}\n//# sourceMappingURL=${basename(file)}.map\n`);
  writeFileSync(`${file}.map`, map);
}

/**
 * The options with which esbuild shortens the core's internal names in the modules, which export more than the script
 * does. Those on public objects start with $, as in the script.
 */
export async function shortenCoreNames(entry) {
  const { internal, onPublicObjects, inModules } = await internalNames(entry);
  const inCore = new Set(filesUnder('src/core', '.ts').flatMap((file) => wordsOf(readFileSync(file, 'utf8'))));
  const names = internal.filter((name) => inCore.has(name) && !inModules.includes(name));
  const exposed = names.filter((name) => onPublicObjects.includes(name));
  return {
    mangleProps: new RegExp(`^(${names.join('|')})$`),
    mangleCache: Object.fromEntries(exposed.map((name, index) => [name, `$${index.toString(36)}`])),
  };
}

let findingNames;

function internalNames(entry) {
  findingNames ??= makeUnlessFresh(NAMES_CACHE, sources(), () =>
    writeFileSync(NAMES_CACHE, JSON.stringify(findInternalNames(entry))),
  ).then(() => JSON.parse(readFileSync(NAMES_CACHE, 'utf8')));
  return findingNames;
}

function compress(file) {
  return minify(readFileSync(file, 'utf8'), {
    ecma: 2022,
    // Inlined functions would gzip no smaller, and some would become closures made at each call.
    compress: { passes: 3, inline: 0, reduce_funcs: false, sequences: false },
    mangle: true,
    // ASCII, so the page's charset does not matter. The comments that are kept are licences.
    format: { asciiOnly: true, comments: 'some' },
    sourceMap: { content: readFileSync(`${file}.map`, 'utf8') },
  });
}

/** Our internal names that no dependency uses, and lil-gui's _private ones that it does not document. */
function propertiesToShorten({ internal, ...lists }) {
  const theirs = DEPENDENCIES.flatMap((file) => wordsOf(transformSync(readFileSync(file), { minify: true }).code));
  const documented = readFileSync(`${LIL_GUI}.d.ts`, 'utf8').match(/(?<=\*\/\s*(protected )?)_\w+/g);
  const ours = internal.filter((name) => !theirs.includes(name) && !USED_BY_TESTS.includes(name));
  return {
    internal: [...ours, ...theirs.filter((name) => /^_[a-z]/.test(name) && !documented.includes(name))],
    ...lists,
  };
}

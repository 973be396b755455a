// Runs the cases of every test/bench/*.bench.js, or the cases and files named. See docs/testing.md.
import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesUnder, root } from '../../.tools/files.js';
import { browserName, closeBrowser } from '../support/browser.js';
import { build } from '../support/build.js';
import { options } from './options.js';

process.chdir(root);
if (options.profile) process.env.ISORELIEF_NAMED = '1';
if (!build({ fast: true })) process.exit(1);

const cases = await findCases();
const unknown = options.names.filter((name) => !cases.some((each) => isCalled(each, name)));
if (unknown.length) {
  const known = new Set(cases.flatMap(({ file, name }) => [file, name]));
  console.error(`No benchmark is called ${unknown.join(' or ')}. Choose from: ${[...known].join(', ')}.`);
  process.exit(1);
}

const chosen = cases.filter((each) => !options.names.length || options.names.some((name) => isCalled(each, name)));
const nameWidth = Math.max(...chosen.map(({ name }) => name.length));
let lastHeading;
console.log(`${browserName} and Node ${process.versions.node}, on ${cpus().length} ${process.arch} cores`);
for (const { name, run } of chosen) {
  try {
    for (const row of [await run()].flat()) printRow(name, row);
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }
}
await closeBrowser();

async function findCases() {
  const found = [];
  for (const path of filesUnder('test/bench', '.bench.js')) {
    const file = basename(path, '.bench.js');
    const { default: runs } = await import(pathToFileURL(resolve(path)));
    found.push(...Object.entries(runs).map(([name, run]) => ({ file, name, run })));
  }
  return found;
}

function isCalled({ file, name }, wanted) {
  return wanted === file || wanted === name;
}

/** Rows are printed as they come, so columns take their width from their headings. */
function printRow(name, row) {
  const cells = Object.entries(row).map(([heading, value = '']) => {
    const text = typeof value === 'number' && !Number.isInteger(value) ? value.toFixed(2) : String(value);
    const width = Math.max(heading.length, text.length, 7);
    return { heading: heading.padStart(width), text: text.padStart(width) };
  });
  const line = (first, part) => [first.padEnd(nameWidth), ...cells.map((cell) => cell[part])].join('  ').trimEnd();
  const heading = Object.keys(row).join();
  if (heading !== lastHeading) console.log(`\n${line('', 'heading')}`);
  lastHeading = heading;
  console.log(line(name, 'text'));
}

// Runs every test, in every browser: node test/run-all.js [--skip-quick]
// --skip-quick leaves out what `npm test` runs.
import { parseArgs } from 'node:util';
import { QUICK, runTests, summarize } from './support/runner.js';

const { values } = parseArgs({ options: { 'skip-quick': { type: 'boolean' } } });

const STAGES = [
  ...(values['skip-quick'] ? [] : [{ name: 'The quick tests', paths: QUICK }]),
  {
    name: 'The checked build',
    paths: [
      'test/slow/random-runs.test.js',
      'test/wasm',
      'test/browser/hostile.test.js',
      'test/browser/retained.test.js',
    ],
    env: { ISORELIEF_CHECKED: '1' },
  },
  {
    name: 'The browser tests with the smaller script',
    paths: ['test/browser'],
    except: ['test/browser/full/', 'test/browser/docs.test.js'],
    env: { ISORELIEF_SCRIPT: 'isorelief' },
  },
  { name: 'The slow tests', paths: ['test/slow'] },
  ...['firefox', 'webkit'].map((browser) => ({
    name: `The browser tests in ${browser}`,
    paths: ['test/slow', 'test/browser'],
    // Neither has anything to add: npm does the installing, and only Chromium can measure its heap.
    except: ['test/slow/install.test.js', 'test/slow/soak.test.js'],
    env: { ISORELIEF_BROWSER: browser },
  })),
];

// Every stage runs even after one has failed, so that one run shows all that is wrong.
const results = [];
for (const { name, paths, ...options } of STAGES) {
  console.log(`\n== ${name}`);
  results.push(await runTests(paths, options));
}
summarize(results);

import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { withSharedPage } from '../../support/browser.js';
import { CALLS } from './calls.js';
import { EDITS } from './edits.js';
import { TABLES } from './values.js';

/** ISORELIEF_RUNS=20 searches twenty times as long. */
const EFFORT = Number(process.env.ISORELIEF_RUNS ?? 1);

/** Each is a function of a module in this folder. Of its seeded runs, the first few are among the quick tests. */
const PROPERTIES = {
  findStalePixels: { module: 'retained.js', steps: EDITS, quickRuns: 3, allRuns: 15 },
  findTracesOfHistory: { module: 'retained.js', steps: EDITS, quickRuns: 6, allRuns: 30 },
  findCorruption: { module: 'hostile.js', steps: CALLS, quickRuns: 16, allRuns: 80 },
};

export function checkShortRuns(name) {
  return checkRuns(name, 0, PROPERTIES[name].quickRuns * EFFORT);
}

export function checkLongRuns(name) {
  const { quickRuns, allRuns } = PROPERTIES[name];
  return checkRuns(name, quickRuns * EFFORT, (allRuns - quickRuns) * EFFORT);
}

/** Assigns every property of every table, in the scenes of so many seeds from `first` on. */
export function checkEachProperty(first, count) {
  const compare = async (values) => (await import('/test/browser/random/retained.js')).findStalePixels(...values);
  return withSharedPage({}, async (page) => {
    for (let seed = first * EFFORT; seed < (first + count) * EFFORT; seed++) {
      for (const [label, { values }] of Object.entries(TABLES)) {
        const edits = Object.keys(values).map((key, index) => [label, 100 * seed + index, key]);
        const fault = await page.run(compare, [seed, edits]);
        assert.is(fault, null, `Scene ${seed}. ${fault}`);
      }
    }
  });
}

/**
 * Calls `name(seed, steps)` in a page, with seeded runs of `[step, seed]` from the one numbered `first` on.
 * It must return null. A failure is shrunk to the fewest steps.
 */
function checkRuns(name, first, numRuns) {
  const { module, steps } = PROPERTIES[name];
  const even = (arbitrary) => fc.noShrink(fc.noBias(arbitrary));
  const step = even(fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat()));
  const run = fc.tuple(even(fc.nat()), fc.noBias(fc.array(step, { maxLength: 50, size: 'max' })));
  return withSharedPage({ timeout: 180 * EFFORT }, (page) =>
    fc.assert(
      fc.asyncProperty(run, async (values) => {
        const fault = await page.run(
          async ([module, name, values]) => (await import(`/test/browser/random/${module}`))[name](...values),
          [module, name, values],
        );
        assert.is(fault, null, fault);
      }),
      { seed: 1, path: `${first}`, numRuns, includeErrorInReport: true },
    ),
  );
}

import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { withPage } from '../../support/browser.js';

/** ISORELIEF_RUNS=20 searches twenty times as long. */
const EFFORT = Number(process.env.ISORELIEF_RUNS ?? 1);

/**
 * Calls `name(seed, steps)` of a module in this folder, in a page, with seeded runs of `[step, seed]`.
 * It must return null. A failure is shrunk to the fewest steps.
 */
export function checkRuns(module, name, steps, runs) {
  const even = (arbitrary) => fc.noShrink(fc.noBias(arbitrary));
  const step = even(fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat()));
  const run = fc.tuple(even(fc.nat()), fc.noBias(fc.array(step, { maxLength: 50, size: 'max' })));
  return withPage({ timeout: 180 * EFFORT }, (page) =>
    fc.assert(
      fc.asyncProperty(run, async (values) => {
        const fault = await page.run(
          async ([module, name, values]) => (await import(`/test/browser/random/${module}`))[name](...values),
          [module, name, values],
        );
        assert.is(fault, null, fault);
      }),
      { seed: 1, numRuns: runs * EFFORT, includeErrorInReport: true },
    ),
  );
}

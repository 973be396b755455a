// Random scenes against a 3D ray caster. ISORELIEF_SCENES=100 runs more of them, and prints the figures.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { assertAtLeast } from '../support/expect.js';

const asked = Number(process.env.ISORELIEF_SCENES);
const seedsFrom = (first, count) => Array.from({ length: asked || count }, (_, index) => first + index);

async function compare(name, options) {
  const result = await inPage(
    async ([name, options]) => {
      // Each way of preparing art in turn: exact pixels or antialiased paths, with its geometry given or found.
      const drawn = (seed) => ({ smooth: !!(seed & 1), found: !!(seed & 2) });
      return (await import('/test/support/compare-rays.js'))[name]({ ...options, drawn });
    },
    [name, options],
  );
  if (asked) console.log(options.projection, JSON.stringify(result));
  return result;
}

for (const projection of ['isometric', 'topdown']) {
  for (const terrain of [false, true]) {
    const shapes = terrain ? 'boxes, cards, ramps and raised tiles' : 'boxes and cards';

    test(`${projection}: ${shapes} hide each other as rays say`, async () => {
      const { overlapped, wrong } = await compare('compareOrder', { projection, terrain, seeds: seedsFrom(1, 8) });
      assertAtLeast(overlapped, 20_000, 'the number of overlapped pixels');
      assertAtLeast(1 - wrong / overlapped, 0.999, 'the share that is right');
    });

    test(`${projection}: ${shapes} cast and receive the shadows that rays say`, async () => {
      const hours = [7, 12, 17, 18];
      const results = await compare('compareShadows', { projection, terrain, hours, seeds: seedsFrom(1, 4) });
      assert.is(results.length, hours.length);
      for (const { hour, overall, raised, raisedPixels } of results) {
        assertAtLeast(raisedPixels, 1000, `at ${hour}, the raised area in shade`);
        assertAtLeast(overall, 0.95, `at ${hour}, the overlap with the truth`);
        assertAtLeast(raised, 0.9, `at ${hour}, the overlap on raised surfaces`);
      }
    });
  }
}

test.run();

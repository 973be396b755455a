// Runs scripts against the small worlds of motion-page.js.
import * as assert from 'uvu/assert';
import { withSharedPage } from './browser.js';

/** Calls `use(run)`, where `run(script, projection, argument)` gives the script a new scene of motion-page.js. */
export function withScenes(use) {
  return withSharedPage({}, async (page) => {
    await page.run(async () => {
      globalThis.M = await import('/test/support/motion-page.js');
      globalThis.C = await import('/test/support/crowd-page.js');
    });
    const run = async (script, projection, argument) => {
      await page.run(async (kind) => {
        globalThis.S?.world.destroy();
        document.querySelector('canvas')?.remove();
        globalThis.S = await M.scene(kind);
      }, projection);
      return page.run(script, argument);
    };
    await use(run, page);
  });
}

/** A test body: in both projections, `script` must return `expected`. It sees the scene as `S`. */
export function gives(expected, script) {
  return () =>
    withScenes(async (run) => {
      for (const projection of ['isometric', 'topdown']) {
        // As text, since a difference deep in nested arrays is otherwise hard to find.
        assert.is(JSON.stringify(await run(script, projection)), JSON.stringify(expected), projection);
      }
    });
}

/** Likewise, for a crowd: top-down only, on a floor of `side` tiles. The script also sees crowd-page.js as `C`. */
export function crowdGives(side, expected, script) {
  return () =>
    withScenes(async (run, page) => {
      await run((side) => void S.ground.fill(0, 0, side, side, S.grass), 'topdown', side);
      assert.is(JSON.stringify(await page.run(script)), JSON.stringify(expected));
    });
}

/** Plays seeded scenes of doors, bridges and opposing groups, and checks how they went. */
export function checkRandomScenes(firstSeed, count) {
  return withScenes(async (_run, page) => {
    const results = await page.run(
      async ([firstSeed, count]) => {
        const results = [];
        for (let seed = firstSeed; seed < firstSeed + count; seed++) {
          const scene = await M.scene('topdown', C.SCENE_SIDE);
          results.push(await C.randomScene(scene, seed));
          scene.world.destroy();
          document.querySelector('canvas').remove();
        }
        return results;
      },
      [firstSeed, count],
    );
    const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
    const faulty = results.filter(
      ({ isOver, overlap, sent, arrived }) => !isOver || overlap > 1e-6 || arrived < 0.8 * sent,
    );
    assert.is(JSON.stringify(faulty), '[]', 'jammed or overlapping');
    assert.ok(total('arrived') >= 0.99 * total('sent'), `${total('arrived')} of ${total('sent')} arrived`);
    assert.ok(total('reversals') / count < 0.25, 'units jitter');
  });
}

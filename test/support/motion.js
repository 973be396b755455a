// Runs scripts against the small worlds of motion-page.js.
import * as assert from 'uvu/assert';
import { withSharedPage } from './browser.js';

/** Calls `use(run)`, where `run(script, projection, argument)` gives the script a new scene of motion-page.js. */
export function withScenes(use) {
  return withSharedPage({}, async (page) => {
    await page.run(async () => {
      globalThis.M = await import('/test/support/motion-page.js');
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

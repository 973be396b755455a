import { withSharedPage } from './browser.js';

/** A point of the viewport with neither the canvas nor the panel under it. */
const AWAY = [0, 500];

/** Sets up the world and panel of panel-page.js for `use(page, at)`, where `at` finds a world point on the page. */
export function withPanel(use, options = {}, pageOptions = {}) {
  return withSharedPage(pageOptions, async (page) => {
    await page.run(
      async (given) => (await import('/test/support/panel-page.js'))[given.kit ? 'setUpKit' : 'setUp'](given),
      options,
    );
    const at = (...point) => page.run((place) => Object.values(world.toScreen(...place)), point);
    const result = await use(page, at);
    // The next test's panel must not start with the mouse over it.
    await page.mouse.move(...AWAY);
    return result;
  });
}

/** Runs a script in such a page, and returns its result. */
export function inPanel(script, options) {
  return withPanel((page) => page.run(script), options);
}

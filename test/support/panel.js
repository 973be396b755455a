import { withPage } from './browser.js';

/** Opens a page with the world and panel of panel-page.js for `use(page, at)`, where `at` finds a world point on it. */
export function withPanel(use, options = {}, pageOptions = {}) {
  return withPage(pageOptions, async (page) => {
    await page.run(async (given) => (await import('/test/support/panel-page.js')).setUp(given), options);
    return use(page, (...point) => page.run((place) => Object.values(world.toScreen(...place)), point));
  });
}

/** Runs a script in such a page, and returns its result. */
export function inPanel(script, options) {
  return withPanel((page) => page.run(script), options);
}

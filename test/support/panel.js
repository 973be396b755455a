import { withPage, withSharedPage } from './browser.js';

const setUp = async (options) => (await import('/test/support/panel-page.js')).setUp(options);

/** Opens a page with the world and panel of panel-page.js for `use(page, at)`, where `at` finds a world point on it. */
export function withPanel(use, options = {}, pageOptions = {}) {
  return withPage(pageOptions, async (page) => {
    await page.run(setUp, options);
    return use(page, (...point) => page.run((place) => Object.values(world.toScreen(...place)), point));
  });
}

/** Runs a script with that world and panel in the shared page, and returns its result. */
export function inPanel(script, options = {}) {
  return withSharedPage({}, async (page) => {
    await page.run(setUp, options);
    return page.run(script);
  });
}

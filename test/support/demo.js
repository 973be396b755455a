import * as assert from 'uvu/assert';
import { withPage } from './browser.js';

/** Opens a page of the built demo, and waits until it has drawn. */
export function withDemo(path, play, options = {}) {
  return withPage({ url: `/dist/demo/${path}`, viewport: [1200, 800], ...options }, async (page) => {
    await page.waitFor(() => globalThis.world?.stats.draws > 0 || globalThis.uncaughtErrors.length > 0);
    assert.equal(await page.takeErrors(), []);
    await play(page);
  });
}

/** The text of the page's note. */
export const note = (page) => page.run(() => document.querySelector('.note').textContent);

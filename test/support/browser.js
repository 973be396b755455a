// Runs test code in a real browser: Chromium, or the one that ISORELIEF_BROWSER names. See docs/testing.md.
import { Page } from './remote-page.js';
import { serveSite } from './site.js';

export { dataFolder, needsData } from './data.js';

/** 'chromium', 'firefox' or 'webkit'. */
export const browserName = process.env.ISORELIEF_BROWSER || 'chromium';

// Tests share one browser. It closes once they stop asking for pages, so no test file needs a teardown.
const IDLE_MS = 1500;
const CLOSE_SECONDS = 10;
let launching;
let openPages = 0;
let idleTimer;

// Left to themselves, the drivers would close the browser on this signal and let the remaining tests fail one by one.
process.once('SIGTERM', () => process.exit(1));

/**
 * Runs `script(argument)` in a fresh page and returns its result. Both travel as JSON, and the script as source text,
 * so it sees the globals `IsoRelief` and `T` but none of the test file's variables.
 */
export function inPage(script, argument, options = {}) {
  return withPage(options, (page) => page.run(script, argument));
}

/** Opens a fresh page for `use(page)`, and fails if anything in the page went uncaught. */
export async function withPage(options, use) {
  const { url = '/', files = {}, viewport = [800, 600], pixelRatio = 1, touch = false, timeout = 120 } = options;
  const site = await serveSite(files);
  let tab;
  try {
    const browser = await acquireBrowser();
    tab = await browser.open({ viewport, pixelRatio, touch });
    const page = new Page(tab, site.origin);
    return await within(timeout, async () => {
      await page.goto(url);
      const result = await use(page);
      const errors = await page.takeErrors();
      if (errors.length) throw new Error(`Uncaught in the page: ${errors.join('\n')}`);
      return result;
    });
  } finally {
    site.close();
    // A page that is stuck in a loop may take its browser with it.
    await within(CLOSE_SECONDS, () => tab?.close()).catch(closeBrowser);
    releaseBrowser();
  }
}

function acquireBrowser() {
  openPages++;
  clearTimeout(idleTimer);
  launching ??= import(`./drivers/${browserName}.js`).then((driver) => driver.launch());
  return launching;
}

function releaseBrowser() {
  if (--openPages === 0) idleTimer = setTimeout(closeBrowser, IDLE_MS);
}

/** Closes the shared browser now, and saves the wait for it to fall idle. */
export async function closeBrowser() {
  clearTimeout(idleTimer);
  const closing = launching;
  launching = undefined;
  // A failed launch has already failed the tests that wanted it.
  const browser = await closing?.catch(() => undefined);
  await browser?.close();
}

function within(seconds, action) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`The page took over ${seconds} s: see the timeout option.`)),
      seconds * 1000,
    );
  });
  return Promise.race([action(), late]).finally(() => clearTimeout(timer));
}

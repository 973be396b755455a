// Runs test code in a real browser: Chromium, or the one that ISORELIEF_BROWSER names. See docs/testing.md.
import { Page } from './remote-page.js';
import { serveSite } from './site.js';

export { dataFolder, needsData } from './data.js';

/** 'chromium', 'firefox' or 'webkit'. */
export const browserName = process.env.ISORELIEF_BROWSER || 'chromium';

/** Set before the first page opens. With `uncapped`, animation frames do not wait for the display. */
export const launchOptions = { uncapped: false, firefoxPreferences: {} };

// Tests share one browser. It closes once they stop asking for pages, so no test file needs a teardown.
const IDLE_MS = 5000;
const CLOSE_SECONDS = 10;
const DEFAULT_TIMEOUT_SECONDS = 120;
let launching;
let pagesInUse = 0;
let idleTimer;
/** The shared page's window, while no test is using it. */
let spareWindow;

// Left to themselves, the drivers would close the browser on this signal and let the remaining tests fail one by one.
process.once('SIGTERM', () => process.exit(1));

/**
 * Runs `script(argument)` in the shared page and returns its result. Both travel as JSON, and the script as source
 * text, so it sees the globals `IsoRelief` and `T` but none of the test file's variables.
 */
export function inPage(script, argument, options = {}) {
  return withSharedPage(options, (page) => page.run(script, argument));
}

/**
 * Lends the shared page to `use(page)` and resets it afterwards. That takes milliseconds, and a new page nearly half
 * a second. Options that the shared page cannot meet get a new one.
 */
export function withSharedPage(options, use) {
  if (needsOwnPage(options)) return withPage(options, use);
  return withBrowser(async (browser) => {
    let window = spareWindow;
    spareWindow = undefined;
    const isNew = !window;
    window ??= await openWindow(browser, {});
    try {
      window.site.setFiles(options.files);
      return await runChecked(window.page, options, async (page) => {
        if (isNew) {
          await page.goto('/');
          await page.run(async () => (await import('/test/support/reset-page.js')).recordCleanState());
        }
        const result = await use(page);
        await page.run(async () => (await import('/test/support/reset-page.js')).resetPage());
        return result;
      }).then((result) => {
        spareWindow ??= window;
        return result;
      });
    } finally {
      // A failed test may have left the page in any state.
      if (window !== spareWindow) await window.close();
    }
  });
}

/** Opens a new page for `use(page)`, and closes it afterwards. */
export function withPage(options, use) {
  return withBrowser(async (browser) => {
    if (browser.hasOneWindow) await closeSpareWindow();
    const window = await openWindow(browser, options);
    return runChecked(window.page, options, async (page) => {
      await page.goto(options.url ?? '/');
      return use(page);
    }).finally(window.close);
  });
}

/** Closes the shared browser now, and saves the wait for it to fall idle. */
export async function closeBrowser() {
  clearTimeout(idleTimer);
  const closing = launching;
  launching = undefined;
  spareWindow?.site.close();
  spareWindow = undefined;
  // A failed launch has already failed the tests that wanted it.
  const browser = await closing?.catch(() => undefined);
  await browser?.close();
}

/** A page keeps its address, its screen and the modules that it has imported for life. */
function needsOwnPage({ url, viewport, pixelRatio, touch, files = {} }) {
  return (
    Boolean(url || viewport || pixelRatio || touch) || Object.keys(files).some((path) => /\.(html|js)$/.test(path))
  );
}

async function withBrowser(use) {
  pagesInUse++;
  clearTimeout(idleTimer);
  launching ??= import(`./drivers/${browserName}.js`).then((driver) => driver.launch(launchOptions));
  try {
    return await use(await launching);
  } finally {
    if (--pagesInUse === 0) idleTimer = setTimeout(closeBrowser, IDLE_MS);
  }
}

/** An empty page, with a web server of its own. */
async function openWindow(browser, { files, viewport = [800, 600], pixelRatio = 1, touch = false }) {
  const tab = await browser.open({ viewport, pixelRatio, touch });
  const site = await serveSite(files);
  return {
    site,
    page: new Page(tab, site.origin),
    close() {
      site.close();
      // A page that is stuck in a loop may take its browser with it.
      return within(CLOSE_SECONDS, () => tab.close()).catch(closeBrowser);
    },
  };
}

async function closeSpareWindow() {
  const closing = spareWindow;
  spareWindow = undefined;
  await closing?.close();
}

/** `use(page)`, which fails if it takes too long or if anything in the page went uncaught. */
function runChecked(page, { timeout = DEFAULT_TIMEOUT_SECONDS }, use) {
  return within(timeout, async () => {
    const result = await use(page);
    const errors = await page.takeErrors();
    if (errors.length) throw new Error(`Uncaught in the page: ${errors.join('\n')}`);
    return result;
  });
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

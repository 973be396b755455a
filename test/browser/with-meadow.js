import { withPage, withSharedPage } from '../support/browser.js';

const addGlobals = async () => void Object.assign(globalThis, await import('/test/browser/meadow.js'));

/** `withPage`, with the exports of meadow.js as globals and `html` as the body. */
export function withMeadow({ html = '', ...options }, use) {
  const body = `<!doctype html><meta name="viewport" content="width=device-width">
    <body style="margin: 0">${html}<script src="/dist/isorelief.js"></script>`;
  return withPage({ ...options, files: { 'index.html': body, ...options.files } }, async (page) => {
    await page.run(addGlobals);
    return use(page);
  });
}

/** `inPage`, likewise. */
export function inMeadow(script, argument, options = {}) {
  const run = async (page) => {
    await page.run(addGlobals);
    return page.run(script, argument);
  };
  return options.html ? withMeadow(options, run) : withSharedPage(options, run);
}

import { withPage } from '../support/browser.js';

/** `withPage`, with the exports of meadow.js as globals and `html` as the body. */
export function withMeadow({ html = '', ...options }, use) {
  const body = `<!doctype html><meta name="viewport" content="width=device-width">
    <body style="margin: 0">${html}<script src="/dist/isorelief.js"></script>`;
  return withPage({ timeout: 90, ...options, files: { 'index.html': body, ...options.files } }, async (page) => {
    await page.run(async () => void Object.assign(globalThis, await import('/test/browser/meadow.js')));
    return use(page);
  });
}

export function inMeadow(script, argument, options = {}) {
  return withMeadow(options, (page) => page.run(script, argument));
}

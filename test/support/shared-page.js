import { withPage } from './browser.js';

/**
 * An `inPage` whose calls share one page until the suite ends, as opening a page takes longer than most picture tests.
 * The worlds that a script makes with `T.scene` are destroyed before the next.
 */
export function sharedPage(suite) {
  let opening;
  let closed;
  let close;
  const finished = new Promise((resolve) => {
    close = resolve;
  });
  suite.after(() => {
    close();
    return closed;
  });
  return async (script, argument) => {
    opening ??= new Promise((resolve, reject) => {
      closed = withPage({ timeout: 900 }, (page) => {
        resolve(page);
        return finished;
      });
      closed.catch(reject);
    });
    const page = await opening;
    await page.run(() => T.clearScenes());
    return page.run(script, argument);
  };
}

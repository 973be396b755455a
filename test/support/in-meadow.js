import { inPage } from './browser.js';

/** The source of a page script that calls `script` with a fresh meadow and the helpers of meadow.js. */
export function meadowScript(script) {
  return `async (argument) => {
    const helpers = await import('/test/support/meadow.js');
    return (${script})({ ...helpers, ...(await helpers.meadow()) }, argument);
  }`;
}

/** `inPage`, for such a script. */
export function inMeadow(script, argument, options) {
  return inPage(meadowScript(script), argument, options);
}

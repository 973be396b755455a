import { readFileSync } from 'node:fs';
import { launchOptions, withPage } from '../support/browser.js';
import { BLANK_PAGE } from '../support/site.js';
import { options } from './options.js';
import { printCpuProfile } from './profile.js';

// Browsers keep their fine clock for isolated pages. Without it Firefox counts whole milliseconds.
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

launchOptions.uncapped = true;

/** `withPage`, at 1920×1080 and with a fine clock. `html` replaces the blank page. */
export function withBenchPage({ html = BLANK_PAGE, files, ...pageOptions }, use) {
  const index = { body: html, headers: ISOLATED };
  const script = options.script && { 'dist/isorelief.js': readFileSync(options.script) };
  return withPage(
    { viewport: [1920, 1080], timeout: 300, ...pageOptions, files: { 'index.html': index, ...script, ...files } },
    use,
  );
}

/** `inPage`, for a benchmark. */
export function inBenchPage(script, argument, pageOptions = {}) {
  return withBenchPage(pageOptions, (page) => runProfiled(page, script, argument));
}

/** `page.run`, which also prints where the time went if --profile was given. */
export async function runProfiled(page, script, argument) {
  if (!options.profile) return page.run(script, argument);
  await page.devtools('Profiler.enable');
  await page.devtools('Profiler.setSamplingInterval', { interval: 200 });
  await page.devtools('Profiler.start');
  const result = await page.run(script, argument);
  printCpuProfile((await page.devtools('Profiler.stop')).profile);
  return result;
}

/** Sets up one of the benchmark's scenes in the page, as the global `trial`. */
export function setUpScene(page, scene, contender) {
  const setUp = async (names) => {
    const { setUpTrial } = await import('/test/bench/page/trial.js');
    globalThis.trial = await setUpTrial(...names, document.body);
  };
  return page.run(setUp, [scene, contender]);
}

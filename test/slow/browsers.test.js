import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BROWSERS, deriveBrowsers } from '../../.tools/browsers.js';

test("the oldest browsers that the package claims are those that MDN's data gives for its source", async () => {
  const { browsers, features } = await deriveBrowsers();
  for (const known of [
    'api.AbortSignal.reason',
    'javascript.builtins.Array.flatMap',
    'api.Element.setPointerCapture',
  ]) {
    assert.ok(features.includes(known), `${known} was not found in the source`);
  }
  for (const [browser, { version, needs }] of Object.entries(browsers)) {
    assert.is(version, BROWSERS[browser], `${browser} ${version} is needed for ${needs.join(', ')}`);
  }
});

test('the docs and the error for an old browser name those versions', () => {
  const { chrome, firefox, safari } = BROWSERS;
  for (const file of ['docs/limits.md', 'src/core/wasm/kernels.ts']) {
    assert.ok(readFileSync(file, 'utf8').includes(`Chrome ${chrome}, Firefox ${firefox} or Safari ${safari}`), file);
  }
});

test.run();

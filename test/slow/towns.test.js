// Real towns, against labels of their houses, trees, fences and flat places.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { TOWNS } from '../support/town-labels.js';

needsData(test)('with no options, at least 95% of each kind of label come out right', async () => {
  const totals = {};
  for (const [path, labels] of Object.entries(TOWNS)) {
    const score = async ([url, given]) => (await import('/test/support/town-page.js')).scoreTown(url, given);
    for (const [kind, { count, wrong }] of Object.entries(await inPage(score, [`/data/${path}`, labels]))) {
      totals[kind] ??= { count: 0, wrong: [] };
      totals[kind].count += count;
      totals[kind].wrong.push(...wrong.map((label) => `${path} ${label}`));
    }
  }
  for (const [kind, { count, wrong }] of Object.entries(totals))
    assert.ok(wrong.length <= count / 20, `Of ${count} ${kind}, these are wrong: ${wrong.join('; ')}`);
});

needsData(test)('things leave the picture of each town as it is painted tile by tile', async () => {
  const compare = async (url) => {
    const { openUnlit } = await import('/test/support/tiled-page.js');
    const { openFlat, differingPixels } = await import('/test/support/town-page.js');
    return differingPixels((await openUnlit(url)).world, await openFlat(url));
  };
  const counts = [];
  for (const path of Object.keys(TOWNS)) counts.push(await inPage(compare, `/data/${path}`));
  assert.equal(counts, [0, 0, 0, 0, 0]);
});

test.run();

// Real towns, against labels of their houses, trees, fences and flat places.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assembleTown, HABITS } from '../support/assembled-towns.js';
import { inPage, needsData } from '../support/browser.js';
import { KITS } from '../support/town-kits.js';
import { TOWNS } from '../support/town-labels.js';

const score = async ([url, labels]) => (await import('/test/support/town-page.js')).scoreTown(url, labels);

/** Each town is `[name, url, labels, files]`. */
async function assertShareRight(share, towns) {
  const totals = {};
  for (const [name, url, labels, files] of towns) {
    for (const [kind, { count, wrong }] of Object.entries(await inPage(score, [url, labels], { files }))) {
      totals[kind] ??= { count: 0, wrong: [] };
      totals[kind].count += count;
      totals[kind].wrong.push(...wrong.map((label) => `${name} ${label}`));
    }
  }
  for (const [kind, { count, wrong }] of Object.entries(totals))
    assert.ok(count - wrong.length >= share * count, `Of ${count} ${kind}, these are wrong: ${wrong.join('; ')}`);
}

/** Each kit in two of the habits, so that every habit has its turn. */
function assemble(needsData) {
  const habits = Object.keys(HABITS);
  const kits = Object.entries(KITS).filter(([, kit]) => !!kit.needsData === needsData);
  return kits.flatMap(([name, kit], index) =>
    [0, 1].map((turn) => {
      const habit = habits[(2 * index + turn) % habits.length];
      const { files, labels } = assembleTown(kit, HABITS[habit]);
      return [`${name} ${habit}`, 'town.tmx', labels, files];
    }),
  );
}

needsData(test)('with no options, at least 95% of each kind of label come out right', () =>
  assertShareRight(
    0.95,
    Object.entries(TOWNS).map(([path, labels]) => [path, `/data/${path}`, labels]),
  ),
);

needsData(test)('in towns that are assembled from other real tiles, at least 90% do', () =>
  assertShareRight(0.9, assemble(true)),
);

test('in towns of modular houses, drawn with and without outlines, at least 95% do', () =>
  assertShareRight(0.95, assemble(false)));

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

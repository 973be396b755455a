// Hundreds of damaged copies of good files.
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { mutants } from '../support/mutate.js';
import { aseprite, CELLS, TIMED, trySheets } from '../support/sheets.js';
import { FIXTURES, tryEachMap } from '../support/tiled-maps.js';

test('a mutated map either loads or is refused by name, leaving the world as it was', async () => {
  const names = readdirSync(`.${FIXTURES}`).filter((name) =>
    /^(objects|groups|image-l|infinite-o|collection).*\.tm[xj]$/.test(name),
  );
  const maps = names.flatMap((name, seed) => mutants(readFileSync(`.${FIXTURES}${name}`, 'utf8'), 30, seed));
  const results = await tryEachMap(`${FIXTURES}flips.tmx`, FIXTURES, maps);
  const refused = results.filter(({ error }) => error);
  assert.ok(refused.length > 50 && refused.length < maps.length - 30, `${refused.length} of ${maps.length} refused`);
  assert.equal(
    refused.filter(
      ({ error, isUntouched }) =>
        !isUntouched || !/^http\S+\/test\//.test(error) || /Cannot |is not a function|unreachable|bounds/.test(error),
    ),
    [],
  );
});

test('a mutated sheet either plays or is refused by name', async () => {
  const extra = {
    rotated: false,
    spriteSourceSize: { x: 1, y: 1 },
    sourceSize: { w: 20, h: 20 },
    pivot: { x: 0.5, y: 1 },
  };
  const sheet = aseprite(
    [TIMED[0], { ...TIMED[1], ...extra }],
    [{ name: 'a_n', from: 0, to: 1, direction: 'pingpong' }],
  );
  const files = Object.fromEntries(mutants(sheet, 250, 1).map((text, i) => [`${i}.json`, text]));
  const results = await inPage(
    trySheets,
    Object.keys(files).map((url) => [url]),
    { files: { ...files, 'cells.png': CELLS } },
  );
  const refused = results.filter(({ error }) => error);
  assert.ok(refused.length > 50 && refused.length < 220, `${refused.length} refused`);
  assert.equal(
    refused.filter(
      ({ error, left }) => left || !/^http/.test(error) || /Cannot |not a function|unreachable|bounds/.test(error),
    ),
    [],
  );
});

test.run();

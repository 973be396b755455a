// Maps against Tiled's own pictures of them.
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder } from '../../.tools/files.js';
import { dataFolder, inPage, needsData } from '../support/browser.js';
import { FIXTURES } from '../support/tiled-maps.js';

/** Where the reference starts in the snapshot, when that is not its corner. */
const CROPS = {
  frontier_outpost: [1408, 608],
  // tmxrasterizer 1.8.2 leaves out the map's origin when it frames an infinite isometric map.
  'infinite-isometric': [-64, 0],
};

async function assertLikeTiled(urls) {
  const compare = async ([urls, crops]) => {
    const { openUnlit, readImage, shareMatching } = await import('/test/support/tiled-page.js');
    const faults = [];
    for (const url of urls) {
      const { world } = await openUnlit(url);
      const picture = T.pixels(world.snapshot());
      world.destroy();
      const reference = await readImage(url.replace(/\w+$/, 'reference.png'));
      const crop = crops[url.match(/([^/]+)\.\w+$/)[1]];
      const share = shareMatching(picture, reference, crop);
      if (!(share >= 0.99)) faults.push(`${url} matches in ${share}`);
      if (!crop && (picture.width !== reference.width || picture.height !== reference.height)) {
        faults.push(`${url} is ${picture.width}×${picture.height}, not ${reference.width}×${reference.height}`);
      }
    }
    return faults;
  };
  assert.ok(urls.length >= 10);
  assert.equal(await inPage(compare, [urls, CROPS]), []);
}

for (const extension of ['.tmx', '.tmj']) {
  test(`a small ${extension} map of each feature is what Tiled draws`, () => {
    const names = readdirSync(`.${FIXTURES}`).filter((name) => name.endsWith(extension));
    return assertLikeTiled(names.map((name) => FIXTURES + name));
  });
}

needsData(test)('real maps are what Tiled draws', () => {
  const maps = filesUnder(dataFolder, '.reference.png').flatMap((reference) =>
    ['tmx', 'json'].map((extension) => reference.replace('reference.png', extension)).filter(existsSync),
  );
  return assertLikeTiled(maps.map((path) => `/data/${path.slice(dataFolder.length)}`.replace('//', '/')));
});

test.run();

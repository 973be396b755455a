// Maps, and their saves, between isorelief.js and isorelief-full.js.
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';
import { gif } from '../../support/images.js';
import { town } from '../../support/town-tiles.js';

/** Runs `script({ small, full, open, differingPixels })` with both scripts in one page. */
function withBoth(script) {
  const run = `async () => {
    const full = IsoRelief;
    await import('/small.js');
    const open = async (script, options) => {
      const world = await script.loadTiled(T.canvas(), 'a.tmx', options);
      world.markBuilt();
      return world;
    };
    const { differingPixels } = await import('/test/support/town-page.js');
    return (${script})({ small: IsoRelief, full, open, differingPixels });
  }`;
  const files = { ...town(), 'small.js': readFileSync('dist/isorelief.js'), 'a.gif': gif([{ red: 1 }, { red: 2 }]) };
  return inPage(run, undefined, { files });
}

test('the smaller script names the full one for what only that reads', async () => {
  const messages = await withBoth(async ({ small, open }) => {
    const world = await open(small);
    const attempts = [
      () => small.loadTiled(T.canvas(), 'a.world'),
      () => open(small, { project: 'a.tiled-project' }),
      () => world.loadSheet('a.gif'),
      ...['<TextureAtlas/>', '{ "textures": [{}] }'].map(
        (text) => () => world.loadSheet('a', { files: [['a', new Blob([text])]] }),
      ),
    ];
    return Promise.all(attempts.map((attempt) => (async () => attempt())().catch((error) => error.message)));
  });
  for (const message of messages) assert.match(message, /needs? isorelief-full\.js/);
});

test("the smaller script's whole save opens in the full one with the same picture", async () => {
  const result = await withBoth(async ({ small, full, open, differingPixels }) => {
    const [from, to] = [await open(small), await open(full)];
    from.tileLayer('World').set(10, 2, null);
    await to.restoreAsync(from.save());
    const cells = (world) => {
      const list = [];
      for (const layer of world.tileLayers)
        layer.forEach((x, y, art) => {
          list.push(`${x} ${y} ${art.name}`);
        });
      return list.join();
    };
    return [differingPixels(from, to), cells(from) === cells(to)];
  });
  assert.equal(result, [0, true]);
});

test("the smaller script's save of changes opens in the full one, unless tiles have changed", async () => {
  const [time, things, refusal] = await withBoth(async ({ small, full, open }) => {
    const [from, to] = [await open(small), await open(full)];
    from.time = 20;
    to.restore(from.save({ changes: true }));
    from.tileLayer('World').set(10, 2, null);
    const refusal = await to.restoreAsync(from.save({ changes: true })).catch((error) => error.message);
    return [to.time, to.map.things.length, refusal];
  });
  assert.equal([time, things], [20, 9]);
  assert.match(refusal, /changes to tiles that isorelief\.js saved/);
});

test('the smaller script refuses a save of a map that has things, and names the full one', async () => {
  const messages = await withBoth(async ({ small, full, open }) => {
    const [from, to] = [await open(full), await open(small)];
    from.map.things[0].remove();
    const saves = [false, true].map((changes) => from.save({ changes }));
    const messages = [];
    for (const save of saves) messages.push(await to.restoreAsync(save).catch((error) => error.message));
    return messages;
  });
  for (const message of messages) assert.match(message, /needs the system "things".*isorelief-full\.js/);
});

test.run();

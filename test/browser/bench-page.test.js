// A comparison of speed means nothing unless the contenders draw the same thing.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';

const url = '/dist/demo/bench/';

/** The share of pixels in which each contender's frame differs visibly from hand-written Canvas2D's. */
async function differences([scene, contenders]) {
  const { setUpTrial } = await import('/dist/demo/bench/trial.js');
  const pictures = [];
  for (const contender of ['canvas2d', ...contenders]) {
    const trial = await setUpTrial(scene, contender, document.getElementById('stage'));
    trial.drawFrame(7);
    pictures.push(T.pixels(trial.canvas).data);
    trial.destroy();
  }
  const [expected, ...others] = pictures;
  return others.map((actual) => {
    let count = 0;
    for (let green = 1; green < expected.length; green += 4) count += !(Math.abs(actual[green] - expected[green]) < 24);
    return count / (expected.length / 4);
  });
}

test("Phaser and PixiJS draw hand-written Canvas2D's picture under a moving sun", async () => {
  assert.equal(await inPage(differences, ['sun', ['phaser', 'pixi']], { url }), [0, 0]);
});

test("without shadows, the engine draws the peers' crowd", async () => {
  const [share] = await inPage(differences, ['10k-plain', ['engine']], { url });
  assert.ok(share < 0.02, `${share} of the pixels differ`);
});

test('the page fills in the row of a ticked scene', () =>
  withPage({ url }, async (page) => {
    await page.run(() => {
      for (const box of document.querySelectorAll('input'))
        box.checked = box.parentNode.textContent.includes('nothing');
      document.getElementById('run').click();
    });
    await page.waitFor(() => !document.getElementById('run').disabled);
    const texts = await page.run(() => [...document.querySelectorAll('output, td')].map((node) => node.textContent));
    assert.match(texts.filter(Boolean).join('|'), /^Done\.\|[\d.]+ \([\d.]+\)$/);
  }));

test('a run shows its progress in plain words, and Stop ends it', () =>
  withPage({ url }, async (page) => {
    const status = await page.run(() => {
      document.getElementById('run').click();
      const { hidden, max } = document.querySelector('progress');
      return [hidden, max, document.getElementById('status').value];
    });
    assert.equal(status, [
      false,
      status[1],
      `1 of ${status[1]}. Village: 500 trees, 14 houses, 60 walkers: isorelief…`,
    ]);
    await page.run(() => document.getElementById('stop').click());
    await page.waitFor(() => !document.getElementById('run').disabled);
    const end = await page.run(() => [
      document.getElementById('status').value,
      document.querySelectorAll('canvas').length,
    ]);
    assert.equal(end, ['Stopped.', 0]);
  }));

test.run();

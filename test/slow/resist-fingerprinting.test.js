// Firefox itself, with the setting that makes every read from a canvas return random bytes.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { browserName, closeBrowser, launchOptions, withPage } from '../support/browser.js';
import { FIXTURES } from '../support/tiled-maps.js';
import { Unsupported } from '../support/unsupported.js';

async function show(map) {
  const world = await IsoRelief.loadTiled(T.canvas(400, 300), map, { background: 'rgb(10 60 90)' });
  world.time = 19;
  world.add(IsoRelief.starterKit(world).tree('oak'), { x: 2, y: 2, tint: 'gold' });
  world.addLamp({ x: 3, y: 3, color: '#ff8040' });
  world.render();
  await T.frames(2);
  return T.errorOf(() => world.art(T.paint(8, 8, (context) => context.fillRect(0, 0, 8, 8))));
}

async function visit(isResisting) {
  await closeBrowser();
  launchOptions.firefoxPreferences = { 'privacy.resistFingerprinting': isResisting };
  return withPage({}, async (page) => {
    const error = await page.run(show, `${FIXTURES}spacing-and-key.tmx`);
    return { error, picture: await page.screenshot() };
  });
}

test('with privacy.resistFingerprinting a map looks as it does without, and a canvas is refused by that name', async () => {
  if (browserName !== 'firefox') throw new Unsupported("Firefox's preferences");
  const resisting = await visit(true);
  const plain = await visit(false);
  assert.match(resisting.error, /privacy\.resistFingerprinting/);
  assert.is(plain.error, null);
  assert.ok(new Set(plain.picture.data).size > 50);
  assert.ok(Buffer.from(resisting.picture.data).equals(plain.picture.data));
});

test.run();

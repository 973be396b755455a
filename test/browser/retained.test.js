import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filesUnder } from '../../.tools/files.js';
import { inPage } from '../support/browser.js';
import { inMeadow } from '../support/in-meadow.js';
import { SCRIPT } from '../support/site.js';
import { checkEachProperty, checkShortRuns } from './random/property.js';
import { FULL_ONLY, TABLES } from './random/values.js';

test('the random edits have values for every property of every table', async () => {
  const labels = filesUnder('src', '.ts').flatMap((file) =>
    Array.from(
      readFileSync(file, 'utf8').matchAll(/(?:new PropertyTable(?:<.*>)?|super)\('(.*?)',/g),
      ([, label]) => label,
    ),
  );
  // A ghost is no part of a world's contents, so a fresh world has nothing to compare it with.
  assert.equal([...Object.keys(TABLES), 'ghost'].sort(), labels.sort());
  const keys = await inPage(async () => {
    const { keysOf, TABLES } = await import('/test/browser/random/values.js');
    const scene = await (await import('/test/browser/random/edits.js')).busyScene(0);
    return Object.entries(TABLES).flatMap(([label, { targets }]) =>
      targets(scene)
        .slice(0, 1)
        .flatMap(keysOf)
        .map((key) => `${label}.${key}`),
    );
  });
  const given = Object.entries(TABLES).flatMap(([label, { values }]) =>
    Object.keys(values).map((key) => `${label}.${key}`),
  );
  const expected =
    SCRIPT === 'isorelief' ? given.filter((key) => !FULL_ONLY.includes(key) && !key.startsWith('emitter.')) : given;
  assert.equal(
    expected.sort(),
    keys.sort(),
    'test/browser/random/values.js must list the same properties as the engine',
  );
});

test('after a change to each property in turn, the retained picture is exactly that of a fresh world', () =>
  checkEachProperty(0, 1));

test('after any run of edits, the retained picture is exactly that of a fresh world', () =>
  checkShortRuns('findStalePixels'));

test('and it is exactly that of a world which has only been given its save', () =>
  checkShortRuns('findTracesOfHistory'));

test('between whole zooms, redrawing part of the canvas rounds as redrawing all of it does', async () => {
  const differences = await inPage(async () => {
    const { busyScene, edit } = await import('/test/browser/random/edits.js');
    const { difference } = await import('/test/browser/random/difference.js');
    const differences = [];
    for (let seed = 0; seed < 24; seed++) {
      const scene = await busyScene(seed);
      const { world, canvas } = scene;
      canvas.width = 700;
      world.fog.enabled = false;
      world.camera.zoom = 0.37 + seed * 0.071;
      for (let frame = 0; frame < 5; frame++) {
        edit(scene, ['move', seed + frame]);
        world.render();
      }
      const patched = T.paint(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0));
      canvas.dispatchEvent(new Event('contextrestored'));
      differences.push(difference(patched, canvas));
      world.destroy();
    }
    return differences.filter(Boolean);
  });
  assert.equal(differences, []);
});

test('what scrolls out of view during busy frames is drawn when it comes back', async () => {
  const changed = await inMeadow(async ({ meadow, differences }) => {
    const found = [];
    for (const zoom of [0.4, 0.8, 1, 1.5]) {
      const [used, fresh] = [await meadow(), await meadow()];
      for (const { world } of [used, fresh]) world.camera.zoom = zoom;
      for (const tint of ['red', 'blue', 'yellow']) {
        used.layer.tint = fresh.layer.tint = tint;
        used.world.render();
      }
      for (const x of [-1, 0]) {
        used.world.camera.x = x / zoom;
        used.world.render();
      }
      found.push(differences(used.picture(), fresh.picture()).length);
    }
    return found;
  });
  assert.equal(changed, [0, 0, 0, 0]);
});

test.run();

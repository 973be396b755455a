// The cost of a frame follows what is in view now, whatever is far away or has been removed.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inMeadow } from '../support/in-meadow.js';

/** The stats of one step of a walker and of a lamp: before an extreme is added far off, with it, and after it. */
function measure({ world, art, layer, picture }, { extreme, night }) {
  const far = { x: 300, y: -300 };
  const tower = () => world.art(T.paint(1500, 1500, (context) => context.fillRect(0, 0, 1500, 1500)));
  const add = {
    crate: () => world.add(art.wall, { ...far, lift: -300 }),
    'crate just out of view': () => world.add(art.wall, { x: 9, y: -9, lift: -300, shadow: 'none' }),
    balloon: () => world.add(art.wall, { ...far, lift: 3000 }),
    'huge sprite': () => world.add(tower(), far),
    pit: () => world.addTileLayer('pit').set(far.x, far.y, art.grass, -3000),
    plateau: () => world.addTileLayer('plateau').set(far.x, far.y, art.grass, 3000),
    'deep level': () => world.add(art.wall, { ...far, level: world.addLevel('deep', { z: -3000 }).name }),
    'high level': () => world.add(art.wall, { ...far, level: world.addLevel('high', { z: 3000 }).name }),
  }[extreme];

  world.layers.shadows.visible = world.layers.light.visible = true;
  world.time = night ? 23 : 17;
  world.fog.enabled = night;
  world.fog.reveal({ x: -20, y: -20, width: 40, depth: 40 });
  for (let x = -19; x < 20; x += 3) for (let y = -19; y < 20; y += 3) layer.set(x, y, art.wall);
  const walker = world.add(art.hero, { x: 0.5, y: 0.5, sight: 1 });
  const lamp = world.addLamp({ x: 1, y: -1, radius: 2 });
  world.addLamp({ x: 12, y: -12, radius: 2 });
  const step = () => {
    walker.x = lamp.x = 0.5;
    const { data } = picture();
    walker.x = lamp.x = 0.7;
    world.render();
    const { redrawn, draws } = world.stats;
    return { redrawn, draws, picture: data.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0) };
  };
  step();
  const before = step();
  const added = add();
  const present = step();
  added.remove();
  return { before, present, after: step() };
}

const EXTREMES = [
  'crate',
  'crate just out of view',
  'balloon',
  'huge sprite',
  'pit',
  'plateau',
  'deep level',
  'high level',
];
for (const extreme of EXTREMES) {
  test(`a distant ${extreme} changes neither the draws nor what is redrawn, by day or in fog at night`, async () => {
    for (const night of [false, true]) {
      const { before, present, after } = await inMeadow(measure, { extreme, night });
      assert.ok(before.redrawn > 0 && before.redrawn < 0.6, `${before.redrawn} is redrawn`);
      assert.equal({ present, after }, { present: before, after: before });
    }
  });
}

test('once a sunken crate has left the view, as little is redrawn as before it came', async () => {
  const [before, withCrate, after] = await inMeadow(({ world, art }) => {
    world.layers.shadows.visible = true;
    world.time = 17;
    const walker = world.add(art.hero, { x: 0.5, y: 0.5 });
    const step = () => {
      for (const x of [0.5, 0.7]) {
        walker.x = x;
        world.render();
      }
      return world.stats.redrawn;
    };
    const before = step();
    const crate = world.add(art.wall, { x: -9, y: -9, lift: -300 });
    const withCrate = step();
    crate.x = 300;
    return [before, withCrate, step()];
  });
  assert.ok(withCrate > before, "in view, it could receive the walker's shadow");
  assert.is(after, before);
});

test.run();

// Custom properties that block, lead to other levels, fire events and light lamps; and saves of it all.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import {
  FIXTURES,
  GREEN,
  GREY,
  ISOMETRIC,
  isometricTiles,
  layer,
  only,
  onMap,
  png,
  properties,
  tag,
  tileset,
  tmx,
} from '../support/tiled-maps.js';

const IMAGE = png(96, 32, (x) => (x < 32 ? GREEN : GREY));
const lawn = layer('ground', () => 1);
const topDown = (tiles, ...layers) => ({
  'a.tmx': tmx({}, tileset('t', [32, 32], {}, ...tiles), lawn, ...layers),
  't.png': IMAGE,
});
const objects = (attributes, ...list) => tag('objectgroup', attributes, ...list);
const shaped = (id, shape) => tag('tile', { id }, objects({}, tag('object', shape)));

/** In the page: how far east a walker gets along the middle of each row, to a quarter of a tile. */
function reachOfRows({ world, addWalker }) {
  return [0, 1, 2, 3, 4, 5, 6].map((row) => {
    const walker = addWalker(world, { x: 0.5, y: row + 0.5 });
    walker.moveBy(7, 0);
    walker.remove();
    return Math.round(walker.x * 4) / 4;
  });
}

test('collision layers, blocking tiles and blocking shapes all stop a walker', async () => {
  const blocking = properties({ blocking: true });
  const files = topDown(
    [tag('tile', { id: 2 }, blocking)],
    layer('Collision', only(2, 0, 2), { visible: 0 }),
    layer('rocks', only(3, 1, 3)),
    layer('marked', only(4, 2, 2), {}, properties({ collision: true })),
    objects(
      {},
      tag('object', { x: 160, y: 96, width: 32, height: 32 }, blocking),
      tag('object', { x: 64, y: 192, width: 32, height: 32 }),
    ),
    objects({ name: 'collisions' }, tag('object', { x: 192, y: 128 }, tag('polyline', { points: '0,0 0,32' }))),
    objects({}, tag('object', { gid: 2, x: 96, y: 176 }, blocking)),
  );
  assert.equal(await onMap(files, reachOfRows), [1.75, 2.75, 3.75, 4.75, 5.75, 3, 7.5]);
});

test("a tile's collision shapes block where they are drawn, flipped with it, in layers and on objects", async () => {
  const files = topDown(
    [shaped(1, { name: 'post', x: 16, y: 0, width: 16, height: 32 }), shaped(2, { x: 0, y: 0, width: 32, height: 32 })],
    layer('rocks', (x, y) => x === 3 && [2, 2 + 2 ** 31, 3, 0][Math.min(y, 3)]),
    objects({}, tag('object', { gid: 2, x: 64, y: 128, width: 64, height: 32 })),
  );
  assert.equal(await onMap(files, reachOfRows), [3.25, 2.75, 2.75, 2.75, 7.5, 7.5, 7.5]);
  const read = ({ world }) => [
    world.map.tileAt(3, 0, 'rocks').shapes[0],
    world.zones.length,
    world.terrainAt(3, 2).blocking,
  ];
  const [{ name, points }, zones, isWholeCell] = await onMap(files, read);
  assert.equal(
    [name, points.map(({ x, y }) => `${x},${y}`).sort(), zones, isWholeCell],
    ['post', ['16,0', '16,32', '32,0', '32,32'], 3, true],
  );
});

test('a map whose floor is a painting, or that has only walls, can be walked', async () => {
  const painting = tag('imagelayer', {}, tag('image', { source: 'floor.png' }));
  for (const layers of [
    [layer('collision', only(3, 0, 2))],
    [painting, layer('rocks', only(3, 0, 2), {}, properties({ blocking: true }))],
  ]) {
    const files = {
      'a.tmx': tmx({}, tileset('t', [32, 32]), ...layers),
      't.png': IMAGE,
      'floor.png': png(256, 256, () => GREEN),
    };
    assert.equal((await onMap(files, reachOfRows)).slice(0, 2), [2.75, 7.5]);
  }
});

test('an event on a tile, a shape or a point fires when a walker enters, with its properties', async () => {
  const files = topDown(
    [tag('tile', { id: 1 }, properties({ event: 'trap', damage: 2 }))],
    layer('floor', only(2, 0, 2)),
    objects(
      {},
      tag('object', { class: 'door', x: 128, y: 0, width: 32, height: 64 }, properties({ to: 'inn' })),
      tag('object', { x: 208, y: 16 }, properties({ event: 'coin' })),
    ),
  );
  const walk = async () => {
    const { addWalker } = await import('/test/support/tiled-page.js');
    const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx', { properties: { door: { event: 'leave' } } });
    const heard = [];
    world.on('enter', (_, { options }) => heard.push([options.name, options.data.damage ?? options.data.to ?? null]));
    addWalker(world, { x: 0.5, y: 0.5 }).moveBy(7, 0);
    return heard;
  };
  assert.equal(await inPage(walk, null, { files }), [
    ['trap', 2],
    ['leave', 'inn'],
    ['coin', null],
  ]);
});

const BRIDGE = {
  't.png': isometricTiles,
  'a.tmx': tmx(
    ISOMETRIC,
    tileset('t', [64, 128], {}, tag('tile', { id: 1 }, properties({ shape: 'ramp', rises: '+x', height: 64 }))),
    lawn,
    layer('ramp', only(2, 4, 2)),
    layer('deck', (x, y) => y === 4 && x > 2 && x < 7, { offsety: -64 }, properties({ level: 'bridge' })),
    objects(
      {},
      tag('object', { x: 64, y: 128, width: 32, height: 32 }, properties({ toLevel: 'bridge', toward: '+x' })),
      tag('object', { name: 'lantern', x: 112, y: 80 }, properties({ level: 'bridge', lamp: 3, lampColor: '#ff8800' })),
    ),
  ),
};

test('a layer on its own level is a deck, reached through a transition and walked under', async () => {
  const result = await onMap(BRIDGE, ({ world, addWalker }) => {
    const [over, under] = [
      { x: 1.5, y: 4.5 },
      { x: 4.5, y: 2.5 },
    ].map((place) => addWalker(world, place));
    over.moveBy(4, 0);
    under.moveBy(0, 4);
    const [{ x, y, level, radius, color }] = world.lamps;
    const placeOf = (walker) => [+walker.x.toFixed(3), +walker.y.toFixed(3), walker.z, walker.level];
    return [placeOf(over), placeOf(under), [x, y, level, radius, color]];
  });
  assert.equal(result, [
    [5.5, 4.5, 64, 'bridge'],
    [4.5, 6.5, 0, 'ground'],
    [5.5, 4.5, 'bridge', 3, '#ff8800'],
  ]);
});

test('a transition to no level, or with no side, is refused with its object', async () => {
  const errorWith = (from, to) =>
    inPage(() => T.errorOf(() => IsoRelief.loadTiled(T.canvas(), 'a.tmx')), null, {
      files: { ...BRIDGE, 'a.tmx': BRIDGE['a.tmx'].replace(from, to) },
    });
  assert.match(
    await errorWith('"bridge"', '"roof"'),
    /a\.tmx: .*object 0: its toLevel is "bridge", but no tile layer has that level/,
  );
  assert.match(await errorWith('toward', 'way'), /object 0: with toLevel, its property toward must be one of "\+x"/);
});

/** In the page: whether each map's save, made after an edit, gives the same save and picture in a new world. */
async function saveAndRestore(urls) {
  const results = [];
  for (const url of urls) {
    const [played, fresh] = await Promise.all([0, 1].map(() => IsoRelief.loadTiled(T.canvas(), url)));
    played.tileLayers[0].set(1, 1, null);
    if (played.entities[0]) played.entities[0].x += 1;
    played.time = 9;
    const saved = JSON.stringify(played.save());
    fresh.restore(JSON.parse(saved));
    const [a, b] = [played, fresh].map((world) => world.snapshot().toDataURL());
    const keepsObjects = fresh.map.objects.every(({ entity }) => !entity?.removed);
    results.push(JSON.stringify(fresh.save()) === saved && a === b && keepsObjects);
    for (const world of [played, fresh]) world.destroy();
  }
  return results;
}

test('a save of a world from Tiled opens in another world from the same map', async () => {
  const urls = [
    'a.tmx',
    ...['objects', 'groups', 'image-layers', 'hexagonal-x-odd', 'isometric'].map((name) => `${FIXTURES}${name}.tmx`),
  ];
  assert.equal(
    await inPage(saveAndRestore, urls, { files: BRIDGE }),
    urls.map(() => true),
  );
});

needsData(test)("Flare's collision layer sends a walker over the bridges and not through the river", async () => {
  const walk = async () => {
    const world = await IsoRelief.loadTiled(T.canvas(), '/data/flare/frontier/frontier_outpost.tmx');
    const { map } = world;
    const path = world.findPath({ x: 26.5, y: 26.5 }, { x: 38.5, y: 23.5 }, { smooth: false });
    const cells = path.map((place) => map.worldToCell(place));
    return [cells.length > 14, cells.filter(({ x, y }) => map.tileAt(x, y, 'collision')).length];
  };
  assert.equal(await inPage(walk), [true, 0]);
});

test.run();

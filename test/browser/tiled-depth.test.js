// What a map gains over Tiled's picture: depth, shadows and places.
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
  RED,
  tag,
  tileset,
  tmx,
} from '../support/tiled-maps.js';

const [GRASS, BLOCK, TREE, WALL] = [1, 2, 3, 4];
const isometric = (...layers) => ({
  'a.tmx': tmx(ISOMETRIC, tileset('t', [64, 128]), ...layers),
  't.png': isometricTiles,
});
const lawn = layer('ground', () => GRASS);
const blocks = layer('ground', () => BLOCK);

test('with no set-up, a walker goes behind a tree and a wall, and in front of them', async () => {
  const files = isometric(
    lawn,
    layer('things', (x, y) => (y === 4 && x === 2 ? TREE : y === 4 && x > 4 ? WALL : 0)),
  );
  const shares = await onMap(files, ({ world, canvas, addWalker, walkerShown }) => {
    const walker = addWalker(world, {});
    const places = [
      [1.2, 3.2],
      [2.9, 4.9],
      [6.2, 4.2],
      [6.5, 4.8],
    ];
    return places.map(([x, y]) => walker.set({ x, y }) && walkerShown(world, canvas));
  });
  assert.equal(shares, [0, 1, 0, 1]);
});

test("a tree's shadow falls west in the morning and east in the evening", async () => {
  const sides = await onMap(isometric(lawn, layer('things', only(4, 4, TREE))), ({ world, canvas }) => {
    world.layers.shadows.visible = true;
    return [8, 16].map((time) => {
      world.time = time;
      world.render();
      const { data, width } = T.pixels(canvas);
      const shaded = [0, 0];
      for (let i = 0; i < data.length; i += 4) {
        const isShadedGrass = data[i + 3] && !data[i] && data[i + 1] > 40 && data[i + 1] < 150;
        if (isShadedGrass) shaded[(i / 4) % width < world.toScreen(4.5, 4.5).x ? 0 : 1]++;
      }
      return shaded.map((count) => count > 200);
    });
  });
  assert.equal(sides, [
    [true, false],
    [false, true],
  ]);
});

test('a walker stands on ground blocks, whole', async () => {
  const result = await onMap(isometric(blocks), ({ world, canvas, addWalker, walkerShown }) => [
    addWalker(world, { x: 3.5, y: 3.5 }).z,
    walkerShown(world, canvas),
  ]);
  assert.equal(result, [32, 1]);
});

test('blocks that hang below the grid are ground at zero', async () => {
  const files = isometric(layer('ground', () => BLOCK, { offsety: 32 }));
  assert.is(await onMap(files, ({ world }) => world.elevationAt(3.5, 3.5)), 0);
});

test('a layer is stacked whether it was moved up by its offset or painted a cell further back', async () => {
  for (const upper of [layer('upper', only(4, 4, BLOCK), { offsety: -32 }), layer('upper', only(3, 3, BLOCK))]) {
    const heights = await onMap(isometric(blocks, upper), ({ world }) =>
      [3.5, 4.5].map((at) => world.elevationAt(at, at)),
    );
    assert.equal(heights, [32, 64]);
  }
});

test('trees, objects and spawn points on blocks stand on the top where they show', async () => {
  const objects = tag(
    'objectgroup',
    {},
    tag('object', { name: 'start', x: 48, y: 48 }),
    tag('object', { name: 'oak', gid: TREE, x: 192, y: 64 }),
  );
  const files = isometric(blocks, layer('trees', only(2, 5, TREE)), objects);
  const result = await onMap(files, ({ world }) => {
    const { x, y } = world.map.object('start');
    const { entity } = world.map.object('oak');
    const standing = entity.z;
    entity.x += 0.25;
    return [[x, y], [standing, entity.z], world.map.cellToWorld(2, 5, 'trees'), world.tileLayer('trees').zAt(3, 6)];
  });
  assert.equal(result, [[2.5, 2.5], [32, 32], { x: 3.5, y: 6.5, level: 'ground' }, 32]);
});

test('from above, a tree of several tiles stands as one, and a path on the same layer lies flat', async () => {
  const isTree = (x, y) => Math.hypot(x - 32, y - 28) < 28 || (Math.abs(x - 32) < 6 && y > 32 && y < 60);
  const files = {
    'a.tmx': tmx(
      {},
      tileset('t', [32, 32]),
      layer('1', () => 3),
      layer('2', (x, y) => (x === 6 ? 6 : x > 0 && x < 3 && y > 1 && y < 4 && x + 3 * (y - 2))),
    ),
    't.png': png(96, 64, (x, y) => (x < 64 ? isTree(x, y) && RED : y < 32 ? GREEN : GREY)),
  };
  const shares = await onMap(files, ({ world, canvas, addWalker, walkerShown }) => {
    const walker = addWalker(world, {});
    return [
      [2, 3.2],
      [2, 3.95],
      [6.5, 3.5],
    ].map(([x, y]) => walker.set({ x, y }) && walkerShown(world, canvas));
  });
  assert.equal(shares, [0, 1, 1]);
});

test('properties in Tiled refine what is inferred, and options in code override both', async () => {
  const ramp = tag(
    'tile',
    { id: 1 },
    properties({ shape: 'ramp', rises: '+x', height: 20, footprint: '1,1', cost: 3, sound: 'wood' }),
  );
  const files = {
    ...isometric(),
    'a.tmx': tmx(ISOMETRIC, tileset('t', [64, 128], {}, ramp), lawn, layer('things', only(4, 4, BLOCK))),
  };
  const load = async (options) => {
    const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx', options);
    const { cost, sound } = world.terrainAt(4.5, 4.5);
    return [world.elevationAt(4.25, 4.5), cost, sound];
  };
  assert.equal(await inPage(load, {}, { files }), [5, 3, 'wood']);
  assert.equal(await inPage(load, { properties: { 't#1': { shape: 'box', cost: 2 } } }, { files }), [20, 2, 'wood']);
});

test("a property of another game's with one of the engine's names is ignored, with a warning", async () => {
  const files = isometric(layer('ground', () => GRASS, {}, properties({ shape: 'circle', level: 3 })));
  const load = async () => {
    const warnings = [];
    console.warn = (message) => warnings.push(message);
    const world = await IsoRelief.loadTiled(T.canvas(), 'a.tmx');
    const error = await T.errorOf(() =>
      IsoRelief.changeMap(world, 'a.tmx', { properties: { ground: { shape: 'cone' } } }),
    );
    return { warnings, error, kept: world.map.layers[0].properties };
  };
  const { warnings, error, kept } = await inPage(load, null, { files });
  assert.match(warnings[0], /shape = "circle": it must be one of/);
  assert.match(error, /properties: ground: shape must be one of .*"cone"/);
  assert.equal(kept, { shape: 'circle', level: 3 });
});

test("in every orientation, each of Tiled's cells converts to the place that picks its tile, and back", async () => {
  const names = ['flips', 'isometric', 'infinite-staggered'];
  for (const kind of ['staggered', 'hexagonal'])
    names.push(...['x-odd', 'x-even', 'y-odd', 'y-even'].map((rest) => `${kind}-${rest}`));
  const findWrong = async (urls) => {
    const wrong = [];
    let checked = 0;
    for (const url of urls) {
      const world = await IsoRelief.loadTiled(T.canvas(), url);
      const { map } = world;
      for (const layer of world.tileLayers.slice(1)) layer.visible = false;
      for (let i = 0; i < 64; i++) {
        const [column, row] = [(i % 8) - 4, (i >> 3) - 4];
        const place = map.cellToWorld(column, row);
        const tile = map.tileAt(column, row, map.layers[0].name);
        const art = world.tileLayers[0].get(Math.floor(place.x), Math.floor(place.y));
        const isSame = tile ? art?.name.includes(`#${tile.id}`) : !art;
        world.camera.set({ x: place.x, y: place.y });
        world.render();
        const cells = [place, ...(tile && !/infinite|flips/.test(url) ? [world.pick(160, 120)] : [])].map((at) =>
          map.worldToCell(at),
        );
        if (!isSame || cells.some(({ x, y }) => x !== column || y !== row)) wrong.push([url, column, row]);
        if (tile) checked++;
      }
      world.destroy();
    }
    return [wrong, checked > 150];
  };
  assert.equal(
    await inPage(
      findWrong,
      names.map((name) => `${FIXTURES}${name}.tmx`),
    ),
    [[], true],
  );
});

needsData(test)("the skeleton crosses Flare's outpost, and a cabin and a tree hide him", async () => {
  const walk = async () => {
    const { openUnlit } = await import('/test/support/tiled-page.js');
    const { world, canvas } = await openUnlit('/data/flare/frontier/frontier_outpost.tmx', {}, [96, 96]);
    const directions = ['w', 'nw', 'n', 'ne', 'e', 'se', 's', 'sw'];
    const clips = { run: { from: 4, to: 11, directions } };
    const sheet = await world.loadSheet('/data/sprites/flare/skeleton.png', {
      grid: [64, 64],
      anchor: [32, 48],
      clips,
    });
    const skeleton = world.add(sheet.clips.run);
    const shownAt = (x, y) => {
      skeleton.set({ x, y });
      world.camera.set({ x, y });
      const [without, within] = [false, true].map((visible) => {
        skeleton.visible = visible;
        world.render();
        return new Uint32Array(T.pixels(canvas).data.buffer);
      });
      return within.filter((color, i) => color !== without[i]).length;
    };
    const whole = shownAt(26.5, 26.5);
    return [
      [35.5, 21.5],
      [38.4, 23.5],
      [26.8, 29.8],
      [29.2, 32.2],
    ].map(([x, y]) => Math.round(shownAt(x, y) / whole));
  };
  assert.equal(await inPage(walk), [0, 1, 0, 1]);
});

test.run();

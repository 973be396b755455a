// .world files: maps side by side, which load as the camera nears them.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';
import {
  BLUE,
  FIXTURES,
  GREEN,
  ISOMETRIC,
  isometricTiles,
  layer,
  only,
  png,
  properties,
  RED,
  tag,
  tileset,
  tmx,
} from '../../support/tiled-maps.js';

const SIDE = 256;
/** A map of one colour, with a chest and a door whose ids every other map has too. */
const field = (gid, ...more) =>
  tmx(
    {},
    tileset('t', [32, 32]),
    layer('Ground', () => gid, { id: 1 }),
    ...more,
    tag(
      'objectgroup',
      { name: 'Things', id: 9 },
      tag('object', { id: 1, name: 'chest', gid: 3, x: 64, y: 96 }),
      tag('object', { id: 2, name: 'door', x: 128, y: 128, width: 32, height: 32 }, properties({ event: 'door' })),
    ),
  );
const worldOf = (places, size = SIDE) =>
  JSON.stringify({
    type: 'world',
    maps: Object.entries(places).map(([fileName, [x, y]]) => ({ fileName, x, y, width: size, height: size })),
  });

const FILES = {
  't.png': png(96, 32, (x) => [RED, GREEN, BLUE][x >> 5]),
  'a.tmx': field(1),
  'b.tmx': field(2),
  'far.tmx': field(2),
  'inn.tmx': field(3),
  'land.world': worldOf({ 'a.tmx': [0, 0], 'b.tmx': [-SIDE, 32], 'far.tmx': [6400, 0] }),
};

/** Runs `script` with helpers, on the files above and these. */
function run(script, files, argument) {
  const source = `async (argument) => {
    const { openUnlit } = await import('/test/support/tiled-page.js');
    const open = async (url = 'land.world', options = {}) => (await openUnlit(url, options, [128, 128])).world;
    const names = (world) => world.maps.map(({ url }) => url.replace(/.*\\/|\\.tmx/g, '')).join(' ');
    const until = async (isDone) => { while (!isDone()) await T.frames(); };
    const visit = async (world, index) => {
      world.camera.set({ x: 100 * index + 4, y: 4 });
      world.render();
      await IsoRelief.loadMapsNear(world, world.camera);
      await new Promise((resolve) => setTimeout(resolve));
      world.render();
    };
    return (${script})({ open, names, until, visit }, argument);
  }`;
  return inPage(source, argument, { files: { ...FILES, ...files }, timeout: 30 });
}

test('neighbours lie side by side in shared layers, and can be walked between', async () => {
  const seen = await run(async ({ open, names }) => {
    const world = await open();
    const picture = world.snapshot();
    const hero = world.add(world.art(new ImageData(2, 2)), { x: 1.5, y: 5.5 });
    const { x, y } = world.maps[1].object('door');
    hero.walkTo({ x, y });
    for (let i = 0; i < 100; i++) world.step(0.1);
    const cell = world.maps[1].worldToCell(hero);
    const layers = world.tileLayers.map(({ name }) => name);
    return [
      names(world),
      layers,
      picture.width,
      picture.height,
      T.pixel(picture, 255, 32),
      T.pixel(picture, 256, 32),
      [hero.x, hero.y],
      cell,
    ];
  });
  assert.equal(seen, ['a b', ['Ground', 'Things'], 512, 288, GREEN, RED, [-3.5, 5.5], { x: 4, y: 4 }]);
});

test('a far map is fetched only as the camera nears it, and is then set up once', async () => {
  const seen = await run(async ({ open, names, until }) => {
    const [fetched, setUp] = [[], []];
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => fetched.push(url.pathname) && fetch(url, options);
    const world = await open('land.world', { setup: (map) => setUp.push(map.object('door').x) });
    const counts = [100, 190, 100, 195].map((x) => {
      world.camera.x = x;
      world.render();
      return fetched.filter((path) => path === '/far.tmx').length;
    });
    await until(() => world.maps.length === 3);
    await IsoRelief.loadMapsNear(world, { x: 200, y: 4 });
    world.camera.x = 204;
    world.render();
    return [counts, names(world), setUp, T.pixel(world.canvas, 64, 64)];
  });
  assert.equal(seen, [[0, 1, 1, 1], 'a b far', [4.5, -3.5, 204.5], GREEN]);
});

/** Eight maps, far apart. */
const ROAD = {
  ...Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`m${i}.tmx`, field(2)])),
  'road.world': worldOf(Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`m${i}.tmx`, [3200 * i, 0]]))),
};

test('a map that is left behind is unloaded with its art, and is as it was on a return', async () => {
  const [counts, pictures, fetches] = await run(async ({ open, names, visit }) => {
    let fetches = 0;
    const { fetch } = globalThis;
    globalThis.fetch = (url, options) => {
      if (url.pathname === '/t.png') fetches++;
      return fetch(url, options);
    };
    const world = await open('road.world');
    const [counts, pictures] = [[], []];
    for (const index of [1, 2, 3, 1]) {
      await visit(world, index);
      let tiles = 0;
      world.tileLayer('Ground').forEach(() => {
        tiles++;
      });
      counts.push([names(world), tiles, world.entities.length, world.zones.length, world.engine.allArt.length]);
      pictures.push(`${T.pixels(world.canvas).data}`);
    }
    return [counts, new Set(pictures).size, fetches];
  }, ROAD);
  const art = counts[0][4];
  assert.equal(
    counts,
    [1, 2, 3, 1].map((index) => [`m0 m${index}`, 128, 2, 2, art]),
  );
  assert.equal([pictures, fetches], [1, 1]);
});

test('a map stays if the game has changed it, or has someone on it', async () => {
  const seen = await run(async ({ open, names, visit }) => {
    const world = await open('road.world');
    const changes = [
      (map) => map.object('chest').entity.remove(),
      (map) => map.object('chest').entity.set({ data: { isOpen: true } }),
      (map) => world.tileLayer('Ground').set(map.cellToWorld(0, 0).x - 0.5, 0, null),
      (map) => world.add(world.art(new ImageData(2, 2)), map.cellToWorld(1, 1)),
      () => {},
      () => {},
    ];
    for (const [index, change] of changes.entries()) {
      await visit(world, index + 1);
      change(world.maps.at(-1));
    }
    return names(world);
  }, ROAD);
  assert.is(seen, 'm0 m1 m2 m3 m4 m6');
});

test('a map that was set up is unloaded only if setup returned its undoing, and a save brings it back', async () => {
  const seen = await run(async ({ open, names, visit }) => {
    const setup = (map, world) => {
      const lamp = world.addLamp(map.cellToWorld(1, 1));
      return map.url.endsWith('m2.tmx') ? undefined : () => lamp.remove();
    };
    const world = await open('road.world', { setup });
    await visit(world, 1);
    const save = world.save();
    for (const index of [2, 3]) await visit(world, index);
    const later = [names(world), world.lamps.length];
    await world.restoreAsync(save);
    return [later, names(world), world.lamps.length, world.entities.length];
  }, ROAD);
  assert.equal(seen, [['m0 m2 m3', 3], 'm0 m1', 2, 2]);
});

test('a map has the same picture and shapes wherever its world places it, in every orientation', async () => {
  const maps = ['objects', 'image-layers', 'isometric', 'isometric-image', 'staggered-y-even', 'hexagonal-x-odd'];
  const files = Object.fromEntries(
    maps.map((name) => [`${FIXTURES}${name}.world`, worldOf({ [`${name}.tmx`]: [-1007, 333] })]),
  );
  const compare = async ({ open }, paths) => {
    const look = (world) => {
      const origin = world.map.cellToWorld(0, 0);
      const places = [...world.map.objects, ...world.zones.map(({ options }) => options)];
      return (
        world.snapshot().toDataURL() +
        places.map(({ x, y }) => [x - origin.x, y - origin.y].map((n) => Math.round(n * 100)))
      );
    };
    const differing = [];
    for (const path of paths) {
      const [placed, alone] = [await open(path), await open(path.replace('.world', '.tmx'))];
      if (look(placed) !== look(alone) || placed.map.cellToWorld(0, 0).x === alone.map.cellToWorld(0, 0).x)
        differing.push(path);
    }
    return differing;
  };
  assert.equal(await run(compare, files, Object.keys(files)), []);
});

test('isometric maps join into the picture of one large map, whichever loads first', async () => {
  const part = (width, treeAt) =>
    tmx(
      { ...ISOMETRIC, width, height: 4 },
      tileset('iso', [64, 128]),
      layer('Ground', () => 1, { width, height: 4 }),
      layer('Trees', only(treeAt, 2, 3), { width, height: 4 }),
    );
  const files = {
    'iso.png': isometricTiles,
    'whole.tmx': part(8, 4),
    'back.tmx': part(4, -1),
    'front.tmx': part(4, 0),
    'iso.world': worldOf({ 'front.tmx': [128, 64], 'back.tmx': [0, 0] }),
  };
  const [joined, whole] = await run(
    ({ open }) => Promise.all(['iso.world', 'whole.tmx'].map(async (url) => (await open(url)).snapshot().toDataURL())),
    files,
  );
  assert.ok(joined === whole);
});

test("a layer that would be out of its map's order, or that looks otherwise, gets a layer of its own", async () => {
  const files = {
    'a.tmx': field(
      1,
      layer('Decor', () => 0),
      layer('Roofs', () => 0),
    ),
    'b.tmx': field(
      2,
      layer('Roofs', () => 0),
      layer('Decor', () => 0, { opacity: 0.5 }),
    ),
  };
  const layers = await run(async ({ open }) => (await open()).tileLayers.map(({ name }) => name), files);
  assert.equal(layers, ['Ground', 'Decor', 'Roofs', 'Things', 'Decor 2', 'Things 2']);
});

for (const changes of [false, true]) {
  test(`a save ${changes ? 'of changes ' : ''}made far away restores in a fresh world, and from another map`, async () => {
    const play = async ({ open, names }, changes) => {
      const describe = (world) => {
        const chests = world.maps
          .map((map) => map.object('chest').entity)
          .map((chest) => !chest.removed && chest.opacity);
        const ground = world.tileLayer('Ground');
        return [
          names(world),
          chests,
          world.entities.length,
          world.zones.length,
          !ground.get(201, 1),
          !ground.get(202, 1),
          world.camera.x,
        ];
      };
      const first = await open('inn.tmx', { remember: true });
      await IsoRelief.changeMap(first, 'land.world');
      await IsoRelief.loadMapsNear(first, { x: 200, y: 0 });
      first.camera.x = 203;
      first.maps[0].object('chest').entity.remove();
      first.maps[2].object('chest').entity.opacity = 0.5;
      first.tileLayer('Ground').set(201, 1, null);
      const saved = JSON.stringify(first.save({ changes }));
      const seen = [describe(first)];
      const errors = [];
      for (const url of ['land.world', 'inn.tmx']) {
        const world = await open(url, { remember: true });
        errors.push(await T.errorOf(() => world.restore(saved)));
        await world.restoreAsync(saved);
        await IsoRelief.loadMapsNear(world, world.camera);
        seen.push(describe(world));
      }
      return { seen, error: errors[0] };
    };
    const { seen, error } = await run(play, {}, changes);
    assert.equal(seen, Array(3).fill(['a b far', [false, 1, 0.5], 2, 3, true, false, 203]));
    assert.match(error, /far\.tmx has not been loaded.*restoreAsync/);
  });
}

test('a save from before a map was reached takes it away, and it comes again from its file', async () => {
  const seen = await run(async ({ open, names }) => {
    const world = await open();
    const saved = world.save();
    await IsoRelief.loadMapsNear(world, { x: 200, y: 0 });
    world.maps[2].object('chest').entity.remove();
    world.restore(saved);
    const before = names(world);
    await IsoRelief.loadMapsNear(world, { x: 200, y: 0 });
    return [before, world.entities.length, world.tileLayers.length, !!world.tileLayer('Ground').get(200, 0)];
  });
  assert.equal(seen, ['a b', 3, 2, true]);
});

test('a world that is left for a house is remembered, and is entered again at any of its maps', async () => {
  const seen = await run(async ({ open, names }) => {
    const world = await open('land.world', { remember: true });
    const hero = world.add(world.art(new ImageData(2, 2)));
    world.camera.follow(hero);
    world.maps[1].object('chest').entity.remove();
    const pending = IsoRelief.loadMapsNear(world, { x: 200, y: 0 });
    await IsoRelief.changeMap(world, 'inn.tmx', { at: 'door' });
    await pending;
    const inside = [names(world), world.engine.allArt.some(({ name }) => name.startsWith('land/'))];
    await IsoRelief.changeMap(world, 'land.world', { start: 'far', at: 'door' });
    return [inside, names(world), hero.x, world.entities.length];
  });
  assert.equal(seen, [['inn', false], 'a b far', 204.5, 3]);
});

test("a pattern's maps are found from one name over HTTP, and among files by their own", async () => {
  const maps = { 'p/m-00_01.tmx': field(1), 'p/m-01_01.tmx': field(2), 'p/m-40_01.tmx': field(2) };
  const patterns = [{ regexp: 'm-0*(\\d+)_0*(\\d+)\\.tmx', multiplierX: SIDE, multiplierY: SIDE, offsetY: -SIDE }];
  const files = { ...maps, 'p/t.png': FILES['t.png'], 'p/p.world': JSON.stringify({ patterns }) };
  const load = async ({ open, names }, paths) => {
    const files = await Promise.all(paths.map(async (path) => [path, await (await fetch(path)).blob()]));
    const seen = [];
    for (const options of [{ start: 'm-01_01.tmx' }, { files }]) {
      const world = await open('p/p.world', options);
      await IsoRelief.loadMapsNear(world, { x: 320, y: 0 });
      seen.push([names(world), world.maps[2].object('door').x, world.maps[2].object('door').y]);
    }
    return [...seen, await T.errorOf(() => open('p/p.world'))];
  };
  const [served, given, error] = await run(load, files, Object.keys(files));
  assert.equal(
    [served, given],
    [
      ['m-01_01 m-00_01 m-40_01', 324.5, 4.5],
      ['m-00_01 m-01_01 m-40_01', 324.5, 4.5],
    ],
  );
  assert.match(error, /p\.world: .*start option/);
});

test('a bad world is refused by name, and a bad far map leaves the running world as it was', async () => {
  const files = {
    'empty.world': '{"type": "world"}',
    'pattern.world': JSON.stringify({ patterns: [{ regexp: 'a(\\d+)' }] }),
    'gone.world': worldOf({ 'a.tmx': [0, 0], 'gone.tmx': [SIDE, 0] }),
    'mixed.world': worldOf({ 'a.tmx': [0, 0], 'far.tmx': [SIDE, 0] }),
    'far.tmx': tmx({ tilewidth: 16 }),
  };
  const { errors, isUntouched } = await run(async ({ open }) => {
    const world = await open();
    const state = () => JSON.stringify([world.save(), world.engine.allArt.length]);
    const before = state();
    const errors = [];
    for (const name of ['empty', 'pattern', 'gone', 'mixed'])
      errors.push(await T.errorOf(() => IsoRelief.changeMap(world, `${name}.world`)));
    errors.push(await T.errorOf(() => IsoRelief.changeMap(world, 'land.world', { start: 'z' })));
    errors.push(await T.errorOf(() => IsoRelief.loadMapsNear(world, { x: 200, y: 0 })));
    return { errors, isUntouched: state() === before };
  }, files);
  const mixed = /far\.tmx: it has topdown tiles of 16×32, but its world's first map has topdown tiles of 32×32/;
  const expected = [
    /empty\.world: it lists no maps/,
    /regexp must be a pattern with two groups/,
    /gone\.tmx: .*404/,
    mixed,
    /land\.world: it has no map "z"/,
    mixed,
  ];
  for (const [i, pattern] of expected.entries()) assert.match(`${errors[i]}`, pattern, errors[i]);
  assert.ok(isUntouched);
});

test.run();

// Saves of worlds from Tiled, across edits to the map and across changes of map.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { BLUE, GREEN, layer, only, png, properties, RED, tag, tileset, tmx } from '../support/tiled-maps.js';

const IMAGES = {
  'tiles.png': png(96, 32, (x) => [GREEN, BLUE, RED][x >> 5]),
  'small.png': png(16, 16, () => BLUE),
  'statue.png': png(32, 32, () => [250, 250, 0, 255]),
};
const TILES = tileset('tiles', [32, 32], {}, tag('tile', { id: 1 }, properties({ cost: 3 })));
const STATUE = tag(
  'tileset',
  { firstgid: 4, name: 'statue', tilewidth: 32, tileheight: 32 },
  tag('tile', { id: 0 }, tag('image', { source: 'statue.png' })),
);
const objects = (...list) => tag('objectgroup', { id: 9, name: 'things' }, ...list);
const chest = (id, x, attributes) => tag('object', { id, gid: 3, x, y: 64, width: 32, height: 32, ...attributes });
const door = (id, x) =>
  tag('object', { id, name: 'door', x, y: 64, width: 32, height: 32 }, properties({ event: 'door' }));

/** Serves each set of maps from a folder of its own, with the images. */
function serve(folders) {
  const entries = Object.entries(folders).flatMap(([folder, maps]) =>
    Object.entries({ ...IMAGES, ...maps }).map(([name, body]) => [`${folder}/${name}`, body]),
  );
  return { files: Object.fromEntries(entries) };
}

const town = (name, gidAt, attributes, ...list) =>
  tmx(
    {},
    TILES,
    STATUE,
    layer(name, gidAt, attributes),
    layer('rugs', only(7, 7, 3), { id: attributes.id && 2 }),
    objects(...list),
  );

for (const id of [1, 0]) {
  test(`a save opens after a layer ${id ? 'with' : 'without'} an id is renamed, and a tile's last use is painted over`, async () => {
    const files = serve({
      v1: { 'town.tmx': town('Ground', (x, y) => (y ? 1 : [2, 4][x] || 1), { id }, chest(1, 0, { width: 16 })) },
      v2: { 'town.tmx': town('Terrain', () => 1, { id }) },
    });
    const found = await inPage(
      async () => {
        const { openUnlit } = await import('/test/support/tiled-page.js');
        const { differences } = await import('/test/support/meadow.js');
        const games = [await openUnlit('v1/town.tmx'), await openUnlit('v2/town.tmx'), await openUnlit('v2/town.tmx')];
        const [old, patched, awaited] = games.map(({ world }) => world);
        const held = patched.tileLayer('Terrain');
        const changed = (world) => differences(T.pixels(old.snapshot()), T.pixels(world.snapshot())).length;
        patched.restore(old.save());
        // The statue's image was not fetched, as the map no longer uses it.
        const atOnce = changed(patched);
        for (let tries = 0; tries < 200 && changed(patched); tries++) await T.frames();
        await awaited.restoreAsync(patched.save());
        return [
          atOnce,
          changed(patched),
          changed(awaited),
          patched.terrainAt(0, 0).cost,
          patched.tileLayers[0] === held,
        ];
      },
      undefined,
      files,
    );
    assert.equal(found, [32 * 32, 0, 0, 3, !!id]);
  });
}

test("a map's objects are known by their ids, and a save of changes shows the patched map", async () => {
  const files = serve({
    v1: {
      'town.tmx': town('ground', () => 1, { id: 1 }, chest(1, 0), chest(2, 32), chest(3, 64), door(4, 0), door(5, 64)),
    },
    v2: {
      'town.tmx': town(
        'floor',
        (x) => (x ? 1 : 2),
        { id: 1 },
        chest(6, 0),
        chest(2, 96),
        chest(1, 128),
        door(5, 0),
        door(4, 64),
      ),
    },
  });
  const found = await inPage(
    async () => {
      const load = (version) => IsoRelief.loadTiled(T.canvas(), `${version}/town.tmx`, { remember: true });
      const old = await load('v1');
      old.map.object(1).entity.data = 'opened';
      old.map.object(2).entity.remove();
      old.map.object(3).entity.data = 'deleted from the map';
      old.tileLayer('ground').set(0, 1, old.tileLayer('rugs').get(7, 7));
      const results = [];
      for (const changes of [false, true]) {
        const world = await load('v2');
        const zones = world.zones;
        world.restore(old.save({ changes }));
        const chests = [1, 2, 6]
          .map((id) => world.map.object(id).entity)
          .map(({ removed, data, x }) => (removed ? 'gone' : `${data} ${x}`));
        const tiles = [0, 1].map(
          (y) =>
            world
              .tileLayer('floor')
              .get(0, y)
              .name.match(/tiles#(\d)/)[1],
        );
        results.push([chests, world.entities.length, zones.map(({ options }) => options.x), tiles]);
      }
      return results;
    },
    undefined,
    files,
  );
  assert.equal(found, [
    [['opened 0.5', 'gone', 'gone'], 2, [2.5, 0.5], ['0', '2']],
    [['opened 4.5', 'gone', 'undefined 0.5'], 2, [0.5, 2.5], ['1', '2']],
  ]);
});

test('a save of changes to a large map takes about a kilobyte', async () => {
  const size = { width: 256, height: 256 };
  const chests = Array.from({ length: 2000 }, (_, index) => chest(index + 1, (index * 4) % 8000));
  const map = tmx(
    size,
    TILES,
    layer('ground', (x, y) => 1 + ((x * y) % 3), size),
    objects(...chests),
  );
  const [whole, changes, isSame] = await inPage(
    async () => {
      const load = () => IsoRelief.loadTiled(T.canvas(), 'v1/big.tmx', { remember: true });
      const [world, next] = [await load(), await load()];
      world.entities[5].remove();
      world.tileLayer('ground').set(9, 9, null);
      const texts = [false, true].map((changes) => JSON.stringify(world.save({ changes })));
      next.restore(texts[1]);
      return [...texts.map(({ length }) => length), JSON.stringify(next.save()) === texts[0]];
    },
    undefined,
    serve({ v1: { 'big.tmx': map } }),
  );
  assert.ok(whole > 300_000 && changes < 1500, `${whole} and ${changes} bytes`);
  assert.ok(isSame);
});

const SMALL = { tilewidth: 16, tileheight: 16 };
const GAME = {
  'town.tmx': town('ground', () => 1, { id: 1 }, chest(1, 0), chest(2, 64, { name: 'hero' }), door(3, 64)),
  'inn.tmx': tmx(
    SMALL,
    tileset('small', [16, 16]),
    layer('ground', () => 1),
    objects(door(1, 32), chest(2, 0, { gid: 1 })),
  ),
  'cave.tmx': tmx(
    {},
    TILES,
    layer('ground', () => 2),
  ),
};

test('a cell handler belongs to its map', async () => {
  const fired = await inPage(
    async () => {
      const world = await IsoRelief.loadTiled(T.canvas(), 'v1/town.tmx');
      const hero = world.map.object('hero').entity;
      const fired = [];
      world.level().onStep(5, 5, () => fired.push(world.map.url.split('/').pop()));
      for (const name of ['cave', 'town', 'cave']) {
        await IsoRelief.changeMap(world, `v1/${name}.tmx?v=${fired.length}`, { keep: [hero] });
        hero.set({ x: 4.5, y: 5.5 }).moveBy(1, 0);
      }
      return fired;
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.equal(fired, ['town.tmx?v=0']);
});

test('a map of another tile size looks as it does in a world of its own, and one that fails changes nothing', async () => {
  const found = await inPage(
    async () => {
      const { differences } = await import('/test/support/meadow.js');
      const load = (name) => IsoRelief.loadTiled(T.canvas(), `v1/${name}.tmx`);
      const [world, town, inn] = [await load('town'), await load('town'), await load('inn')];
      const changed = (other) => {
        for (const each of [world, other]) each.render();
        return differences(T.pixels(world.canvas), T.pixels(other.canvas)).length;
      };
      world.render();
      const error = await T.errorOf(() => IsoRelief.changeMap(world, 'v1/inn.tmx', { at: 'nowhere' }));
      const afterError = [!!error, world.tile, changed(town)];
      await IsoRelief.changeMap(world, 'v1/inn.tmx');
      return [afterError, [world.tile, changed(inn)]];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.equal(found, [
    [true, [32, 32], 0],
    [[16, 16], 0],
  ]);
});

for (const changes of [false, true]) {
  test(`maps are found as they were left, in one visit and from one save${changes ? ' of changes' : ''}`, async () => {
    const found = await inPage(
      async (changes) => {
        const start = async (folder) => {
          const fired = [];
          const setups = [];
          const setup = (map, world) => {
            const name = map.url.split('/').pop();
            setups.push(name);
            world.zones[0]?.on('enter', () => fired.push(name));
            world.level().onStep(5, 5, () => fired.push(`step ${name}`));
            world.addLamp({ x: 1, name: 'candle' });
          };
          const world = await IsoRelief.loadTiled(T.canvas(), `${folder}/town.tmx`, { remember: true, setup });
          const hero = world.map.object('hero').entity;
          world.camera.follow(hero);
          const torch = world.addLamp({ carrier: hero });
          const go = (name) => IsoRelief.changeMap(world, `${folder}/${name}.tmx`);
          const look = () => {
            const { x, y } = world.map.object('door');
            hero.set({ x: x + 2, y: y - 1 }).moveBy(-2, 1);
            hero.set({ x: 4.5, y: 5.5 }).moveBy(1, 0);
            const { data, removed } = world.map.objects.find(({ entity }) => entity).entity;
            const lamps = world.lamps.map((lamp) => (lamp === torch ? 'torch' : lamp.radius)).sort();
            return `${[world.tile[0], world.season, data?.note, data?.by === hero, removed, world.entities.length, lamps, fired.splice(0)]}`;
          };
          return { world, hero, go, look, setups };
        };
        const mark = ({ world, hero }, note, radius) => {
          world.map.objects.find(({ entity }) => entity).entity.data = { note, by: hero };
          world.lamps.find(({ name }) => name === 'candle').radius = radius;
        };
        const first = await start('v1');
        mark(first, 'town chest', 7);
        await first.go('inn');
        mark(first, 'inn chest', 9);
        first.world.season = 'winter';
        await first.go('town');
        const seen = [first.look()];
        await first.go('inn');
        seen.push(first.look());
        const text = JSON.stringify(first.world.save({ changes }));

        const second = await start('v2');
        const error = await T.errorOf(() => second.world.restore(text));
        await second.world.restoreAsync(text);
        seen.push(second.look());
        await second.go('town');
        seen.push(second.look());
        return { seen, error, setups: [first.setups, second.setups], url: second.world.map.url };
      },
      changes,
      serve({ v1: GAME, v2: GAME }),
    );
    const inTown = '32,winter,town chest,true,false,2,7,torch,town.tmx,step town.tmx';
    const inInn = '16,winter,inn chest,true,false,2,9,torch,inn.tmx,step inn.tmx';
    assert.equal(found.seen, [inTown, inInn, inInn, inTown]);
    assert.equal(
      found.setups,
      [0, 1].map(() => ['town.tmx', 'inn.tmx']),
    );
    assert.match(found.error, /restoreAsync/);
    assert.match(found.url, /v2\/town\.tmx$/);
  });
}

test('a damaged save of another map leaves the world on its own map, as it was', async () => {
  const found = await inPage(
    async () => {
      const load = () => IsoRelief.loadTiled(T.canvas(), 'v1/town.tmx', { remember: true });
      const [first, world] = [await load(), await load()];
      await IsoRelief.changeMap(first, 'v1/inn.tmx');
      const saved = first.save();
      saved.entities[0].opacity = 'thick';
      const chest = world.map.object(1).entity.set({ data: 'mine' });
      const state = () =>
        JSON.stringify([
          world.map.url,
          world.save().entities,
          world.tile,
          T.pixels(world.snapshot()).data.join().length,
        ]);
      const before = state();
      const error = await T.errorOf(() => world.restoreAsync(saved));
      return [error, state() === before, world.map.object(1).entity === chest && !chest.removed];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.match(found[0], /^Cannot restore the save: .*opacity/);
  assert.equal(found.slice(1), [true, true]);
});

for (const remember of [false, true]) {
  test(`the things that setup last made are the ones that come back${remember ? ' to a remembered map' : ''}`, async () => {
    const found = await inPage(
      async (remember) => {
        let held;
        let art;
        const setup = (map, world) => {
          art ??= world.art(new ImageData(4, 4));
          if (map.url.endsWith('town.tmx')) held = [map.object('hero').entity, world.add(art), world.zones[0]];
        };
        const world = await IsoRelief.loadTiled(T.canvas(), 'v1/cave.tmx', { remember, setup });
        const go = (name) => IsoRelief.changeMap(world, `v1/${name}.tmx`);
        const found = [];
        const look = () => found.push(held.every((thing) => [...world.entities, ...world.zones].includes(thing)));
        const inCave = world.save();
        await go('town');
        const inTown = world.save();
        await go('cave');
        await go('town');
        look();
        await go('cave');
        await world.restoreAsync(inTown);
        look();
        await world.restoreAsync(inCave);
        await go('town');
        world.restore(inTown);
        look();
        return found;
      },
      remember,
      serve({ v1: GAME }),
    );
    assert.equal(found, [true, true, true]);
  });
}

test('a save made on the first map is restored there, even from a map of the same file name', async () => {
  const found = await inPage(
    async () => {
      const world = await IsoRelief.loadTiled(T.canvas(), 'v1/town.tmx');
      const other = await IsoRelief.loadTiled(T.canvas(), 'v1/cave.tmx');
      const saved = world.save();
      await IsoRelief.changeMap(world, 'v2/town.tmx');
      for (const each of [world, other]) await each.restoreAsync(saved);
      return [world, other].map(({ map }) => new URL(map.url).pathname);
    },
    undefined,
    serve({ v1: GAME, v2: GAME }),
  );
  assert.equal(found, ['/v1/town.tmx', '/v1/town.tmx']);
});

test('a refused save of a map that the page has not visited leaves no trace in later saves', async () => {
  const [error, before, after] = await inPage(
    async () => {
      const load = (name) => IsoRelief.loadTiled(T.canvas(), `v1/${name}.tmx`);
      const [world, other] = [await load('town'), await load('cave')];
      other.add(other.art(new ImageData(4, 4), { name: 'ghost' }));
      const before = world.save();
      return [await T.errorOf(() => world.restoreAsync(other.save())), before, world.save()];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.match(error, /unknown art "ghost"/);
  assert.equal(after, before);
});

test('a hero is found by name by a game that resumes on a later map', async () => {
  const found = await inPage(
    async () => {
      const start = async (url) => {
        const world = await IsoRelief.loadTiled(T.canvas(), url);
        return { world, hero: world.add(world.art(new ImageData(4, 4)), { name: 'hero' }) };
      };
      const first = await start('v1/town.tmx');
      await IsoRelief.changeMap(first.world, 'v1/cave.tmx', { keep: [first.hero] });
      first.hero.x = 4;
      const saved = { ...first.world.save(), map: 'v1/cave.tmx' };
      const { world, hero } = await start(saved.map);
      return [world.restore(saved), hero.removed, hero.x];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.equal(found, [{ map: 'v1/cave.tmx' }, false, 4]);
});

test('a companion with the art of one map is found on the map where he was left', async () => {
  const found = await inPage(
    async () => {
      const start = (name) => IsoRelief.loadTiled(T.canvas(), `v1/${name}.tmx`, { remember: true });
      const go = (world, name, keep) => IsoRelief.changeMap(world, `v1/${name}.tmx`, { keep });
      const look = (world) => [world.tile[0], world.entities.find(({ name }) => name === 'hero').art.size];
      const world = await start('town');
      const companion = world.map.object('hero').entity;
      const { id } = companion;
      world.entities[0].remove();
      await go(world, 'inn', [companion]);
      for (const name of ['town', 'cave']) await go(world, name);
      const hasId = companion.id === id;
      const later = await start('cave');
      later.restore(world.save({ changes: true }));
      for (const each of [world, later]) await go(each, 'inn');
      return [hasId, companion.removed, look(world), look(later)];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.equal(found, [true, false, [16, [32, 32]], [16, [32, 32]]]);
});

test("a companion's art stays known after he has been back to the map that it is from", async () => {
  const removed = await inPage(
    async () => {
      const world = await IsoRelief.loadTiled(T.canvas(), 'v1/town.tmx', { remember: true });
      const companion = world.map.object('hero').entity;
      const go = (name, keep) => IsoRelief.changeMap(world, `v1/${name}.tmx`, { keep });
      for (const name of ['cave', 'town', 'cave']) await go(name, [companion]);
      world.restore(world.save());
      await go('cave', []);
      return companion.removed;
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.is(removed, false);
});

test('on a return, those who stayed walk on, and the one who left does not take up his old walk', async () => {
  const found = await inPage(
    async () => {
      const world = await IsoRelief.loadTiled(T.canvas(), 'v1/cave.tmx', { remember: true });
      const art = world.art(new ImageData(4, 4));
      const [hero, guard] = [0.5, 4.5].map((y) => world.add(art, { x: 0.5, y }));
      for (const walker of [hero, guard]) walker.walkTo({ x: 3.5, y: walker.y });
      for (const name of ['town', 'cave']) await IsoRelief.changeMap(world, `v1/${name}.tmx`, { keep: [hero] });
      const start = hero.x;
      for (let step = 0; step < 120; step++) world.step(1 / 30);
      return [hero.x - start, guard.x];
    },
    undefined,
    serve({ v1: GAME }),
  );
  assert.equal(found, [0, 3.5]);
});

test.run();

// Houses, trees and fences that are made of many tiles.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData, withSharedPage } from '../../support/browser.js';
import { GREY, ISOMETRIC, layer, only, png, properties, RED, tag, tileset, tmx } from '../../support/tiled-maps.js';
import { FENCE, town } from '../../support/town-tiles.js';

/** Runs `script` on a.tmx, with the helpers of both page modules. */
function inTown(files, script, argument) {
  const run = `async (argument) => {
    const helpers = { ...(await import('/test/support/tiled-page.js')), ...(await import('/test/support/town-page.js')) };
    return (${script})({ ...helpers, ...(await helpers.openUnlit('a.tmx')) }, argument);
  }`;
  return inPage(run, argument, { files });
}

const HOUSES = ['box 1,1,4,4', 'box 5,1,4,4'];
const PEN = ['box 1,8,6,1', 'box 1,12,6,1', 'box 1,9,1,3', 'box 6,9,1,3'];
const TREES = ['upright 10,1,2,3', 'upright 10,3,2,3', 'upright 10,5,2,3'];
const ALL = [...HOUSES, ...PEN, ...TREES].sort();

for (const collision of [true, false]) {
  test(`houses and trees that touch stand one by one, and water stays flat: ${collision ? 'with' : 'no'} collision`, async () => {
    const result = await inTown(town({ collision }), ({ world, listThings, pickAt }) => ({
      things: listThings(world),
      flat: [
        [9.5, 11.5],
        [14.5, 5.5],
        [13.5, 5.5],
        [3.5, 10.5],
      ].map((at) => pickAt(world, ...at).z),
      house: new Set(
        [
          [3.5, 1.5],
          [1.5, 3.5],
          [3.5, 4.5],
        ].map((at) => pickAt(world, ...at).entity?.id ?? at),
      ).size,
      fence: [9.5, 10.5].map((y) => pickAt(world, 1.5, y).z),
    }));
    assert.equal(result, { things: ALL, flat: [0, 0, 0, 0], house: 1, fence: [11, 11] });
  });
}

test('a walker is hidden behind a roof and a crown, and shows in front of them and in a doorway', async () => {
  const shares = await inTown(town(), ({ world, canvas, addWalker, walkerShown }) => {
    const walker = addWalker(world, {});
    const places = [
      [3, 1.9],
      [3, 5.2],
      [3.5, 4.5],
      [11, 7.2],
      [11, 8.2],
      [3.5, 12.5],
      [3.5, 13.2],
    ];
    return places
      .map(([x, y]) => walker.set({ x, y }) && walkerShown(world, canvas))
      .map((share) => (share % 1 ? 'part' : share));
  });
  assert.equal(shares, ['part', 1, 1, 0, 1, 'part', 1]);
});

test("the picture is Tiled's, even where things and objects interleave", async () => {
  // A fence is painted over a tree's foot and under the next one's tip, and a sign over a wall and under a roof.
  const between = layer('Between', (x, y) => (y === 3 && x > 8 && x < 13 ? FENCE : 0), { width: 16, height: 16 });
  const sign = tag(
    'objectgroup',
    { name: 'Signs' },
    tag('object', { id: 30, gid: FENCE, x: 100, y: 70, width: 16, height: 16 }),
  );
  const files = town();
  files['a.tmx'] = files['a.tmx'].replace('<layer name="Above"', `${between}${sign}$&`);
  const result = await inTown(files, async ({ world, openFlat, differingPixels }) => {
    const flat = await openFlat('a.tmx');
    const before = differingPixels(world, flat);
    world.map.makeThing({ x: 10, y: 2, width: 2, depth: 2 }, { shape: 'box' });
    return [flat.map.things.length, world.map.things.length > 9, before, differingPixels(world, flat)];
  });
  assert.equal(result, [0, true, 0, 0]);
});

test('a tree is faded, seen through and chopped as one, and its cells can then be walked', async () => {
  const result = await inTown(town(), ({ world, canvas, pickAt, addWalker, walkerShown }) => {
    const tree = pickAt(world, 11, 6.5).entity;
    const walker = addWalker(world, { x: 11, y: 7.2 });
    const hidden = walkerShown(world, canvas);
    // A tree no taller than the radius would only be thinned.
    walker.seeThrough = 32;
    world.step(1);
    const seen = walkerShown(world, canvas);
    walker.seeThrough = 0;
    world.step(1);
    tree.opacity = 0;
    const faded = walkerShown(world, canvas);
    const crosses = (y) => {
      walker.set({ x: 12.7, y });
      walker.moveBy(-3.2, 0);
      return walker.x < 10;
    };
    const before = crosses(7);
    tree.remove();
    return { hidden, seen, faded, before, after: crosses(7), behind: crosses(4.5), z: pickAt(world, 10.6, 6.8).z };
  });
  assert.equal(result, { hidden: 0, seen: 1, faded: 1, before: false, after: true, behind: false, z: 0 });
});

test('a rectangle with a shape, or makeThing, overrules what was found', async () => {
  const rectangle = (id, name, [x, y, width, height], values) =>
    tag('object', { id, name, x: 16 * x, y: 16 * y, width: 16 * width, height: 16 * height }, properties(values));
  const extra = tag(
    'objectgroup',
    { name: 'Shapes' },
    rectangle(20, 'inn', [1, 1, 8, 4], { shape: 'box' }),
    rectangle(21, 'basin', [8, 10, 3, 3], { shape: 'box', height: 6 }),
  );
  const result = await inTown(town({ extra }), async ({ world, listThings, pickAt }) => {
    const { map } = world;
    const drawn = [map.object('inn').entity === pickAt(world, 8, 3).entity, pickAt(world, 9.5, 11.5).z];
    map.makeThing({ x: 7, y: 1, width: 2, depth: 4 }, { shape: 'flat' });
    const errors = [
      await T.errorOf(() => map.makeThing({ x: 0, y: 14, width: 2, depth: 2 }, { shape: 'box' })),
      await T.errorOf(() => map.makeThing({ x: 1, y: 1, width: 2, depth: 2 }, { shape: 'cone' })),
      await T.errorOf(() => map.makeThing({ x: 1, y: 1, width: 2000, depth: 2 }, { shape: 'box' })),
    ];
    return { drawn, things: listThings(world), z: pickAt(world, 8, 3).z, errors };
  });
  assert.equal(result.drawn, [true, 6]);
  assert.equal(result.things, ['box 1,1,6,4', 'flat 7,1,2,4', 'box 8,10,3,3', ...PEN, ...TREES].sort());
  assert.is(result.z, 0);
  for (const [index, pattern] of [/no tiles but the ground/, /shape must be one of/, /2048 px/].entries())
    assert.match(result.errors[index], pattern);
});

test('a chop and a correction outlast a save, though the map has since been edited', async () => {
  const edited = town({ names: ['Lawn', 'Main', 'Doors', 'Over'], trees: [] })['a.tmx'];
  const result = await inTown({ ...town(), 'new/a.tmx': edited, 'new/t.png': town()['t.png'] }, async (page) => {
    const { world, pickAt, listThings, openUnlit, differingPixels } = page;
    pickAt(world, 11, 6.5).entity.remove();
    world.map.makeThing({ x: 1, y: 1, width: 8, depth: 4 }, { shape: 'box', height: 20 });
    const save = JSON.stringify(world.save());
    const results = [];
    for (const url of ['a.tmx', 'new/a.tmx']) {
      const { world: fresh } = await openUnlit(url);
      await fresh.restore(save);
      const restored = [listThings(fresh), differingPixels(world, fresh), fresh.zones.length - world.zones.length];
      pickAt(fresh, 11, 4.5).entity.remove();
      results.push([...restored, fresh.zones.some(({ options: { x, y } }) => x === 10 && y === 2)]);
    }
    return results;
  });
  const expected = [['box 1,1,8,4', ...PEN, ...TREES.slice(0, 2)].sort(), 0, 0, true];
  assert.equal(result, [expected, expected]);
});

test('a chop and a correction outlast a change of map, and a save of changes', async () => {
  const result = await inTown({ ...town(), 'b.tmx': town({ trees: [] })['a.tmx'] }, async (page) => {
    const { pickAt, listThings, openUnlit, differingPixels } = page;
    const [{ world }, { world: fresh }] = [
      await openUnlit('a.tmx', { remember: true }),
      await openUnlit('a.tmx', { remember: true }),
    ];
    pickAt(world, 11, 6.5).entity.remove();
    world.map.makeThing({ x: 1, y: 1, width: 8, depth: 4 }, { shape: 'box' });
    const zones = world.zones.length;
    await IsoRelief.changeMap(world, 'b.tmx');
    await IsoRelief.changeMap(world, 'a.tmx');
    await fresh.restoreAsync(world.save({ changes: true }));
    return [
      listThings(world),
      listThings(fresh),
      differingPixels(world, fresh),
      world.zones.length - zones,
      fresh.zones.length - zones,
    ];
  });
  const things = ['box 1,1,8,4', ...PEN, ...TREES.slice(0, 2)].sort();
  assert.equal(result, [things, things, 0, 0, 0]);
});

test('each map of a .world file has its own things, at its own place', async () => {
  const maps = ['a.tmx', 'b.tmx'].map((fileName, i) => ({ fileName, x: 256 * i, y: 0, width: 256, height: 256 }));
  const files = { ...town(), 'b.tmx': town()['a.tmx'], 'land.world': JSON.stringify({ maps }) };
  const result = await inTown(files, async ({ openUnlit, listThings, pickAt }) => {
    const { world } = await openUnlit('land.world', {}, [900, 512]);
    const isWalled = () => world.zones.some(({ options: { x, y } }) => x > 16 && x < 20 && y < 5);
    const before = isWalled();
    pickAt(world, 17.5, 3.5).entity.remove();
    return [
      ...world.maps.map((map) => listThings({ map }).length),
      listThings({ map: world.maps[1] }).at(-1),
      before && !isWalled(),
    ];
  });
  assert.equal(result, [9, 8, 'upright 26,5,2,3', true]);
});

test("other engines' words for collision block unasked, and go with a chopped tree", async () => {
  const blocked = [];
  for (const values of [
    { collides: true },
    { solid: true },
    { Collision: 'true' },
    { passable: false },
    { collides: false },
  ]) {
    const tiles = [1, 30, 31].map((id) => tag('tile', { id }, properties(values))).join('');
    blocked.push(
      await inTown(town({ collision: false, tiles }), ({ world, pickAt }) => {
        const before = [world.terrainAt(14.5, 1.5).blocking, world.terrainAt(10.5, 7.5).blocking];
        pickAt(world, 11, 6.5).entity.remove();
        return `${[...before, world.terrainAt(10.5, 7.5).blocking]}`;
      }),
    );
  }
  assert.equal(blocked, [...new Array(4).fill('true,true,false'), 'false,false,false']);
});

test("a corner set's tiles are ground, whatever they look like", async () => {
  const listed = [10, 11, 20, 21, 30, 31].map((tileid) => tag('wangtile', { tileid, wangid: '0,1,0,1,0,1,0,1' }));
  const tiles = tag('wangsets', {}, tag('wangset', { name: 'moss', type: 'corner' }, ...listed));
  const names = ['Ground', 'World', 'Detail', 'More'];
  assert.equal(
    await inTown(town({ tiles, names }), ({ world, listThings }) => listThings(world)),
    [...HOUSES, ...PEN].sort(),
  );
});

/** A block of 2×2 cells and 48 px, cut into three strips of 64×128 for the cells (3, 4), (4, 4) and (4, 3). */
function isometricHut() {
  const isHut = (x, y) => Math.abs(x) < 64 && y < 32 - Math.abs(x) / 2 && y > Math.abs(x) / 2 - 80;
  const strips = [
    (x, y) => x < 32 && isHut(x - 63.5, y - 112),
    (x, y) => isHut(x - 31.5, y - 96),
    (x, y) => x >= 32 && isHut(x + 0.5, y - 112),
  ];
  const isGrass = (x, y) => Math.abs(x - 31.5) / 32 + Math.abs(y - 111.5) / 16 <= 1;
  const image = png(256, 128, (x, y) =>
    x < 64 ? isGrass(x, y) && GREY : strips[(x >> 6) - 1](x & 63, y + 0.5) && RED,
  );
  const hut = layer('hut', (x, y) => only(3, 4, 2)(x, y) || only(4, 4, 3)(x, y) || only(4, 3, 4)(x, y));
  return {
    'a.tmx': tmx(
      ISOMETRIC,
      tileset('t', [64, 128]),
      layer('ground', () => 1),
      hut,
    ),
    't.png': image,
  };
}

test('an isometric building in strips is one box, which hides a flyer behind it', async () => {
  const result = await inTown(isometricHut(), ({ world, canvas, addWalker, walkerShown }) => {
    const [{ x, y, geometry }, ...others] = world.map.things;
    addWalker(world, { x: 2.7, y: 2.7, flying: true, lift: 8 });
    return [x, y, geometry.shape, geometry.footprint, geometry.height, others.length, walkerShown(world, canvas)];
  });
  assert.equal(result, [4, 4, 'box', [2, 2], 48, 0, 0]);
});

needsData(test)("a torch lights Flare's cabin as one building, and no beam passes through it", async () => {
  const seen = await inPage(async () => {
    const canvas = T.canvas(512, 384);
    const world = await IsoRelief.loadTiled(canvas, '/data/flare/frontier/frontier_outpost.tmx');
    world.time = 23;
    world.camera.set({ x: 22, y: 38 });
    world.render();
    const dark = T.pixels(canvas).data;
    const distanceOf = ({ x, y }) => Math.hypot(x - 21.5, y - 38.5);
    const [cabin] = world.map.things.sort((a, b) => distanceOf(a) - distanceOf(b));
    const [width, depth] = cabin.geometry.footprint;
    const measures = [
      [24.5, 38],
      [22, 36.5],
    ].map(([x, y]) => {
      const torch = world.addLamp({ x, y, radius: 7 });
      world.render();
      const lit = T.pixels(canvas).data;
      const gainAt = (place, z = 0) => {
        const point = world.toScreen(place.x, place.y);
        const start = 4 * (Math.floor(point.y - z) * canvas.width + Math.floor(point.x));
        return (lit[start] + 1) / (dark[start] + 1);
      };
      // Along the wall that faces +x, above what stands before it.
      const wall = Array.from({ length: 16 }, (_, i) =>
        gainAt({ x: cabin.x + width / 2, y: cabin.y + (depth * (i - 7.5)) / 20 }, 36),
      );
      // The ground on the cabin's far side from the torch.
      const away = 2.4 / Math.hypot(cabin.x - x, cabin.y - y);
      const behind = [-0.4, -0.2, 0, 0.2, 0.4].map((side) =>
        gainAt({ x: cabin.x + away * (cabin.x - x) + side, y: cabin.y + away * (cabin.y - y) - side }),
      );
      torch.remove();
      const steps = wall.slice(1).map((gain, i) => Math.abs(Math.log(gain / wall[i])));
      return { leastOnWall: Math.min(...wall), step: Math.max(...steps), behind: Math.max(...behind) };
    });
    return { shape: cabin.geometry.shape, measures };
  });
  const [beside, atBack] = seen.measures;
  assert.is(seen.shape, 'box');
  assert.ok(beside.leastOnWall > 1.5 && beside.step < 0.25, JSON.stringify(seen));
  assert.ok(beside.behind < 1.1 && atBack.behind < 1.1, JSON.stringify(seen));
});

test('the edge tile of a patch lies on the ground, though its picture is only at the top of its cell', async () => {
  const files = {
    'a.tmx': tmx(
      {},
      tileset('t', [32, 32]),
      layer('one', () => 1),
      layer('two', only(2, 2, 2)),
    ),
    't.png': png(64, 32, (x, y) => (x < 32 ? GREY : y < 8 && RED)),
  };
  assert.is(await inTown(files, ({ world, pickAt }) => pickAt(world, 2.5, 2.1).z), 0);
});

test('a visible layer whose name says collision blocks, and its art still stands', async () => {
  const seen = [];
  for (const name of ['house-collisions', 'no collision']) {
    const files = town({ collision: false, names: ['Ground', name, 'Detail', 'Above'] });
    seen.push(
      await inTown(files, ({ world, listThings }) => [
        !!world.terrainAt(2, 3).blocking,
        listThings(world).includes('box 1,1,4,4'),
      ]),
    );
  }
  assert.equal(seen, [
    [true, true],
    [false, true],
  ]);
});

test('the walls of a room are not a house, so a walker inside is seen', async () => {
  const isWall = (x, y) => x === 0 || x === 7 || y < 3 || y === 7;
  const files = {
    'a.tmx': tmx(
      {},
      tileset('t', [32, 32]),
      layer('one', () => 1),
      layer('Above', (x, y) => isWall(x, y) && 2),
    ),
    't.png': png(64, 32, (x) => (x < 32 ? GREY : RED)),
  };
  const peaks = await inTown(files, ({ world }) => world.map.things.map(({ geometry }) => geometry.peak));
  assert.ok(peaks.length > 1 && Math.max(...peaks) < 96, `${peaks}`);
});

test('a building of one tile hides a flyer too', async () => {
  const files = isometricHut();
  files['a.tmx'] = tmx(
    ISOMETRIC,
    tileset('t', [64, 128]),
    layer('ground', () => 1),
    layer('hut', only(4, 4, 2)),
  );
  const shown = await inTown(files, ({ world, canvas, addWalker, walkerShown }) => {
    addWalker(world, { x: 3.7, y: 4.2, flying: true, lift: 8 });
    return [world.map.things.length, walkerShown(world, canvas)];
  });
  assert.equal(shown, [0, 0]);
});

test('a click on the bare floor of a map that has only walls is a place to walk to', async () => {
  const files = { ...isometricHut(), 'a.tmx': tmx(ISOMETRIC, tileset('t', [64, 128]), layer('walls', only(4, 4, 2))) };
  const result = await inTown(files, ({ world, pickAt, addWalker }) => {
    const walker = addWalker(world, { x: 1.5, y: 6.5 });
    walker.walkTo(pickAt(world, 6.5, 6.5));
    for (let i = 0; i < 300; i++) world.step(1 / 60);
    return [Math.floor(walker.x), Math.floor(walker.y), pickAt(world, 8.5, 6.5)];
  });
  assert.equal(result, [6, 6, null]);
});

function terraces(hasStairs) {
  const isBlock = (x, y) => Math.abs(y - 96) < 32 - Math.abs(x) / 2;
  const isStairs = (x, y) => isBlock(x, y) && y > 64 + 1.5 * x;
  const image = png(128, 128, (x, y) =>
    x < 64 ? isBlock(x - 31.5, y + 0.5) && GREY : isStairs(x - 95.5, y + 0.5) && RED,
  );
  const floor = layer('floor', (x, y) => +((x < 2 && y < 4) || (x > 3 && y > 0 && y < 5)));
  const stairs = hasStairs ? layer('stairs', only(2, 2, 2)) : '';
  return { 'a.tmx': tmx(ISOMETRIC, tileset('t', [64, 128]), floor, stairs), 't.png': image };
}

test('two terraces in one layer are at two heights if stairs join them, and at one if not', async () => {
  const results = [];
  for (const files of [terraces(true), terraces(false)]) {
    results.push(
      await inTown(files, ({ world, addWalker }) => {
        const upper = world.map.cellToWorld(0, 2, 'floor');
        const walker = addWalker(world, { x: 5.5, y: 3.5 });
        walker.walkTo(upper);
        for (let i = 0; i < 300; i++) world.step(1 / 60);
        return [world.elevationAt(upper.x, upper.y), walker.z, world.map.worldToCell(upper, 'floor')];
      }),
    );
  }
  assert.equal(results, [
    [64, 64, { x: 0, y: 2 }],
    [32, 32, { x: 0, y: 2 }],
  ]);
});

test('art that is moved for a terrace has names of its own, so a save from before terraces keeps its picture', async () => {
  const names = await inTown(terraces(true), ({ world }) => {
    const names = new Set();
    for (const layer of world.tileLayers) {
      layer.forEach((_x, _y, art) => {
        names.add(art.name);
      });
    }
    return [...names].sort();
  });
  assert.equal(names, ['a/floor/t#0', 'a/floor/t#0+1@32', 'a/stairs/t#1-x@32']);
});

needsData(test)('the stairs of finite_diamond lead from one terrace to the other', async () => {
  const climb = await inPage(async () => {
    const { addWalker, openUnlit } = await import('/test/support/tiled-page.js');
    const { world } = await openUnlit('/data/bevy-ecs-tiled/maps/isometric/finite_diamond.tmx');
    const walker = addWalker(world, world.map.cellToWorld(8, 7, 'Tile Layer 1'));
    const start = walker.z;
    walker.walkTo(world.map.cellToWorld(2, 5, 'Tile Layer 1'));
    for (let i = 0; i < 600; i++) world.step(1 / 60);
    return walker.z - start;
  });
  assert.is(climb, 110);
});

test('the panel makes a thing by a drag, and changes one by a click', () =>
  withSharedPage({ files: town() }, async (page) => {
    await page.run(async () => {
      globalThis.world = await IsoRelief.loadTiled(T.canvas(300, 300), 'a.tmx');
      globalThis.gui = IsoRelief.debugPanel(world, { closed: false });
      globalThis.P = await import('/test/support/panel-page.js');
      world.render();
      P.open('Things');
    });
    const at = (...point) => page.run((place) => Object.values(world.toScreen(...place)), point);
    const things = () => page.run(async () => (await import('/test/support/town-page.js')).listThings(world));
    await page.drag(await at(1.5, 1.5), await at(8.5, 4.5));
    assert.equal(await things(), ['box 1,1,8,4', ...PEN, ...TREES].sort());
    await page.click(...(await at(3, 3)));
    await page.run(() => P.set('Things', { makes: 'flat' }).then(() => P.press('Things', 'apply to the chosen one')));
    assert.equal(await things(), ['flat 1,1,8,4', ...PEN, ...TREES].sort());
    const code = await page.run(() => P.code().split('\n').at(-1));
    assert.is(code, 'world.map.makeThing({"x":1,"y":1,"width":8,"depth":4}, {"shape":"flat"}).name = "panel 2";');
    await page.mouse.move(0, 500);
  }));

test.run();

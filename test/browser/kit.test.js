import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';

const DEFAULTS = [{ projection: 'isometric' }, { projection: 'topdown' }];
const OTHER_TILES = [
  { projection: 'isometric', tile: [32, 16] },
  { projection: 'isometric', tile: [100, 58] },
  { projection: 'isometric', tile: [111, 64] },
  { projection: 'topdown', tile: [16, 16] },
  { projection: 'topdown', tile: [25, 25] },
  { projection: 'topdown', tile: [48, 36] },
];
const describe = ({ projection, tile = 'default' }) => `${projection}, ${tile} tiles`;

for (const options of [...DEFAULTS, OTHER_TILES[0]]) {
  test(`every piece is shaded, and stands where it is put (${describe(options)})`, async () => {
    const faults = await inPage(async (options) => {
      const world = await IsoRelief.createWorld(T.canvas(360, 480), { ...options, pixelRatio: 1 });
      const kit = IsoRelief.starterKit(world);
      const names = Object.keys(kit).filter((name) => !['step', 'deck', 'lay'].includes(name));
      world.layers.shadows.visible = world.layers.light.visible = false;
      return names.filter((name) => {
        const entity = world.add(typeof kit[name] === 'function' ? kit[name]() : kit[name], { x: 0, y: 0 });
        world.render();
        const colors = new Set(new Uint32Array(T.pixels(world.canvas).data.buffer));
        const { x, y, width, height } = entity.screenBounds;
        entity.remove();
        return colors.size < 4 || x > 180 || x + width < 180 || y > 240 || y + height < 230;
      });
    }, options);
    assert.equal(faults, []);
  });
}

for (const options of [...DEFAULTS, ...OTHER_TILES]) {
  test(`ground and raised ground meet without a gap (${describe(options)})`, async () => {
    const gaps = await inPage(async (options) => {
      const world = await IsoRelief.createWorld(T.canvas(200, 200), options);
      const kit = IsoRelief.starterKit(world);
      const layer = world.addTileLayer('ground');
      return [kit.grass, kit.water, kit.paving, kit.block()].map((art) => {
        layer.fill(-20, -20, 40, 40, art);
        world.render();
        return T.pixels(world.canvas).data.filter((alpha, index) => index % 4 === 3 && alpha < 255).length;
      });
    }, options);
    assert.equal(gaps, [0, 0, 0, 0]);
  });
}

for (const options of DEFAULTS) {
  test(`ramps and stairs climb a step, and walls and bridges have a top (${describe(options)})`, async () => {
    const { rises, wall, bridge } = await inPage(async (options) => {
      const world = await IsoRelief.createWorld(T.canvas(), options);
      const kit = IsoRelief.starterKit(world);
      const layer = world.addTileLayer('ground');
      const heightOf = (art, dx = 0, dy = 0) => {
        layer.set(0, 0, art);
        return Math.round(world.elevationAt(0.5 + dx / 4, 0.5 + dy / 4));
      };
      const uphill = Object.entries({ '+x': [1, 0], '-x': [-1, 0], '+y': [0, 1], '-y': [0, -1] });
      return {
        rises: [kit.ramp, kit.stairs].flatMap((make) =>
          uphill.map(([side, [dx, dy]]) => [heightOf(make(side), -dx, -dy), heightOf(make(side), dx, dy)]),
        ),
        wall: heightOf(kit.wall(['+y', '-y'])),
        bridge: heightOf(kit.bridge('y')),
      };
    }, options);
    assert.equal(rises, Array(8).fill([4, 12]));
    assert.equal([wall, bridge], [48, 4]);
  });
}

test('a piece is drawn on first use, and only once', async () => {
  const result = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const before = world.engine.allArt.length;
    const kit = IsoRelief.starterKit(world);
    const drawn = world.engine.allArt.length - before;
    return [
      drawn,
      kit.house === IsoRelief.starterKit(world).house,
      kit.tree('oak', 1) === world.findArt('kit.tree("oak",1)'),
    ];
  });
  assert.equal(result, [0, true, true]);
});

test('a walker has eight directions, and strides only while he moves', async () => {
  const counts = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas(64, 100));
    const walker = world.add(IsoRelief.starterKit(world).walker);
    world.camera.follow(walker);
    const looks = (count, change) =>
      new Set(
        Array.from({ length: count }, (_, index) => {
          change(index);
          world.step(0.1001);
          world.render();
          return T.pixels(world.canvas).data.join();
        }),
      ).size;
    return [
      looks(8, (index) => Object.assign(walker, { facing: index * 45 })),
      looks(6, () => {}),
      looks(6, () => walker.x++),
    ];
  });
  assert.equal(counts, [8, 1, 6]);
});

test('trees differ by seed and by season', async () => {
  const counts = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas(120, 220));
    const kit = IsoRelief.starterKit(world);
    const tree = world.add(kit.tree());
    const look = (seed, season) => {
      tree.art = kit.tree('oak', seed);
      world.season = season;
      world.render();
      return T.pixels(world.canvas).data.join();
    };
    const bySeed = [1, 2, 3, 4, 5].map((seed) => look(seed, 'summer'));
    const bySeason = ['spring', 'summer', 'autumn', 'winter'].map((season) => look(1, season));
    return [new Set(bySeed).size, new Set(bySeason).size];
  });
  assert.equal(counts, [5, 4]);
});

test('laid water blocks its own cells, and not its beach', async () => {
  const result = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const kit = IsoRelief.starterKit(world);
    world.addTileLayer('ground').fill(-4, -4, 8, 8, kit.grass);
    const lake = world.addTileLayer('lake');
    kit.lay(lake, 'water', [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
    ]);
    return [-2, -1, 0, 1, 2].map((x) => [!!lake.get(x, 0), !!world.terrainAt(x + 0.5, 0.5).blocking]);
  });
  assert.equal(
    result.map(([hasTile]) => hasTile),
    [false, true, true, true, true],
  );
  assert.equal(
    result.map(([, blocks]) => blocks),
    [false, false, true, true, false],
  );
});

test('a wrong argument is refused by name, with the choices', async () => {
  const errors = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const kit = IsoRelief.starterKit(world);
    const wrong = [
      () => kit.tree('palm'),
      () => kit.ramp('up'),
      () => kit.mound(1e6),
      () => kit.flowerBed(Number.NaN),
      () => IsoRelief.starterKit(),
      () => kit.lay('ground', 'water', []),
      () => kit.lay(world.addTileLayer('water'), kit.water, []),
      () => world.add(kit.tree),
    ];
    return Promise.all(wrong.map(T.errorOf));
  });
  assert.match(errors[0], /kit\.tree.*oak.*palm/);
  assert.match(errors[1], /kit\.ramp.*\+x.*up/);
  assert.match(errors[2], /kit\.mound.*1 to 12/);
  assert.match(errors[3], /kit\.flowerBed.*seed/);
  assert.match(errors[4], /starterKit.*createWorld/);
  assert.match(errors[5], /kit\.lay: layer.*addTileLayer/);
  assert.match(errors[6], /kit\.lay: kind.*"water".*got an object named "kit\.water"/);
  assert.match(errors[7], /a function, not its result/);
});

const FIRST_PAGE = `<canvas id="game" style="width: 100%; height: 100vh"></canvas>
<script src="isorelief.js"></script>
<script type="module">
  const world = await IsoRelief.createWorld(game);
  const kit = IsoRelief.starterKit(world);
  world.addTileLayer('ground').fill(0, 0, 16, 16, kit.grass);
  world.add(kit.hill, { x: 5, y: 5 });
  world.add(kit.house, { x: 11, y: 6 });
  const hero = world.add(kit.walker, { x: 8, y: 10, seeThrough: 48 });
  world.camera.follow(hero);
  world.on('click', (place) => hero.walkTo(place));
  world.start();
  IsoRelief.debugPanel(world);
</script>`;

test('the first page works from disk: a click walks the hero to the edge of the grass', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'isorelief-'));
  writeFileSync(join(folder, 'index.html'), FIRST_PAGE);
  copyFileSync('dist/isorelief.js', join(folder, 'isorelief.js'));
  /** Whether there is ground this far below the canvas's centre. The page keeps its world to itself. */
  const isGround = ([below, expected]) => {
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(game, -game.width >> 1, -(game.height >> 1) - below);
    return (copy.getImageData(0, 0, 1, 1).data[3] === 255) === expected;
  };
  await withPage({ url: pathToFileURL(join(folder, 'index.html')).href }, async (page) => {
    await page.waitFor(isGround, [100, true]);
    assert.match(await page.run(() => document.querySelector('.lil-gui').textContent), /time/i);
    await page.click(400, 470);
    await page.waitFor(isGround, [100, false]);
    assert.ok(await page.run(isGround, [5, true]));
  }).finally(() => rmSync(folder, { recursive: true }));
});

test('a river laid from edge to edge runs off the map, with no way round it, and an island keeps its shore', async () => {
  const result = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const kit = IsoRelief.starterKit(world);
    world.addTileLayer('ground').fill(0, 0, 8, 8, kit.grass);
    const [river, island] = [world.addTileLayer('river'), world.addTileLayer('island')];
    kit.lay(
      river,
      'water',
      Array.from({ length: 8 }, (_, y) => ({ x: 4, y })),
    );
    kit.lay(island, 'sand', [{ x: 20, y: 20 }]);
    return {
      path: world.findPath({ x: 2.5, y: 6.5 }, { x: 6.5, y: 6.5 }),
      straight: river.get(4, 7) === river.get(4, 3),
      fringes: [river.get(4, 8), river.get(5, 7), island.get(21, 20)].map(Boolean),
    };
  });
  assert.equal(result, { path: null, straight: true, fringes: [false, true, true] });
});

test.run();

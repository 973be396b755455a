// Who is drawn over whom: the classic hard cases, the six ranks, and sprites beside walls.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { assertAll, assertAtLeast } from '../support/expect.js';
import { RING } from '../support/random-shapes.js';

/** The pixels of the default walker. */
const WHOLE = 16 * 40;
const DRAWINGS = [{}, { smooth: true }, { found: true }, { smooth: true, found: true }];

test('a long house hides the walker behind it and not the one in front, who is higher on screen', async () => {
  const counts = await inPage(async (drawings) => {
    const scene = await T.scene({ centre: [3, 2] });
    scene.walker('red', { x: 2.5, y: 4.25 });
    scene.walker('blue', { x: 5.5, y: 1.75 });
    return drawings.map((drawing) => {
      const house = scene.place({ x: [2, 6], y: [2, 4], z: [0, 64] }, 'grey', drawing);
      const picture = scene.shot();
      house.remove();
      return [picture.count('red'), picture.count('blue')];
    });
  }, DRAWINGS);
  assertAll(counts, [WHOLE, 0]);
});

test('a cube that slides over a crate is whole at every step', async () => {
  const lost = await inPage(async (drawings) => {
    const scene = await T.scene();
    return drawings.flatMap((drawing) => {
      const cube = scene.place({ x: [1.5, 2], y: [1.5, 2], z: [32, 48] }, 'red', drawing);
      const alone = scene.shot().count('red');
      const crate = scene.place({ x: [0, 2], y: [0, 2], z: [0, 32] }, 'grey', drawing);
      const steps = Array.from({ length: 31 }, (_, step) => {
        cube.x = cube.y = 1.75 - step / 20;
        return alone - scene.shot().count('red');
      });
      for (const entity of [cube, crate]) entity.remove();
      return steps;
    });
  }, DRAWINGS);
  assertAll(lost, 0);
});

test('three boxes in a ring each hide the next, in whatever order they were added', async () => {
  const shown = await inPage(async (ring) => {
    const scene = await T.scene();
    return ['012', '021', '102', '120', '201', '210'].map((order) => {
      const boxes = [...order].map((index) => scene.place(ring[index], ['red', 'green', 'blue'][index]));
      const picture = scene.shot();
      for (const box of boxes) box.remove();
      // Screen (-32, 0), (16, -24) and (16, 24).
      return [picture.nameAt(-0.5, 0.5), picture.nameAt(0.25, -0.25, 24), picture.nameAt(0.25, -0.25, -24)];
    });
  }, RING);
  assertAll(shown, ['green', 'blue', 'red']);
});

test('translucent pixels blend over what is behind them, and are hidden by what is in front', async () => {
  const [overWall, hidden, overGlass] = await inPage(async () => {
    const scene = await T.scene();
    scene.world.add(scene.cardArt(16, 40, [0, 0, 240, 128]), { x: 1.2, y: 1.2 });
    scene.world.add(scene.cardArt(32, 60, [240, 0, 0, 128]), { x: 1, y: 1 });
    scene.world.add(scene.cardArt(80, 20, [0, 240, 0, 128]), { x: -0.8, y: -0.8 });
    scene.place({ x: [-0.75, 0.75], y: [-0.75, 0.75], z: [0, 40] }, [0, 0, 0]);
    const picture = scene.shot();
    return [picture.at(0.2, -0.2, 8), picture.at(0, 0, 36), picture.at(0, 0, -10)];
  });
  assert.equal(overWall, [120, 0, 0, 255]);
  assert.equal(hidden, [0, 0, 0, 255]);
  assert.equal(overGlass, [60, 0, 120, 255]);
});

test('of two entities in one place the later shows, wherever else things move', async () => {
  const counts = await inPage(async () => {
    const scene = await T.scene();
    const [first, second, other] = ['red', 'blue', 'green'].map((color) => scene.walker(color));
    return Array.from({ length: 12 }, (_, step) => {
      for (const entity of [second, first]) entity.set({ x: step / 7 - 1, y: 0.5 - step / 9 });
      other.set({ x: 3, y: step / 4 - 3 });
      return scene.shot().count('blue');
    });
  });
  assertAll(counts, WHOLE);
});

const RANKS = [
  'flat terrain',
  'flat detail',
  'tall terrain',
  'an entity',
  'tall detail',
  'an entity with blocksDetail',
];

/** The colour that shows when a red thing of one rank, and then a blue one of another, share a height at a cell's centre. */
async function winners(pairs) {
  const shown = [];
  for (const pair of pairs) {
    const scene = await T.scene({ size: [64, 64] });
    const { world } = scene;
    pair.forEach((rank, index) => {
      const color = index ? 'blue' : 'red';
      const art = rank.startsWith('flat') ? scene.tileArt(color) : scene.cardArt(16, 40, color, { anchor: [8, 36] });
      if (rank.includes('entity')) world.add(art, { x: 0.5, y: 0.5, blocksDetail: rank.includes('blocks') });
      else world.addTileLayer(color, { detail: rank.includes('detail') }).set(0, 0, art);
    });
    // Just below the anchor, where even an upright has height 0.
    shown.push(scene.shot().nameAt(0.55, 0.55));
  }
  return shown;
}

RANKS.forEach((rank, index) => {
  test(`at equal heights ${rank} shows over lower ranks, and under a later one of its own`, async () => {
    // Flat detail on tall terrain is raised to the rank of tall detail: see the road below.
    const lower = RANKS.slice(0, index).filter((other) => rank !== 'tall terrain' || other !== 'flat detail');
    const shown = await inPage(
      winners,
      [rank, ...lower].map((other) => [rank, other]),
    );
    assert.equal(shown, ['blue', ...lower.map(() => 'red')]);
  });
});

test('a soldier stands over a road but in among flowers', async () => {
  const [onRoad, amongFlowers] = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const detail = scene.world.addTileLayer('detail', { detail: true });
    scene.walker('red', { x: 0.5, y: 0.5 });
    return [scene.tileArt('brown'), scene.cardArt(24, 10, 'yellow')].map((art) => {
      detail.fill(-1, -1, 3, 3, art);
      return scene.shot().count('red');
    });
  });
  assert.is(onRoad, WHOLE);
  assert.is(amongFlowers, WHOLE - 16 * 10);
});

test('a building with blocksDetail covers the flowers of its own cells, yet stays behind the forest in front', async () => {
  const counts = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const detail = scene.world.addTileLayer('detail', { detail: true });
    // The flowers are taller than the building, so that heights alone would show them.
    detail.fill(0, 0, 2, 2, scene.cardArt(10, 14, 'yellow')).set(2, 2, scene.cardArt(16, 60, 'green'));
    const building = scene.place({ x: [0, 2], y: [0, 2], z: [0, 8] }, 'red');
    const before = scene.shot().count('yellow');
    building.blocksDetail = true;
    const picture = scene.shot();
    return { before, flowers: picture.count('yellow'), forest: picture.count('green') };
  });
  assertAtLeast(counts.before, 100);
  assert.is(counts.flowers, 0);
  assert.is(counts.forest, 16 * 60);
});

test('a road shows on a mountain tile, a block and a ramp, and a walker stands over it', async () => {
  const results = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const road = scene.art(64, 32, (x, y) => Math.abs(x - 31.5) < 8 && Math.abs(y - 15.5) < 4 && 'brown');
    scene.world.addTileLayer('roads', { detail: true }).set(0, 0, road);
    const cell = { x: [0, 1], y: [0, 1], z: [0, 16] };
    const terrains = [
      scene.hillArt('green', { width: 64, height: 56 }),
      scene.blockArt(cell, 'green'),
      scene.blockArt({ ...cell, rises: '-x' }, 'green'),
    ];
    return terrains.map((terrain) => {
      scene.ground.set(0, 0, terrain);
      const road = scene.shot().count('brown');
      const walker = scene.walker('red', { x: 0.6, y: 0.6 });
      const shown = scene.shot().count('red');
      walker.remove();
      return { road, shown };
    });
  });
  for (const { road, shown } of results) {
    assertAtLeast(road, 16 * 8, 'the road');
    assert.is(shown, WHOLE);
  }
});

for (const made of ['one entity', 'entities', 'thin entities', 'tiles', 'thin tiles']) {
  test(`a 56 px sprite an eighth of a tile from a wall of ${made} is whole in front and unseen behind`, async () => {
    const { front, behind } = await inPage(async (made) => {
      const counts = { front: [], behind: [] };
      for (const [along, across] of ['xy', 'yx']) {
        const scene = (await T.scene()).floor();
        const half = /^(tiles|entities)/.test(made) ? 0.5 : 0.125;
        const part = (from, to) => ({ [along]: [from, to], [across]: [0.5 - half, 0.5 + half], z: [0, 80] });
        if (made === 'one entity') scene.place(part(-3, 4), 'brown');
        const layer = scene.world.addTileLayer('walls');
        for (let cell = -3; cell < 4 && made !== 'one entity'; cell++) {
          const { x, y } = { [along]: cell, [across]: 0 };
          if (made.endsWith('entities')) scene.place(part(cell, cell + 1), 'brown');
          else layer.set(x, y, scene.blockArt(part(0, 1), 'brown'));
        }
        // It stands on narrow legs: the corners of a full rectangle would be drawn below the foot of the wall.
        const sprite = scene.world.add(scene.art(56, 48, (x, y) => (y < 40 || Math.abs(x - 27.5) < 4) && 'red'));
        for (let at = -0.5; at <= 1.5; at += 0.11) {
          counts.front.push(sprite.set({ [along]: at, [across]: 0.625 + half }) && scene.shot().count('red'));
          counts.behind.push(sprite.set({ [across]: 0.375 - half }) && scene.shot().count('red'));
        }
      }
      return counts;
    }, made);
    assertAll(front, 56 * 40 + 8 * 8, 'in front');
    assertAll(behind, 0, 'behind');
  });
}

test('a box covers the shoulder of a sprite behind its corner, unless another box carries its wall on', async () => {
  const whole = await inPage(async () => {
    const scene = await T.scene();
    const cube = (x, top) => scene.place({ x: [x, x + 1], y: [0, 1], z: [0, top] }, 'brown');
    cube(1, 80);
    scene.walker('red', { width: 56 }).set({ x: 0.6, y: 1.2 });
    const whole = {};
    const look = (name) => {
      whole[name] = scene.shot().count('red') === 56 * 40;
    };
    look('alone');
    cube(0, 8);
    look('beside a low box');
    const next = cube(0, 80);
    look('beside a tall box');
    const edits = {
      'moved away': () => next.set({ x: -3.3 }),
      'moved back': () => next.set({ x: 0.5 }),
      hidden: () => next.set({ visible: false }),
      shown: () => next.set({ visible: true }),
      'no longer a box': () => next.art.set({ shape: 'flat' }),
      'a box again': () => next.art.set({ shape: 'box' }),
      removed: () => next.remove(),
    };
    for (const [name, edit] of Object.entries(edits)) {
      edit();
      look(name);
    }
    return whole;
  });
  const joined = Object.keys(whole).filter((name) => whole[name]);
  assert.equal(joined, ['beside a tall box', 'moved back', 'shown', 'a box again']);
});

test("a wide sprite that passes a building's corner is never sliced by its wall", async () => {
  const frames = await inPage(async () => {
    const scene = await T.scene();
    const sprite = scene.walker('red', { width: 56 });
    scene.place({ x: [0, 2], y: [0, 2], z: [0, 80] }, 'brown');
    const corner = scene.world.toScreen(0, 2).x;
    return Array.from({ length: 16 }, (_, step) => {
      const { x } = sprite.set({ x: step / 16 - 0.6, y: 2.25 }).screenBounds;
      const shown = scene.shot().count('red');
      return shown === 56 * 40 ? 'in front' : shown <= (corner - x) * 40 + 56 ? 'behind' : 'sliced';
    });
  });
  assert.equal([...new Set(frames)], ['behind', 'in front']);
});

test('a house with a pitched roof and eaves hides those behind it and not those in front', async () => {
  const { front, behind, footprint } = await inPage(async () => {
    const scene = await T.scene({ centre: [-1, -1] });
    const { toPixel } = scene.projection;
    // Walls 3 by 1.5 tiles and 56 px high, under a ridge along x that overhangs them by a fifth of a tile.
    const faces = [
      [
        [-1.5, 0.75, 0],
        [1.5, 0.75, 0],
        [1.5, -0.75, 0],
        [1.5, -0.75, 56],
        [1.5, 0, 84],
        [-1.5, 0.75, 56],
      ],
      [
        [-1.7, 0.95, 52],
        [1.7, 0.95, 52],
        [1.7, -0.95, 52],
        [1.7, 0, 88],
        [-1.7, 0, 88],
      ],
    ];
    const image = T.paint(200, 180, (context) => {
      context.translate(100, 130);
      for (const face of faces) {
        context.beginPath();
        for (const [x, y, z] of face) context.lineTo(toPixel(x, y)[0], toPixel(x, y)[1] - z);
        context.fill();
      }
    });
    const house = scene.world.add(scene.world.art(image, { shape: 'box' }));
    const walker = scene.walker('red');
    const shownAt = ([x, y]) => walker.set({ x, y }) && scene.shot().count('red');
    return {
      footprint: house.art.footprint,
      front: [
        [-1.3, 0.9],
        [0, 0.9],
        [1.65, 0.9],
        [1.65, 0],
        [1.65, -0.6],
      ].map(shownAt),
      behind: [
        [-1, -0.9],
        [0, -0.9],
        [0.9, -0.9],
        [-1.65, 0],
        [-1.65, -0.9],
      ].map(shownAt),
    };
  });
  assert.equal(footprint, [3, 1.5]);
  assertAll(front, WHOLE);
  assertAll(behind, 0);
});

test('from above, a house with only its shape given hides who is behind it', async () => {
  const counts = await inPage(async () => {
    const scene = await T.scene({ projection: 'topdown' });
    const roofAndWall = (x, y) => (y < 72 || (x >= 6 && x < 70)) && 'brown';
    scene.world.add(scene.art(76, 112, roofAndWall, { shape: 'box' }));
    const walker = scene.walker('red');
    return [1.1, -1.1].map((y) => walker.set({ y }) && scene.shot().count('red'));
  });
  assert.equal(counts, [WHOLE, 0]);
});

test('a grounded fence along a tile edge is behind a walker at its far end and before one at its near end', async () => {
  const [inFront, behind] = await inPage(async () => {
    const scene = await T.scene();
    const fence = scene.art(128, 124, (x, y) => y >= x / 2 && y < x / 2 + 60 && 'brown', {
      shape: 'grounded',
      anchor: [64, 92],
    });
    scene.world.add(fence);
    const walker = scene.walker('red', { width: 8 });
    return [
      [-1.5, 0.3],
      [1.5, -0.3],
    ].map(([x, y]) => walker.set({ x, y }) && scene.shot().count('red'));
  });
  assert.is(inFront, 8 * 40);
  assert.is(behind, 0);
});

test('supplied heights, as an array or a greyscale image, decide what is in front', async () => {
  const shown = await inPage(async () => {
    const scene = await T.scene();
    const heightAt = (x) => (x < 16 ? 2 : 90);
    const array = Array.from({ length: 32 * 32 }, (_, index) => heightAt(index % 32));
    const image = T.paint(32, 32, (context) => {
      for (const x of [0, 16]) {
        context.fillStyle = `rgb(${Array(3).fill(heightAt(x))})`;
        context.fillRect(x, 0, 16, 32);
      }
    });
    scene.walker('red', { width: 32, height: 32 });
    return [array, image].map((heights) => {
      const entity = scene.world.add(scene.cardArt(32, 32, 'blue', { heights }));
      const picture = scene.shot();
      entity.remove();
      return [picture.nameAt(-0.125, 0.125, 16), picture.nameAt(0.125, -0.125, 16)];
    });
  });
  assertAll(shown, ['red', 'blue']);
});

test.run();

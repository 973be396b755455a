import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';

const WHOLE = 16 * 40;
const changes = (values) => values.slice(1).map((value, index) => value - values[index]);

/** How often a series turns round, after a move of more than `slack`. */
function reversals(values, slack) {
  let [count, heading, extreme] = [0, 0, values[0]];
  for (const value of values) {
    const move = value - extreme;
    if (move * heading > 0) extreme = value;
    else if (Math.abs(move) > slack) [count, heading, extreme] = [count + Math.abs(heading), Math.sign(move), value];
  }
  return count;
}

/** Heights along straight lines over a hill at the origin, in steps of a sixty-fourth of a tile. */
function crossings(source) {
  return inPage(async ({ projection, url }) => {
    const scene = await T.scene({ projection });
    const { world } = scene;
    world.add(url ? await world.loadArt(url, { shape: 'hill' }) : scene.hillArt('green', { rough: 4 }));
    const walker = scene.walker('red');
    return [
      [1, 0],
      [0, 1],
      [0.7, 0.7],
      [0.7, -0.7],
    ].flatMap(([alongX, alongY]) =>
      [-0.5, 0, 0.5].map((aside) =>
        Array.from({ length: 641 }, (_, step) => {
          const at = step / 64 - 5;
          return walker.set({ x: at * alongX - aside * alongY, y: at * alongY + aside * alongX }).z;
        }),
      ),
    );
  }, source);
}

function assertSmooth(lines) {
  for (const heights of lines) {
    assert.equal([heights[0], heights.at(-1)], [0, 0]);
    assertAtLeast(Math.max(...heights), 25, 'the highest point');
    // A step covers about half a pixel of ground.
    assertAtMost(Math.max(...changes(heights).map(Math.abs)), 1.5, 'the greatest jump');
    const climbed = changes(heights).reduce((sum, change) => sum + Math.max(0, change), 0);
    assertAtMost(climbed / Math.max(...heights), 1.2, 'all his climbing, over the highest point,');
  }
}

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: a walker crosses a ragged hill in any direction with no jump or shake`, async () => {
    assertSmooth(await crossings({ projection }));
  });

  test(`${projection}: he is whole up to the crest, sinks steadily behind it, and comes out on the far side`, async () => {
    const frames = await inPage(async (projection) => {
      const scene = (await T.scene({ projection })).floor();
      scene.world.add(scene.hillArt('green', { rough: 3 }));
      const walker = scene.walker('red', { width: 20, height: 32 });
      return Array.from({ length: 100 }, (_, step) => {
        const [x, y] = scene.projection.toTile(-8, 80 - 2 * step);
        return { z: walker.set({ x, y }).z, row: walker.screenBounds.y, shown: scene.shot().count('red') };
      });
    }, projection);
    const heights = frames.map(({ z }) => z);
    const crest = heights.indexOf(Math.max(...heights));
    const [near, far] = [frames.slice(0, crest), frames.slice(crest)];
    assertNear(heights[crest], 80, 6, 'the crest');
    assertAll(
      near.map(({ shown }) => shown),
      WHOLE,
    );
    assertAtMost(Math.max(...changes(near.map(({ row }) => row))), 0, 'his greatest slip down the screen');
    const shown = far.map((frame) => frame.shown);
    assert.equal([Math.min(...shown), shown.at(-1), reversals(shown, 20)], [0, WHOLE, 1]);
    assertAtMost(Math.max(...changes(shown).map(Math.abs)), 20 * 5, 'the most that vanishes at once');
  });
}

needsData(test)('a walker crosses the real mountain with no jump or shake', async () => {
  assertSmooth(await crossings({ url: '/data/sprites/unknown-horizons/mountain5x5.png' }));
});

test('feet never sink into the near side of a hill, however wide the walker', async () => {
  const counts = await inPage(async () => {
    const scene = (await T.scene()).floor();
    scene.world.add(scene.hillArt('green', { rough: 4 }));
    // Ten rows hang below the anchor, like a lowered sword.
    const walker = scene.world.add(scene.cardArt(56, 40, 'red', { anchor: [28, 30] }));
    const counts = [];
    for (let across = -128; across <= 128; across += 32) {
      for (let down = 16; down < 64; down += 12) {
        const [x, y] = scene.projection.toTile(across, down);
        counts.push(walker.set({ x, y }) && scene.shot().count('red'));
      }
    }
    return counts;
  });
  assertAll(counts, 56 * 40);
});

test('overlapping hills give the higher surface, and can be moved and removed under a walker', async () => {
  const { first, second, both, ridden } = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const line = () => Array.from({ length: 40 }, (_, step) => world.elevationAt(step / 5 - 3, 0.25));
    const walker = scene.walker('red', { x: 0.25, y: 0.25 });
    const hill = world.add(scene.hillArt('green'));
    const [first, ridden] = [line(), [walker.z]];
    const other = world.add(hill.art, { x: 1.5, y: 0 });
    const both = line();
    hill.remove();
    const second = line();
    ridden.push(other.set({ x: 0 }) && walker.z, other.remove() ?? walker.z);
    return { first, second, both, ridden };
  });
  assert.not.equal(first, second);
  assert.equal(
    both,
    first.map((z, index) => Math.max(z, second[index])),
  );
  assertAtLeast(ridden[0], 50);
  assert.equal(ridden, [ridden[0], ridden[0], 0]);
});

test('a mirrored hill has the mirrored surface, and one on raised tiles is raised with them', async () => {
  const { plain, mirrored, raised, asTile } = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const line = (side, offset = 0) =>
      [-1.25, -0.75, 0, 0.75, 1.25].map((at) => world.elevationAt(offset + side * at - 0.8, offset - side * at - 0.8));
    const hill = world.add(scene.hillArt('green'));
    const plain = line(1);
    const mirrored = hill.set({ mirror: true }) && line(-1);
    scene.ground.fill(-4, -4, 8, 8, scene.tileArt('grey'), 24);
    const raised = line(-1);
    hill.remove();
    world.addTileLayer('hills').set(0, 0, hill.art, 24);
    return { plain, mirrored, raised, asTile: line(1, 0.5) };
  });
  assertAtLeast(Math.abs(plain[1] - plain[3]), 5, 'how lopsided the hill is');
  plain.forEach((z, index) => {
    assertNear(mirrored[index], z, 0.01, 'mirrored');
    assertNear(raised[index], z + 24, 0.01, 'raised');
    assertNear(asTile[index], z + 24, 0.01, 'as a tile');
  });
});

test('higher reads as closer: 30 px up the near slope he shows whole over a tall tree at the foot', async () => {
  const counts = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const { world } = scene;
    world.add(scene.hillArt('green'));
    world.add(scene.cardArt(40, 160, 'brown'), { x: 2, y: 2 });
    const walker = scene.walker('red', { x: 2, y: 2 });
    const climbTo = (z) => {
      while (walker.z < z) walker.x = walker.y -= 1 / 64;
      return scene.shot().count('red');
    };
    const [low, high] = [climbTo(10), climbTo(30)];
    world.higherIsCloser = false;
    return { low, high, turnedOff: climbTo(30) };
  });
  assert.equal(counts, { low: 0, high: WHOLE, turnedOff: 0 });
});

test('a flyer is never hidden by a hill or a cliff, and keeps its height over them', async () => {
  const frames = await inPage(async () => {
    const scene = (await T.scene()).floor();
    scene.world.add(scene.hillArt('green', { rough: 4 }));
    scene.ground.fill(2, 2, 2, 2, scene.tileArt('brown'), 64);
    const flyer = scene.walker('red', { flying: true, lift: 20 });
    return Array.from({ length: 32 }, (_, step) => [
      flyer.set({ x: step / 4 - 3, y: step / 4 - 3 }).z,
      scene.shot().count('red'),
    ]);
  });
  assertAll(frames, [20, WHOLE]);
});

test('a tree and a house stand whole on a hill, and sink behind its crest', async () => {
  const results = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const arts = [scene.cardArt(30, 70, 'red'), scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 40] }, 'red')];
    return arts.map((art) => {
      const thing = world.add(art, { x: 0.9, y: 0.9 });
      const alone = scene.shot().count('red');
      const hill = world.add(scene.hillArt('green'));
      const near = {
        rise: thing.z - world.elevationAt(0.9, 0.9),
        z: thing.z,
        share: scene.shot().count('red') / alone,
      };
      const behind = thing.set({ x: -1.2, y: -1.2 }) && scene.shot().count('red') / alone;
      for (const entity of [thing, hill]) entity.remove();
      return { ...near, behind };
    });
  });
  for (const { rise, z, share, behind } of results) {
    assertAtLeast(z, 25);
    assert.equal([rise, share], [0, 1]);
    assertAtMost(behind, 0.8, 'the share that shows behind the crest');
  }
});

test('a walker on a hill passes in front of a house that stands on it, and behind it', async () => {
  const [front, behind] = await inPage(async () => {
    const scene = await T.scene();
    scene.world.add(scene.hillArt('green', { width: 400, height: 260 }));
    scene.world.add(scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 90] }, 'brown'), { x: 1.5, y: 1.5 });
    const walker = scene.walker('red');
    const shownAt = ([x, y]) => walker.set({ x, y }) && scene.shot().count('red');
    return [
      [
        [2.2, 2.2],
        [2.2, 1.5],
        [1.5, 2.2],
      ].map(shownAt),
      [
        [0.8, 0.8],
        [0.8, 1.3],
        [1.3, 0.8],
      ].map(shownAt),
    ];
  });
  assertAll(front, WHOLE);
  assertAll(behind, 0);
});

test.run();

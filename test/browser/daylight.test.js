// The day, and the lamps that take over at night.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';

test('shadows are long to the west in the morning, short at noon and long to the east in the evening', async () => {
  const shears = await inPage(async () => {
    const { world } = await T.scene();
    return Array.from({ length: 25 }, (_, half) => Object.assign(world, { time: 6 + half / 2 }).sun.shear);
  });
  const at = (hour) => shears[(hour - 6) * 2];
  assertAtMost(at(7.5).x, -0.8);
  assertAtLeast(at(16.5).x, 0.8);
  assertAtMost(Math.hypot(at(12).x, at(12).y), 0.5);
  assertAtMost(Math.max(...shears.map(({ y }) => y)), -0.2);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: with every default, most of a tree's shadow shows beside it, and art keeps its colours`, async () => {
    const { shown, whole, ground } = await inPage(async (projection) => {
      const scene = (await T.scene({ projection, shadows: true, light: true })).floor();
      const tree = scene.world.add(IsoRelief.starterKit(scene.world).tree('oak'));
      const shown = scene.shade().length;
      tree.set({ art: scene.cardArt(1, 1, 'red'), shadow: 'none' });
      scene.world.add(IsoRelief.starterKit(scene.world).tree('oak'), { opacity: 0.51 });
      return { shown, whole: scene.shade().length, ground: scene.shot().nameAt(-3, 2) };
    }, projection);
    assertAtLeast(shown, 1000, 'the pixels in shade');
    assertAtLeast(shown / whole, 0.8, 'the share that shows');
    assert.is(ground, 'grey');
  });
}

test('a save that names no arc keeps the narrow one, also when it is saved again', async () => {
  const shears = await inPage(async () => {
    const [{ world }, { world: later }] = [await T.scene(), await T.scene()];
    const save = Object.assign(world, { time: 18 }).save();
    delete save.sun.arc;
    world.restore(save);
    later.restore(world.save());
    return [world.sun.shear, later.sun.shear];
  });
  assertAll(shears, { x: 205 / 128, y: -119 / 128 });
});

test('the clock stands at 15:00 until dayLength runs it, and wraps', async () => {
  const times = await inPage(async () => {
    const { world } = await T.scene();
    const after = (settings, seconds) => Object.assign(world, settings).step(seconds) ?? world.time;
    return [after({}, 100), after({ dayLength: 48 }, 6), after({}, 20), after({ time: -1 }, 0), after({ time: 49 }, 0)];
  });
  assert.equal(times, [15, 18, 4, 23, 1]);
});

test('the tint and the shadows change through a whole day with no pop, and night is readable', async () => {
  const day = await inPage(async () => {
    const scene = (await T.scene({ shadows: true, light: true, size: [160, 120] })).floor('white');
    scene.place({ x: [-1, 1], y: [-1, 1], z: [200, 204] }, 'red');
    // A fixed path keeps one point in shade and one in the light.
    scene.world.sun.path = () => ({ x: 0, y: 0 });
    return Array.from({ length: 24 * 12 + 1 }, (_, step) => {
      scene.world.time = step / 12;
      const picture = scene.shot();
      return { lit: picture.pixel(2, 2), shaded: picture.at(0, 0) };
    });
  });
  const at = (hour) => day[hour * 12];
  const channels = day.map(({ lit, shaded }) => [...lit, ...shaded]);
  const jumps = channels
    .slice(1)
    .flatMap((now, step) => now.map((value, index) => Math.abs(value - channels[step][index])));
  assertAtMost(Math.max(...jumps), 10, 'the greatest change in five minutes');
  assert.equal(at(12).lit, [255, 255, 255, 255]);
  assertAtMost(at(12).shaded[0], 190, 'shade at noon');
  for (const hour of [6, 18]) assertAtLeast(at(hour).lit[0] - at(hour).lit[2], 40, `warmth at ${hour}`);
  assert.equal(at(0).shaded, at(0).lit);
  assertNear(at(0).lit[0], 90, 35, 'red at night');
  assertAtLeast(at(0).lit[2] - at(0).lit[0], 30, 'blueness at night');
});

test("the colours and the sun's path can be replaced; indoors the light is fixed or off", async () => {
  const found = await inPage(async () => {
    const scene = (await T.scene({ shadows: true, light: true })).floor('white');
    const { world } = scene;
    scene.walker('red');
    const look = (time, settings) => {
      world.time = time;
      world.sun.set(settings);
      return { shear: world.sun.shear, casts: scene.shade().length > 0, ground: scene.shot().at(3, 3) };
    };
    return {
      own: look(9, {
        colors: [
          [6, '#f00'],
          [12, '#00f'],
        ],
        path: (hour) => ({ x: hour / 9, y: -1 }),
      }),
      fixed: look(0, { colors: [[0, '#fff']], direction: { x: 0.5, y: 0.25 } }),
      off: look(12, { enabled: false, ambient: '#404040' }),
    };
  });
  assert.equal(found.own, { shear: { x: 1, y: -1 }, casts: true, ground: [128, 0, 128, 255] });
  assert.equal(found.fixed, { shear: { x: 0.5, y: 0.25 }, casts: true, ground: [255, 255, 255, 255] });
  assert.equal([found.off.casts, found.off.ground], [false, [64, 64, 64, 255]]);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: a lamp's light falls off with true distance, the same in every direction`, async () => {
    const { rings, high } = await inPage(async (projection) => {
      const scene = await T.indoors({ projection });
      const lamp = scene.world.addLamp({ radius: 4, lift: 8, color: '#fff' });
      const picture = scene.shot();
      const ring = (distance) =>
        Array.from({ length: 12 }, (_, turn) => picture.at(distance * Math.cos(turn), distance * Math.sin(turn))[0]);
      return { rings: [0, 1, 2, 3, 4.2].map(ring), high: lamp.set({ lift: 100 }) && scene.shot().at(0, 0)[0] };
    }, projection);
    for (const ring of rings) assertAtMost(Math.max(...ring) - Math.min(...ring), 10, 'the spread round a ring');
    for (const [index, ring] of rings.slice(1).entries()) assertAtLeast(rings[index][0] - ring[0], 5, 'the fall');
    assertAll(rings[4], 0, 'past its radius');
    assertAtMost(high, rings[0][0] - 40, 'under a high lamp');
  });

  test(`${projection}: a wall keeps a lamp's light out of the next room, even when both are out of view`, async () => {
    const results = await inPage(async (projection) => {
      const scene = await T.indoors({ projection, size: [40, 40], centre: [4, 0.5] });
      const { world } = scene;
      world.addLamp({ x: -1.5, y: 0.5, radius: 9, color: '#fff' });
      const lit = () => scene.shot().at(4, 0.5)[0] > 0;
      const cell = { x: [0, 1], y: [0, 1], z: [0, 48] };
      const walls = [
        () => world.addTileLayer('blocks').fill(0, -4, 1, 9, scene.blockArt(cell, 'white')),
        () => world.addTileLayer('cliffs').fill(0, -4, 1, 9, scene.tileArt('white'), 48),
        () => scene.place({ ...cell, x: [0, 0.125], y: [-4, 4] }, 'white'),
      ];
      return walls.map((build) => {
        const wall = build();
        return [lit(), wall.remove() ?? lit()];
      });
    }, projection);
    assertAll(results, [false, true]);
  });
}

test('shadows point away from each lamp, and lengthen with distance', async () => {
  const { sides, lengths } = await inPage(async () => {
    const scene = await T.indoors({ projection: 'topdown' });
    const lamp = scene.world.addLamp({ radius: 12, lift: 60, color: '#fff' });
    scene.place({ x: [-0.25, 0.25], y: [-0.25, 0.25], z: [0, 24] }, 'white');
    const darkFrom = (x) => {
      const picture = lamp.set({ x }) && scene.shot();
      return Array.from({ length: 80 }, (_, step) => step / 8 - 5).filter(
        (at) => Math.abs(at) > 0.3 && !picture.at(at, 0)[0],
      );
    };
    return {
      sides: [-2, 2].map((x) => [...new Set(darkFrom(x).map(Math.sign))]),
      lengths: [-2, -4].map((x) => darkFrom(x).at(-1)),
    };
  });
  assert.equal(sides, [[1], [-1]]);
  // By similar triangles, the far top edge lands 60 / 36 as far from the lamp as it is.
  assertNear(lengths[0], (2.25 * 60) / 36 - 2, 0.3, 'the near shadow');
  assertNear(lengths[1], (4.25 * 60) / 36 - 4, 0.3, 'the far shadow');
});

test("a walker's shadow points away from a lamp, unless he carries it", async () => {
  const { behind, before, carried, left } = await inPage(async () => {
    const scene = await T.indoors({ projection: 'topdown' });
    const lamp = scene.world.addLamp({ x: -2, y: 0, radius: 6, lift: 60, color: '#fff' });
    const walker = scene.walker('white');
    const light = (x, y) => scene.shot().at(x, y)[0];
    const [behind, before] = [light(1, 0), light(-5, 0)];
    lamp.carrier = walker.set({ x: 4, y: 2 });
    const carried = [
      [5, 2],
      [3, 2],
      [4, 3],
      [-3, 0],
    ].map((at) => light(...at) > 100);
    walker.remove();
    return { behind, before, carried, left: scene.world.lamps.length };
  });
  assertAtMost(behind, before / 2, 'the light behind him');
  assert.equal([carried, left], [[true, true, true, false], 0]);
});

test('a lamp has a colour, flickers only as time is stepped, and is outshone by day', async () => {
  const { color, still, flickered, byDay } = await inPage(async () => {
    const scene = (await T.scene({ light: true })).floor('white');
    const { world } = scene;
    const look = () => scene.shot().at(1, 0);
    const lamp = Object.assign(world, { time: 0 }).addLamp({ color: '#f00', radius: 3 });
    const night = scene.shot().at(5, 0);
    const color = look().map((channel, index) => Math.sign(channel - night[index]));
    lamp.flicker = 1;
    const count = (seconds) => new Set(Array.from({ length: 10 }, () => world.step(seconds) ?? look()[0])).size;
    const [still, flickered] = [count(0), count(0.07)];
    world.time = 12;
    return { color, still, flickered, byDay: look() };
  });
  assert.equal([color, still, byDay], [[1, 0, 0, 0], 1, [255, 255, 255, 255]]);
  assertAtLeast(flickered, 5, 'the number of strengths');
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: a lamp on a block lights all of its top, and neither its side nor the ground at its foot`, async () => {
    const { top, side, foot } = await inPage(async (projection) => {
      const scene = await T.indoors({ projection });
      scene.place({ x: [-1, 1], y: [-1, 1], z: [0, 32] }, 'white', { walkable: true });
      scene.world.addLamp({ x: 0.2, y: 0.3, radius: 8, lift: 32, color: '#fff' });
      const picture = scene.shot();
      const along = Array.from({ length: 33 }, (_, step) => step / 18 - 0.9);
      return {
        top: Math.min(...along.map((x) => picture.at(x, 0.95, 32)[0])),
        side: Math.max(...along.map((x) => picture.at(x, 1, 29)[0])),
        foot: Math.max(...along.map((x) => picture.at(x, 1.06)[0])),
      };
    }, projection);
    assertAtLeast(top, 100, 'the light on the top');
    assert.equal([side, foot], [0, 0]);
  });
}

test('wind redraws the trees near a lamp, and not all that it lights', async () => {
  const [unlit, lit] = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas(800, 600));
    const kit = IsoRelief.starterKit(world);
    world.addTileLayer('ground').fill(-9, -9, 18, 18, kit.grass);
    world.add(kit.tree('oak'), { x: 2, y: 0 });
    world.time = 0;
    world.wind.strength = 2;
    const mostRedrawn = () => {
      world.render();
      return Math.max(...Array.from({ length: 20 }, () => world.step(0.1) ?? world.render() ?? world.stats.redrawn));
    };
    return [mostRedrawn(), world.addLamp({ radius: 6 }) && mostRedrawn()];
  });
  assert.ok(unlit > 0 && lit < 1.2 * unlit, `${unlit} of the picture without the lamp, ${lit} with it`);
});

test.run();

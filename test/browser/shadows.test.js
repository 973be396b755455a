// Every caster, every receiver and every kind of shadow. test/browser/ray-cast.test.js checks their shapes.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { assertAll, assertAtLeast, assertAtMost, assertNear } from '../support/expect.js';

test("three buildings' shadows are one grey, under one or under all", async () => {
  const { tones, overlapped } = await inPage(async () => {
    const scene = await T.sunlit({ x: 3, y: 0 });
    for (const at of [0, 1, 2]) scene.place({ x: [at - 3, at - 2.5], y: [1 - at, 2 - at], z: [0, 90] }, 'red');
    const picture = scene.shot();
    return { tones: picture.greys(), overlapped: scene.stepsAt(0.5, -1.75) };
  });
  assert.is(tones.length, 2, `the ground's colours are ${tones.join(' ')}`);
  assert.is(overlapped, 1);
});

for (const projection of ['isometric', 'topdown']) {
  test(`${projection}: no part of a wall, plateau, ramp or hill shades itself or its neighbour, at any hour`, async () => {
    const shaded = await inPage(async (projection) => {
      const scene = await T.scene({ projection, shadows: true, size: [400, 300] });
      const { world, ground } = scene;
      const cell = { x: [0, 1], y: [0, 1] };
      const block = (options, z = 48) => scene.blockArt({ ...cell, z: [0, z] }, 'red', options);
      const row = (art) => [-2, -1, 0, 1].map((x) => world.add(art, { x, y: 0 }));
      const builders = {
        'a wall along x': () => ground.fill(-3, 0, 6, 1, block()),
        'a wall along y': () => ground.fill(0, -3, 1, 6, block()),
        'an antialiased wall': () => ground.fill(-3, 0, 6, 1, block({ smooth: true })),
        'a thin wall': () => ground.fill(-3, 0, 6, 1, scene.blockArt({ x: [0, 1], y: [0, 0.25], z: [0, 48] }, 'red')),
        'a wall of entities': () => row(block()),
        'a plateau': () => ground.fill(-2, -2, 4, 4, scene.tileArt('red'), 70),
        'a long ramp': () =>
          [0, 1, 2].map((x) =>
            ground.fill(x, -1, 1, 3, scene.blockArt({ ...cell, z: [0, 8], rises: '-x' }, 'red'), 16 - 8 * x),
          ),
        'a hill': () => world.add(scene.hillArt('red', { rough: 4 })),
        'a tree': () => world.add(scene.art(60, 90, (x, y) => (x * 7 + y * 3) % 11 < 8 && 'red')),
      };
      return Object.entries(builders).flatMap(([name, build]) => {
        ground.clear();
        for (const entity of world.entities) entity.remove();
        build();
        return [6, 7, 8, 10, 12, 14, 16, 17, 18].map((hour) => {
          world.time = hour;
          const [plain, picture] = [scene.unshaded(), scene.shot()];
          // Where antialiased faces meet, a quarter of what is behind them shows, and that may be in shade.
          const slack = name.includes('antialiased') ? 30 : 0;
          const loss = (at) => ((plain.pixel(...at)[0] - picture.pixel(...at)[0]) * plain.pixel(...at)[3]) / 255;
          const count = picture.changesFrom(plain).filter((at) => loss(at) > slack).length;
          return count && `${name} at ${hour}: ${count}`;
        });
      });
    }, projection);
    assertAll(shaded, 0);
  });

  test(`${projection}: shadows on the ground have no speckles, and none lies at a sunlit foot`, async () => {
    const faults = await inPage(async (projection) => {
      const { caster } = await import('/test/support/rays.js');
      const scene = (await T.scene({ projection, shadows: true })).floor();
      const blocks = [
        { x: [-2, -1], y: [1, 2], z: [0, 40], isTile: true },
        { x: [1, 2.5], y: [0, 1], z: [0, 50] },
        { x: [0, 1], y: [-3, -2], z: [0, 20], rises: '-y' },
      ];
      scene.placeAll(blocks, () => 'red');
      const plain = scene.unshaded();
      const origin = scene.world.toScreen(0, 0);
      const footprints = blocks.map((block) => caster(block, scene.projection, { x: 0, y: 0 }));
      const inOpen = (x, y) => !footprints.some((cast) => cast(x + 0.5 - origin.x, y + 0.5 - origin.y));
      // The last two suns are in line with an isometric wall.
      const suns = [6, 7, 8.3, 9.5, 11, 12, 13, 14.7, 16, 17, 18].map(scene.world.sun.path);
      return [...suns, { x: -1.117, y: -0.555 }, { x: 1.117, y: -0.555 }].map((direction) => {
        scene.world.sun.direction = direction;
        const casters = blocks.map((block) => caster(block, scene.projection, scene.world.sun.shear));
        const truth = (x, y) => casters.some((cast) => cast(x + 0.5 - origin.x, y + 0.5 - origin.y));
        const picture = scene.shot();
        const onGround = (x, y) => plain.pixel(x, y)[1] === 160;
        const isDark = (x, y) => picture.pixel(x, y)[1] < 160;
        const round = (x, y) => [
          [x - 1, y],
          [x + 1, y],
          [x, y - 1],
          [x, y + 1],
        ];
        const counts = { specks: [], holes: [] };
        for (const [x, y] of picture.changesFrom(plain).filter((point) => onGround(...point))) {
          // A speck is shade with no true shade on open ground near it; a hole is light with true shade all round.
          const near = round(x, y).flatMap((point) => [point, ...round(...point)]);
          if (!near.some((point) => inOpen(...point) && truth(...point))) counts.specks.push([x, y]);
          if (!isDark(x + 1, y) && near.every((point) => truth(point[0] + 1, point[1]))) counts.holes.push([x + 1, y]);
        }
        return counts.specks.length + counts.holes.length && { direction, ...counts };
      });
    }, projection);
    assertAll(faults, 0);
  });
}

test('a roof with supplied heights casts no stripes, and its eaves no shade before a sunlit wall', async () => {
  const hours = await inPage(async () => {
    const scene = (await T.scene({ shadows: true })).floor();
    scene.world.add(IsoRelief.starterKit(scene.world).house);
    return [6, 6.5, 7.5, 9, 12, 15, 16.5, 17.5].map((hour) => {
      scene.world.time = hour;
      const shade = scene.shade();
      const dark = new Set(shade.map(String));
      const slits = shade.filter(
        ([x, y]) => !dark.has(`${x},${y + 1}`) && (dark.has(`${x},${y + 2}`) || dark.has(`${x},${y + 3}`)),
      );
      return { hour, slits: slits.length, foot: scene.shot().nameAt(1.55, 1.05) };
    });
  });
  for (const { hour, slits, foot } of hours) {
    // The outline of a chimney's shadow has a few notches of its own.
    assertAtMost(slits, 12, `at ${hour}, the pixels of light with shade just above and below`);
    if (hour > 7 && hour < 17) assert.is(foot, 'grey');
  }
});

test('a wall that the sun grazes takes no stripes from a tower in line with it', async () => {
  const counts = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: -1 });
    scene.place({ x: [-3, 1], y: [-1, 0], z: [0, 48] }, 'grey');
    scene.place({ x: [1, 2], y: [-1, 0], z: [0, 100] }, 'grey');
    return Array.from({ length: 21 }, (_, step) => {
      scene.world.sun.direction = { x: -0.8, y: -0.4 + (step - 10) / 128 };
      const picture = scene.shot();
      // Going along the wall, there is one unbroken shadow at most, with its two edges.
      const rows = [10, 20, 30, 40].map((z) =>
        Array.from({ length: 120 }, (_, x) => picture.at(x / 32 - 2.9, 0, z)[0]),
      );
      return Math.max(...rows.map((row) => row.filter((value, x) => x && value !== row[x - 1]).length));
    });
  });
  assertAtMost(Math.max(...counts), 2, `the changes of light along the wall, of ${counts},`);
});

test('a house with supplied heights casts a whole shadow if it is made upright, and none if flat', async () => {
  const [upright, flat] = await inPage(async () => {
    const scene = await T.sunlit({ x: 1.3, y: -0.46 });
    const { art } = scene.world.add(IsoRelief.starterKit(scene.world).house);
    return ['upright', 'flat'].map((shape) => {
      const shade = art.set({ shape }) && scene.shade();
      const dark = new Set(shade.map(String));
      return [shade.length, shade.filter(([x, y]) => !dark.has(`${x},${y + 1}`) && dark.has(`${x},${y + 2}`)).length];
    });
  });
  assertAtLeast(upright[0], 2000, 'the pixels in shade');
  assertAtMost(upright[1], 5, 'the pixels of light between two of shade');
  assert.equal(flat, [0, 0]);
});

test("a sword stays in the same hand, mirrored too, and follows the clip's frame", async () => {
  const sides = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: 1 });
    const frame = (hand) =>
      scene.art(48, 40, (x, y) => (Math.abs(x - 23.5) < 4 || (hand(x) && y < 20)) && 'red', { anchor: [24, 40] });
    const knight = scene.world.add(scene.world.clip([frame((x) => x > 36), frame(() => false)], { fps: 1 }));
    const hands = () => [-18, 18].map((across) => scene.stepsAt(...scene.projection.toTile(across, 30)));
    const [plain, mirrored] = [hands(), knight.set({ mirror: true }) && hands()];
    scene.world.step(1);
    return [plain, mirrored, hands()];
  });
  assert.equal(sides, [
    [0, 1],
    [1, 0],
    [0, 0],
  ]);
});

test('all four feet of a quadruped stay joined to its shadow, which is never a sliver', async () => {
  const results = await inPage(async () => {
    const scene = (await T.scene({ shadows: true })).floor();
    // It faces along -y: its feet are at four different rows.
    const feet = [
      [4, 60],
      [16, 56],
      [40, 44],
      [52, 37],
    ];
    const inLeg = (x, y) => feet.some(([footX, footY]) => Math.abs(x - footX) < 2 && y < footY && y > 30 - x / 2);
    const body = (x, y) => Math.abs(y - 34 + x / 2) < 7 && x > 1 && x < 55;
    const horse = scene.world.add(
      scene.art(56, 60, (x, y) => (inLeg(x, y) || body(x, y)) && 'red', { shape: 'grounded', anchor: [28, 50] }),
    );
    const origin = scene.world.toScreen(horse.x, horse.y);
    return [6.5, 7.5, 9, 15, 16, 17, 17.5].map((hour) => {
      scene.world.time = hour;
      const shade = scene.shade();
      const gaps = feet.map(([x, y]) =>
        Math.min(...shade.map((at) => Math.hypot(at[0] - origin.x + 28 - x, at[1] - origin.y + 50 - y))),
      );
      return { hour, gap: Math.max(...gaps), area: shade.length };
    });
  });
  for (const { hour, gap, area } of results) {
    assertAtMost(gap, 4, `at ${hour}, the widest gap between a foot and the shadow`);
    assertAtLeast(area, 200, `at ${hour}, the shadow's area`);
  }
});

test('a shadow parts from a thing in the air, and slides in under a frame with less shear', async () => {
  const [standing, lifted, half, fallen] = await inPage(async () => {
    const scene = await T.sunlit({ x: 1, y: 0.5 });
    return [
      [1, 0],
      [1, 30],
      [0.5, 0],
      [0.1, 0],
    ].map(([shear, lift]) => {
      const entity = scene.world.add(scene.cardArt(16, 40, 'red', { shear }), { lift });
      const columns = scene.shade().map(([x]) => x - 240);
      entity.remove();
      return [Math.min(...columns), Math.max(...columns) + 1];
    });
  });
  assertNear(standing[0], -7, 2, 'where his shadow starts');
  assertNear(standing[1], 48, 1, 'where it ends');
  for (const end of [0, 1]) assertNear(lifted[end], standing[end] + 30, 1, 'an end of it, when lifted');
  assertNear(half[1], 28, 1, 'its end at half shear');
  assertNear(fallen[1], 12, 1, 'its end at a tenth');
});

test('a hill, a raised tile, a bridge and a composed tree cast, from outside the view too', async () => {
  const steps = await inPage(async () => {
    const scene = await T.sunlit({ x: 4, y: 0 }, { size: [64, 64] });
    const { world } = scene;
    const tree = world.compose([{ art: scene.blockArt({ x: [0, 1], y: [0, 1], z: [0, 80] }, 'red') }], {
      shape: 'box',
    });
    world.addLevel('deck', { z: 50 });
    const deck = world.addTileLayer('deck', { level: 'deck' });
    const cliff = world.addTileLayer('cliff');
    const casters = [
      () => world.add(scene.hillArt('red'), { x: -3, y: 3 }),
      () => world.add(tree, { x: -3, y: 3, mirror: true }),
      () => cliff.fill(-4, 2, 2, 2, scene.tileArt('red'), 70),
      () => deck.fill(-4, 2, 2, 2, scene.tileArt('red')),
    ];
    return casters.map((add) => {
      const caster = add();
      const shaded = scene.stepsAt(0, 0);
      caster.remove();
      return [shaded, scene.stepsAt(0, 0)];
    });
  });
  assertAll(steps, [1, 0]);
});

test('a shadow folds over a hill where rays say, and none hangs past its crest', async () => {
  const { both, either, hanging } = await inPage(async () => {
    const { caster } = await import('/test/support/rays.js');
    const scene = await T.scene({ shadows: true });
    const { world } = scene;
    world.sun.direction = { x: 0.3, y: -1.2 };
    const hill = world.add(scene.hillArt('green'));
    const pole = { x: 1, y: 3.5, z: 0, width: 24, height: 220 };
    scene.place(pole, 'red');
    const cast = caster(pole, scene.projection, world.sun.shear);
    const plain = scene.unshaded();
    const shade = new Set(scene.shade().map(String));
    const counts = { both: 0, either: 0, hanging: 0 };
    for (let index = 0; index < 160 * 220; index++) {
      const [x, y] = [140 + (index % 160), 40 + Math.floor(index / 160)];
      const [hit, dark] = [world.pick(x + 0.5, y + 0.5), shade.has(`${x},${y}`)];
      if (!plain.pixel(x, y)[3]) counts.hanging += dark;
      if (hit?.entity !== hill) continue;
      const truth = cast(...scene.projection.toPixel(hit.x, hit.y), hit.z)?.z > hit.z;
      counts.both += truth && dark;
      counts.either += truth || dark;
    }
    return counts;
  });
  assertAtLeast(either, 1500, 'the shaded area of the hill');
  assertAtLeast(both / either, 0.9, 'the overlap with the truth');
  assert.is(hanging, 0);
});

test('a shadow darkens the part of a walker that stands in it', async () => {
  const [legs, head] = await inPage(async () => {
    const scene = await T.sunlit({ x: 2, y: -0.5 });
    scene.place({ x: [-1.5, -0.5], y: [1, 2], z: [0, 56] }, 'red');
    scene.walker('grey', { height: 60 });
    return [6, 54].map((z) => scene.stepsAt(0, 0, z));
  });
  assert.equal([legs, head], [1, 0]);
});

test("characters' shadows are one tone among themselves, and one step darker in scenery's shade", async () => {
  const { inSun, inShade, asScenery } = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: 1 });
    const walkers = [0, 0.1, 0.2].map((at) => scene.walker('red', { x: at, y: at }));
    const inSun = { steps: scene.stepsAt(0.7, 0.7), tones: scene.shot().greys().length };
    scene.place({ x: [-2, -1], y: [-2, -1], z: [0, 150] }, 'red');
    const inShade = [scene.stepsAt(0.7, 0.7), scene.stepsAt(1.1, 0.3)];
    for (const walker of walkers) walker.character = false;
    return { inSun, inShade, asScenery: scene.stepsAt(0.7, 0.7) };
  });
  assert.equal(inSun, { steps: 1, tones: 2 });
  assert.equal(inShade, [2, 1]);
  assert.is(asScenery, 1);
});

test("a walker's shadow lands on his deck and not beneath it, and falls from its edge to the ground", async () => {
  const steps = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: 0.5 });
    scene.world.addLevel('deck', { z: 64 });
    scene.world.addTileLayer('deck', { level: 'deck' }).fill(-1, -1, 2, 2, scene.tileArt('grey'));
    const walker = scene.walker('red', { level: 'deck' });
    // The deck's own shadow is 32 px down the screen, which is a tile along each axis.
    const middle = { onDeck: scene.stepsAt(0.3, 0.3, 64), beneath: scene.stepsAt(1.3, 1.3) };
    walker.set({ x: 0.9, y: 0.9 });
    return { ...middle, fallen: scene.stepsAt(2.3, 2.3), beside: scene.stepsAt(2.8, 1.8) };
  });
  assert.equal(steps, { onDeck: 1, beneath: 1, fallen: 1, beside: 0 });
});

test('strength, colour and a soft edge are settings', async () => {
  const { black, blue, none, hard, soft } = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: 1 });
    scene.walker('red', { width: 40 });
    const under = (settings) => scene.world.sun.set(settings) && scene.shot().at(0.6, 0.6);
    const tones = (softness) =>
      under({ softness, shadowStrength: 0.5, shadowColor: '#000' }) && scene.shot().greys().length;
    return {
      black: under({ shadowStrength: 0.5, shadowColor: '#000' }),
      blue: under({ shadowStrength: 1, shadowColor: '#00f' }),
      none: under({ shadowStrength: 0 }),
      hard: tones(0),
      soft: tones(4),
    };
  });
  assert.equal(
    [black, none],
    [
      [80, 80, 80, 255],
      [160, 160, 160, 255],
    ],
  );
  for (const [index, channel] of [0, 0, 160].entries())
    assertNear(blue[index], channel, 1, 'a channel of full blue shade');
  assert.is(hard, 2);
  assertAtLeast(soft, 6, 'the number of tones in a soft edge');
});

test('none, blob, rim and painted shadows ignore the sun, and share the one tone', async () => {
  const { none, blob, rim, painted } = await inPage(async () => {
    const scene = (await T.scene({ shadows: true })).floor();
    const { world } = scene;
    const drawn = scene.cardArt(60, 10, [0, 0, 0, 90], { anchor: [0, 0] });
    const kinds = { none: 'none', blob: 'blob', rim: 'rim', painted: drawn };
    const measure = (shadow) => {
      // One has it from its art and one for itself; they stand in one place, so their shadows overlap.
      const pair = [
        world.add(scene.cardArt(24, 20, 'red', { shadow })),
        scene.walker('red', { width: 24, height: 20, shadow, character: false }),
      ];
      const [morning, evening] = [8, 16].map((time) => Object.assign(world, { time }) && scene.shade());
      const bounds = [Math.min, Math.max].flatMap((pick) => [
        pick(...morning.map(([x]) => x - 240)),
        pick(...morning.map(([, y]) => y - 180)),
      ]);
      const tones = scene.shot().greys().length;
      for (const entity of pair) entity.remove();
      return { area: morning.length, bounds, tones, fixed: `${morning}` === `${evening}` };
    };
    return Object.fromEntries(Object.entries(kinds).map(([name, shadow]) => [name, measure(shadow)]));
  });
  assert.is(none.area, 0);
  assertAll(
    [blob, rim, painted].map(({ tones, fixed }) => [tones, fixed]),
    [2, true],
  );
  assert.equal([blob.bounds[0], blob.bounds[2], blob.bounds[3]], [-12, 11, 5]);
  assert.equal(rim.bounds, [-14, -22, 13, 1]);
  assert.equal([painted.bounds, painted.area], [[0, 0, 59, 9], 600]);
});

test("a layer of painted shadows joins into one shape with the scenery's", async () => {
  const { steps, tones } = await inPage(async () => {
    const scene = await T.sunlit({ x: 0, y: 1 });
    const patch = scene.cardArt(90, 50, [0, 0, 0, 100], { shape: 'flat', anchor: [45, 25] });
    scene.world.addTileLayer('forest shade', { shadow: true }).fill(0, 0, 2, 2, patch);
    scene.place({ x: [-1, 0], y: [-1, 0], z: [0, 40] }, 'red');
    return { steps: [0.5, 1, 1.5, 4].map((at) => scene.stepsAt(at, at)), tones: scene.shot().greys().length };
  });
  assert.equal({ steps, tones }, { steps: [1, 1, 1, 0], tones: 2 });
});

test.run();

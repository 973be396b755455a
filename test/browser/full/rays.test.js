import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';
import { needsData } from '../../support/data.js';
import { gives } from '../../support/motion.js';

test(
  'an arrow crosses a river, clears a fence and stops at a wall',
  gives([['wall', 8.5, 20], ['fence', 5.95, 5], ['wall', 8.5, 5], null, [null, 2.5, 0]], () => {
    const { world, ground, solid, mover } = S;
    ground.fill(3, 0, 2, 12, solid('#00f', { properties: { blocking: true } }));
    const fence = world.add(solid('#a60', { footprint: [0.1, 3], height: 10 }), { x: 6, y: 5, name: 'fence' });
    world.add(solid('#888', { height: 60 }), { x: 9, y: 5, name: 'wall' });
    const archer = mover(1, 5, { solid: true });
    const cast = (z, toZ, options) => {
      const hit = world.raycast({ x: archer.x, y: 5, z }, { x: 11, y: 5, z: toZ }, options);
      return hit && [hit.entity?.name ?? null, +hit.x.toFixed(3), hit.z];
    };
    return [cast(20, 20), cast(5, 5), cast(5, 5, { ignore: [fence] }), cast(70, 70), cast(3, -17)];
  }),
);

test(
  'rays follow edits, know levels, and meet standing tiles where walkers are blocked',
  gives([null, 'deck 5,5', 'ground 6,8', null, null, 'ground 6,8', 'ground 6,8', null, 'ground 6,8', null], () => {
    const { world, ground, grass, card } = S;
    S.bridge();
    const say = (hit) => hit && `${hit.level} ${hit.cell.x},${hit.cell.y}`;
    const across = (y = 8.5) => say(world.raycast({ x: 1, y, z: 10 }, { x: 11, y, z: 10 }));
    const log = [
      say(world.raycast({ x: 5.5, y: 1, z: 10 }, { x: 5.5, y: 10, z: 10 })),
      say(world.raycast({ x: 5.5, y: 5.5 }, { x: 5.5, y: 5.5, z: 99 })),
    ];
    const edits = [
      () => ground.set(6, 8, grass, 16),
      () => ground.set(6, 8, grass),
      () => world.addTileLayer('trees').set(6, 8, card('#080')),
      () => world.level().block(6, 8),
      () => world.level().block(6, 8, false) ?? world.addZone({ x: 6.5, y: 8.5, radius: 0.2, solid: true }),
    ];
    for (const edit of edits) {
      edit();
      log.push(across());
    }
    log.push(across(8.1));
    world.restore(world.save());
    log.push(across());
    world.zones[0].remove();
    return [...log, across()];
  }),
);

test(
  'random rays meet what a fine-stepped twin meets',
  gives({ faults: [], isMixed: true }, async () =>
    (await import('/test/browser/full/rays-page.js')).checkRays(S, 7, 150),
  ),
);

test(
  'no random flight tunnels, at any speed or length of step',
  gives([], async () => (await import('/test/browser/full/rays-page.js')).checkFlights(S, 11, 90)),
);

test(
  'a jump peaks where it should, a fall from a bridge changes level, and a character drops from a wall',
  gives({ peak: 75, jump: [2, 0, 0], fall: ['ground', 0, 0], wall: ['wall', true, 0, 1] }, async () => {
    const { world, mover, solid } = S;
    S.bridge();
    world.add(solid('#888', { height: 90 }), { x: 4, y: 9, name: 'wall' });
    const hero = mover(2, 2, { character: true });
    let peak = 0;
    const hit = await S.finish(hero.launch({ z: 300 }), () => {
      peak = Math.max(peak, Math.round(hero.z));
    });
    const jump = [hit.x, hit.z, hero.lift];
    await S.finish(hero.set({ x: 5.5, y: 5.5, level: 'deck' }).launch({ y: 4, z: 100 }));
    const fall = [hero.level, hero.z, hero.lift];
    let landings = 0;
    world.on('land', () => landings++);
    const { entity } = await S.finish(hero.set({ x: 2, y: 9 }).launch({ x: 6, z: 200 }));
    world.step(2);
    return { peak, jump, fall, wall: [entity.name, hero.x < 3.5, hero.lift, landings] };
  }),
);

test(
  'a ball bounces lower each time, stays within thin walls at any speed, and comes to rest',
  gives({ second: 25, rest: 0, inside: true }, async () => {
    const { world, mover, solid } = S;
    const ball = mover(5, 5, { lift: 100 });
    let [second, hasBounced] = [0, false];
    await S.finish(ball.launch({}, { bounce: 0.5 }), () => {
      hasBounced ||= ball.flightVelocity?.z > 0;
      if (hasBounced) second = Math.max(second, Math.round(ball.z));
    });
    const rest = ball.lift;
    const [alongX, alongY] = [
      [4, 0.04],
      [0.04, 4],
    ].map((footprint) => solid('#888', { footprint, height: 50 }));
    for (const side of [3, 7]) {
      world.add(alongX, { x: 5, y: side });
      world.add(alongY, { x: side, y: 5 });
    }
    let inside = true;
    for (const speed of [30, 3000, 3e6]) {
      const flight = ball.set({ x: 5, y: 5, lift: 20 }).launch({ x: speed, y: speed * 0.7 }, { bounce: 1, life: 1 });
      await S.finish(flight, () => {
        inside &&= Math.max(Math.abs(ball.x - 5), Math.abs(ball.y - 5)) < 2;
      });
    }
    return { second, rest, inside };
  }),
);

test(
  'a flight ends with its entity, its life or a new launch, passes out of the archer, and goes on from a save',
  gives({ endings: [null, null, null, null], same: true, landed: ['foe', 'foe'] }, async () => {
    const { world, mover } = S;
    const [lost, spent, far] = [mover(1, 1), mover(1, 2), mover(1, 3)];
    const flights = [lost.launch({ z: 99 }), spent.launch({ z: 99 }), spent.launch({ x: 1 }, { gravity: 0, life: 1 })];
    flights.push(far.launch({ x: 1e9 }, { gravity: 0 }));
    lost.remove();
    world.step(2);
    mover(1, 8, { solid: true });
    mover(5, 8, { solid: true, name: 'foe' });
    const arrow = mover(1, 8, { lift: 20 });
    const landed = [];
    world.on('land', (_, hit) => landed.push(hit.entity?.name));
    world.markBuilt();
    arrow.launch({ x: 10, z: 100 });
    world.step(0.01);
    const saved = JSON.stringify(world.save({ changes: true }));
    const fly = () => `${world.step(0.2)} ${arrow.x} ${arrow.lift.toFixed(6)} ${world.step(1)} ${arrow.x}`;
    const first = fly();
    world.restore(saved);
    return { endings: await Promise.all(flights), same: fly() === first, landed };
  }),
);

test(
  'launchAt reaches a place, a ledge or the middle of a character, at any speed and gravity',
  gives([], async () => {
    const { ground, grass, mover } = S;
    ground.set(9, 2, grass, 24);
    const foe = mover(8, 9, { solid: true, character: true });
    const [place, ledge] = [
      { x: 3.25, y: 10.5 },
      { x: 9.5, y: 2.5 },
    ];
    // A click on a sprite's edge is outside the column that stops rays.
    const edgeOfFoe = { x: 8.6, y: 8.4, z: 5, entity: foe };
    const faults = [];
    for (const options of [undefined, { speed: 5 }, { speed: 500, gravity: 0 }]) {
      for (const target of [place, ledge, foe, edgeOfFoe]) {
        let hit;
        await S.finish(
          mover(2, 2, { lift: 40 })
            .launchAt(target, options)
            .then((end) => {
              hit = end;
            }),
        );
        const isRight =
          target.z === undefined ? Math.hypot(hit.x - target.x, hit.y - target.y) < 0.01 : hit.entity === foe;
        if (!isRight) faults.push([options, target.x, hit.x, hit.y]);
      }
    }
    return faults;
  }),
);

test(
  'an aligned flight points along its arc, also after a restore, and a clip with directions only faces it',
  gives({ errors: [0, 0, 0], clipRotation: 0, facings: [true, true] }, () => {
    const { world, card, mover } = S;
    const arrow = mover(2, 2, { lift: 20 });
    const bird = world.add(world.clip({ e: [card('#f00')], w: [card('#0f0')] }), { x: 2, y: 2, lift: 20 });
    for (const entity of [arrow, bird]) entity.launch({ x: 4, y: 1, z: 200 }, { align: true });
    const errors = [0, 0.3, 0.3].map((seconds) => {
      world.restore(JSON.stringify(world.save()));
      world.step(seconds);
      const { x, y, z } = arrow.flightVelocity;
      const [from, to] = [world.toScreen(0, 0, 0), world.toScreen(x, y, z)];
      return Math.round(Math.abs(arrow.rotation - (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI));
    });
    const [walker, archer] = [mover(2, 6), mover(2, 8)];
    walker.moveBy(0.4, 0.1);
    archer.face({ x: 6, y: 9 });
    const facings = [bird, archer].map(({ facing }) => Math.abs(facing - walker.facing) < 1e-6);
    return { errors, clipRotation: bird.rotation, facings };
  }),
);

needsData(test)("in Flare's outpost, rays stop at the cabin and cross the river", async () => {
  const result = await inPage(async () => {
    const world = await IsoRelief.loadTiled(T.canvas(), '/data/flare/frontier/frontier_outpost.tmx');
    const cast = (from, to) => world.raycast({ ...from, z: 28 }, { x: to.x, y: to.y, z: 28 });
    const cabins = world.map.things.filter(({ geometry }) => geometry.shape === 'box' && geometry.peak > 60);
    const sides = cabins.flatMap((cabin) =>
      [-3, 3]
        .flatMap((gap) => [
          [gap, 0],
          [0, gap],
        ])
        .map(([dx, dy]) => !!cast({ x: cabin.x + dx, y: cabin.y + dy }, cabin)),
    );
    const [from, to] = [
      { x: 24.5, y: 38 },
      { x: 37.5, y: 34.5 },
    ];
    const isRiver = [0.5, 0.6, 0.7, 0.8].some(
      (share) => world.terrainAt(from.x + 13 * share, from.y - 3.5 * share).blocking,
    );
    return { stopped: sides.length > 8 && sides.every(Boolean), isRiver, across: cast(from, to) };
  });
  assert.equal(result, { stopped: true, isRiver: true, across: null });
});

test.run();

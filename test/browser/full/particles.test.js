import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';

test('a rate makes the same number at any frame rate, and none unless it is given', async () => {
  const counts = await inPage(async () => {
    const scene = await T.scene();
    const art = scene.cardArt(2, 2, 'red');
    return [
      [0, 60],
      [50, 144],
      [50, 7],
      [50, 1],
    ].map(([rate, steps]) => {
      const emitter = scene.world.addEmitter({ art, life: 5, ...(rate && { rate }) });
      for (let step = 0; step < steps; step++) scene.world.step(1 / steps);
      return emitter.count;
    });
  });
  assert.equal(counts, [0, 50, 50, 50]);
});

test('a particle grows, fades and changes colour over its life, and the wind carries it', async () => {
  const found = await inPage(async () => {
    const scene = (await T.scene()).floor([0, 0, 0]);
    const { world } = scene;
    const bare = scene.shot();
    world.weather.reducedMotion = false;
    world.wind.strength = 2;
    const looks = { scale: [1, 3], tint: ['#f00', '#00f'], opacity: [1, 1, 0.5] };
    world.addEmitter({ art: scene.cardArt(4, 4, 'white'), lift: 10, ...looks }).burst(1);
    return [0, 0.999, 0.1].map((seconds) => {
      world.step(seconds);
      const picture = scene.shot();
      const changes = picture.changesFrom(bare);
      return [changes.length, ...picture.colorsOf(changes), changes[0] && changes[0][0] - world.toScreen(0, 0).x];
    });
  });
  assert.equal(found, [
    [16, '255,0,0,255', -2],
    [144, '0,0,128,255', 46],
    [0, null],
  ]);
});

test('particles take shadows, lamps and fog, unless they glow', async () => {
  const found = await inPage(async () => {
    const redOf = (scene, settings) => {
      const emitter = scene.world.addEmitter({ art: scene.cardArt(4, 4, [200, 0, 0]), lift: 2, ...settings }).burst(1);
      const [red] = scene.shot().at(emitter.x, emitter.y, 4);
      emitter.remove();
      return red;
    };
    const day = await T.sunlit({ x: 1, y: -0.5 });
    day.place({ x: [-1, 0], y: [0, 1], z: [0, 90] }, 'blue');
    const night = await T.indoors();
    night.world.addLamp({ x: 0, y: 0, lift: 4, color: '#fff', radius: 2 });
    const misty = (await T.scene()).floor([0, 0, 0]);
    Object.assign(misty.world.fog, { enabled: true, color: '#000' });
    misty.walker('blue', { x: -1, y: -1, sight: 5 });
    return {
      day: [
        redOf(day, { x: 3, y: 3 }),
        redOf(day, { x: -0.75, y: -1.25 }),
        redOf(day, { x: -0.75, y: -1.25, glow: 1 }),
      ],
      night: [redOf(night, {}) > 190, redOf(night, { x: 3 }), redOf(night, { x: 3, glow: 0.5 })],
      fog: [redOf(misty, {}), redOf(misty, { x: 4, y: 4, glow: 1 })],
    };
  });
  assert.equal(found, { day: [200, 100, 200], night: [true, 0, 100], fog: [200, 0] });
});

test('an emitter finishes with its carrier, and comes back with it', async () => {
  const found = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const carrier = scene.walker('blue', { x: 2 });
    const emitter = world.addEmitter({ art: scene.cardArt(2, 2, 'red'), carrier, rate: 10 });
    world.step(0.55);
    carrier.remove();
    world.step(0.3);
    const lingering = [emitter.count, emitter.carrier, emitter.x];
    world.step(1);
    const ended = [emitter.removed, world.emitters.length];
    world.engine.revive(carrier);
    world.step(0.2);
    return { lingering, ended, back: [world.emitters[0] === emitter, emitter.carrier === carrier, emitter.count] };
  });
  assert.equal(found, { lingering: [5, null, 2], ended: [true, 0], back: [true, true, 2] });
});

test("the kit's effects go on from a save exactly as they would have, in the same world or another", async () => {
  const found = await inPage(async () => {
    const make = async () => {
      const world = await IsoRelief.createWorld(T.canvas());
      return { world, kit: IsoRelief.starterKit(world) };
    };
    const [{ world, kit }, other] = [await make(), await make()];
    const unused = 'particles' in world.save().systems;
    world.add(kit.cottage);
    const carrier = world.add(kit.knight, { x: 2, y: 2 });
    const names = ['fire', 'smoke', 'sparks', 'dust', 'splash', 'rain'];
    const emitters = names.map((name, index) =>
      world.addEmitter({ ...kit[name], rate: 40, carrier: index % 2 ? carrier : null }),
    );
    world.step(0.7);
    const save = JSON.stringify(world.save());
    const later = (each) => {
      for (let step = 0; step < 20; step++) each.step(1 / 30);
      each.render();
      return each.canvas.toDataURL() + JSON.stringify(each.save().systems.particles);
    };
    const expected = later(world);
    for (const each of [world, other.world]) each.restore(JSON.parse(save));
    const damaged = JSON.parse(save);
    damaged.systems.particles.emitters[0].particles[0][2] = null;
    return {
      unused,
      same: [later(world) === expected, later(other.world) === expected],
      held: emitters.every((emitter, index) => world.emitters[index] === emitter && emitter.count > 0),
      error: /A particle: number 3 must be/.test(await T.errorOf(() => world.restore(damaged))),
    };
  });
  assert.equal(found, { unused: false, same: [true, true], held: true, error: true });
});

test('bad input and the limit are refused by name, and the world goes on', async () => {
  const { errors, counts } = await inPage(async () => {
    const scene = await T.scene();
    const { world } = scene;
    const art = scene.cardArt(1, 1, 'red');
    const gone = scene.walker('blue');
    gone.remove();
    const emitter = world.addEmitter({ art, life: 10, radius: 50 }).burst(199_990);
    const errors = [];
    for (const action of [
      () => world.addEmitter({ x: 1 }),
      () => world.addEmitter({ art, gravity: NaN }),
      () => world.addEmitter({ art, carrier: gone }),
      () => world.addEmitter({ art, level: 'attic' }),
      () => world.addEmitter({ art, colour: 'red' }),
      () => emitter.set({ rate: 30_000 }),
      () => emitter.set({ tint: ['red', 'nope'] }),
      () => emitter.burst(11),
      () => emitter.burst(1.5),
      () => art.remove(),
    ])
      errors.push(await T.errorOf(action));
    const counts = [world.emitters.length, emitter.count];
    emitter.rate = 6000;
    world.step(1 / 60);
    world.render();
    counts.push(emitter.count);
    emitter.remove();
    errors.push(await T.errorOf(() => emitter.burst(1)), await T.errorOf(() => art.remove()));
    return { errors, counts };
  });
  const causes = [
    /art must be/,
    /gravity must be/,
    /carrier must be an entity in the world/,
    /attic/,
    /unknown option "colour"/,
    /200000 particles/,
    /tint must be/,
    /room for 10 more/,
    /count must be a whole/,
    /still in use/,
    /has been removed/,
  ];
  for (const [index, cause] of causes.entries()) assert.match(errors[index], cause);
  assert.is(errors.at(-1), null);
  assert.equal(counts, [1, 199_990, 200_000]);
});

test.run();

import { test } from 'uvu';
import { gives } from '../../support/motion.js';

test(
  'play restarts a clip at a speed, announces every frame, and resolves to whether it reached its end',
  gives(
    { early: [2, [0, 1, 2]], again: 0, late: [3, [0, 1, 2, 3, 'finish']], results: [false, true, false, false] },
    async () => {
      const { world, card, mover } = S;
      const frames = ['#f00', '#0f0', '#00f', '#fff'].map((color) => card(color));
      const swing = world.clip(frames, { fps: 10, loop: false });
      const hero = mover(2, 2);
      const log = [];
      world.on('frame', (_, index) => log.push(index));
      world.on('finish', () => log.push('finish'));
      const plays = [hero.play(swing, { speed: 2 })];
      world.step(0.11);
      const early = [hero.frameIndex, log.splice(0)];
      plays.push(hero.play(swing));
      const again = frames.indexOf(hero.frame);
      world.step(5);
      world.step(5);
      const late = [hero.frameIndex, log.splice(0)];
      plays.push(hero.play(swing));
      hero.art = frames[0];
      plays.push(hero.play(swing));
      hero.remove();
      return { early, again, late, results: await Promise.all(plays) };
    },
  ),
);

test(
  'a looping clip with uneven frames announces the same frames in steps of any length',
  gives(['0120120120', '0120120120', '0120120120'], () => {
    const { world, card, mover } = S;
    const clip = world.clip([card('#f00'), card('#0f0'), card('#00f')], { durations: [0.1, 0.05, 0.15] });
    const hero = mover(2, 2);
    let log = '';
    world.on('frame', (_, index) => {
      log += index;
    });
    return [1, 9, 90].map((steps) => {
      log = '';
      hero.play(clip);
      for (let i = 0; i < steps; i++) world.step(0.9 / steps);
      return log;
    });
  }),
);

test(
  'timeScale scales the loop, and a paused world still draws',
  gives({ paused: [0, true], half: true, stepped: 1 }, async () => {
    const { world } = S;
    const value = { at: 0 };
    let draws = 0;
    world.on('draw', () => draws++);
    world.tween(value, { at: 100 }, { duration: 100 });
    world.timeScale = 0;
    world.start();
    await T.frames(3);
    const paused = [value.at, draws > 1];
    const seconds = [];
    world.timeScale = 0.5;
    world.start((each) => seconds.push(each));
    await T.frames(4);
    world.stop();
    const before = value.at;
    const half =
      before > 0 && Math.abs(seconds.reduce((a, b) => a + b) - before) < 1e-9 && Math.max(...seconds) <= 0.05;
    world.step(1);
    return { paused, half, stepped: Math.round(value.at - before) };
  }),
);

test(
  'a tween moves numbers, pairs and colours after its delay, and ends on the values that it was given',
  gives([[0, null, [0, 0]], [5, '#ff8080', [1, 2]], [10, 'red', [2, 4]], true], async () => {
    const { world, mover, ground } = S;
    const hero = mover(0, 2);
    const done = world.tween(hero, { x: 10, tint: 'red' }, { duration: 1, delay: 0.5 });
    world.tween(ground, { offset: [2, 4] }, { duration: 1, delay: 0.5, ease: 'inOut' });
    const states = [0.5, 0.5, 0.7].map((seconds) => {
      world.step(seconds);
      return [hero.x, hero.tint?.replace('#ffffff', '') || null, ground.offset];
    });
    return [...states, await done];
  }),
);

test(
  'a tween ends when it is cancelled, overtaken, restored over or its target goes, and may overshoot',
  gives({ results: [false, false, true, false, false, true, false], at: [1, 20, 1] }, async () => {
    const { world, mover } = S;
    const [first, second, third] = [mover(0, 1), mover(0, 2), mover(0, 3)];
    const lamp = world.addLamp();
    const slow = { duration: 10 };
    const tweens = [world.tween(first, { x: 10 }, slow), world.tween(second, { x: 10 }, slow)];
    world.step(1);
    tweens[0].cancel();
    tweens.push(world.tween(second, { x: 20 }), world.tween(third, { x: 1 }, slow), world.tween(lamp, { x: 1 }, slow));
    world.level().opacity = 0;
    tweens.push(world.tween(world.level(), { opacity: 1 }, { ease: 'back' }));
    third.remove();
    lamp.remove();
    for (let i = 0; i < 20; i++) world.step(0.02);
    tweens.push(world.tween(first, { x: 10 }, slow));
    world.restore(world.save());
    world.step(1);
    return { results: await Promise.all(tweens), at: [first.x, second.x, world.level().opacity] };
  }),
);

test(
  'what is unused is not saved, and what is used comes back',
  gives({ unused: [], timeScale: 0.25, frameIndex: 2, reset: 1 }, () => {
    const { world, card, mover } = S;
    const clip = world.clip([card('#f00'), card('#0f0'), card('#fff')]);
    const hero = mover(2, 2);
    const plain = world.save();
    world.timeScale = 0.25;
    hero.play(clip, { speed: 2 });
    const saved = JSON.stringify(world.save());
    world.restore(plain);
    const reset = world.timeScale;
    world.restore(saved);
    world.step(0.1);
    const unused = JSON.stringify(plain).match(/action|keepInside/g) ?? [];
    return { unused, timeScale: world.timeScale, frameIndex: hero.frameIndex, reset };
  }),
);

test(
  'bad input is refused by name, and changes nothing',
  gives([], () => {
    const { world, card, mover, ground, grass } = S;
    const hero = mover(2, 2);
    const clip = world.clip([card('#f00'), card('#0f0')]);
    const road = world.autotile(Array.from({ length: 16 }, () => grass));
    const before = JSON.stringify(world.save());
    const calls = [
      [/play: the clip/, () => hero.play('walk')],
      [/speed/, () => hero.play(clip, { speed: NaN })],
      [/timeScale/, () => (world.timeScale = -1)],
      [/z is read-only/, () => world.tween(hero, { z: 1 })],
      [/size is read-only/, () => world.tween(Object.freeze({ size: 0 }), { size: 1 })],
      [/face: the place/, () => hero.face(null)],
      [/launchAt: the target/, () => hero.launchAt({ x: NaN, y: 0 })],
      [/launchAt: speed/, () => hero.launchAt({ x: 1, y: 0 }, { speed: 0 })],
      [/cellsBetween: to/, () => world.cellsBetween(hero, null)],
      [/tween: x/, () => world.tween(hero, { x: NaN })],
      [/tween: at/, () => world.tween({ at: 0 }, { at: 'red' })],
      [/target's height/, () => world.tween(hero, { height: 1 })],
      [/ease/, () => world.tween(hero, { x: 1 }, { ease: 'wobble' })],
      [/raycast: to/, () => world.raycast(hero, { x: 1, y: 1, z: NaN })],
      [/raycast: from/, () => world.raycast(null, hero)],
      [/ignore/, () => world.raycast(hero, hero, { ignore: 3 })],
      [/velocity: z/, () => hero.launch({ z: Infinity })],
      [/bounce/, () => hero.launch({ z: 1 }, { bounce: 2 })],
      [/deadzone/, () => world.camera.follow(hero, { deadzone: 5 })],
      [/shake: pixels/, () => world.camera.shake(NaN, 1)],
      [/keepInside/, () => world.camera.set({ x: 3, keepInside: 'edge' })],
      [/toGround: y/, () => world.toGround(1)],
      [/Unknown level/, () => world.toGround(1, 1, 'attic')],
      [/height/, () => world.pickAll({ x: 0, y: 0, width: 5 })],
      [/fits: the place/, () => world.fits(grass, { x: NaN, y: 0 })],
      [/opacity/, () => world.addGhost(grass, { opacity: 'half' })],
      [/number of tiles/, () => world.autotile([grass])],
      [/each cell/, () => road.paint(ground, [{ x: 20, y: 20 }, { x: NaN }])],
    ];
    const faults = calls.flatMap(([pattern, call]) => {
      try {
        call();
        return `${pattern} passed`;
      } catch (error) {
        return pattern.test(error.message) ? [] : error.message;
      }
    });
    world.step(0);
    return JSON.stringify(world.save()) === before ? faults : [...faults, 'changed'];
  }),
);

test.run();

// The default of `character`, which decides whether fog hides an entity or only dims it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertAll } from '../support/expect.js';
import { inMeadow } from '../support/in-meadow.js';

test('a clip with several directions or still frames makes a character, and other art does not', async () => {
  const results = await inMeadow(({ world, art }) => {
    const frames = [art.hero, art.trunk];
    const kinds = {
      plain: art.hero,
      loop: world.clip(frames),
      'one direction': world.clip({ e: frames }),
      directions: world.clip({ e: frames, w: frames }),
      still: world.clip(frames, { still: [art.hero] }),
    };
    const characters = (make) => Object.keys(kinds).filter((name) => make(kinds[name]).character);
    return [characters((kind) => world.add(kind)), characters((kind) => world.add(art.crown).set({ art: kind }))];
  });
  assertAll(results, ['directions', 'still']);
});

test('an entity becomes a character when it walks, or when its animated billboard keeps moving', async () => {
  const characters = await inMeadow(({ world, art }) => {
    const loop = world.clip([art.hero, art.trunk]);
    const slide = (steps) => (entity) => {
      for (const distance of steps) {
        entity.x += distance;
        world.step(0.1);
      }
    };
    const cases = {
      moveBy: [art.hero, (entity) => entity.moveBy(0.1, 0)],
      walkTo: [art.hero, (entity) => entity.walkTo({ x: 3, y: 3 })],
      'two steps': [loop, slide([1, 1])],
      'and then other art': [art.walker, (entity) => entity.set({ art: art.hero })],
      'one move': [loop, slide([1, 0, 0])],
      'two moves apart': [loop, slide([1, 0, 1, 0])],
      'plain art': [art.hero, slide([1, 1, 1])],
      'an animated platform': [world.clip([art.deck]), slide([1, 1, 1])],
    };
    return Object.keys(cases).filter((name) => {
      const [shown, act] = cases[name];
      const entity = world.add(shown);
      act(entity);
      entity.remove();
      return entity.character;
    });
  });
  assert.equal(characters, ['moveBy', 'walkTo', 'two steps', 'and then other art']);
});

test('what the user has set is never overridden, even after a restore', async () => {
  const results = await inMeadow(({ world, art }) => {
    const makers = [
      () => world.add(art.hero, { character: false }),
      () => world.add(art.walker, { character: false }),
      () => Object.assign(world.add(art.hero), { character: false }),
      () => world.add(art.hero).set({ character: false }),
      () => world.add(art.hero).set({ art: art.walker, character: false }),
    ];
    return [false, true].flatMap((restores) =>
      makers.map((make) => {
        const entity = make();
        if (restores) world.restore(JSON.stringify(world.save()));
        entity.art = art.walker;
        entity.moveBy(0.1, 0);
        entity.walkTo({ x: 5, y: 5 });
        for (let step = 0; step < 4; step++) world.step(0.1);
        return entity.x > 0.5 && entity.character;
      }),
    );
  });
  assertAll(results, false);
});

test('in explored fog, animated scenery stays and is dimmed, and a standing guard is hidden', async () => {
  const results = await inMeadow(({ world, art, picture, differences }) => {
    const kit = IsoRelief.starterKit(world);
    const makers = {
      windmill: () => world.add(kit.windmill),
      'burning tree': () => world.add(art.tree()).set({ art: kit.burningTree }),
      'burning tree, set': () => world.add(art.tree(), { character: false }).set({ art: kit.burningTree }),
      guard: () => world.add(kit.knight),
      'animated guard, set': () => world.add(kit.windmill, { character: true }),
    };
    world.fog.reveal({ x: 0, y: 0, radius: 15 });
    const look = (make) => {
      world.fog.enabled = true;
      const bare = picture();
      const entity = make();
      for (let step = 0; step < 3; step++) world.step(0.1);
      const fogged = picture();
      const drawn = differences(bare, fogged);
      const { shown } = entity;
      world.fog.enabled = false;
      const clear = picture();
      entity.remove();
      const light = (image) => drawn.reduce((sum, [x, y]) => sum + T.pixel(image, x, y)[0], 0);
      if (!shown && !drawn.length) return 'hidden';
      return shown && drawn.length > 200 && light(fogged) < 0.8 * light(clear) && 'dimmed';
    };
    return Object.values(makers).map(look);
  });
  assert.equal(results, ['dimmed', 'dimmed', 'dimmed', 'hidden', 'hidden']);
});

test('animated scenery blocks sight as its still picture does', async () => {
  const behind = await inMeadow(({ world, art }) => {
    const kit = IsoRelief.starterKit(world);
    art.crown.set({ properties: { opaque: true } });
    world.fog.enabled = true;
    world.add(art.hero, { x: -3.5, y: 0.5, sight: 9 });
    return [art.hero, kit.windmill, world.clip([art.wall]), world.clip([art.crown])].map((shown) => {
      const entity = world.add(shown, { x: 0.5, y: 0.5 });
      world.step(0.1);
      const state = world.fog.at(3.5, 0.5);
      entity.remove();
      return state === 'visible';
    });
  });
  assert.equal(behind, [true, false, false, false]);
});

test.run();

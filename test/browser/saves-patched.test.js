// A save is made by one version of a game, and restored by the next.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../support/browser.js';
import { inMeadow } from '../support/in-meadow.js';
import { checkPatchedGames } from '../support/patched-game.js';

/** Runs `build(meadow, isPatched)` in two worlds, `play` on what the first returns, and `look` on the restored second. */
function patch({ build, play = () => {}, look, changes = false }) {
  return inMeadow(`async ({ meadow, image }) => {
    const games = [];
    for (const isPatched of [false, true]) {
      const scene = { ...(await meadow()), image };
      games.push({ ...scene, ...(await (${build})(scene, isPatched)) });
      scene.world.markBuilt();
    }
    await (${play})(games[0]);
    const text = JSON.stringify(games[0].world.save({ changes: ${changes} }));
    const error = await T.errorOf(() => games[1].world.restore(text));
    return error ?? (${look})(games[1]);
  }`);
}

for (const changes of [false, true]) {
  const kind = changes ? 'a save of changes' : 'a whole save';

  test(`${kind}: the hero is still the hero after a crate is added before him, named or not`, async () => {
    const found = await patch({
      changes,
      build: ({ world, art }, isPatched) => {
        const crate = isPatched && world.add(art.kerb, { x: 1 });
        const hero = world.add(art.hero, { x: isPatched ? 4 : 3, name: 'hero' });
        return { crate, hero, dog: world.add(art.walker), oak: world.add(art.tree(), { x: 5 }) };
      },
      play: ({ world, hero, dog, art }) => {
        hero.set({ y: 7, data: { pet: dog, petId: dog.id } });
        dog.set({ y: 8, art: art.hero });
        world.camera.follow(hero);
      },
      look: ({ world, hero, dog, oak, crate }) => [
        [hero.y, hero.data.pet === dog, world.entity(hero.data.petId) === dog, world.camera.following === hero],
        [dog.y, oak.x, oak.removed, crate.removed, new Set([hero, dog, oak, crate].map(({ id }) => id)).size],
      ],
    });
    assert.equal(found, [
      [7, true, true, true],
      [8, 5, false, !changes, 4],
    ]);
  });

  test(`${kind}: each handler stays with its zone`, async () => {
    const fired = await patch({
      changes,
      build: ({ world, art }, isPatched) => {
        const fired = [];
        const zones = [isPatched && 'shop', 'lava', 'healing'].filter(Boolean);
        for (const name of zones) {
          const x = { shop: 8, lava: 2, healing: 4 }[name];
          world.addZone({ name, x, y: 0, width: 1, depth: 1 }).on('enter', () => fired.push(name));
        }
        return { fired, hero: world.add(art.hero, { x: 0.5, y: 0.5 }) };
      },
      look: ({ hero, fired }) => [2, 2, 4].map((dx) => hero.moveBy(dx, 0) && `${fired.splice(0)}`),
    });
    assert.equal(fired, ['lava', 'healing', changes ? 'shop' : '']);
  });

  test(`${kind}: an id is not used again after a reload`, async () => {
    const ids = await patch({
      changes,
      build: ({ world, art }) => ({ hero: world.add(art.hero) }),
      play: ({ world, art }) => {
        for (const thing of [world.add(art.walker), world.addZone({ radius: 1 })]) thing.remove();
      },
      look: ({ world, art }) => [world.add(art.walker).id, world.addZone({ radius: 1 }).id],
    });
    assert.equal(ids, [3, 2]);
  });

  test(`${kind}: two lamps on one carrier, a lamp that has moved, and a link each stay themselves`, async () => {
    const found = await patch({
      changes,
      build: ({ world, art }, isPatched) => {
        if (isPatched) world.addLamp({ carrier: world.add(art.walker), color: 'red' });
        const carrier = world.add(art.hero);
        const lamps = [{ carrier, color: 'red' }, { carrier, color: 'blue' }, { x: 3 }].map((one) =>
          world.addLamp(one),
        );
        if (isPatched) world.link({ x: 7, y: 0 }, { x: 8, y: 0 });
        return { carrier, lamps, link: world.link({ x: 1, y: 1 }, { x: 2, y: 1 }) };
      },
      play: ({ lamps }) => lamps.map((lamp, index) => lamp.set({ radius: index + 1, x: 9 })),
      look: ({ world, lamps, link, carrier }) => [
        lamps.map((lamp) => [world.lamps.includes(lamp), lamp.radius, lamp.x, lamp.carrier === carrier]),
        [world.transitions.includes(link), link.remove() ?? world.transitions.filter(({ x }) => x === 1).length],
      ],
    });
    assert.equal(found, [
      [
        [true, 1, 9, true],
        [true, 2, 9, true],
        [true, 3, 9, false],
      ],
      [true, 0],
    ]);
  });

  test(`${kind}: art keeps its identity when its options, its query or its name are added to`, async () => {
    const found = await patch({
      changes,
      build: async ({ world, image }, isPatched) => {
        const [version, cost] = isPatched ? [2, 6] : [1, 5];
        const picture = (red) => image(16, 16, (x, y) => [red + (isPatched && x === y), 90, 0]);
        const unused = world.art(picture(0), { properties: { cost: 1 } });
        const sheet = await world.loadSheet(`/test/fixtures/tiled/squares.png?v=${version}`, {
          grid: [16, 16],
          clips: { spin: { from: 0, to: 3, fps: cost } },
        });
        const all = [
          world.art(picture(0), { properties: { cost } }),
          world.art(picture(50), isPatched ? { name: 'rock' } : {}),
          world.clip([world.art(picture(100)), world.art(picture(150))], { fps: cost }),
          world.compose([{ art: unused }], { solid: isPatched }),
          await world.loadArt(`/test/fixtures/tiled/sign.png?v=${version}`),
          sheet.frames[6],
          sheet.clips.spin,
        ];
        return { all };
      },
      play: ({ world, all }) => all.map((art) => world.add(art)),
      look: ({ world, all }) => world.entities.map(({ art }) => all.indexOf(art)),
    });
    assert.equal(found, [0, 1, 2, 3, 4, 5, 6]);
  });
}

test('in one world, lamps and a link that have changed or gone since the save come back as themselves', async () => {
  const found = await inMeadow(({ world, art }) => {
    const carrier = world.add(art.hero);
    const lamps = [{ carrier }, { carrier }, { x: 3 }].map((one, radius) => world.addLamp(one).set({ radius }));
    const link = world.link({ x: 1, y: 1 }, { x: 2, y: 1 }, { name: 'stairs' });
    const saved = world.save();
    lamps[2].set({ x: 8, radius: 9 });
    for (const thing of [lamps[0], link]) thing.remove();
    const later = world.addLamp({ carrier });
    world.restore(saved);
    return [
      world.lamps.map((lamp) => [lamps.indexOf(lamp), lamp.radius]),
      world.lamps.includes(later),
      world.transitions[0] === link,
    ];
  });
  assert.equal(found, [[0, 1, 2].map((index) => [index, index]), false, true]);
});

test('things that a loop makes alike keep their order, whatever is added round them', async () => {
  const found = await patch({
    build: ({ world, art }, isPatched) => {
      if (isPatched) world.add(art.kerb);
      return { orcs: [0, 1, 2].map(() => world.add(art.hero)) };
    },
    play: ({ orcs }) => orcs.map((orc, index) => (index ? orc.set({ data: index }) : orc.remove())),
    look: ({ orcs }) => orcs.map(({ removed, data }) => removed || data),
  });
  assert.equal(found, [true, 1, 2]);
});

test('a version 1 save finds things by name and by place when their ids have moved', async () => {
  const found = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const kit = IsoRelief.starterKit(world);
    const [added, mill, cottage] = [
      world.add(kit.crate),
      world.add(kit.windmill),
      world.add(kit.cottage, { x: 1.5, y: 1.5 }),
    ];
    world.restore(await (await fetch('/test/fixtures/saves/version-1-kit.json')).text());
    return [added.removed, mill.art === kit.windmill && mill.x, cottage.art === kit.cottage && cottage.id];
  });
  assert.equal(found, [true, 7.5, 1]);
});

test('art that is gone is named by its file, its size and its uses, and provideArt can stand something in', async () => {
  const found = await inMeadow(async ({ world, layer, image, meadow }) => {
    const sign = await world.loadArt('/test/fixtures/tiled/sign.png?v=3', { name: 'sign' });
    layer.set(0, 0, world.art(image(20, 10, () => [1, 2, 3])));
    for (const x of [2, 3, 4]) world.add(sign, { x, name: 'post' });
    const saved = world.save();
    const next = await meadow();
    // Another picture of the same size is no match.
    next.world.art(image(20, 10, () => [1, 40, 3]));
    const errors = [await T.errorOf(() => next.world.restore(saved))];
    const asked = [];
    next.world.provideArt((_, hints) => (hints.size?.[0] === 20 ? next.art.water : undefined));
    errors.push(await T.errorOf(() => next.world.restore(saved)));
    next.world.provideArt((name, { file }) => asked.push([name, file]) && next.art.hero);
    next.world.restore(saved);
    return { errors, asked, size: sign.size, art: [next.layer.get(0, 0).name, next.world.entities[0].art.name] };
  });
  assert.match(found.errors[0], /\(unnamed, 20×10 px\), used by tile layer "ground"\..*provideArt/);
  assert.match(found.errors[1], `"sign" (from /test/fixtures/tiled/sign.png, ${found.size.join('×')} px)`);
  assert.match(found.errors[1], 'entity "post" at (2, 0) and 2 more');
  assert.equal(found.asked, [['sign', '/test/fixtures/tiled/sign.png']]);
  assert.equal(found.art, ['water', 'hero']);
});

test('data keeps its Map, Set and Infinity, and what it cannot keep is refused by name', async () => {
  const found = await inMeadow(async ({ world, art }) => {
    const data = { bag: new Map([['axe', new Set([1])]]), range: Infinity, list: [Number.NaN, undefined] };
    const hero = world.add(art.hero, { name: 'hero', data });
    const zone = world.addZone({ radius: 1, data: new Set(['x']) });
    world.restore(JSON.stringify(world.save()));
    const { bag, range, list } = hero.data;
    const kept = [hero.data !== data, bag.get('axe').has(1), `${range}`, list.map(String), zone.options.data.has('x')];
    hero.data.skills = { cast() {} };
    return [kept, await T.errorOf(() => world.save())];
  });
  assert.equal(found[0], [true, true, 'Infinity', ['NaN', 'undefined'], true]);
  assert.match(found[1], /entity 1 \("hero"\) cannot be saved: skills\.cast is a function/);
});

test("the game's hook upgrades an older save once, and a newer save or a hook that throws is refused", async () => {
  const found = await inMeadow(async ({ world, art }) => {
    const hero = world.add(art.hero, { data: { gold: 3 } });
    const old = { ...world.save(), score: 7, maps: 'mine', art: 1 };
    const calls = [];
    world.setGameVersion(2, (save, from, entities) => {
      calls.push(from);
      if (save.score < 0) throw new Error('the score is damaged.');
      for (const { data } of entities) data.gold *= 10;
      save.score++;
    });
    const own = world.restore(old);
    const current = world.save();
    world.restore(current);
    const errors = [await T.errorOf(() => world.restore({ ...old, score: -1 }))];
    world.setGameVersion(1);
    errors.push(await T.errorOf(() => world.restore(current)), await T.errorOf(() => world.setGameVersion('1.2')));
    return { calls, own, gold: [hero.data.gold, old.entities[0].data.gold], errors };
  });
  assert.equal([found.calls, found.own, found.gold], [[0, 0], { score: 8, maps: 'mine', art: 1 }, [30, 3]]);
  const causes = [
    /^Cannot restore the save: the score is damaged/,
    /version 2 of the game, and this is 1/,
    /whole number/,
  ];
  for (const [index, cause] of causes.entries()) assert.match(found.errors[index], cause);
});

test("a save of changes shows the patch's edits wherever the player has made none", async () => {
  const found = await patch({
    changes: true,
    build: ({ world, art, layer }, isPatched) => {
      world.dayLength = isPatched ? 200 : 100;
      layer.fill(0, 0, 2, 1, isPatched ? art.water : art.kerb);
      if (isPatched) world.level().block(3, 3);
      world.level().block(4, 4);
      const old = isPatched || world.add(art.house, { x: 9 });
      return { hero: world.add(art.hero, { speed: isPatched ? 5 : 3 }), tree: world.add(art.tree(), { x: 4 }), old };
    },
    play: ({ world, art, layer, hero, tree }) => {
      layer.set(1, 0, art.deck, 8).set(2, 0, null);
      world.addLevel('up', { z: 40 });
      world.addTileLayer('roof', { level: 'up' }).set(0, 0, art.deck);
      world.level().block(4, 4, false);
      world.level().block(5, 5);
      world.season = 'winter';
      hero.set({ x: 2, level: 'up' });
      tree.remove();
    },
    look: ({ world, layer, hero, tree }) => [
      [0, 1, 2, 3].map((x) => [layer.get(x, 0)?.name ?? '', layer.zAt(x, 0)].join()),
      [hero.x, hero.level, hero.speed, tree.removed, world.entities.length, world.tileLayer('roof').get(0, 0).name],
      [world.dayLength, world.season, world.level().blockedCells.join(' ')],
    ],
  });
  assert.equal(found, [
    ['water,0', 'deck,8', ',0', 'grass,0'],
    [2, 'up', 5, true, 1, 'deck'],
    [200, 'winter', '3,3 5,5'],
  ]);
});

test('a save of changes needs markBuilt, to make and to restore', async () => {
  const errors = await inMeadow(async ({ world, meadow }) => {
    const first = await T.errorOf(() => world.save({ changes: true }));
    world.markBuilt();
    const saved = world.save({ changes: true });
    return [first, await T.errorOf(async () => (await meadow()).world.restore(saved))];
  });
  for (const error of errors) assert.match(error, /Call world\.markBuilt/);
});

test('random patches to random games give no thing the state of another, and refuse no save', () =>
  checkPatchedGames(0, 48));

for (const changes of [false, true]) {
  test(`identical calls keep their order among thousands of others${changes ? ', in a save of changes' : ''}`, async () => {
    const found = await inPage(async (changes) => {
      const build = async (crates) => {
        const world = await IsoRelief.createWorld(T.canvas());
        const art = world.art(new ImageData(4, 4));
        for (let crate = 0; crate < crates; crate++) world.add(art, { x: -1 - crate });
        const trees = Array.from({ length: 4500 }, (_, index) => world.add(art, { x: index % 1500 }));
        world.markBuilt();
        return { world, trees };
      };
      const [old, patched] = [await build(0), await build(3)];
      for (const [index, tree] of old.trees.entries()) tree.data = { index };
      patched.world.restore(old.world.save({ changes }));
      const wrong = patched.trees.filter((tree, index) => tree.removed || tree.data?.index !== index);
      return [wrong.length, patched.world.entities.length];
    }, changes);
    assert.equal(found, [0, changes ? 4503 : 4500]);
  });
}

test('a save of changes holds a long chain of entities that refer to one another', async () => {
  const length = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const art = world.art(new ImageData(4, 4));
    let head = null;
    for (let x = 0; x < 6000; x++) head = world.add(art, { x, data: { next: head } });
    world.markBuilt();
    head.y = 1;
    world.restore(world.save({ changes: true }));
    let length = 0;
    for (let link = head; link && !link.removed; link = link.data.next) length++;
    return length;
  });
  assert.is(length, 6000);
});

test('unnamed art of every shade is found again through noise, among much art of its size', async () => {
  const wrong = await inPage(async () => {
    const build = async (noise) => {
      const world = await IsoRelief.createWorld(T.canvas());
      const pieces = Array.from({ length: 240 }, (_, index) => {
        const image = new ImageData(4, 4);
        const color = [index + 8, (index * 37) % 240, (index * 101) % 240].map((value) => value + 4 + noise);
        for (let pixel = 0; pixel < 16; pixel++) image.data.set([...color, 255], 4 * pixel);
        return world.art(image);
      });
      return { world, pieces };
    };
    const old = await build(0);
    for (const [x, art] of old.pieces.entries()) old.world.add(art, { x });
    let wrong = 0;
    for (const { world, pieces } of [await build(-3), await build(3)]) {
      world.restore(old.world.save());
      wrong += world.entities.filter(({ art, x }) => art !== pieces[x]).length;
    }
    return wrong;
  });
  assert.is(wrong, 0);
});

test('a subclass of Map is refused, as it would come back as a plain one', async () => {
  const error = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    world.add(world.art(new ImageData(4, 4)), { data: { bag: new (class extends Map {})() } });
    return T.errorOf(() => world.save());
  });
  assert.match(error, /bag is an instance of a class/);
});

test('a carrier who is made by the same call as another keeps his own zone and lamp', async () => {
  const found = await inPage(async () => {
    const build = async (guards) => {
      const world = await IsoRelief.createWorld(T.canvas());
      const art = world.art(new ImageData(4, 4));
      const spawn = () => {
        const carrier = world.add(art, { x: 3 });
        world.addZone({ carrier, radius: 1 });
        world.addLamp({ carrier });
      };
      while (guards--) spawn();
      world.markBuilt();
      return { world, spawn };
    };
    const found = [];
    let saved;
    // The third version builds a guard just like one that the player has called up.
    for (const [guards, spawns] of [
      [1, 1],
      [1, 1],
      [2, 0],
      [2, 0],
    ]) {
      const { world, spawn } = await build(guards);
      if (saved) world.restore(saved);
      if (spawns) spawn();
      saved = world.save({ changes: true });
      found.push(`${[world.entities, world.zones, world.lamps].map(({ length }) => length)}`);
    }
    return found;
  });
  assert.equal(found, ['2,2,2', '3,3,3', '4,4,4', '4,4,4']);
});

test('what a patch gives to a removed entity is gone with it', async () => {
  const found = await patch({
    changes: true,
    build: ({ world, art }, isPatched) => {
      const orc = world.add(art.hero, { name: 'orc' });
      if (isPatched) for (const add of ['addLamp', 'addZone']) world[add]({ carrier: orc, radius: 2 });
      return { orc, chief: world.add(art.hero, { name: 'chief', data: isPatched ? { aide: orc } : null }) };
    },
    play: ({ orc }) => orc.remove(),
    look: ({ world, orc, chief }) => {
      world.restore(world.save({ changes: true }));
      return [orc.removed, chief.data.aide.removed, world.lamps.length, world.zones.length];
    },
  });
  assert.equal(found, [true, true, 0, 0]);
});

test.run();

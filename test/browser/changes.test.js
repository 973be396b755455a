// Every change validates, builds, commits, and then invalidates only what it affects.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';
import { assertAll } from '../support/expect.js';
import { inMeadow, meadowScript } from '../support/in-meadow.js';

/** At a scale of 30, `big` is past the limit on art and `small` is not. */
const REFUSED = {
  'add, with a large shadow': ({ world, small, big }) => world.add(small, { scale: 30, shadow: big }),
  'add, with large art': ({ world, big }) => world.add(big, { scale: 30 }),
  'add, with a large later frame': ({ world, clip }) => world.add(clip, { scale: 30 }),
  'add, with a large season': ({ world, seasonal }) => world.add(seasonal, { scale: 30 }),
  'add, on an unknown level': ({ world, small }) => world.add(small, { level: 'attic' }),
  'entity.set, with a move': ({ giant, big }) => giant.set({ x: 3, tint: 'blue', shadow: big }),
  'entity.set, with a clip': ({ giant, clip }) => giant.set({ name: 'new', art: clip }),
  'entity.set, with an unknown level': ({ giant, art }) => giant.set({ art: art.trunk, level: 'attic' }),
  'entity.art =': ({ giant, big }) => Object.assign(giant, { art: big }),
  'art.set, with a large shadow': ({ small, big }) => small.set({ anchor: [0, 0], shadow: big }),
  'art.set, with a large present season': ({ small, big }) => small.set({ seasons: { summer: big } }),
  'art.set, with a large later season': ({ small, big }) => small.set({ seasons: { winter: big } }),
  'art.set, with a ramp that has no direction': ({ small }) => small.set({ shear: 0, shape: 'ramp' }),
  'art.set, with one bad value': ({ small }) => small.set({ anchor: [0, 0], sway: -1 }),
};

for (const [name, call] of Object.entries(REFUSED)) {
  test(`a refused change leaves the world as it was: ${name}`, async () => {
    const { error, before, after } = await inMeadow(async ({ world, art, image, layer, picture }, source) => {
      const square = (side, options) =>
        world.art(
          image(side, side, () => [9, 9, 200]),
          options,
        );
      const [small, big] = [square(4, { name: 'small' }), square(200, { name: 'big' })];
      const [clip, seasonal] = [world.clip([small, big]), square(4, { seasons: { winter: big } })];
      world.layers.shadows.visible = true;
      world.time = 16;
      layer.set(2, -2, small);
      world.add(small, { x: -2 });
      const giant = world.add(small, { scale: 30 });
      const state = () => ({
        picture: picture().data.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0),
        draws: world.stats.draws,
        save: JSON.stringify(world.save()),
        options: JSON.stringify(small.options),
        anchor: small.anchor,
      });
      const before = state();
      const parts = { world, art, small, big, clip, seasonal, giant };
      const error = await T.errorOf(() => new Function(`return ${source}`)()(parts));
      const after = [state()];
      world.restore(before.save);
      after.push(state());
      // Nothing may still count as using it.
      big.remove();
      return { error, before, after };
    }, `${call}`);
    assert.match(`${error}`, /scale 30|attic|ramp needs|sway/);
    assertAll(after, before);
  });
}

test('giving an entity its own clip on every step, in any way, lets the clip play', async () => {
  const runs = await inMeadow(({ world, art }) => {
    const walk = world.clip([art.hero, art.trunk, art.crown], { fps: 10 });
    const orders = [
      () => {},
      (entity) => Object.assign(entity, { art: walk }),
      (entity) => entity.set({ art: walk }),
      (entity, step) => entity.set({ art: walk, x: step, opacity: 1 - step / 10 }),
      (entity, step) => entity.set({ art: walk, mirror: step % 2 === 1, scale: 1 + step }),
      (entity) => entity.set({ art: walk, facing: 0, character: true }),
    ];
    return orders.map((order) => {
      const entity = world.add(walk);
      return [0, 1, 2, 3].map((step) => {
        order(entity, step);
        world.step(0.1);
        return walk.frames.indexOf(entity.frame);
      });
    });
  });
  assertAll(runs, [1, 2, 0, 1]);
});

test('a change to art reaches every tile and entity that shows it, as its picture, shadow, season or frame', async () => {
  const results = await inMeadow(async ({ meadow, image, differences }) => {
    const uses = {
      picture: (_, piece) => piece,
      shadow: (make, piece) => make({ shadow: piece }),
      season: (make, piece) => make({ seasons: { summer: piece } }),
      "season's shadow": (make, piece) => make({ seasons: { summer: make({ shadow: piece }) } }),
      frame: (_, piece, world) => world.clip([piece]),
      "frame's shadow": (make, piece, world) => world.clip([make({ shadow: piece })]),
    };
    const places = {
      tile: (world, shown) => world.addTileLayer('things').set(0, 0, shown),
      entity: (world, shown) => world.add(shown, { mirror: true, scale: 1.5 }),
    };
    const results = [];
    for (const [use, wrap] of Object.entries(uses)) {
      for (const [place, put] of Object.entries(places)) {
        const build = async (anchor) => {
          const { world, picture } = await meadow({ size: [240, 180] });
          const pixels = image(20, 30, () => [200, 0, 0]);
          const make = (options) => world.art(pixels, options);
          const piece = make({ anchor });
          world.layers.shadows.visible = true;
          put(world, wrap(make, piece, world));
          return { piece, picture };
        };
        const [edited, fresh] = [await build([10, 30]), await build([-30, 10])];
        const before = edited.picture();
        edited.piece.set({ anchor: [-30, 10] });
        const [moved, stale] = [before, fresh.picture()].map((other) => differences(edited.picture(), other).length);
        results.push(moved && !stale ? 'right' : `${use} of a ${place}: ${moved} moved, ${stale} stale`);
      }
    }
    return results;
  });
  assertAll(results, 'right');
});

test('a change is published only to the observers of what it affects, and the same value to none', async () => {
  const heard = await inMeadow(async ({ world, art }) => {
    const kinds = { POSITION: 1, LOOK: 2, SHAPE: 4, COLLISION: 8 };
    const hill = world.add(art.hill);
    const log = new Set();
    for (const [kind, affects] of Object.entries(kinds)) {
      for (const feed of Object.values(world.engine.changes)) {
        feed.observe({ affects, selects: () => true, changed: () => log.add(kind) });
      }
    }
    const hear = (change) => {
      log.clear();
      change();
      return [...log].sort().join(' ');
    };
    const assigning = (values) => Object.entries(values).map(([key, value]) => hear(() => hill.set({ [key]: value })));
    return {
      nothing: [
        ...assigning({ name: 'Ben', data: {}, speed: 9, maxStep: 1, x: 0, art: art.hill, scale: 1, level: 'ground' }),
        hear(() => art.grass.set({ sheds: true })),
      ],
      look: [
        ...assigning({ tint: 'red', opacity: 0.5, outline: 'red', shadow: 'blob', pickable: false, facing: 0 }),
        hear(() => art.hill.set({ shear: 0.5 })),
        hear(() => art.grass.set({ cliff: 'red' })),
      ],
      position: assigning({ x: 1, y: 1, lift: 1 }),
      collision: [...assigning({ solid: true, radius: 1 }), hear(() => art.grass.set({ solid: false }))],
    };
  });
  for (const [kind, lists] of Object.entries(heard)) assertAll(lists, kind === 'nothing' ? '' : kind.toUpperCase());
});

test("a hill's name, data and colours keep what is known of paths, and a move does not", async () => {
  const lookups = await inMeadow(({ world, art }) => {
    const hill = world.add(art.hill);
    const stage = Object.values(world.engine).find((part) => part?.surfaceAt);
    const { surfaceAt } = stage;
    let count = 0;
    stage.surfaceAt = (...place) => {
      count++;
      return surfaceAt.apply(stage, place);
    };
    const changes = [{}, {}, { name: 'Ben' }, { data: { gold: 1 } }, { tint: 'red' }, { outline: 'red' }, { x: 1 }];
    return changes.map((change) => {
      hill.set(change);
      count = 0;
      world.findPath({ x: -12.5, y: -9.5 }, { x: 12.5, y: 9.5 });
      return count;
    });
  });
  const [first, again, ...rest] = lookups;
  assert.ok(first > again && rest.pop() > again, `${lookups}`);
  assertAll(rest, again);
});

test('an entity that has been removed is collected, whatever it carried or did', () =>
  withPage({}, async (page) => {
    await page.run(
      meadowScript(({ world, art }) => {
        const uses = {
          zone: (entity) => world.addZone({ carrier: entity, radius: 1 }).on('enter', () => entity.remove()),
          'solid zone': (entity) => world.addZone({ carrier: entity, radius: 1, solid: true }),
          lamp: (entity) => world.addLamp({ carrier: entity }),
          clip: (entity) => entity.set({ art: art.walker }),
          walk: (entity) => entity.walkTo({ x: 9, y: 9 }),
          body: (entity) => entity.set({ solid: true }).moveBy(0.1, 0),
          path: (entity) => world.findPath(entity, { x: 5, y: 5 }, { cost: () => 1 }),
          sight: (entity) => entity.set({ sight: 3, seeThrough: 30 }),
          box: (entity) => entity.set({ art: art.wall }),
          platform: (entity) => entity.set({ art: art.deck }),
          tree: (entity) => entity.set({ art: art.tree() }),
          camera: (entity) => world.camera.follow(entity),
          save: () => world.save(),
        };
        world.set({ time: 23, season: 'autumn' }).fog.enabled = true;
        globalThis.kept = { world, references: {} };
        for (const [name, use] of Object.entries(uses)) {
          const entity = world.add(art.hero);
          use(entity);
          world.step(0.1);
          world.render();
          entity.remove();
          kept.references[name] = new WeakRef(entity);
        }
        world.step(0.1);
        world.render();
      }),
    );
    await page.devtools('HeapProfiler.collectGarbage');
    const left = await page.run(() => {
      const { world, references } = kept;
      const alive = Object.keys(references).filter((name) => references[name].deref());
      return { alive, zones: world.zones.length, lamps: world.lamps.length };
    });
    assert.equal(left, { alive: [], zones: 0, lamps: 0 });
  }));

test('removing art frees its name and its clips, and is refused while anything shows it', async () => {
  const result = await inMeadow(async ({ world, art, layer }) => {
    const clip = world.clip([art.kerb, art.deck], { name: 'clip' });
    const users = [
      () => world.add(art.kerb),
      () => world.add(clip),
      () => world.add(art.hero, { shadow: art.kerb }),
      () => world.add(art.hero).set({ art: art.kerb }),
      () => layer.set(0, 0, clip) && { remove: () => layer.set(0, 0, null) },
    ];
    const errors = [];
    for (const use of users) {
      const user = use();
      errors.push(await T.errorOf(() => art.kerb.remove()));
      user.remove();
    }
    art.kerb.remove();
    return { errors, found: ['kerb', 'clip', 'deck'].map((name) => !!world.findArt(name)) };
  });
  assertAll(result.errors, 'kerb is still in use. Remove its entities and tiles first.');
  assert.equal(result.found, [false, false, true]);
});

test('every call that is given an option which it does not have names it', async () => {
  const errors = await inMeadow(async ({ world, art, image, layer }) => {
    const hero = world.add(art.hero);
    const pixels = image(4, 4, () => [1, 2, 3]);
    const [here, there] = [0.5, 1.5].map((x) => ({ x, y: 0.5 }));
    const nothing = () => {};
    const calls = [
      [world.camera, 'follow', hero],
      [world.camera, 'controls'],
      [world.camera, 'set'],
      [world.sun, 'set'],
      [world.fog, 'set'],
      [world.level(), 'set'],
      [art.hero, 'set'],
      [hero, 'set'],
      [hero, 'walkTo', there],
      ...['snapshot', 'render', 'save', 'set', 'addLamp', 'addZone', 'addTransition'].map((name) => [world, name]),
      [world, 'start', nothing],
      [world, 'on', 'click', nothing],
      [world, 'addLayer', 'own', nothing],
      [world, 'art', pixels],
      [world, 'tileFromTexture', pixels],
      [world, 'loadArt', '/test/fixtures/tiled/sign.png'],
      [world, 'compose', [{ art: art.hero }]],
      [world, 'clip', [art.hero]],
      [world, 'add', art.hero],
      [world, 'near', here, 1],
      [world, 'addTileLayer', 'other'],
      [world, 'addLevel', 'attic'],
      [world, 'highlight', [here]],
      [world, 'pick', 1, 1],
      [world, 'link', here, there],
      [world, 'findPath', here, there],
      [world, 'reachable', here, 3],
      [world, 'steer', hero],
      [world, 'scatter', art.hero, { ...here, radius: 3 }],
      [world, 'restore', world.save()],
      [layer, 'set', 0, 0, art.grass],
      [IsoRelief, 'createWorld', T.canvas()],
    ];
    const errors = [];
    for (const [target, name, ...values] of calls) {
      const error = await T.errorOf(() => target[name](...values, { lerp: 1 }));
      errors.push(/lerp/.test(error) ? 'named' : `${name}: ${error}`);
    }
    return errors;
  });
  assertAll(errors, 'named');
});

test('populate gives the tiles, picture and paths of set on each cell', async () => {
  const [slow, quick] = await inMeadow(async ({ meadow }) => {
    const results = [];
    for (const populates of [false, true]) {
      const { world, art, picture } = await meadow({ ground: false });
      const layer = world.addTileLayer('ground');
      const [from, to] = [-5.5, 5.5].map((x) => ({ x, y: x }));
      const kinds = [art.grass, art.grass, art.grass, art.water, art.wall, world.clip([art.deck]), art.kerb];
      // Across chunks on both sides of zero. The second pass overwrites some cells.
      const each = (put) => {
        for (let y = -20; y < 20; y++) for (let x = -20; x < 20; x++) put(x, y, art.grass);
        for (let i = 0; i < 400; i++) put(((i * 7) % 37) - 18, ((i * 11) % 41) - 20, kinds[i % 7], (i % 3) * 4.4);
      };
      picture();
      world.findPath(from, to);
      if (populates) layer.populate(each);
      else each((...tile) => layer.set(...tile));
      const tiles = [];
      layer.forEach((x, y, { name }, z) => void tiles.push(`${[x, y, name, z]}`));
      const hash = picture().data.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0);
      results.push({ tiles: tiles.sort(), hash, reachable: world.reachable(from, 8).length });
      layer.clear();
      art.wall.remove();
    }
    return results;
  });
  assert.ok(slow.tiles.length > 1500 && slow.reachable > 9);
  assert.equal(quick, slow);
});

test('a populate that fails leaves the layer empty and usable', async () => {
  const results = await inMeadow(async ({ world, art, layer, picture, differences }) => {
    const before = picture();
    const empty = world.addTileLayer('empty');
    let leaked;
    const mistakes = [
      (put) => put(0.5, 0, art.wall),
      (put) => put(0, 0, art.wall, Number.NaN),
      (put) => put(0, 0, 'wall'),
      (put) => put(0, 0, null),
      () => empty.set(1, 1, art.wall),
      () => empty.remove(),
      () => JSON.parse('{'),
    ];
    const errors = [];
    for (const mistake of mistakes) {
      const each = (put) => {
        leaked = put;
        put(1, 0, art.wall, 8);
        mistake(put);
      };
      errors.push(await T.errorOf(() => empty.populate(each)));
    }
    errors.push(await T.errorOf(() => leaked(0, 0, art.wall)), await T.errorOf(() => layer.populate(() => {})));
    const changed = differences(before, picture()).length;
    art.wall.remove();
    return { errors, changed, later: empty.populate((put) => put(1, 0, art.kerb)).get(1, 0).name };
  });
  const causes = [/cell/, /z must/, /art must/, /art must/, /populated/, /populated/, /JSON/, /only during/, /empty/];
  for (const [index, cause] of causes.entries()) assert.match(`${results.errors[index]}`, cause);
  assert.equal([results.changed, results.later], [0, 'kerb']);
});

test.run();

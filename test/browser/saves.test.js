import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../support/browser.js';
import { inMeadow, meadowScript } from '../support/in-meadow.js';
import { mutants } from '../support/mutate.js';
import { histories } from '../support/random-world.js';

/** Written by version 1. Never write it again: players have files like it. */
const FIXTURE = readFileSync('test/fixtures/saves/version-1.json', 'utf8');

test('random worlds give the same save and the same pixels in a new world, and in a used one', async () => {
  const results = await inMeadow(
    async ({ meadow, differences }, all) => {
      const { play } = await import('/test/support/random-world-page.js');
      const projections = ['isometric', 'topdown'];
      const used = await Promise.all(projections.map((projection) => meadow({ projection })));
      const found = [];
      for (const [index, history] of all.entries()) {
        const projection = projections[index % 2];
        const [first, fresh] = [await meadow({ projection }), await meadow({ projection, ground: false })];
        const worlds = [first, fresh, used[index % 2]];
        for (const { world } of worlds) world.layers.shadows.visible = world.layers.light.visible = true;
        play(first, history);
        // Lets the openings settle, as a restore does.
        first.run(0.3);
        const text = JSON.stringify(first.world.save());
        for (const other of worlds.slice(1)) {
          other.world.restore(JSON.parse(text));
          found.push([text, JSON.stringify(other.world.save()), differences(first.picture(), other.picture()).length]);
        }
        for (const { world } of [first, fresh]) world.destroy();
      }
      return found;
    },
    histories(Number(process.env.ISORELIEF_RUNS ?? 16), 7),
  );
  for (const [index, [saved, again, changed]] of results.entries()) {
    assert.equal(JSON.parse(again), JSON.parse(saved), `history ${index >> 1}`);
    assert.is(changed, 0, `history ${index >> 1}`);
  }
});

test("the game's entities, levels, layers, lamps and handlers carry on after a restore", async () => {
  const result = await inMeadow(async ({ world, art, layer, colorAt }) => {
    const cellar = world.addLevel('cellar', { z: -64 });
    world.addTileLayer('floor', { level: 'cellar' }).fill(0, 0, 2, 1, art.grass);
    const hero = world.add(art.hero, { x: 0.5, y: 0.5, level: 'cellar', data: { bag: ['axe'] }, maxStep: Infinity });
    const tree = world.add(art.tree(), { x: 3, y: 0, shadow: art.crown });
    const torch = world.addLamp({ carrier: hero });
    const fired = [];
    cellar.onStep(1, 0, (entity) => fired.push(entity === hero));
    const saved = world.save();

    hero.data.bag.push('log');
    tree.remove();
    const walk = hero.set({ level: 'ground', tint: 'blue' }).walkTo({ x: 9, y: 9 });
    const later = world.add(art.hero);
    layer.remove();
    world.restore({ ...saved, score: 12 });
    hero.data.bag.push('apple');
    hero.moveBy(1, 0);
    layer.set(-3, 0, art.water);
    return {
      same: [
        world.entity(1) === hero,
        world.entity(2) === tree,
        world.level('cellar') === cellar,
        world.lamps[0] === torch,
      ],
      hero: [hero.tint, hero.data.bag, saved.entities[0].data.bag, hero.maxStep > 1e9, await walk, fired],
      others: [tree.removed, tree.shadow === art.crown, later.removed, world.add(art.hero).id],
      colors: [colorAt(3, 0, 10), colorAt(-2.5, 0.5)],
    };
  });
  assert.equal(result, {
    same: [true, true, true, true],
    hero: [null, ['axe', 'apple'], ['axe'], true, false, [true]],
    others: [false, true, true, 4],
    colors: ['trunk', 'water'],
  });
});

test('a trap can restore a checkpoint in the middle of a walk', async () => {
  const result = await inMeadow(async ({ world, art, run }) => {
    const hero = world.add(art.walker, { x: 0.5, y: 0.5 });
    const checkpoint = world.save();
    world.level().onStep(3, 0, () => world.restore(checkpoint));
    const walk = hero.walkTo({ x: 6.5, y: 0.5 });
    run(3);
    return [await walk, hero.x, hero.y];
  });
  assert.equal(result, [false, 0.5, 0.5]);
});

test('a version 1 save still opens, whatever its line ends and byte order mark', async () => {
  const results = await inMeadow(async ({ world, colorAt }, text) => {
    world.layers.fog.visible = false;
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const utf16 = Uint16Array.from(windows, (letter) => letter.charCodeAt(0));
    const found = [];
    for (const given of [text, windows, new Blob([windows]), new Blob([utf16])]) {
      for (const entity of world.entities) entity.remove();
      if (given instanceof Blob) await IsoRelief.openSave(world, given);
      else world.restore(given);
      const hero = world.camera.following;
      found.push([
        [world.time, world.season, world.wind.strength, world.entities.length, world.lamps.length],
        [hero.data, world.fog.at(hero.x, hero.y), world.fog.at(-9, 0), world.fog.at(15, 15)],
        [
          world.level().isBlocked(1, 1),
          world.transitions.length,
          world.zones.length,
          world.elevationAt(4.5, 0.5, 'up'),
        ],
        colorAt(2, -1, 50),
      ]);
    }
    return found;
  }, FIXTURE);
  for (const result of results) {
    assert.equal(result, [
      [17.5, 'autumn', 1, 3, 1],
      [{ name: 'Zoë', bag: ['axe'] }, 'visible', 'seen', 'unseen'],
      [true, 1, 1, 60],
      'crown',
    ]);
  }
});

test('a bad save is refused with the reason', async () => {
  const changed = (change) => JSON.stringify({ ...JSON.parse(FIXTURE), ...change });
  const { entities, composed } = JSON.parse(FIXTURE);
  const cases = [
    [FIXTURE.slice(0, 900), /cut short/],
    ['', /cut short/],
    ['{"width": 3}', /not a save/],
    [changed({ version: 3, novelty: 1 }), /version 3, newer than 2/],
    [FIXTURE.replace('"house"', '"castle"'), /unknown art "castle"/],
    [changed({ projection: 'topdown' }), /projection must be/],
    [changed({ tile: [32, 16] }), /this world's 64×32/],
    [changed({ lamps: undefined }), /lamps must be an array/],
    [changed({ entities: [...entities, entities[0]] }), /its own id/],
    [changed({ entities: entities.map((entity) => ({ ...entity, level: 'attic' })) }), /level must be one of/],
    [changed({ entities: entities.map((entity) => ({ ...entity, scale: 64 })) }), /4096 px/],
    [changed({ composed: composed.map((recipe) => ({ ...recipe, parts: [{ art: recipe.name }] })) }), /unknown art/],
  ];
  const errors = await inMeadow(
    ({ meadow }, texts) =>
      Promise.all(texts.map((text) => T.errorOf(async () => (await meadow({ size: [8, 8] })).world.restore(text)))),
    cases.map(([text]) => text),
  );
  for (const [index, [, pattern]] of cases.entries()) assert.match(errors[index] ?? 'accepted', pattern);
});

test('a damaged save either opens, or is refused and leaves the world untouched', async () => {
  const result = await inMeadow(
    async ({ meadow }, [good, texts]) => {
      const { world } = await meadow({ size: [64, 64] });
      const outcome = { opened: 0, refused: 0, faults: [] };
      world.restore(good);
      const contents = () => JSON.stringify(world.save(), (key, value) => (key === 'origin' ? undefined : value));
      const original = contents();
      for (const text of texts) {
        const before = JSON.stringify(world.save());
        const error = await T.errorOf(() => world.restore(text));
        outcome[error ? 'refused' : 'opened']++;
        const explained =
          /^Cannot restore the save: /.test(error) && !/Cannot (read|destr)|is not (a func|iter)/.test(error);
        if (error && !(explained && JSON.stringify(world.save()) === before)) outcome.faults.push(error);
        if (error) continue;
        world.step(0.1);
        world.render();
        world.restore(world.save());
        world.restore(good);
        if (contents() !== original) outcome.faults.push(`something stayed of ${text}`);
      }
      return outcome;
    },
    [FIXTURE, mutants(JSON.stringify(JSON.parse(FIXTURE)), 30 * Number(process.env.ISORELIEF_RUNS ?? 16), 1)],
  );
  assert.equal(result.faults, []);
  assert.ok(result.opened > 20 && result.refused > 20);
});

for (const changes of [false, true]) {
  test(`a damaged save of today's format${changes ? ', of changes,' : ''} either opens, or is refused and changes nothing`, async () => {
    const run = async ([changes, texts]) => {
      const { GAMES } = await import('/test/fixtures/saves/games.js');
      const outcome = { opened: 0, refused: 0, faults: [], saves: [] };
      for (const [index, { build, play }] of [GAMES.kit, GAMES.unnamed].entries()) {
        const game = await build();
        const { world } = game;
        world.markBuilt();
        play(game);
        const good = JSON.stringify(world.save({ changes }));
        const state = () => JSON.stringify({ ...world.save(), isorelief: 0 });
        outcome.saves.push(good);
        for (const text of texts[index] ?? []) {
          const before = state();
          const error = await T.errorOf(() => world.restore(text));
          outcome[error ? 'refused' : 'opened']++;
          const explained =
            /^Cannot restore the save: /.test(error) && !/Cannot (read|destr|conv)|is not (a func|iter)/.test(error);
          if (error && !(explained && state() === before)) outcome.faults.push(error);
          if (!error) for (const save of [world.save({ changes }), good]) world.restore(save);
        }
      }
      return outcome;
    };
    const { saves } = await inPage(run, [changes, []]);
    const count = 10 * Number(process.env.ISORELIEF_RUNS ?? 16);
    const result = await inPage(run, [changes, saves.map((text) => mutants(text, count, 2))]);
    assert.equal(result.faults, []);
    assert.ok(result.opened > 10 && result.refused > 10);
  });
}

test('a world of ten thousand entities is restored whole', async () => {
  const count = await inMeadow(({ world, art }) => {
    for (let index = 0; index < 10_000; index++) world.add(art.hero, { x: (index % 317) * 1.37, y: index / 231 });
    world.restore(world.save());
    return world.entities.length;
  });
  assert.is(count, 10_000);
});

test('data that JSON cannot hold is refused by its entity', async () => {
  const error = await inMeadow(({ world, art }) => {
    const { data } = world.add(art.hero, { data: {} });
    data.self = data;
    return T.errorOf(() => world.save());
  });
  assert.match(error, /data of entity 1 cannot be saved/);
});

test('worlds from Tiled, and art that the kit has not drawn yet, are restored in a new world', async () => {
  const maps = ['objects', 'groups', 'image-layers', 'staggered-x-odd', 'hexagonal-turns', 'infinite-isometric'];
  const results = await inPage(async (names) => {
    const { differences } = await import('/test/support/meadow.js');
    const found = [];
    for (const name of names) {
      const load = () => IsoRelief.loadTiled(T.canvas(), `/test/fixtures/tiled/${name}.tmx`);
      const [first, second] = [await load(), await load()];
      const [kit] = [first, second].map(IsoRelief.starterKit);
      first.entities[0]?.set({ x: 1.25 });
      first.add(kit.tree('oak', 3), { x: first.camera.x, y: first.camera.y });
      for (const layer of second.tileLayers) layer.remove();
      const saved = first.save();
      second.restore(saved);
      const pictures = [first, second].map((world) => T.pixels(world.snapshot()));
      found.push([JSON.stringify(saved) === JSON.stringify(second.save()), differences(...pictures).length]);
    }
    return found;
  }, maps);
  assert.equal(
    results,
    maps.map(() => [true, 0]),
  );
});

test('downloadSave offers a file that openSave opens, from a chooser that may be cancelled', async () => {
  const result = await withPage({}, (page) =>
    page.run(
      meadowScript(async ({ world, art }) => {
        // A test cannot work the browser's own dialogs, so it stands in for the player at the click that opens them.
        const clicked = [];
        HTMLElement.prototype.click = function () {
          clicked.push(this);
        };
        const hero = world.add(art.hero, { x: 2 });
        IsoRelief.downloadSave(world, 'slot.json');
        const transfer = new DataTransfer();
        transfer.items.add(new File([await (await fetch(clicked[0].href)).blob()], clicked[0].download));
        hero.x = 5;
        const [cancelled, chosen] = [IsoRelief.openSave(world), IsoRelief.openSave(world)];
        clicked[1].dispatchEvent(new Event('cancel'));
        Object.assign(clicked[2], { files: transfer.files }).dispatchEvent(new Event('change'));
        return [clicked[0].download, await cancelled, await chosen, hero.x];
      }),
    ),
  );
  assert.equal(result, ['slot.json', false, true, 2]);
});

test.run();

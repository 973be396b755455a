// The core alone, systems added to it, and systems written outside the package.
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { root } from '../../.tools/files.js';
import { inPage, withPage } from '../support/browser.js';
import { assertAll } from '../support/expect.js';
import { inMeadow } from '../support/in-meadow.js';

/** The built modules as a user's bundler would join them. A new page has none of the systems' members yet. */
const contents = ['core', 'movement', 'fog', 'nature', 'saves', 'loaders', 'panel', 'kit']
  .map((name) => `export * from './dist/esm/${name}.js';`)
  .join('');
const options = { bundle: true, format: 'esm', write: false, logLevel: 'error' };
const bundle = buildSync({ ...options, stdin: { contents, resolveDir: root } });
const files = { 'modules.js': bundle.outputFiles[0].text };

/** Sets the globals `modules`, `world`, `kit` and `hero`. The systems come last, so `hero` is older than they are. */
async function setUp(systems) {
  const modules = await import('/modules.js');
  const world = await modules.createWorld(T.canvas());
  const kit = modules.starterKit(world);
  world.addTileLayer('ground').fill(-8, -8, 16, 16, kit.grass);
  const hero = world.add(kit.walker, { x: 0.5, y: 0.5 });
  world.use(...systems.map((name) => modules[name]));
  Object.assign(globalThis, { modules, world, kit, hero });
}

function inCore(systems, script) {
  return withPage({ files }, async (page) => {
    await page.run(setUp, systems);
    return page.run(script);
  });
}

test('the core alone draws, animates, lights and picks, and has no member of a system', async () => {
  const result = await inCore([], async () => {
    const frames = new Set();
    world.time = 23;
    world.addLamp({ carrier: hero });
    for (let step = 0; step < 5; step++) {
      hero.x += 0.05;
      world.step(0.1);
      frames.add(hero.frame);
    }
    world.render();
    const { x, y } = world.toScreen(hero.x, hero.y, 12);
    const added = ['fog', 'wind', 'save', 'loadArt', 'findPath', 'walkTo', 'sight', 'solid'];
    return {
      isPicked: world.pick(x, y).entity === hero,
      isAnimated: frames.size > 1,
      isLit: T.pixel(world.canvas, x + 30, y + 12)[1] > T.pixel(world.canvas, 10, 120)[1],
      added: added.filter((name) => name in world || name in hero),
      error: await T.errorOf(() => hero.set({ sight: 3 })),
    };
  });
  assert.match(result.error, /unknown option "sight"/);
  assert.equal({ ...result, error: 0 }, { isPicked: true, isAnimated: true, isLit: true, added: [], error: 0 });
});

const ALONE = {
  movement: async () => {
    const walk = hero.walkTo({ x: 2.5, y: 0.5 });
    for (let step = 0; step < 20; step++) world.step(0.1);
    return (await walk) && hero.x === 2.5;
  },
  fog: () => {
    world.fog.enabled = true;
    hero.sight = 2;
    world.render();
    return `${[world.fog.at(0, 0), world.fog.at(7, 7)]}` === 'visible,unseen';
  },
  nature: () => {
    world.weather.rain = 1;
    const trees = world.scatter(kit.house, { x: 0, y: 0, radius: 6 });
    world.step(0.1);
    world.render();
    return trees.length > 0;
  },
  saves: () => {
    const saved = JSON.stringify(world.save());
    hero.remove();
    world.restore(saved);
    return world.entities[0] === hero && JSON.stringify(world.save()) === saved;
  },
  loaders: async () => (await world.loadArt('/test/fixtures/tiled/sign.png')).size[0] > 0,
};
for (const [name, works] of Object.entries(ALONE)) {
  test(`${name} works when it alone is added to the core`, async () => {
    assert.is(await inCore([name], works), true);
  });
}

test("the panel opens on the core alone, with every folder and the selection, and without the systems' controls", async () => {
  const names = await inCore([], async () => {
    world.camera.follow(hero);
    world.render();
    const gui = modules.debugPanel(world, { closed: false });
    for (const folder of gui.foldersRecursive()) {
      folder.open();
      await T.frames();
      if (folder._title === 'Inspect') {
        world.engine.pointerTool('click', world.toScreen(hero.x, hero.y, 12));
        await T.frames(2);
      }
    }
    return gui.controllersRecursive().map(({ _name }) => _name);
  });
  for (const name of ['season', 'zoom', 'mirror']) assert.ok(names.includes(name), `${name} is missing`);
  for (const name of ['eye height', 'rain', 'sight', 'solid', 'paths'])
    assert.not(names.includes(name), `${name} is there`);
});

test('a world without a system says so, though another world has added its members', async () => {
  const errors = await inCore(['movement', 'fog', 'saves'], async () => {
    const bare = await modules.createWorld(T.canvas());
    const entity = bare.add(modules.starterKit(bare).walker);
    const calls = [
      () => entity.moveBy(1, 0),
      () => bare.level().block(0, 0),
      () => bare.system(modules.fog),
      () => Object.assign(entity, { sight: 3 }),
      () => bare.on('enter', () => {}),
      () => bare.use(modules.saves).restore(world.save()),
    ];
    return Promise.all(calls.map(T.errorOf));
  });
  const causes = [/no system "movement"/, /no system "movement"/, /no system "fog"/, /sight/, /enter/, /"movement"/];
  for (const [index, cause] of causes.entries()) assert.match(`${errors[index]}`, cause);
});

test('a system that is refused names the cause, and adds nothing', async () => {
  const results = await inMeadow(async ({ world, art }) => {
    const hero = world.add(art.hero);
    const property = { check: () => false };
    const own = (rest) => ({
      name: 'own',
      create: () => ({}),
      entityProperties: { refused: property },
      adds: { world: { refused() {} } },
      ...rest,
    });
    const circular = own({ needs: [] });
    circular.needs.push({ name: 'other', create: () => ({}), needs: [circular] });
    const cases = [
      [null, 'an object'],
      [{ create() {} }, 'name must be a string'],
      [{ name: 'own' }, 'create must be a function'],
      [own({ step() {} }), 'unknown option "step"'],
      [own({ adds: { wrold: {} } }), 'unknown option "wrold"'],
      [own({ name: 'fog' }), 'another system named "fog"'],
      [own({ create() {} }), 'what create returns'],
      [own({ create: () => JSON.parse('{') }), 'JSON'],
      [own({ entityProperties: { health: { initial: 1 } } }), 'health: check must be a function'],
      [own({ entityProperties: { sight: property } }), 'entity.sight, which already exists'],
      [own({ entityProperties: { id: property } }), 'entity.id, which already exists'],
      [own({ adds: { entity: { remove() {} } } }), 'entity.remove, which already exists'],
      [own({ adds: { level: { z: 1 } } }), 'level.z, which already exists'],
      [own({ adds: { world: { save() {} } } }), 'world.save, which already exists'],
      [circular, 'needs itself'],
    ];
    const results = [];
    for (const [system, cause] of cases) {
      const error = await T.errorOf(() => world.use(system));
      const isClean = !world.engine.has({ name: 'own' }) && !('refused' in world || 'refused' in hero);
      results.push(error?.includes(cause) && isClean ? 'right' : `${cause}: ${error}`);
    }
    return results;
  });
  assertAll(results, 'right');
});

test("a system's hooks run in order, after those of the systems that it needs, and once however often it is added", async () => {
  const log = await inMeadow(({ world }) => {
    const log = [];
    const noting = (name, needs) => ({
      name,
      needs,
      create: () => ({
        ...Object.fromEntries(
          ['step', 'prepare', 'clear', 'destroy'].map((hook) => [hook, () => void log.push(`${name}.${hook}`)]),
        ),
        save: () => name.toUpperCase(),
        load: (saved) => log.push(`check ${saved}`) && (() => log.push(`load ${saved}`)),
      }),
    });
    const first = noting('a');
    const second = noting('b', [first]);
    world.use(second, first, second);
    const calls = [() => world.step(1), () => world.render(), () => world.restore(world.save()), () => world.destroy()];
    return calls.map((call) => {
      call();
      return log.splice(0).join(', ');
    });
  });
  assert.equal(log, [
    'a.step, b.step, a.prepare, b.prepare',
    'a.prepare, b.prepare',
    'check A, check B, a.clear, b.clear, load A, load B, a.prepare, b.prepare',
    'a.destroy, b.destroy',
  ]);
});

test("entities that are older than a system get their own copies of its defaults, and its observer's attention", async () => {
  // The properties stay on the entities' prototype, so the page is not shared.
  const result = await inPage(
    async () => {
      const { world, art } = await (await import('/test/support/meadow.js')).meadow();
      const old = world.add(art.hero);
      const followed = new Set();
      world.use({
        name: 'bags',
        entityProperties: { bag: { check: () => false, initial: { items: [] }, affects: 2 } },
        create({ engine }) {
          const changed = (entity) => followed.add(entity.id);
          engine.changes.entities.observe({ affects: 2, selects: ({ bag }) => !!bag, changed });
          return {};
        },
      });
      const young = world.add(art.hero);
      const seen = [...followed];
      old.bag.items.push('key');
      world.restore(JSON.stringify(world.save()));
      return { seen, bags: [old.bag, young.bag, world.add(art.hero).bag] };
    },
    null,
    { files },
  );
  assert.equal(result, { seen: [1, 2], bags: [{ items: ['key'] }, { items: [] }, { items: [] }] });
});

test.run();

// What the panel has only in the full build.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../../support/browser.js';
import { inPanel } from '../../support/panel.js';

test('after an import, the code restores the save and then makes the later edits', async () => {
  const { code, seen, differing } = await inPanel(async () => {
    const { time } = world;
    world.time = 20;
    world.tileLayer('ground').set(1, 1, art.sand);
    post.name = '</script>';
    const text = JSON.stringify(world.save());
    world.destroy();
    await P.setUp();
    await P.importText(text);
    gui.controllers[0].setValue(time);
    return P.replay(P.setUp, () => [world.time === time, world.tileLayer('ground').get(1, 1).name, post.name]);
  });
  assert.equal([seen, differing], [[true, 'sand', '</script>'], []]);
  assert.not.match(code, '</');
});

test("the user's own controls are in the code", async () => {
  const code = await inPanel(() => {
    gui.add(post, 'speed').setValue(7);
    gui.add({ cheat: false }, 'cheat').setValue(true);
    return P.code();
  });
  assert.is(code, 'world.entity(1)?.set({ speed: 7 });');
});

test('a save can be imported, and a bad one is refused with the reason', async () => {
  const [complaint, color] = await inPanel(async () => {
    world.tileLayer('ground').set(1, 1, art.sand);
    const text = JSON.stringify(world.save());
    world.destroy();
    await P.setUp();
    await P.importText('{');
    const complaint = gui.domElement.lastChild.value;
    await P.importText(text);
    return [complaint, P.colorAt(1.5, 1.5)];
  });
  assert.match(complaint, /Cannot restore the save/);
  assert.equal(color, [221, 204, 136, 255]);
});

test('a lamp that is added by day has a marker while its folder is open', async () => {
  const changed = await inPanel(async () => {
    const plain = P.picture();
    await P.press('Lamps', 'add a lamp here');
    const marked = P.picture();
    P.open('Lamps').close();
    await T.frames();
    return [marked !== plain, P.picture() !== plain];
  });
  assert.equal(changed, [true, false]);
});

test('a flat picture that does not cover its cell is painted on the ground, and the palette has each form of a piece', async () => {
  const result = await inPanel(async () => {
    const dot = world.tileFromTexture(
      T.paint(8, 8, (context) => context.fillRect(3, 3, 2, 2)),
      { name: 'dot' },
    );
    IsoRelief.starterKit(world);
    P.choose('dot');
    await P.click(1.5, 1.5);
    const has = (name) => !!gui.domElement.querySelector(`[title='${name}']`);
    return [
      world.tileLayer('ground').get(1, 1).name,
      world.tileLayer('ground detail').get(1, 1) === dot,
      has('kit.stairs("-y")'),
    ];
  });
  assert.equal(result, ['grass', true, true]);
});

test('each effect changes the picture, and is in the code', async () => {
  const { unchanged, seen, differing } = await inPanel(
    async () => {
      const build = () =>
        P.setUpKit({}, () => {
          world.add(kit.tree('oak'), { x: 8.6, y: 10.6 });
          world.addTileLayer('patch').fill(4, 10, 2, 2, kit.sand);
        });
      world.destroy();
      await build();
      const unchanged = [];
      const edit = async (title, values) => {
        for (const [name, value] of Object.entries(values)) {
          const before = P.picture();
          await P.set(title, { [name]: value });
          if (P.picture() === before) unchanged.push(name);
        }
      };
      await edit('Weather', { clouds: 0.9 });
      await edit('Blending', { patch: 'multiply' });
      P.open('Inspect');
      await P.click(8.5, 13.5);
      await edit('ground: kit.grass', { reflects: 0.8 });
      await P.click(11, 6, 30);
      gui.controllers[0].setValue(22);
      await T.frames();
      await edit('kit.house', { 'glow when': 'always', glow: 'all' });
      await edit('Entity', { glow: 0.5 });
      await P.click(8.6, 10.6, 60);
      await edit('Entity', { rotation: 20, 'scale x': 1.5, flash: 0.5, 'flash color': '#ff0000', blend: 'add' });
      await P.set('Entity', { silhouette: 1, 'silhouette color': '#00ff00' });
      gui.controllers[1].setValue(0.5);
      const look = () => [world.timeScale, ...['scale', 'flash', 'silhouette'].map((key) => world.entity(4)[key])];
      return { unchanged, ...(await P.replay(build, look)) };
    },
    { kit: true },
  );
  // By 22:00 the windows are lit already.
  assert.equal([unchanged, differing], [['glow when'], []]);
  assert.equal(seen, [0.5, [1.5, 1], 'rgb(255 0 0 / 0.5)', 'rgb(0 255 0 / 1)']);
});

test("a house's own glow comes back with the default", async () => {
  const code = await inPanel(
    async () => {
      P.open('Inspect');
      await P.click(11, 6, 30);
      for (const glow of ['none', 'all', null]) await P.set('kit.house', { glow });
      return P.code();
    },
    { kit: true },
  );
  assert.is(code, '// Nothing has been changed yet.');
});

test("the camera's lag lasts through a move and through the hero's erasure, and is in the code", async () => {
  const { seen, differing } = await inPanel(
    async () => {
      await P.set('Camera', { ease: 0.5, x: 7, 'dead zone width': 80, follow: true, 'keep inside': 'view' });
      await P.set('Paint', { mode: 'entities', erase: true });
      await P.click(8, 10, 20);
      const isErased = hero.removed;
      await P.press('Paint', 'undo');
      const { differing, seen } = await P.replay(P.setUpKit, () => [
        world.camera.followOptions,
        world.camera.keepInside,
      ]);
      return { differing, seen: [isErased, ...seen] };
    },
    { kit: true },
  );
  assert.equal([seen, differing], [[true, { ease: 0.5, deadzone: [80, 0] }, 'view'], []]);
});

test('emitters are added, tuned and removed, and the code makes each once', async () => {
  const { seen, differing } = await inPanel(
    async () => {
      const build = () =>
        P.setUpKit({}, () => [kit.fire, kit.smoke].map((kind) => world.addEmitter({ ...kind, x: 9, y: 11 })));
      world.destroy();
      await build();
      await P.press('Emitters', 'add an emitter here');
      await T.frames();
      await P.set('emitter 2', { 'life max': 3, 'tint end': '#ff0000' });
      await P.set('emitter 1', { 'scale end': 4 });
      await P.press('emitter 0', 'remove');
      return P.replay(build, () => world.emitters.map(({ life, scale, tint }) => [life, scale, tint]));
    },
    { kit: true },
  );
  assert.equal(differing, []);
  assert.equal([seen.length, seen[0][1], seen[1]], [2, [0.5, 1.4, 2, 4], [[1.5, 3], 1, ['#ffffff', '#ff0000']]]);
});

test('strokes of joined terrain give the road that kit.lay does, and are erased, undone and copied', async () => {
  const { same, undone, differing } = await inPanel(
    async () => {
      const tiles = (name) => {
        const found = [];
        world.tileLayer(name).forEach((x, y, art) => void found.push(`${x} ${y} ${art.name}`));
        return found.sort();
      };
      await P.set('Paint', { mode: 'joined terrain' });
      await T.frames();
      P.choose(kit.autotiles.road.icon.name);
      for (const x of [6, 7, 8, 9]) await P.click(x + 0.5, 12.5);
      const four = tiles('ground kit.road');
      await P.set('Paint', { erase: true });
      await P.click(9.5, 12.5);
      const three = tiles('ground kit.road');
      await P.press('Paint', 'undo');
      const undone = [tiles('ground kit.road'), four];
      const { differing } = await P.replay(P.setUpKit);
      kit.lay(
        world.addTileLayer('laid'),
        'road',
        [6, 7, 8].map((x) => ({ x, y: 12 })),
      );
      return { same: [three, tiles('laid')], undone, differing };
    },
    { kit: true },
  );
  assert.is(same[0].length, 15);
  assert.equal([same[0], undone[0], differing], [same[1], undone[1], []]);
});

test('a diagonal stroke of joined water leaves no gap to walk through', async () => {
  const wet = await inPanel(
    async () => {
      await P.set('Paint', { mode: 'joined terrain' });
      await T.frames();
      P.choose(kit.autotiles.water.icon.name);
      for (const [name, at] of [
        ['dragstart', 0.5],
        ['drag', 2.5],
        ['dragend', 2.5],
      ])
        world.engine.pointerTool(name, world.toScreen(6 + at, 11 + at), new Event(name));
      return P.cells('ground kit.water', (tile) => tile.frames[0].options.properties.blocking);
    },
    { kit: true },
  );
  assert.is(wet, '6,11 7,11 7,12 8,12 8,13');
});

needsData(test)("joined terrain paints with a map's Wang set, on the layer that has it", async () => {
  const { painted, differing } = await inPage(async () => {
    const build = async () => {
      globalThis.world = await IsoRelief.loadTiled(T.canvas(480, 400), '/data/tiled/desert.tmx');
      globalThis.gui = IsoRelief.debugPanel(world, { closed: false });
      globalThis.P = await import('/test/support/panel-page.js');
    };
    await build();
    const [layer] = world.tileLayers;
    const { x, y } = world.camera;
    await P.set('Paint', { mode: 'joined terrain' });
    await T.frames();
    const brick = world.autotiles.find(({ name }) => name === 'Brick');
    P.choose(brick.icon.name);
    const before = brick.has(layer.get(Math.floor(x), Math.floor(y)));
    await P.click(x + 0.1, y + 0.1);
    const painted = [
      before,
      world.tileLayers.length,
      ...[0, 1].map((dx) => brick.has(layer.get(Math.floor(x) + dx, Math.floor(y)))),
    ];
    return { painted, ...(await P.replay(build)) };
  });
  assert.equal([painted, differing], [[false, 1, true, true], []]);
});

test.run();

import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPanel, withPanel } from '../support/panel.js';

const sandy = () => P.cells('ground', (tile) => tile === art.sand);

for (const projection of ['topdown', 'isometric']) {
  test(`a stroke paints every cell on its way, and is undone and redone whole: ${projection}`, () =>
    withPanel(
      async (page, at) => {
        await page.run(() => {
          world.camera.controls();
          P.choose('sand');
        });
        await page.drag(await at(0.5, 6.5), await at(7.5, 6.5));
        await page.click(...(await at(1.5, 1.5)));
        const row = '0,6 1,6 2,6 3,6 4,6 5,6 6,6 7,6';
        const both = row.replace('1,6', '1,1 1,6');
        assert.is(await page.run(sandy), both);
        assert.equal(await page.run(() => [world.camera.x, P.colorAt(5.5, 6.5)]), [4, [221, 204, 136, 255]]);
        for (const [button, cells] of [
          ['undo', row],
          ['undo', ''],
          ['redo', row],
          ['redo', both],
        ]) {
          await page.run((name) => P.press('Paint', name), button);
          assert.is(await page.run(sandy), cells);
        }
      },
      { projection },
    ));

  test(`a stroke raises each cell once, and terrain painted there keeps the height: ${projection}`, () =>
    withPanel(
      async (page, at) => {
        await page.run(() => P.set('Paint', { mode: 'height', size: 3, 'height step': 24 }));
        await page.drag(await at(1.5, 1.5), await at(1.5, 3.5));
        const raised = await page.run(() => P.cells('ground', (_, z) => z === 24));
        assert.is(raised, [0, 1, 2].flatMap((x) => [0, 1, 2, 3, 4].map((y) => `${x},${y}`)).join(' '));
        await page.run(() => P.set('Paint', { mode: 'detail terrain', size: 1 }).then(() => P.choose('sand')));
        await page.click(...(await at(1.5, 2.5, 24)));
        await page.run(() => P.set('Paint', { mode: 'height', erase: true, 'height step': 8 }));
        await page.click(...(await at(1.5, 2.5, 24)));
        const lowered = await page.run(() => world.tileLayers.map((layer) => [layer.detail, layer.zAt(1, 2)]));
        assert.equal(lowered, [
          [false, 16],
          [true, 16],
        ]);
      },
      { projection },
    ));
}

test('obstructions show as they are painted, stop walkers, and are undone', () =>
  withPanel(async (page, at) => {
    const state = () => [!!world.findPath({ x: 0.5, y: 0.5 }, { x: 0.5, y: 7.5 }), P.colorAt(3.5, 2.5)[0] > 30];
    await page.run(() => P.set('Paint', { mode: 'obstructions' }));
    await page.drag(await at(0.5, 2.5), await at(7.5, 2.5));
    assert.equal(await page.run(state), [false, true]);
    await page.run(() => P.set('Paint', { erase: true }));
    await page.click(...(await at(6.5, 2.5)));
    assert.equal(await page.run(state), [true, true]);
    await page.run(() => P.press('Paint', 'undo'));
    assert.equal(await page.run(state), [false, true]);
    await page.run(() => P.press('Paint', 'undo'));
    assert.equal(await page.run(state), [true, false]);
  }));

test('an empty world gets a layer to paint on, which undo takes away', () =>
  withPanel(
    async (page, at) => {
      await page.run(() => void P.open('Paint'));
      await page.click(...(await at(-0.5, 2.5)));
      assert.match(await page.run(() => gui.domElement.lastChild.value), /Choose a picture/);
      await page.run(() => P.choose('grass'));
      await page.click(...(await at(-0.5, 2.5)));
      const counts = await page.run(async () => {
        await P.press('Paint', 'undo');
        const undone = world.tileLayers.length;
        await P.press('Paint', 'redo');
        return [undone, P.cells('ground base', Boolean)];
      });
      assert.equal(counts, [0, '-1,2']);
    },
    { empty: true },
  ));

test('the brush paints the chosen level and layer, at their height', () =>
  withPanel(async (page, at) => {
    await page.run(async () => {
      world.addLevel('deck', { z: 64 });
      for (const name of ['first', 'second']) world.addTileLayer(name, { level: 'deck' });
      P.choose('sand');
      await P.set('Paint', { level: 'deck' });
      await T.frames();
      await P.set('Paint', { layer: 'second' });
    });
    await page.click(...(await at(2.5, 5.5, 64)));
    const painted = await page.run(() =>
      world.tileLayers.map(({ name }) => P.cells(name, (tile) => tile === art.sand)),
    );
    assert.equal(painted, ['', '', '2,5']);
  }));

test('entities are placed and erased, and come back as the objects that they were', () =>
  withPanel(async (page, at) => {
    const listed = () => world.entities.map(({ id, x, y, data }) => [id, x, y, data ?? null]).sort();
    await page.run(async () => {
      post.data = { gold: 3 };
      P.choose('post');
      await P.set('Paint', { mode: 'entities' });
    });
    await page.click(...(await at(1.2, 6.8)));
    await page.click(...(await at(1.8, 6.8)));
    await page.run(() => P.set('Paint', { erase: true }));
    await page.click(...(await at(4.5, 4.5, 30)));
    assert.equal(await page.run(listed), [[2, 1.5, 6.5, null]]);
    await page.run(() => P.press('Paint', 'undo').then(() => P.press('Paint', 'undo')));
    assert.equal(await page.run(listed), [[1, 4.5, 4.5, { gold: 3 }]]);
    assert.ok(await page.run(() => world.entity(1) === post));
    await page.run(() => P.press('Paint', 'redo').then(() => P.press('Paint', 'redo')));
    assert.equal(await page.run(listed), [[2, 1.5, 6.5, null]]);
  }));

test('Ctrl+Z undoes while the pointer is over the canvas, and Shift leaves a drag to the camera', () =>
  withPanel(async (page, at) => {
    const undo = async () => {
      await page.keyboard.down('Control');
      await page.keyboard.press('z');
      await page.keyboard.up('Control');
      return page.run(sandy);
    };
    await page.run(() => {
      world.camera.controls();
      P.choose('sand');
    });
    await page.click(...(await at(1.5, 1.5)));
    await page.mouse.move(100, 500);
    assert.is(await undo(), '1,1');
    await page.mouse.move(100, 100);
    assert.is(await undo(), '');
    await page.keyboard.down('Shift');
    await page.drag(await at(1.5, 1.5), await at(3.5, 1.5));
    await page.keyboard.up('Shift');
    assert.equal([await page.run(sandy), await page.run(() => world.camera.x)], ['', 2]);
  }));

test('a finger paints', () =>
  withPanel(
    async (page, at) => {
      await page.run(() => P.choose('sand'));
      await page.swipe([await at(1.5, 1.5), await at(1.5, 3.5)]);
      assert.is(await page.run(sandy), '1,1 1,2 1,3');
    },
    {},
    { touch: true },
  ));

test('strokes are not undone onto a restored world', () =>
  withPanel(async (page, at) => {
    await page.run(() => {
      world.tileLayer('ground').set(1, 1, null);
      globalThis.saved = world.save();
      world.tileLayer('ground').set(1, 1, art.grass);
      P.choose('sand');
    });
    await page.click(...(await at(1.5, 1.5)));
    const [complaint, tile] = await page.run(async () => {
      world.restore(saved);
      await P.press('Paint', 'undo');
      return [gui.domElement.lastChild.value, world.tileLayer('ground').get(1, 1)];
    });
    assert.match(complaint, /replaced/);
    assert.is(tile, null);
  }));

test('the exported save restores what was painted', () =>
  withPanel(async (page, at) => {
    await page.run(() => P.choose('sand'));
    await page.click(...(await at(1.5, 1.5)));
    await page.run(async () => {
      let href;
      // The file is taken from the link, as a test cannot answer the browser's dialog.
      HTMLAnchorElement.prototype.click = function () {
        href = this.href;
      };
      await P.press('Paint', 'export as a save');
      world.destroy();
      await P.setUp({ empty: true });
      world.restore(await (await fetch(href)).text());
    });
    assert.is(await page.run(sandy), '1,1');
  }));

test('the palette shows pictures of whole things, follows new art, and can be searched or given', async () => {
  const result = await inPanel(async () => {
    const titles = () => [...P.open('Paint').domElement.querySelectorAll('menu button')].map(({ title }) => title);
    const first = titles();
    const color = T.pixel(gui.domElement.querySelector('menu canvas'), 8, 8);
    world.clip([art.post], { name: 'Stand' });
    world.compose([{ art: art.grass }], { name: 'heap' });
    await T.frames(2);
    const withClip = titles();
    await P.set('Paint', { search: 'sTa' });
    await T.frames();
    const found = titles();
    gui.destroy();
    globalThis.gui = IsoRelief.debugPanel(world, { palette: [art.sand], closed: false });
    return [first, color, withClip, found, titles()];
  });
  assert.equal(result, [
    ['grass', 'sand', 'post'],
    [0, 170, 0, 255],
    ['sand', 'Stand', 'heap', 'grass'],
    ['Stand'],
    ['sand'],
  ]);
});

test('a stroke shows over a laid road and leaves a wall, and the palette has the whole kit, without its edges and parts', () =>
  withPanel(async (page, at) => {
    const offered = await page.run(async () => {
      const kit = IsoRelief.starterKit(world);
      kit.lay(world.addTileLayer('road'), 'road', [{ x: 1, y: 6 }]);
      world.addTileLayer('walls').set(2, 6, kit.block());
      kit.tree('pine');
      const menu = P.open('Paint').domElement;
      await T.frames(2);
      P.choose('sand');
      return [...menu.querySelectorAll('menu button')].map(({ title }) => title).filter((name) => /^kit/.test(name));
    });
    for (const name of [
      'kit.road',
      'kit.windmill',
      'kit.knight',
      'kit.tree("pine")',

      'kit.block()',
    ])
      assert.is(offered.filter((title) => title === name).length, 1, name);
    assert.equal(
      offered.filter((name) => /ground| /.test(name)),
      [],
    );
    const filled = () => [!!world.tileLayer('road').get(1, 6), !!world.tileLayer('walls').get(2, 6)];
    await page.drag(await at(0.5, 6.5), await at(4.5, 6.5));
    assert.equal(await page.run(filled), [false, true]);
    await page.run(() => P.press('Paint', 'undo'));
    assert.equal(await page.run(filled), [true, true]);
  }));

test('undoing the erasure of the hero brings back the camera, his lamps, his zones and his place in the order', async () => {
  const result = await inPanel(
    async () => {
      let entered = 0;
      const sheep = world.add(kit.crate, { x: 12, y: 10, character: true });
      world.addLamp({ carrier: hero, flicker: 1 });
      world.addLamp({ x: 3, y: 9, flicker: 1 });
      world.addZone({ carrier: hero, radius: 1.5 }).on('enter', () => entered++);
      world.time = 22;
      const state = () => JSON.stringify(world.save());
      const before = state();
      await P.set('Paint', { mode: 'entities', erase: true });
      await P.click(8, 10, 20);
      const erased = [hero.removed, world.lamps.length, world.zones.length, world.camera.following];
      for (const button of ['undo', 'redo', 'undo']) await P.press('Paint', button);
      P.open('Paint').close();
      const isSame = state() === before;
      sheep.moveBy(-3, 0);
      return [erased, isSame, entered, P.code()];
    },
    { kit: true },
  );
  assert.equal(result, [[true, 1, 0, null], true, 1, 'world.time = 22;']);
});

test('a brush of size 3 erases the nine entities that it has painted, and no others', async () => {
  const counts = await inPanel(
    async () => {
      P.choose('kit.tree("oak")');
      await P.set('Paint', { mode: 'entities' });
      await P.click(7.5, 14.5);
      await P.set('Paint', { size: 3 });
      await P.click(5.5, 12.5);
      const painted = world.entities.length;
      await P.set('Paint', { erase: true });
      await P.click(5.5, 12.5);
      const erased = world.entities.length;
      await P.press('Paint', 'undo');
      return [painted, erased, world.entities.length];
    },
    { kit: true },
  );
  assert.equal(counts, [13, 4, 13]);
});

for (const projection of ['topdown', 'isometric']) {
  test(`in the default mode, what does not cover a cell is painted over the ground: ${projection}`, async () => {
    const result = await inPanel(
      async () => {
        gui.destroy();
        const pieces = [kit.tree('oak'), kit.house, kit.crate, kit.fence(), kit.flowers];
        const tiles = [kit.sand, kit.water, kit.block(), kit.ramp()];
        globalThis.gui = IsoRelief.debugPanel(world, { closed: false, palette: [...pieces, ...tiles] });
        const places = [];
        for (const art of [...pieces, ...tiles]) {
          P.choose(art.name);
          await P.click(6.5, 12.5);
          const layer = world.tileLayers.find((one) => one.get(6, 12) === art);
          places.push(world.entities[3]?.art === art ? 'entity' : layer.name);
          if (!layer) places.push(world.tileLayer('ground').get(6, 12) === kit.grass);
          await P.press('Paint', 'undo');
        }
        return places;
      },
      { kit: true, projection },
    );
    assert.equal(result, [...Array(5).fill(['entity', true]).flat(), ...Array(4).fill('ground')]);
  });
}

test('Ctrl+Z goes by the letter on a Latin keyboard, and by the key on any other', () =>
  withPanel(async (page, at) => {
    await page.run(() => P.choose('sand'));
    const undone = [];
    for (const [key, code] of [
      ['я', 'KeyZ'],
      ['ζ', 'KeyZ'],
      ['z', 'KeyW'],
      ['w', 'KeyZ'],
      [';', 'KeyZ'],
    ]) {
      await page.click(...(await at(1.5, 1.5)));
      await page.run((init) => dispatchEvent(new KeyboardEvent('keydown', init)), { key, code, ctrlKey: true });
      undone.push((await page.run(sandy)) === '');
    }
    assert.equal(undone, [true, true, true, false, false]);
  }));

test.run();

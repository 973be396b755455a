import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPanel, withPanel } from '../support/panel.js';

const GRASS = [0, 170, 0, 255];
const BLACK = [0, 0, 0, 255];

test('the first control is the time, and dragging it redraws a world that is not running', () =>
  withPanel(async (page) => {
    const slider = (share) => page.run((at) => P.pointOf(gui.controllers[0].$slider, at), share);
    const before = await page.run(() => P.picture());
    await page.drag(await slider(0.5), await slider(0.25));
    const [time, after] = await page.run(() => [world.time, P.picture()]);
    assert.ok(Math.abs(time - 6) < 0.5, `${time}`);
    assert.is.not(after, before);
    await page.drag(await slider(0.5), await slider(1.2));
    assert.is(await page.run(() => world.time), 23.99);
  }));

test("a tile layer's checkbox hides it, and its slider fades it", () =>
  withPanel(async (page) => {
    const checkbox = await page.run(() => P.pointOf(P.control('Tile layers', 'ground').$input));
    await page.click(...checkbox);
    assert.equal(await page.run(() => P.colorAt(1.5, 1.5)), BLACK);
    await page.click(...checkbox);
    assert.equal(await page.run(() => P.colorAt(1.5, 1.5)), GRASS);
    await page.click(...(await page.run(() => P.pointOf(P.control('Tile layers', 'ground opacity').$slider))));
    const [, green] = await page.run(() => P.colorAt(1.5, 1.5));
    assert.ok(Math.abs(green - 85) < 8, `${green}`);
  }));

test('it follows layers, levels and values that the game changes', async () => {
  const shown = await inPanel(async () => {
    world.addLayer('radar', () => {});
    world.addLevel('deck', { z: 32 });
    world.addTileLayer('planks', { level: 'deck' });
    world.tileLayer('ground').remove();
    world.time = 7.5;
    world.layers.shadows.visible = false;
    await T.frames(2);
    const names = (title) => gui.save().folders[title].controllers;
    const shadows = P.control('Layers', 'shadows').$input.checked;
    const lists = [names('Layers').radar, Object.keys(names('Tile layers')), names('Levels').deck];
    return [gui.controllers[0].$input.value, shadows, ...lists];
  });
  assert.equal(shown, ['7.50', false, true, ['planks', 'planks opacity'], true]);
});

test("the user's own controls and callbacks work beside the panel's", async () => {
  const result = await inPanel(async () => {
    const heard = [];
    gui.onChange(({ property }) => heard.push(property)).onOpenClose((folder) => heard.push(folder._title));
    const own = P.open('Tile layers').add(post, 'x');
    own.setValue(1.5);
    P.open('Sun');
    world.addTileLayer('more');
    await T.frames(2);
    return [heard, P.colorAt(1.5, 4.5, 10), own.domElement.isConnected];
  });
  assert.equal(result, [['x', 'Sun'], [255, 0, 0, 255], true]);
});

test("lil-gui's save, reset and load go round", async () => {
  const result = await inPanel(async () => {
    const state = () => [world.time, world.sun.shadowColor, world.sun.direction, world.layers.light.opacity];
    gui.controllers[0].setValue(9);
    await P.set('Sun', { 'shadow color': '#402010' });
    await P.set('Layers', { 'light opacity': 0.5 });
    const saved = JSON.stringify(gui.save());
    gui.reset();
    const reset = state();
    gui.load(JSON.parse(saved));
    return [reset, state()];
  });
  assert.equal(result, [
    [15, '#101838', null, 1],
    [9, '#402010', null, 0.5],
  ]);
});

test('an idle panel draws nothing, and a closed one asks for no frames', async () => {
  const counts = await inPanel(async () => {
    const counts = { paints: 0, requests: 0 };
    const count = (object, method, name) => {
      const real = object[method].bind(object);
      object[method] = (...values) => {
        counts[name]++;
        return real(...values);
      };
    };
    for (const title of ['Sun', 'Lamps', 'Weather', 'Fog and sight', 'Levels', 'Camera', 'Frame', 'Views', 'Code'])
      P.open(title);
    world.start();
    await T.frames(3);
    for (const method of ['putImageData', 'drawImage']) count(world.canvas.getContext('2d'), method, 'paints');
    await T.frames(10);
    world.stop();
    gui.close();
    count(globalThis, 'requestAnimationFrame', 'requests');
    await T.frames(5);
    return counts;
  });
  assert.equal(counts, { paints: 0, requests: 5 });
});

test('destroying the panel leaves the page and the world as they were', () =>
  withPanel(async (page, at) => {
    const left = await page.run(async () => {
      const before = P.picture();
      globalThis.clicks = 0;
      world.on('click', () => clicks++);
      await P.set('Views', { view: 'heights', 'redrawn areas': true });
      P.open('Paint');
      gui.destroy();
      gui.destroy();
      await T.frames(2);
      const nodes = document.querySelectorAll('div, style').length;
      return [nodes, document.adoptedStyleSheets.length, world.canvas.style.touchAction, P.picture() === before];
    });
    assert.equal(left, [0, 0, '', true]);
    await page.click(...(await at(1.5, 1.5)));
    assert.is(await page.run(() => clicks), 1);
  }));

test('a hidden panel lets go of the canvas and asks for no frames, until it is shown again', async () => {
  const states = await inPanel(async () => {
    const plain = P.picture();
    world.level().block(1, 1);
    await P.set('Views', { collisions: true });
    P.open('Paint');
    const states = [];
    for (const isShown of [false, true]) {
      gui.show(isShown);
      world.time++;
      await T.frames(2);
      const follows = +gui.controllers[0].$input.value === world.time--;
      world.render();
      states.push([!!world.engine.pointerTool, P.picture() !== plain, follows]);
    }
    return states;
  });
  assert.equal(states, [Array(3).fill(false), Array(3).fill(true)]);
});

test("each world's panel has its own place, and goes with its world", async () => {
  const result = await inPanel(async () => {
    const other = await IsoRelief.createWorld(T.canvas(64, 64));
    const second = IsoRelief.debugPanel(other, { closed: false });
    second.controllers[0].setValue(3);
    const [upper, lower] = [gui, second].map(({ domElement }) => domElement.getBoundingClientRect());
    const times = [world.time, other.time];
    await P.set('Views', { view: 'shadows' });
    P.open('Inspect');
    world.destroy();
    await T.frames(2);
    const apart = upper.bottom <= lower.top + 1 && lower.bottom <= innerHeight + 1;
    return [apart, times, gui.domElement.isConnected, getComputedStyle(second.domElement).width];
  });
  assert.equal(result, [true, [15, 3], false, '245px']);
});

test('names show as text', async () => {
  const result = await inPanel(async () => {
    const name = '<img src=x>"';
    world.addLevel(name);
    world.addTileLayer(name);
    world.addLayer(name, () => {});
    world.art(
      T.paint(4, 4, (context) => context.fillRect(0, 0, 4, 4)),
      { name },
    );
    await T.frames(2);
    await P.set('Tile layers', { [name]: false });
    const texts = ['Layers', 'Tile layers', 'Levels', 'Paint'].map((title) => P.open(title).domElement.textContent);
    P.open('Code');
    return [texts.every((text) => text.includes(name)), document.querySelectorAll('img').length];
  });
  assert.equal(result, [true, 0]);
});

test('it is styled in a shadow root, under a strict Content Security Policy', () => {
  const body = '<!doctype html><body><script src="/dist/isorelief.js"></script>';
  // The driver evaluates scripts; styles, fonts and images have no way in.
  const headers = { 'content-security-policy': "default-src 'none'; script-src 'self' 'unsafe-eval'" };
  return withPanel(
    async (page) => {
      const result = await page.run(async () => {
        const violations = [];
        addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));
        gui.destroy();
        const container = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
        globalThis.gui = IsoRelief.debugPanel(world, { container, width: 300, closed: false });
        for (const folder of gui.foldersRecursive()) folder.open();
        await T.frames(5);
        const own = [...violations];
        // The policy is in force: it does stop a style element.
        document.head.appendChild(document.createElement('style')).textContent = 'p {}';
        while (!violations.length) await T.frames();
        const { width, backgroundColor } = getComputedStyle(gui.domElement);
        return [own, width, backgroundColor, document.adoptedStyleSheets.length];
      });
      assert.equal(result, [[], '300px', 'rgb(31, 31, 31)', 0]);
    },
    {},
    { files: { '/index.html': { body, headers } } },
  );
});

test('in a narrow window it starts closed, and open it leaves room for the game', () =>
  withPanel(
    async (page) => {
      const result = await page.run(() => {
        gui.destroy();
        const panel = IsoRelief.debugPanel(world);
        const closed = panel._closed;
        const { left, bottom } = panel.open().domElement.getBoundingClientRect();
        return [closed, left >= 0, bottom <= 0.45 * innerHeight];
      });
      assert.equal(result, [true, true, true]);
    },
    {},
    { viewport: [500, 700] },
  ));

test('bad arguments are refused by name, and add nothing to the page', async () => {
  const [errors, nodes] = await inPanel(async () => {
    gui.destroy();
    const calls = [
      [Promise.resolve(world)],
      [world, { colour: 1 }],
      [world, { container: '#id' }],
      [world, { palette: [1] }],
    ];
    const errors = await Promise.all(calls.map((values) => T.errorOf(() => IsoRelief.debugPanel(...values))));
    world.destroy();
    errors.push(await T.errorOf(() => IsoRelief.debugPanel(world)));
    return [errors, document.querySelectorAll('div').length];
  });
  const causes = [
    /await createWorld/,
    /unknown option "colour"/,
    /container must be an element/,
    /art must be/,
    /destroyed/,
  ];
  for (const [index, cause] of causes.entries()) assert.match(errors[index], cause);
  assert.is(nodes, 0);
});

test('on a phone, a folder that is opened at the foot of the panel scrolls into view', () =>
  withPanel(
    async (page) => {
      const title = await page.run(() => P.pointOf(gui.folders.find(({ _title }) => _title === 'Paint').$title));
      await page.click(...title);
      await page.waitFor(() => {
        const erase = gui.controllersRecursive().find(({ _name }) => _name === 'erase');
        return (
          erase.domElement.getBoundingClientRect().bottom <= gui.domElement.getBoundingClientRect().bottom &&
          erase.domElement.offsetHeight > 0
        );
      });
      assert.ok(await page.run(() => gui.$children.scrollTop > 0));
    },
    {},
    { viewport: [500, 700] },
  ));

for (const viewport of [
  [800, 600],
  [500, 700],
]) {
  test(`the controls of what is inspected scroll into view at ${viewport.join('×')}`, () =>
    withPanel(
      async (page) => {
        await page.run(() => void P.open('Inspect'));
        await page.run(() => P.click(4.5, 4.5, 20));
        const isInView = await page.run(() => {
          const { top, bottom } = P.control('post', 'shape').domElement.getBoundingClientRect();
          return top > 0 && bottom <= Math.min(innerHeight, gui.domElement.getBoundingClientRect().bottom);
        });
        assert.ok(isInView);
      },
      {},
      viewport[0] < 800 ? { viewport } : {},
    ));
}

test.run();

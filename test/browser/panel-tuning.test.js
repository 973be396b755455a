import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPanel, withPanel } from '../support/panel.js';

test('each setting changes the picture', async () => {
  const unchanged = await inPanel(async () => {
    const unchanged = [];
    const edit = async (title, values) => {
      const before = P.picture();
      await P.set(title, values);
      if (P.picture() === before) unchanged.push(values);
    };
    // At noon the post hides its own shadow.
    world.time = 8;
    world.sun.colors = [[9.5, '#fff']];
    world.render();
    await edit('Sun', { 'shadow strength': 0.9 });
    await edit('Sun', { 'shadow color': '#0000ff' });
    await edit('Sun', { softness: 4 });
    await edit('Direction', { x: 2 });
    await edit('Direction', { fixed: false });
    await edit('Colors by hour', { 9.5: '#808080' });
    await edit('Views', { view: 'heights' });
    await edit('Views', { view: 'shadows' });
    await edit('Views', { view: null });
    await edit('Sun', { enabled: false });
    await edit('Sun', { ambient: '#303030' });
    await P.press('Lamps', 'add a lamp here');
    await T.frames();
    await edit('lamp 0', { radius: 2 });
    await edit('lamp 0', { x: 2 });
    art.post.set({ sway: 8, seasons: { winter: art.sand } });
    world.weather.reducedMotion = false;
    world.render();
    await edit('Wind', { strength: 3 });
    await edit('Wind', { direction: 180 });
    await edit('Weather', { rain: 1 });
    await edit('Weather', { snow: 1 });
    await edit('Weather', { season: 'winter' });
    await edit('Fog and sight', { fog: true });
    await edit('Fog and sight', { color: '#ffffff' });
    await edit('Fog and sight', { fog: false });
    await edit('Camera', { zoom: 2 });
    await edit('Levels', { ground: false });
    return unchanged;
  });
  assert.equal(unchanged, []);
});

test('the see-through slider follows its hero down to 0 and back', async () => {
  const radii = await inPanel(async () => {
    const bystander = world.add(art.post, { x: 1, y: 1 });
    post.seeThrough = 40;
    const shown = P.control('Heroes', 'see through').$input.value;
    await P.set('Heroes', { 'see through': 0 });
    await P.set('Heroes', { 'see through': 64 });
    return [shown, post.seeThrough, bystander.seeThrough];
  });
  assert.equal(radii, ['40', 64, 0]);
});

test("the frame's cost is shown by stage", async () => {
  const text = await inPanel(() => P.open('Frame').domElement.textContent);
  for (const stage of ['cull', 'sort', 'cast', 'draw', 'composite', 'total'])
    assert.match(text, new RegExp(`${stage}\\s+\\d+\\.\\d\\d ms`));
  assert.match(text, /redrawn\s+100%/);
});

test('the view of redrawn areas marks what moved, for one frame', async () => {
  const marked = await inPanel(async () => {
    const isMarked = (x, y) => P.colorAt(x, y)[2] > 40;
    await P.set('Views', { 'redrawn areas': true });
    post.x += 0.1;
    world.render();
    const moved = [isMarked(4.2, 4), isMarked(0.5, 7.5)];
    world.render();
    return [...moved, isMarked(4.2, 4)];
  });
  assert.equal(marked, [true, false, false]);
});

test('each view of movement marks its own things, on visible levels', async () => {
  const marked = await inPanel(async () => {
    const deck = world.addLevel('deck', { z: 0 });
    world.addTileLayer('planks', { level: 'deck' }).set(7, 6, art.sand);
    deck.block(7, 6);
    world.level().block(0, 0);
    world.tileLayer('ground').set(1, 0, art.sand.set({ properties: { blocking: true } }));
    post.set({ solid: true, radius: 0.8 });
    world.level().onStep(3, 0, () => {});
    world.addZone({
      x: 5,
      y: 0,
      points: [
        [0, 0],
        [2, 0],
        [0, 2],
      ],
    });
    world.link({ x: 6, y: 6 }, { x: 7, y: 6, level: 'deck' });
    world.add(art.post, { x: 0.5, y: 7.5 }).walkTo({ x: 3.5, y: 7.5 });
    const spots = {
      blocked: [0.5, 0.5],
      terrain: [1.5, 0.5],
      solid: [4.5, 5],
      deck: [7.7, 6.2],
      step: [3.5, 0.5],
      zone: [5.4, 0.4],
      link: [6.3, 6.3],
      path: [2.5, 7.5],
      void: [-1.5, 3.5],
    };
    const markedBy = async (view) => {
      world.render();
      const colors = () => Object.values(spots).map((spot) => `${P.colorAt(...spot)}`);
      const before = colors();
      await P.set('Views', { [view]: true });
      const after = colors();
      await P.set('Views', { [view]: false });
      return Object.keys(spots).filter((_, index) => before[index] !== after[index]);
    };
    const marked = [];
    for (const view of ['collisions', 'event shapes', 'transitions', 'paths']) marked.push(await markedBy(view));
    world.level().visible = false;
    return [...marked, await markedBy('collisions')];
  });
  assert.equal(marked, [['blocked', 'terrain', 'solid', 'deck'], ['step', 'zone'], ['link'], ['path'], ['deck']]);
});

test('a click inspects an entity in place of reaching the game, and edits show at once', () =>
  withPanel(async (page, at) => {
    const plain = await page.run(() => {
      globalThis.clicks = 0;
      world.on('click', () => clicks++);
      P.open('Inspect');
      return P.picture();
    });
    await page.click(...(await at(4.5, 4.5, 20)));
    const result = await page.run(async () => {
      const marked = P.picture();
      const anchor = P.control('post', 'anchor x').getValue();
      await P.set('post', { 'anchor x': anchor + 32, shape: 'box', 'footprint y': 0.5 });
      post.lift = 3;
      await T.frames(2);
      const lift = P.control('Entity', 'lift').$input.value;
      return {
        marked,
        edited: [clicks, anchor, art.post.shape, art.post.footprint[1], lift],
        moved: P.colorAt(3.5, 4.5, 20),
      };
    });
    assert.is.not(result.marked, plain);
    assert.equal(result.edited, [0, 6, 'box', 0.5, '3']);
    assert.equal(result.moved.slice(1), [0, 0, 255]);
    const hint = await page.run(async () => {
      post.remove();
      await T.frames(2);
      return P.open('Inspect').close().$children.textContent;
    });
    assert.is(hint, 'Click a thing on the canvas.');
    await page.click(...(await at(1.5, 1.5)));
    assert.is(await page.run(() => clicks), 1);
  }));

test("a tile's art can be inspected, and a refused edit says why", () =>
  withPanel(async (page, at) => {
    await page.run(() => void P.open('Inspect'));
    await page.click(...(await at(1.5, 2.5)));
    const [heading, complaint, footprint, shape] = await page.run(async () => {
      await P.set('ground: grass', { shape: 'ramp', 'footprint x': 9999 });
      const texts = [P.open('Inspect').$children.firstChild.value, gui.domElement.lastChild.value];
      return [...texts, P.control('ground: grass', 'footprint x').$input.value, art.grass.shape];
    });
    assert.equal([heading, footprint, shape], ['cell 1, 2 of ground', '1.00', 'ramp']);
    assert.match(complaint, /footprint must be/);
  }));

test("moving a clip's anchor moves each frame's by as much", () =>
  withPanel(async (page, at) => {
    await page.run(() => {
      const wide = T.paint(20, 40, (context) => context.fillRect(0, 0, 20, 40));
      post.art = world.clip([art.post, world.art(wide)], { name: 'walk' });
      world.render();
      P.open('Inspect');
    });
    await page.click(...(await at(4.5, 4.5, 20)));
    const anchors = await page.run(async () => {
      await P.set('walk', { 'anchor x': 8 });
      return post.art.frames.map(({ anchor }) => anchor[0]);
    });
    assert.equal(anchors, [8, 12]);
  }));

test('the copied code gives a new world the same picture', () =>
  withPanel(async (page, at) => {
    await page.run(() => void P.open('Inspect'));
    await page.click(...(await at(4.5, 4.5, 20)));
    const { code, pictures } = await page.run(async () => {
      for (const time of [20, 18.5]) gui.controllers[0].setValue(time);
      await P.set('post', { 'anchor y': 30, shape: 'box' });
      await P.set('Entity', { x: 3, tint: '#808080' });
      await P.set('Layers', { 'light opacity': 0.9 });
      await P.set('Sun', { softness: 2 });
      await P.set('Direction', { y: -1 });
      await P.press('Lamps', 'add a lamp here');
      await T.frames();
      await P.set('lamp 0', { color: '#00ffff' });
      P.open('Inspect').close();
      P.open('Lamps').close();
      await P.press('Code', 'copy as code');
      const [code, tuned] = [`${getSelection()}`, P.picture()];
      world.destroy();
      await P.setUp();
      const plain = P.picture();
      new Function('world', code)(world);
      world.render();
      return { code, pictures: [plain === tuned, P.picture() === tuned] };
    });
    assert.equal(pictures, [false, true]);
    assert.equal(code.match(/world\.time.*/g), ['world.time = 18.5;']);
  }));

test('a lamp can be removed, and the copied code follows the others as their numbers change', async () => {
  const radii = await inPanel(async () => {
    const light = () => [1, 2, 3].map((radius) => world.addLamp({ radius }));
    const radii = () => world.lamps.map(({ radius }) => radius);
    light();
    P.open('Lamps');
    await T.frames();
    await P.set('lamp 1', { radius: 5 });
    await P.press('lamp 0', 'remove');
    await T.frames();
    await P.set('lamp 1', { radius: 7 });
    await P.press('Code', 'copy as code');
    const [code, edited] = [`${getSelection()}`, radii()];
    world.destroy();
    await P.setUp();
    light();
    new Function('world', code)(world);
    return [edited, radii()];
  });
  assert.equal(radii, Array(2).fill([5, 7]));
});

test("a clip's shape is one line of code, and its entity is solid while it is a box that cannot be walked on", () =>
  withPanel(async (page, at) => {
    await page.run(() => {
      post.art = world.clip([art.post, world.art(T.paint(9, 9, (context) => context.fillRect(0, 0, 9, 9)))], {
        name: 'walk',
      });
      world.render();
      P.open('Inspect');
    });
    await page.click(...(await at(4.5, 4.5, 20)));
    const result = await page.run(async () => {
      await P.set('walk', { shape: 'box' });
      const asBox = post.solid;
      await P.set('walk', { walkable: true });
      return [asBox, post.solid, P.code()];
    });
    assert.equal(result, [
      true,
      false,
      'for (const frame of world.findArt("walk")?.frames ?? []) frame.set({ shape: "box", walkable: true });',
    ]);
  }));

test('moving the camera stops it following, and a checkbox starts it again', async () => {
  const result = await inPanel(async () => {
    world.camera.follow(post);
    await P.set('Camera', { x: 1 });
    const moved = [world.camera.x, P.code()];
    await P.set('Camera', { follow: true });
    return [...moved, world.camera.following === post];
  });
  assert.equal(result, [1, 'world.camera.x = 1;\nworld.camera.y = 4.5;', true]);
});

test('ticking fog gives the hero sight, which the code repeats', async () => {
  const result = await inPanel(
    async () => {
      const before = [P.colorAt(8, 10, 20), P.colorAt(9.5, 10.5)];
      await P.set('Fog and sight', { fog: true });
      world.step(5);
      world.render();
      return [before, [P.colorAt(8, 10, 20), P.colorAt(9.5, 10.5)], await P.replay(P.setUpKit)];
    },
    { kit: true },
  );
  assert.equal(result[1], result[0]);
  assert.equal(result[2].differing, []);
});

test("an edit to a house's anchor holds in every season, whichever it is made in", async () => {
  const shifts = await inPanel(
    async () => {
      const anchorIn = async (season) => {
        await P.set('Weather', { season });
        return house.geometry.anchor[0];
      };
      const [built] = house.geometry.anchor;
      P.open('Inspect');
      await P.click(11, 6, 30);
      await P.set('kit.house', { 'anchor x': built + 10 });
      const winter = await anchorIn('winter');
      await P.set('kit.house', { 'anchor x': built + 15 });
      return [winter - built, (await anchorIn('summer')) - built];
    },
    { kit: true },
  );
  assert.equal(shifts, [10, 15]);
});

test('the paths view draws a way over a bridge on its deck', async () => {
  const marked = await inPanel(
    async () => {
      house.remove();
      world.entity(1).remove();
      const ground = world.tileLayer('ground').fill(7, 0, 2, 16, kit.water);
      world.addLevel('deck', { z: 3 * kit.step - kit.deck });
      world.addTileLayer('planks', { level: 'deck' }).fill(5, 5, 6, 1, kit.bridge('x'));
      for (let i = 0; i < 3; i++) {
        ground.set(2 + i, 5, kit.ramp('+x'), i * kit.step);
        ground.set(13 - i, 5, kit.ramp('-x'), i * kit.step);
      }
      world.link({ x: 4, y: 5 }, { x: 5, y: 5, level: 'deck' });
      world.link({ x: 11, y: 5 }, { x: 10, y: 5, level: 'deck' });
      hero.set({ x: 0.5, y: 5.5 }).walkTo({ x: 15.5, y: 5.5 });
      await P.set('Camera', { x: 7, y: 5 });
      world.step(0.01);
      world.render();
      const colors = () =>
        [
          [8, 5.5, 3 * kit.step],
          [3.5, 5.5, 1.5 * kit.step],
          [8, 5.5, 0],
        ].map((spot) => `${P.colorAt(...spot)}`);
      const before = colors();
      await P.set('Views', { paths: true });
      return colors().map((color, index) => color !== before[index]);
    },
    { kit: true },
  );
  assert.equal(marked, [true, true, false]);
});

test('in the view of shadows, the ground, a house, its shadow and a white page all differ', async () => {
  const [ground, roof, shade] = await inPanel(
    async () => {
      world.sun.direction = { x: -1, y: 0.5 };
      await P.set('Views', { view: 'shadows' });
      const foot = world.toScreen(8, 10);
      return [P.colorAt(9, 12), P.colorAt(11, 6, 60), T.pixel(world.canvas, foot.x - 16, foot.y + 8)];
    },
    { kit: true },
  );
  assert.ok(
    ground.slice(0, 3).every((channel) => channel > 170 && channel < 225),
    `${ground}`,
  );
  assert.ok(roof[0] > ground[0] + 8, `${roof}`);
  assert.ok(shade[1] < ground[1] - 40, `${shade}`);
});

test.run();

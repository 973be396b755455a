import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withMeadow } from './with-meadow.js';

// The post covers x 192..208 and y 118..150.
const GAME = '<canvas id=game style="display: block; width: 400px; height: 300px"></canvas>';
const LONG_PAGE = `${GAME}<input id=field><div style="height: 3000px"></div>`;
const ON_POST = [200, 130];

/** A meadow that logs these events as text. `take()` empties the log, and `view()` gives the origin's place and the zoom. */
function withGame(events, options, use) {
  return withMeadow({ html: LONG_PAGE, ...options }, async (page) => {
    await page.run(async (events) => {
      Object.assign(globalThis, await meadow(game), { log: [] });
      const describe = (hit) => (hit ? (hit.entity?.name ?? `${hit.cell.x},${hit.cell.y}`) : 'nothing');
      for (const name of events) world.on(name, (hit) => log.push(`${name} ${describe(hit)}`));
    }, events);
    const settled = () => page.run(() => T.frames(2));
    return use(page, {
      take: () => settled().then(() => page.run(() => log.splice(0).filter((line, at, all) => line !== all[at - 1]))),
      view: () =>
        settled().then(() =>
          page.run(() => [...Object.values(world.toScreen(0, 0)).map(Math.round), +world.camera.zoom.toFixed(2)]),
        ),
    });
  });
}

test('a click gives what is under it, but not after a drag, on empty space, or once unsubscribed', () =>
  withGame(['click'], {}, async (page, { take }) => {
    await page.run(() => {
      world.tileLayer('ground').set(2, 2, null);
      world.render();
      world.on('click', () => log.push('unsubscribed'))();
    });
    await page.click(...ON_POST);
    await page.click(232, 182);
    await page.click(200, 230);
    await page.drag(ON_POST, [260, 130]);
    await page.drag(ON_POST, [202, 131]);
    assert.equal(await take(), ['click post', 'click 1,0', 'click post']);
  }));

test('hover follows the mouse, and ends as it leaves', () =>
  withGame(['hover'], {}, async (page, { take }) => {
    await page.mouse.move(...ON_POST);
    assert.equal((await take()).at(-1), 'hover post');
    await page.mouse.move(232, 182);
    await page.mouse.move(600, 100);
    assert.equal(await take(), ['hover 1,0', 'hover nothing']);
  }));

for (const [device, touch] of [
  ['mouse', false],
  ['finger', true],
]) {
  const drag = (page, from, to) => (touch ? page.swipe([from, to]) : page.drag(from, to));

  test(`a ${device} drags from what it pressed to where it lifts, even off the canvas`, () =>
    withGame(['click', 'dragstart', 'drag', 'dragend'], { touch }, async (page, { take }) => {
      await drag(page, ON_POST, [232, 182]);
      const log = await take();
      assert.equal([log[0], ...log.slice(-2)], ['dragstart post', 'drag 1,0', 'dragend 1,0']);
      await drag(page, ON_POST, [500, 130]);
      assert.is((await take()).at(-1), 'dragend nothing');
    }));

  test(`with controls, the ground follows a ${device}, unless a handler claims the drag`, () =>
    withGame([], { touch }, async (page, { view }) => {
      await page.run(() => {
        world.camera.zoom = 2;
        world.camera.follow(post);
        world.camera.controls();
        world.on('dragstart', (hit, event) => hit.entity && event.preventDefault());
        world.start();
      });
      await drag(page, ON_POST, [300, 230]);
      assert.equal(await view(), [200, 150, 2]);
      await drag(page, [100, 250], [160, 170]);
      assert.equal(await view(), [260, 70, 2]);
      assert.equal(await page.run(() => [scrollY, world.camera.following]), [0, null]);
    }));
}

test('a tap is a click, and a pinch zooms about the fingers without one', () =>
  withGame(['click'], { touch: true }, async (page, { take, view }) => {
    await page.run(() => void world.camera.controls());
    await page.tap(...ON_POST);
    assert.equal(await take(), ['click post']);
    await page.swipe(
      [
        [110, 100],
        [70, 100],
      ],
      [
        [190, 100],
        [230, 100],
      ],
    );
    assert.equal(await view(), [250, 200, 2]);
    assert.equal(await take(), []);
  }));

test('the wheel zooms about the pointer within its limits, until the controls are turned off', () =>
  withGame([], {}, async (page, { view }) => {
    await page.run(() => {
      globalThis.off = world.camera.controls({ maxZoom: 1.5 });
    });
    await page.mouse.move(100, 50);
    await page.mouse.wheel(0, -600);
    await page.waitFor(() => world.camera.zoom === 1.5);
    assert.equal(await view(), [250, 200, 1.5]);
    await page.mouse.wheel(0, 60);
    await page.waitFor(() => world.camera.zoom < 1.5);
    const before = await view();
    assert.equal(await page.run(() => [scrollY, off() ?? game.style.touchAction]), [0, '']);
    await page.mouse.move(110, 60);
    await page.mouse.wheel(0, 120);
    await page.waitFor(() => scrollY > 0);
    assert.equal(await view(), before);
  }));

test("the page's typing is left alone", () =>
  withGame(['click'], {}, async (page) => {
    await page.run(() => {
      world.camera.controls();
      world.start();
      field.focus();
    });
    for (const key of ['a', ' ', 'ArrowLeft', 'w']) await page.keyboard.press(key);
    assert.is(await page.run(() => field.value), 'aw ');
  }));

test('without controls, a finger scrolls the page', () =>
  withGame(['click', 'hover'], { touch: true }, async (page, { take }) => {
    assert.is(await page.run(() => getComputedStyle(game).touchAction), 'auto');
    await page.swipe([
      [100, 250],
      [100, 50],
    ]);
    assert.not.ok((await take()).some((line) => line.startsWith('click')));
  }));

test('hover fires under a resting pointer when what is there changes, and only then', () =>
  withGame([], {}, async (page) => {
    await page.mouse.move(232, 182);
    await page.run(() => T.frames(2));
    const log = await page.run(() => {
      const log = [];
      world.render();
      world.on('hover', (hit) => {
        log.push(hit && (hit.entity?.name ?? `${hit.cell.x},${hit.cell.y}`));
        world.render();
      });
      const changes = [
        () => {},
        () => {},
        () => world.camera.set({ x: -1 }),
        () => world.camera.set({ x: -1.01 }),
        () => post.set({ x: 0.7, y: 0.7 }),
        () => world.camera.set({ x: 500 }),
      ];
      for (const change of changes) {
        change();
        world.render();
      }
      return log;
    });
    assert.equal(log, ['1,0', '0,0', 'post', null]);
  }));

/** Runs in the page. Whether the steered post moves in a step. */
function walks() {
  const { x } = post;
  world.step(0.05);
  return post.x !== x;
}

test('no key sticks, whatever swallows its release', () =>
  withGame([], {}, async (page) => {
    await page.run(() => {
      world.steer(post);
      document.addEventListener('keyup', (event) => event.stopPropagation());
    });
    const endings = {
      Meta: () => page.keyboard.press('Meta'),
      'a stopped keyup': () => page.keyboard.up('d'),
      'a menu': () => page.run(() => void game.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true }))),
    };
    for (const [name, end] of Object.entries(endings)) {
      await page.keyboard.down('d');
      assert.ok(await page.run(walks), name);
      await end();
      assert.not(await page.run(walks), name);
      await page.keyboard.up('d');
    }
  }));

test('a drag ends when the page swallows its release', () =>
  withGame(['dragend'], {}, async (page, { take, view }) => {
    await page.run(() => {
      world.camera.controls();
      addEventListener('pointerup', (event) => event.stopPropagation(), true);
    });
    await page.drag([100, 250], [160, 170]);
    await page.mouse.move(300, 100);
    assert.equal([(await take()).length, await view()], [1, [260, 70, 1]]);
    await page.run(() => addEventListener('lostpointercapture', (event) => event.stopPropagation(), true));
    await page.drag([160, 170], [100, 250]);
    await page.mouse.move(300, 100);
    assert.equal([(await take()).length, await view()], [1, [200, 150, 1]]);
  }));

test("a trackpad's pinch zooms as far as the fingers spread, and Control does not speed up a mouse's wheel", () =>
  withGame([], {}, async (page) => {
    const zooms = await page.run(() => {
      world.camera.controls();
      return [[-100 * Math.LN2], Array(20).fill(5 * Math.LN2), [-100 * Math.log(4)], [-100]].map((deltas) => {
        world.camera.zoom = 1;
        for (const deltaY of deltas) game.dispatchEvent(new WheelEvent('wheel', { deltaY, ctrlKey: true }));
        return +world.camera.zoom.toFixed(2);
      });
    });
    assert.equal(zooms, [2, 0.5, 4, 1.16]);
  }));

// Each has a point of the viewport that is just inside the post's top left corner, and one just outside it.
const SETTINGS = {
  'under a transform': [
    `<div style="transform-origin: 0 0; transform: translate(500px, -100px) rotate(90deg) scale(2)">${GAME}</div>`,
    [260, 288],
    [260, 280],
  ],
  'in a scrolled page': [
    `<div style="height: 1000px"></div>${LONG_PAGE}<script>scrollTo(0, 1050)</script>`,
    [194, 70],
    [194, 66],
  ],
  'inside a border and padding': [
    GAME.replace('block', 'block; padding: 20px 30px; border: 9px solid'),
    [233, 149],
    [229, 149],
  ],
  'in a shadow root': [
    `<div id=host style="padding: 10px"></div><script>
      const root = host.attachShadow({ mode: 'closed' });
      root.innerHTML = '${GAME}';
      globalThis.game = root.firstChild</script>`,
    [204, 130],
    [200, 130],
  ],
  'in an iframe': [
    `<iframe id=inner style="margin: 30px; border: 0" width=500 height=400></iframe><script>
      onload = () => {
        Object.assign(inner.contentDocument.body, { innerHTML: '${GAME}', style: 'margin: 0' });
        globalThis.game = inner.contentDocument.body.firstChild;
      }</script>`,
    [224, 150],
    [220, 150],
  ],
};

for (const [setting, [html, inside, outside]] of Object.entries(SETTINGS)) {
  test(`the picture is whole and clicks land ${setting}`, () =>
    withGame(['click'], { html, pixelRatio: 2 }, async (page, { take }) => {
      assert.equal(await page.run(() => inspect(T.pixels(game))), { post: [384, 236, 32, 64], others: 0 });
      await page.click(...inside);
      await page.click(...outside);
      assert.match((await take()).join('; '), /^click post; click -\d,-\d$/);
    }));
}

test('steering hears the keys once a canvas in an iframe is clicked', () =>
  withGame([], { html: SETTINGS['in an iframe'][0] }, async (page) => {
    await page.run(() => world.steer(post));
    await page.click(300, 200);
    await page.keyboard.down('d');
    assert.ok(await page.run(walks));
    await page.keyboard.up('d');
    assert.not(await page.run(walks));
  }));

test.run();

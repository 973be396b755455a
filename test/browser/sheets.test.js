import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, needsData } from '../support/browser.js';
import { aseprite, CELLS, cell, TIMED, trySheets } from '../support/sheets.js';
import { SCRIPT } from '../support/site.js';
import { png } from '../support/tiled-maps.js';

/** In the page: the cell that each clip shows every tenth of a second, and the clips that finished. */
async function play({ url, options, steps = 8, facing = 90 }) {
  const world = await IsoRelief.createWorld(T.canvas());
  world.layers.light.visible = world.layers.shadows.visible = false;
  const { clips } = await world.loadSheet(url, options);
  const shown = {};
  for (const [name, clip] of Object.entries(clips)) {
    const entity = world.add(clip, { facing });
    shown[name] = '';
    const off = world.on('finish', () => {
      shown[name] += '.';
    });
    for (let step = 0; step < steps; step++) {
      world.step(step ? 0.1 : 0.05);
      shown[name] += T.pixel(world.snapshot(), 0, 0)[0];
    }
    off();
    entity.remove();
  }
  return shown;
}

test("Aseprite's tags play in their directions and with their durations, from an array or a hash", async () => {
  const tags = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'].map((direction) => ({
    name: direction,
    from: 0,
    to: 3,
    direction,
  }));
  tags.push({ name: 'once', from: 2, to: 3, repeat: '1' }, { name: 'once', from: 0, to: 0 });
  const hash = Object.fromEntries(TIMED.map(({ filename, ...frame }) => [filename, frame]));
  for (const frames of [TIMED, hash]) {
    assert.equal(
      await inPage(
        play,
        { url: 'art/a.json' },
        { files: { 'art/a.json': aseprite(frames, tags), 'art/cells.png': CELLS } },
      ),
      {
        forward: '01123011',
        reverse: '32110321',
        pingpong: '01123211',
        pingpong_reverse: '32110112',
        once: '23.333333',
        'once 2': '00000000',
      },
    );
  }
});

test('tags that end in a direction make one clip that turns', async () => {
  const tags = ['walk_up', 'walk-South-East', 'walk left', 'walk_ne'].map((name, n) => ({ name, from: n, to: n }));
  const files = { 'a.json': aseprite(TIMED, tags), 'cells.png': CELLS };
  const facings = [270, 45, 180, 315];
  for (const [n, facing] of facings.entries()) {
    assert.is((await inPage(play, { url: 'a.json', steps: 1, facing }, { files })).walk, `${n}`);
  }
});

test('a grid has clips by frame number, with a row for each direction', async () => {
  const clips = { walk: { from: 1, to: 3, directions: ['s', 'n'], fps: 5 }, fall: { from: 4, to: 5, loop: false } };
  const shown = await inPage(
    play,
    { url: 'cells.png', options: { grid: [16, 16], clips }, facing: 270 },
    { files: { 'cells.png': CELLS } },
  );
  assert.equal(shown, { walk: '55667755', fall: '45.555555' });
});

test("all the frames of a sheet's clips share one anchor, and a still clip shows at rest", async () => {
  const load = async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const clips = { stand: { from: 0 }, walk: { from: 3, to: 7, still: 'stand' } };
    const sheet = await world.loadSheet('cells.png', { grid: [16, 16], clips });
    const walker = world.add(sheet.clips.walk);
    const boxes = [0, 0, 1, 2, 3, 4].map((x) => {
      walker.x = x;
      world.step(0.1);
      return [walker.screenBounds.x - world.toScreen(x, 0).x, walker.screenBounds.width];
    });
    return [new Set(boxes.map(([left]) => left)).size, boxes[1][1], boxes[2][1] > 4];
  };
  assert.equal(await inPage(load, null, { files: { 'cells.png': CELLS } }), [1, 4, true]);
});

test('a trimmed frame that was packed on its side shows, picks and casts like the loose image', async () => {
  const color = (u, v) => u >= 0 && u < 20 && v >= 0 && v < 40 && (u < 14 || v > 8) && [u * 12, v * 6, 99, 255];
  const frame = {
    frame: { x: 3, y: 5, w: 20, h: 40 },
    rotated: true,
    trimmed: true,
    spriteSourceSize: { x: 10, y: 20, w: 20, h: 40 },
    sourceSize: { w: 64, h: 64 },
    pivot: { x: 0.5, y: 1 },
  };
  const files = {
    'loose.png': png(64, 64, (x, y) => color(x - 10, y - 20)),
    'atlas.png': png(50, 30, (x, y) => color(y - 5, 39 - (x - 3))),
    'atlas.json': JSON.stringify({ frames: { 'hero.png': frame }, meta: { image: 'atlas.png' } }),
  };
  const compare = async () => {
    const canvas = T.canvas(400, 400);
    const world = await IsoRelief.createWorld(canvas);
    world.time = 8;
    world.addTileLayer('ground').fill(
      -4,
      -4,
      8,
      8,
      world.tileFromTexture(
        T.paint(8, 8, (context) => {
          context.fillStyle = '#fff';
          context.fillRect(0, 0, 8, 8);
        }),
      ),
    );
    const arts = [
      (await world.loadSheet('atlas.json')).frames['hero.png'],
      await world.loadArt('loose.png', { anchor: [32, 64] }),
    ];
    return arts.map((art) =>
      [false, true].map((mirror) => {
        const entity = world.add(art, { mirror });
        world.render();
        const { entity: picked, z } = world.pick(mirror ? 215 : 185, 170);
        const seen = { bounds: entity.screenBounds, isPicked: picked === entity, z, picture: canvas.toDataURL() };
        entity.remove();
        return seen;
      }),
    );
  };
  const [packed, loose] = await inPage(compare, null, { files });
  assert.equal(
    packed.map(({ bounds, isPicked }) => [bounds, isPicked]),
    [178, 202].map((x) => [{ x, y: 156, width: 20, height: 40 }, true]),
  );
  assert.equal(packed, loose);
});

test('a bad sheet is refused with its file and the place, and leaves no art behind', async () => {
  const cases = [
    [aseprite(TIMED).slice(0, 90), /0\.json: it is cut short/],
    ['{"layers": []}', /1\.json: it lacks frames/],
    [aseprite([cell(8, { filename: 'far' })]), /frame "far" .*leaves the 64×32 image/],
    [
      aseprite(TIMED, [{ name: 'run', from: 2, to: 9 }]),
      /clip "run" runs from frame 2 to 9, but the frames are 0 to 3/,
    ],
    [aseprite([cell(0, { sourceSize: { w: 1e5, h: 1e5 } })]), /up to 8192×8192 pixels/],
    [aseprite(TIMED).replace('cells', 'gone'), /gone\.png: the server answered 404/],
    [aseprite(TIMED), /it has no clip "rest"/, { clips: { run: { from: 0, still: 'rest' } } }],
    [aseprite(TIMED), /unknown option "grids"/, { grids: [8, 8] }],
  ];
  const files = Object.fromEntries(cases.map(([text], i) => [`${i}.json`, text]));
  const results = await inPage(
    trySheets,
    cases.map(([, , options], i) => [`${i}.json`, options]),
    { files: { ...files, 'cells.png': CELLS } },
  );
  for (const [i, [, expected]] of cases.entries()) assert.match(`${results[i].error}`, expected, results[i].error);
  assert.ok(results.every(({ left }) => !left));
});

needsData(test)('real sheets from Aseprite and TexturePacker load whole', async () => {
  const load = async (urls) => {
    const world = await IsoRelief.createWorld(T.canvas());
    const sheets = await Promise.all(urls.map((url) => world.loadSheet(`/data/sprites/${url}.json`)));
    const counts = sheets.map(({ frames, clips }) => [frames, clips].map((all) => Object.keys(all).length));
    return [counts, sheets[1].clips.Loop.duration, sheets[2].frames['coin.png'].anchor];
  };
  const urls = ['aseprite-flixel/player', 'aseprite-excalibur/beetle', 'texturepacker-melonjs/texture'];
  assert.equal(await inPage(load, urls), [
    [
      [24, 18],
      [3, 2],
      // Only the full script makes clips of numbered frames.
      [24, SCRIPT === 'isorelief' ? 0 : 1],
    ],
    2,
    [18, 35],
  ]);
});

test('an image given as a sheet, and a sheet given as an image, each name the right call', async () => {
  const errors = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const files = [new File(['{ "frames": [] }'], 'hero.json'), new File([''], 'hero.png')];
    return Promise.all(
      [() => world.loadSheet('hero.png', { files }), () => world.loadArt('hero.json', { files })].map(T.errorOf),
    );
  });
  assert.match(errors[0], /hero\.png: an image needs the grid option/);
  assert.match(errors[1], /hero\.json: it is JSON.*loadSheet/);
});

test.run();

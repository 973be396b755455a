// What a map says besides its picture, and changing maps.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withPage } from '../support/browser.js';
import { BLUE, GREEN, ISOMETRIC, layer, onMap, png, properties, tag, tileset, tmx } from '../support/tiled-maps.js';

const IMAGE = png(64, 32, (x) => (x < 32 ? GREEN : BLUE));
const SET = tileset('t', [32, 32]);

test('typed properties read the same from XML and JSON', async () => {
  const typed = [
    ['int', -3],
    ['float', 0.5],
    ['bool', false],
    ['color', '#80ff0000'],
    ['file', '../inn.tmx'],
    ['object', 7],
    ['string', '007'],
  ].map(([type, value]) => ({ name: type, type, value }));
  const more = [
    '<property name="lines">one\ntwo</property>',
    tag('property', { name: 'class', type: 'class' }, properties({ hp: 5 })),
    tag('property', { name: 'list', type: 'list' }, '<item type="int" value="1"/><item value="a"/>'),
  ];
  const moreJson = [
    { name: 'lines', type: 'string', value: 'one\ntwo' },
    { name: 'class', type: 'class', value: { hp: 5 } },
    {
      name: 'list',
      type: 'list',
      value: [
        { type: 'int', value: 1 },
        { type: 'string', value: 'a' },
      ],
    },
  ];
  const files = {
    'maps/a.tmx': tmx({}, tag('properties', {}, ...typed.map((each) => tag('property', each)), ...more)),
    'maps/a.tmj': JSON.stringify({ ...ISOMETRIC, width: 1, height: 1, properties: [...typed, ...moreJson] }),
  };
  for (const url of Object.keys(files)) {
    const { file, ...rest } = await onMap(files, ({ world }) => world.map.properties, url);
    assert.match(file, /^http:\/\/[^/]+\/inn\.tmx$/);
    const expected = { int: -3, float: 0.5, bool: false, color: '#ff000080', object: 7, string: '007' };
    assert.equal(rest, { ...expected, lines: 'one\ntwo', class: { hp: 5 }, list: [1, 'a'] });
  }
});

test('JSON from before Tiled 1.2 keeps its properties and animations', async () => {
  const animation = [{ tileid: 1, duration: 100 }];
  const set = { firstgid: 1, name: 't', image: 't.png', tilewidth: 32, tileheight: 32 };
  const map = {
    ...{ orientation: 'orthogonal', width: 1, height: 1, tilewidth: 32, tileheight: 32, properties: { music: 'rain' } },
    tilesets: [{ ...set, tiles: { 0: { animation } }, tileproperties: { 0: { blocking: 'true' } } }],
    layers: [{ type: 'tilelayer', name: 'l', width: 1, height: 1, data: [1] }],
  };
  const read = ({ world }) => [world.map.properties, world.terrainAt(0, 0).blocking, T.pixel(world.snapshot(), 5, 5)];
  assert.equal(await onMap({ 'a.tmx': JSON.stringify(map), 't.png': IMAGE }, read), [{ music: 'rain' }, true, BLUE]);
});

test('shapes and text are found by name, id or class, in world units, and are not drawn', async () => {
  const objects = [
    tag('object', { id: 1, name: 'yard', class: 'area', x: 32, y: 64, width: 64, height: 32 }),
    tag('object', { id: 2, name: 'turned', type: 'area', x: 64, y: 0, width: 64, height: 32, rotation: 90 }),
    tag('object', { id: 3, name: 'route', x: 32, y: 32 }, tag('polyline', { points: '0,0 64,-16' })),
    tag('object', { id: 4, name: 'sign', x: 0, y: 0, width: 64, height: 32 }, tag('text', {}, '&lt;b&gt;Inn')),
    tag('object', { id: 5, name: 'pond', x: 0, y: 0, width: 128, height: 64 }, tag('ellipse')),
  ];
  const found = await onMap({ 'a.tmx': tmx({}, tag('objectgroup', { name: 'notes' }, ...objects)) }, ({ world }) => {
    const { map } = world;
    const corners = (key) =>
      map
        .object(key)
        .points.map(({ x, y }) => `${+x.toFixed(3)},${+y.toFixed(3)}`)
        .sort();
    return {
      areas: map.objectsOfClass('area').map(({ name, layer, x, y }) => [name, layer, x, y]),
      corners: ['yard', 2, 'route'].map(corners),
      text: map.object('sign').text,
      isRound: map.object('pond').points.every(({ x, y }) => Math.abs(Math.hypot((x - 2) / 2, y - 1) - 1) < 1e-6),
      isDrawn: T.pixels(world.snapshot()).data.some(Boolean),
    };
  });
  assert.equal(found, {
    areas: [
      ['turned', 'notes', 1.5, 1],
      ['yard', 'notes', 2, 2.5],
    ],
    corners: [
      ['1,2', '1,3', '3,2', '3,3'],
      ['1,0', '1,2', '2,0', '2,2'],
      ['1,1', '3,0.5'],
    ],
    text: '<b>Inn',
    isRound: true,
    isDrawn: false,
  });
});

const HOUSES = {
  't.png': IMAGE,
  'town.tmx': tmx(
    {},
    SET,
    layer('grass', () => 1),
    tag('objectgroup', {}, tag('object', { gid: 2, x: 0, y: 32 }, properties({ lamp: 3 }))),
  ),
  'inn.tmx': tmx(
    {},
    SET,
    layer('floor', () => 2),
    tag('objectgroup', { name: 'doors' }, tag('object', { name: 'door', x: 80, y: 112 })),
  ),
  'cave.tmx': tmx(ISOMETRIC),
};

test('a running world changes its map, and keeps its hero, art, handlers and panel', () =>
  withPage({ files: HOUSES }, async (page) => {
    const state = await page.run(async () => {
      const { openUnlit, addWalker, walkerShown } = await import('/test/support/tiled-page.js');
      const { world, canvas } = await openUnlit('town.tmx', {}, [200, 200]);
      const [hero, villager] = [1, 2].map((x) => addWalker(world, { x, y: 5 }));
      const panel = IsoRelief.debugPanel(world);
      world.on('click', (place) => Object.assign(globalThis, { clicked: place.cell }));
      world.camera.follow(hero);
      world.start();
      const lampsBefore = world.lamps.length;
      const map = await IsoRelief.changeMap(world, 'inn.tmx', { at: 'door' });
      return {
        isCurrent: map === world.map,
        layers: world.tileLayers.map(({ name }) => name),
        entities: [world.entities.length, villager.removed],
        lamps: [lampsBefore, world.lamps.length],
        hero: [hero.x, hero.y, walkerShown(world, canvas)],
        floor: T.pixel(canvas, 130, 130),
        hasPanel: panel.domElement.isConnected,
        hasArt: [
          !!world.findArt(villager.art.name),
          !!world.findArt('town/grass/t#0'),
          !!world.findArt('inn/floor/t#1'),
        ],
      };
    });
    assert.equal(state, {
      isCurrent: true,
      layers: ['floor', 'doors'],
      entities: [1, true],
      lamps: [1, 0],
      hero: [2.5, 3.5, 1],
      floor: BLUE,
      hasPanel: true,
      hasArt: [true, false, true],
    });
    await page.click(132, 132);
    assert.equal(await page.waitFor(() => globalThis.clicked), { x: 3, y: 4 });
  }));

test('of two changes at once the later wins, and one that cannot work is refused', async () => {
  const change = async ({ world }) => {
    const results = await Promise.allSettled(['inn.tmx', 'town.tmx'].map((url) => IsoRelief.changeMap(world, url)));
    return {
      outcomes: results.map(({ status, reason }) => reason?.name ?? status),
      otherGrid: await T.errorOf(() => IsoRelief.changeMap(world, 'cave.tmx')),
      noDoor: await T.errorOf(() => IsoRelief.changeMap(world, 'inn.tmx', { at: 'hatch' })),
      layer: world.tileLayers[0].name,
    };
  };
  const { outcomes, otherGrid, noDoor, layer } = await onMap(HOUSES, change, 'town.tmx');
  assert.equal(outcomes, ['AbortError', 'fulfilled']);
  assert.match(otherGrid, /cave\.tmx: it needs isometric tiles of 64×32, but this world has topdown tiles of 32×32/);
  assert.match(noDoor, /inn\.tmx: it has no object named "hatch"/);
  assert.is(layer, 'grass');
});

test('going in and out of a house many times does not grow memory', async () => {
  const sizes = async ({ world }) => {
    const sizeAfter = async (trips) => {
      for (let i = 0; i < 2 * trips; i++) {
        await IsoRelief.changeMap(world, i % 2 ? 'town.tmx' : 'inn.tmx');
        world.render();
      }
      return [world.stats.memoryBytes, world.engine.allArt.length];
    };
    return [await sizeAfter(3), await sizeAfter(40)];
  };
  const [early, late] = await onMap(HOUSES, sizes, 'town.tmx');
  assert.equal(late, early);
});

test.run();

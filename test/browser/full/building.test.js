import { PNG } from 'pngjs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage, withPage } from '../../support/browser.js';
import { gives } from '../../support/motion.js';

test('cellsBetween joins two cells side by side, and keeps to the line', async () => {
  const faults = await inPage(async () => {
    const world = await IsoRelief.createWorld(T.canvas());
    const found = [];
    for (let dx = -6; dx <= 6; dx++) {
      for (let dy = -6; dy <= 6; dy++) {
        const cells = world.cellsBetween({ x: -0.2, y: 2.7 }, { x: dx - 1, y: dy + 2 });
        const steps = cells.map(({ x, y }) => [x + 1, y - 2]);
        const isJoined = steps.every(([x, y], i) => !i || Math.hypot(x - steps[i - 1][0], y - steps[i - 1][1]) === 1);
        const isNear = steps.every(([x, y]) => Math.abs(x * dy - y * dx) <= Math.SQRT1_2 * Math.hypot(dx, dy) + 1e-9);
        if (!isJoined || !isNear || `${steps[0]} ${steps.at(-1)}` !== `0,0 ${dx},${dy}`) found.push([dx, dy]);
      }
    }
    return found;
  });
  assert.equal(faults, []);
});

test(
  'toGround finds the surface under a point, whatever stands on it',
  gives([[2.25, 2.5, 0], [2.5, 5.5, 8], [5.5, 5.5, 32, 'deck'], 0, [9, 9, 24], null], () => {
    const { world, ground, grass, solid } = S;
    S.bridge();
    ground.set(9, 9, grass, 24);
    world.add(solid('#888', { height: 80 }), { x: 2.5, y: 2.5 });
    world.camera.set({ x: 5, y: 5, zoom: 1.5 });
    const under = (x, y, z, level) => world.toGround(...Object.values(world.toScreen(x, y, z)), level);
    const say = ({ x, y, z, level }) =>
      [...[x, y, z].map((value) => +value.toFixed(3)), level].filter((each) => each !== 'ground');
    const cliff = under(9.5, 10, 10);
    return [
      say(under(2.25, 2.5, 0)),
      say(under(2.5, 5.5, 8)),
      say(under(5.5, 5.5, 32)),
      under(5.5, 5.5, 32, 'ground').z,
      [Math.floor(cliff.x), Math.floor(cliff.y), cliff.z],
      under(-3, -3, 0),
    ];
  }),
);

test(
  'pickAll gives what shows in a rectangle, and with `covered` what is behind things too',
  gives(['seen,wall,peeping', 'seen,hidden,wall,peeping', 'seen', ''], () => {
    const { world, mover, solid } = S;
    const seen = mover(2, 5, { name: 'seen' });
    mover(6.6, 5.6, { name: 'hidden' });
    world.add(solid('#888', { height: 80, footprint: [2, 1] }), { x: 7, y: 6.5, name: 'wall' });
    mover(6.6, 5.5, { name: 'peeping', lift: 70 });
    mover(3, 5, { visible: false });
    mover(4, 5, { pickable: false });
    world.camera.set({ x: 5, y: 5 });
    world.render();
    const names = (...values) => `${world.pickAll(...values).map(({ name }) => name)}`;
    const all = { x: 640, y: 480, width: -640, height: -480 };
    const { x, y } = seen.screenBounds;
    const corner = (side) => ({ x: x - 20, y: y - 20, width: side, height: side });
    return [names(all), names(all, { covered: true }), names(corner(22)), names(corner(19))];
  }),
);

test(
  'fits needs free, level ground under the whole footprint',
  gives('+ - + - + - - + - - - + - +', () => {
    const { world, ground, grass, solid, mover } = S;
    const house = solid('#888', { height: 40, footprint: [2, 2] });
    const built = world.add(house, { x: 2, y: 2 });
    ground.fill(6, 0, 2, 2, grass, 16).set(10, 1, solid('#00f', { properties: { blocking: true } }));
    world.level().block(1, 6);
    mover(5.2, 6, { solid: true });
    world.addZone({
      x: 8,
      y: 8,
      points: [
        [0, 0],
        [3, 0],
        [3, 3],
      ],
      solid: true,
    });
    const places = [
      [4, 2],
      [3.9, 2],
      [3, 2, built],
      [6, 1],
      [7, 1],
      [10, 2],
      [2, 6],
      [3, 6],
      [4, 6],
      [0.5, 10],
      [9, 9.5],
      [8, 10.1],
      [11.1, 5],
      [11, 5],
    ];
    return places.map(([x, y, ignore]) => (world.fits(house, { x, y }, { ignore }) ? '+' : '-')).join(' ');
  }),
);

test(
  'a ghost shows over what is there in the colour of whether it fits, and is nothing else to the world',
  gives({ free: ['green', 4, 9], blocked: ['red', 'tower'], same: true, gone: 'blue' }, () => {
    const { world, solid } = S;
    const house = solid('#fff', { height: 20, footprint: [2, 2], walkable: true });
    world.add(solid('#00f', { height: 90, footprint: [3, 3] }), { x: 5, y: 5, name: 'tower' });
    const contents = () => JSON.stringify([world.save().entities, world.elevationAt(4, 9)]);
    const before = contents();
    const ghost = world.addGhost(house, { at: { x: 4.3, y: 8.8 } });
    const color = (x, y) => {
      S.pickAt(x, y);
      const channels = T.pixel(world.canvas, 320, 230).slice(0, 3);
      return ['red', 'green', 'blue'][channels.indexOf(Math.max(...channels))];
    };
    const free = [color(4, 9), ghost.place.x, ghost.place.y];
    const same = contents() === before;
    ghost.at = { x: 5, y: 5 };
    world.restore(world.save());
    const blocked = [color(5, 5), world.pick(320, 230).entity.name];
    ghost.remove();
    return { free, blocked, same, gone: color(5, 5) };
  }),
);

/** A top-down scene whose cell (5, 5) starts at the canvas's centre, with two units, that logs clicks. */
const withBuilder = (options, use) =>
  withPage(options, async (page) => {
    await page.run(async () => {
      Object.assign(globalThis, await (await import('/test/support/motion-page.js')).scene('topdown'), { log: [] });
      world.canvas.style.cssText += 'position: fixed; left: 0; top: 0';
      for (const x of [3, 7]) mover(x, 4, { name: `unit ${x}` });
      for (const name of ['click', 'rightclick']) world.on(name, ({ cell }) => log.push(`${name} ${cell.x},${cell.y}`));
      addEventListener('contextmenu', (event) => event.defaultPrevented || log.push('menu'));
      world.camera.set({ x: 5, y: 5 }).controls();
      world.start();
      await T.frames(2);
    });
    const drag = async (button, from, to) => {
      await page.mouse.move(...from);
      await page.mouse.down({ button });
      await page.mouse.move(...to);
      await page.mouse.up({ button });
    };
    await use(page, drag, () => page.run(() => T.frames(2).then(() => [...log.splice(0), world.camera.x])));
  });

test('the right button clicks, the middle one pans, a drag selects and the ghost follows', () =>
  withBuilder({}, async (page, drag, take) => {
    await page.run(() => {
      globalThis.off = world.selectionBox((entities) => log.push(`${entities.map(({ name }) => name)}`));
      globalThis.ghost = world.addGhost(plank);
    });
    await drag('right', [330, 250], [331, 250]);
    await drag('right', [330, 250], [400, 250]);
    assert.equal(await take(), ['rightclick 5,5', 5]);
    assert.equal(await page.run(() => [ghost.place, ghost.fits]), [{ x: 7.5, y: 5.5, level: 'ground' }, true]);
    await drag('left', [300, 250], [200, 150]);
    await drag('middle', [330, 250], [394, 250]);
    assert.equal(await take(), ['unit 3', 3]);
    await page.run(() => off());
    await drag('left', [330, 250], [362, 250]);
    assert.equal(await take(), [2]);
  }));

test('a long press is a right click, and no click', () =>
  withBuilder({ touch: true }, async (page, _, take) => {
    await page.devtools('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 330, y: 250 }] });
    await page.waitFor(() => log.length);
    await page.devtools('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await page.tap(362, 250);
    assert.equal(await take(), ['rightclick 5,5', 'click 6,5', 5]);
  }));

test(
  'after random strokes, each tile of a list of 16 or 47 is the one for its neighbours',
  gives([[], [], [], []], () => {
    const { world, card } = S;
    const around = [
      [0, -1],
      [1, -1],
      [1, 0],
      [1, 1],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [-1, -1],
    ];
    const reduce = (mask) => mask & (0x55 | ((mask << 1) & ((mask >> 1) | (mask << 7))));
    const blobs = [...new Set(Array.from({ length: 256 }, (_, mask) => reduce(mask)))].sort((a, b) => a - b);
    const random = M.seeded(3);
    const tiles = Array.from({ length: 47 }, (_, index) => card(`rgb(${index * 5} 0 0)`, {}, 2, 2));
    const edges = (mask) => [0, 1, 2, 3].reduce((sum, side) => sum + (((mask >> (2 * side)) & 1) << side), 0);
    const play = (list, options, expect) => {
      const layer = world.addTileLayer(`layer ${world.tileLayers.length}`);
      const road = world.autotile(list, options);
      const cells = new Set();
      for (let stroke = 0; stroke < 60; stroke++) {
        const given = [0, 1, 2].map(() => ({ x: Math.floor(random() * 9) - 4, y: Math.floor(random() * 9) - 4 }));
        const erases = !options.corners && random() < 0.3;
        road[erases ? 'erase' : 'paint'](layer, options.corners ? given.slice(0, +(stroke < 12)) : given);
        for (const { x, y } of options.corners ? given.slice(0, +(stroke < 12)) : given)
          cells[erases ? 'delete' : 'add'](`${x},${y}`);
      }
      const faults = [];
      for (let y = -6; y < 7; y++) {
        for (let x = -6; x < 7; x++) {
          const mask = around.reduce((sum, [dx, dy], bit) => sum + (cells.has(`${x + dx},${y + dy}`) << bit), 0);
          if (list.indexOf(layer.get(x, y)) !== expect(cells.has(`${x},${y}`), mask)) faults.push([x, y]);
        }
      }
      road.erase(
        layer,
        [...cells].map((key) => JSON.parse(`{"x":${key.replace(',', ',"y":')}}`)),
      );
      layer.forEach((x, y, art) => {
        if (road.has(art)) faults.push(['left', x, y]);
      });
      return faults;
    };
    const corners = (own, mask) =>
      [0, 1, 2, 3].reduce((sum, corner) => sum + (+(own || !!(((mask * 257) >> (2 * corner)) & 7)) << corner), 0);
    const wang = tiles
      .slice(0, 16)
      .map((art, mask) => ({ art, terrains: around.map((_, slot) => (slot % 2 ? 0 : (mask >> (slot / 2)) & 1)) }));
    const layer = world.addTileLayer('wang');
    world.autotile(wang).paint(layer, [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
    ]);
    return [
      play(tiles.slice(0, 16), {}, (own, mask) => (own ? edges(mask) : -1)),
      play(tiles, {}, (own, mask) => (own ? blobs.indexOf(reduce(mask)) : -1)),
      play(tiles.slice(0, 16), { corners: true }, (own, mask) => corners(own, mask) || -1),
      [2, 8].filter((index, x) => layer.get(x, 0) !== tiles[index]),
    ];
  }),
);

test(
  "the kit's roads are the same laid at once or cell by cell, and erasing leaves what was there before",
  gives({ same: true, erased: true, left: 0, listed: true }, () => {
    const kit = IsoRelief.starterKit(S.world);
    const [whole, bit] = ['whole', 'bit'].map((name) => S.world.addTileLayer(name));
    const cells = [2, 3, 4].map((x) => ({ x, y: x < 4 ? 2 : 3 }));
    const tilesOf = (layer) => {
      const names = [];
      layer.forEach((x, y, art) => void names.push(`${x} ${y} ${art.name}`));
      return names.join();
    };
    kit.lay(whole, 'road', cells);
    for (const cell of cells) kit.lay(bit, 'road', [cell]);
    const same = tilesOf(whole) === tilesOf(bit);
    const { road } = kit.autotiles;
    road.paint(bit, [{ x: 5.5, y: 3.5 }]);
    road.erase(bit, [{ x: 5, y: 3 }]);
    const erased = tilesOf(whole) === tilesOf(bit);
    road.erase(bit, cells);
    return { same, erased, left: tilesOf(bit).length, listed: S.world.autotiles.includes(road) };
  }),
);

test('a Tiled Wang set paints a shore round water, in XML and in JSON, and a save brings the new tiles back', async () => {
  // Tile n has water at the corners of its bits, clockwise from the top right.
  const wangtiles = Array.from({ length: 16 }, (_, tileid) => ({
    tileid,
    wangid: [0, 1, 2, 3].flatMap((corner) => [0, 1 + ((tileid >> corner) & 1)]),
  }));
  const size = { tilewidth: 8, tileheight: 8 };
  const wangsets = [{ name: 'Lake', type: 'corner', colors: [{ name: 'Grass' }, { name: 'Water' }], wangtiles }];
  const png = new PNG({ width: 128, height: 8 });
  png.data.fill(200);
  const files = {
    'lake.png': PNG.sync.write(png),
    'lake.tmj': JSON.stringify({
      ...{ orientation: 'orthogonal', width: 4, height: 3, ...size },
      tilesets: [{ firstgid: 1, name: 'lake', image: 'lake.png', ...size, wangsets }],
      layers: [{ type: 'tilelayer', name: 'Ground', width: 4, height: 3, data: Array(12).fill(1) }],
    }),
    'lake.tmx': `<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="lake" tilewidth="8" tileheight="8"><image source="lake.png"/>
        <wangsets><wangset name="Lake" type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/>
          ${wangtiles.map(({ tileid, wangid }) => `<wangtile tileid="${tileid}" wangid="${wangid}"/>`).join('')}
        </wangset></wangsets></tileset>
      <layer name="Ground" width="4" height="3"><data encoding="csv">${Array(12).fill(1)}</data></layer></map>`,
  };
  const paint = async (url) => {
    const [world, later] = [await IsoRelief.loadTiled(T.canvas(), url), await IsoRelief.loadTiled(T.canvas(), url)];
    const idsOf = (each) => {
      const ids = [];
      each.tileLayer('Ground').forEach((_x, _y, art) => void ids.push(art.name.split('#').at(-1)));
      return ids.join(' ');
    };
    const [, water] = world.map.autotiles('Ground');
    water.paint(world.tileLayer('Ground'), [
      { x: 0, y: 1 },
      { x: 1, y: 1 },
    ]);
    later.restore(world.save());
    water.erase(world.tileLayer('Ground'), [
      { x: 0, y: 1 },
      { x: 1, y: 1 },
    ]);
    return [water.name, idsOf(later), idsOf(world)];
  };
  for (const url of ['/lake.tmx', '/lake.tmj'])
    assert.equal(await inPage(paint, url, { files }), [
      'Water',
      '6 6 4 0 15 15 12 0 9 9 8 0',
      '0 0 0 0 0 0 0 0 0 0 0 0',
    ]);
});

test.run();

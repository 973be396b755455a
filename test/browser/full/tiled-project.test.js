// Class defaults from a Tiled project.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';
import { BLUE, GREEN, layer, png, properties, RED, tag, tileset, tmx } from '../../support/tiled-maps.js';

const TILES = png(96, 32, (x) => [RED, GREEN, BLUE][x >> 5]);

test("a project's classes give defaults, under what tiles and objects set", async () => {
  const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });
  const propertyTypes = [
    { type: 'enum', name: 'Mood', values: ['calm'] },
    { type: 'class', name: 'Mud', members: [member('cost', 'int', 3), member('tint', 'color', '#80ff0000')] },
    {
      type: 'class',
      name: 'Orc',
      members: [
        member('cost', 'int', 9),
        member('stats', 'class', { hp: 20 }, 'Stats'),
        member('home', 'file', 'maps/b.tmx'),
      ],
    },
    { type: 'class', name: 'Stats', members: [member('hp', 'int', 1), member('mp', 'int', 2), member('xp', 'int', 3)] },
  ];
  const stats = tag('property', { name: 'stats', type: 'class' }, properties({ xp: 7 }));
  const tiles = [tag('tile', { id: 0, type: 'Mud' }), tag('tile', { id: 1, type: 'Mud' }, properties({ cost: 5 }))];
  const objects = [
    tag('object', { id: 1, type: 'Orc' }, tag('properties', {}, stats)),
    tag('object', { id: 2, type: 'Orc', gid: 2 }),
  ];
  const texts = {
    'game.tiled-project': JSON.stringify({ propertyTypes }),
    'maps/a.tmx': tmx(
      { class: 'Mud' },
      tileset('t', [32, 32], {}, ...tiles),
      layer('l', (x) => 1 + (x % 2)),
      tag('objectgroup', {}, ...objects),
    ),
  };
  const read = async (paths) => {
    const files = await Promise.all(paths.map(async (path) => [path, await (await fetch(path)).blob()]));
    const worlds = await Promise.all(
      [{ project: paths[0] }, { files }].map((options) => IsoRelief.loadTiled(T.canvas(), 'maps/a.tmx', options)),
    );
    return worlds.map((world) => {
      const [plain, tiled] = [1, 2].map((id) => world.map.object(id).properties);
      const costs = [world.terrainAt(0, 0).cost, world.terrainAt(1, 0).cost, plain.cost, tiled.cost];
      return [world.map.properties.tint, costs, plain.stats, new URL(plain.home).pathname];
    });
  };
  const files = { ...texts, 'maps/t.png': TILES };
  const expected = ['#ff000080', [3, 5, 9, 5], { hp: 20, mp: 2, xp: 7 }, '/maps/b.tmx'];
  assert.equal(await inPage(read, Object.keys(files), { files }), [expected, expected]);
});

test.run();

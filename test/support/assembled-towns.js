// Lays out a labelled town from a kit of tiles, in each of the ways that authors arrange their layers.
import { layer, properties, tag, tmx } from './tiled-maps.js';

const SIZE = { width: 48, height: 48 };

/** `layers` names those for the ground, what lies on it, what stands, what is fixed to that, and tops. */
export const HABITS = {
  unnamed: { layers: [1, 2, 3, 4, 4].map((n) => `Tile Layer ${n}`) },
  sparse: { layers: ['Background', 'Objects', 'Objects', 'Details', 'Details'], solid: 'rectangles' },
  collides: { layers: ['Below Player', 'Decor', 'World', 'Doors', 'Above Player'], solid: 'property', hasTops: true },
  markers: { layers: ['Ground', 'Ground 2', 'Fringe', 'Fringe 2', 'Over'], solid: 'layer', hasTops: true },
  tops: { layers: ['base', 'base2', 'mid', 'mid2', 'foreground'], hasTops: true },
};

/** Rows of tile ids: a rectangle of a sheet. */
export const blockOf =
  ({ firstgid, columns }) =>
  (left, top, width = 1, height = 1) =>
    Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => firstgid + (top + y) * columns + left + x),
    );

/** Repeats the middle rows and columns of a block of 3×3. */
export function stretch(block, width, height) {
  const pick = (list, length) => Array.from({ length }, (_, i) => (i === length - 1 ? list.at(-1) : list[i && 1]));
  return pick(block, height).map((row) => pick(row, width));
}

/**
 * A kit has `tile`, `tilesets`, `grass`, and lists of blocks: `houses` (each may have `fittings`, painted over it),
 * `trees`, `fences`, `patches` and `ponds` (3×3), and `decals` and `bridges`.
 */
export function assembleTown(kit, { layers: names, solid, hasTops }) {
  const cells = new Map(names.map((name) => [name, new Map()]));
  const [GROUND, LYING, STANDING, FIXED, TOPS] = names.map((name) => cells.get(name));
  const blocked = [];
  const labels = { houses: [], trees: [], fences: [], flat: [] };
  const paint = (block, left, top, layerOf, blocks = () => false) => {
    for (const [y, row] of block.entries()) {
      for (const [x, gid] of row.entries()) {
        if (gid) layerOf(y).set(`${left + x},${top + y}`, gid);
        if (gid && blocks(y)) blocked.push([left + x, top + y, gid]);
      }
    }
    return [left, top, left + block[0].length - 1, top + block.length - 1];
  };
  const stand = (block, left, top, tops, isLifted = hasTops) => {
    const layerOf = (y) => (y < tops && isLifted ? TOPS : STANDING);
    return paint(block, left, top, layerOf, (y) => y >= tops);
  };
  const plant = (tree, left, bottom, isLifted) => {
    stand(tree, left, bottom + 1 - tree.length, Math.ceil((tree.length - 1) / 2), isLifted);
    labels.trees.push([left, bottom, tree[0].length, tree.length]);
  };
  paint(stretch(Array(3).fill(Array(3).fill(kit.grass)), SIZE.width, SIZE.height), 0, 0, () => GROUND);

  // Every third house touches the one before it. A tree stands at the end of the street.
  let x = 1;
  for (const [index, house] of kit.houses.entries()) {
    labels.houses.push(stand(house, x, 13 - house.length, 1));
    paint(house.fittings ?? [[]], x, 13 - house.length, () => FIXED);
    x += house[0].length + (index % 3 === 1 ? 0 : 1);
  }
  plant(kit.trees[0], x, 12);
  labels.flat.push(paint(stretch(kit.patches[0], 44, 3), 1, 13, () => LYING));

  // Of each tree: one alone, two side by side, and two in a column that overlap.
  x = 1;
  for (const tree of kit.trees) {
    const [width, height] = [tree[0].length, tree.length];
    const overlap = height > 2 ? 1 : 0;
    plant(tree, x, 19);
    for (const left of [x, x + width]) plant(tree, left, 24);
    for (const bottom of [24 - height + overlap, 24]) plant(tree, x + 2 * width + 1, bottom, !!overlap || hasTops);
    x += 3 * width + 2;
  }

  // Of each fence: a pen with a gate, and a short run.
  for (const [index, fence] of kit.fences.entries()) {
    const left = 1 + 14 * index;
    const pen = stretch(fence, 8, 6).map((row, y) => row.map((gid, i) => (i % 7 && y % 5 ? 0 : gid)));
    pen[5][3] = 0;
    stand(pen, left, 26, 0);
    stand([Array(3).fill(fence[0][1])], left + 9, 28, 0);
    const runs = [
      [1, 26, 6, 26],
      [0, 27, 0, 30],
      [7, 27, 7, 30],
      [4, 31, 6, 31],
      [9, 28, 11, 28],
    ];
    labels.fences.push(...runs.map(([a, top, b, bottom]) => [left + a, top, left + b, bottom]));
    labels.flat.push(
      paint(Array(2).fill(Array(4).fill(kit.decals[index % kit.decals.length])), left + 2, 28, () => LYING),
    );
  }

  for (const [index, patch] of kit.patches.entries()) {
    labels.flat.push(paint(stretch(patch, 5, 4), 1 + 10 * index, 33, () => LYING));
    labels.flat.push(paint(patch, 7 + 10 * index, 33, () => LYING));
  }
  for (const [index, pond] of kit.ponds.entries()) {
    labels.flat.push(
      paint(
        stretch(pond, 6, 5),
        1 + 8 * index,
        39,
        () => LYING,
        () => true,
      ),
    );
  }
  for (const [index, bridge] of kit.bridges.entries()) {
    const left = 20 + 9 * index;
    paint(
      stretch(kit.ponds[0], bridge[0].length, 9),
      left,
      38,
      () => GROUND,
      (y) => y < 3 || y >= 3 + bridge.length,
    );
    labels.flat.push(paint(bridge, left, 41, () => LYING));
  }
  for (const [index, decal] of kit.decals.entries()) {
    labels.flat.push(paint([Array(5).fill(decal)], 40, 38 + 2 * index, () => LYING));
  }

  const { tile } = kit;
  const isBlocked = new Set(blocked.map(([column, row]) => `${column},${row}`));
  const solidTiles = new Set(solid === 'property' ? blocked.map(([, , gid]) => gid) : []);
  const tilesets = kit.tilesets.map(({ firstgid, name, source }) => {
    const own = [...solidTiles].filter((gid) => gid >= firstgid && gid < firstgid + SHEET_IDS);
    const tiles = own.map((gid) => tag('tile', { id: gid - firstgid }, properties({ collides: true })));
    return tag('tileset', { firstgid, name, tilewidth: tile, tileheight: tile }, tag('image', { source }), ...tiles);
  });
  const marker = (column, row) => isBlocked.has(`${column},${row}`) && kit.grass;
  const boxes = blocked.map(([column, row], i) =>
    tag('object', { id: i + 1, x: column * tile, y: row * tile, width: tile, height: tile }),
  );
  const map = tmx(
    { ...SIZE, tilewidth: tile, tileheight: tile },
    ...tilesets,
    ...[...cells].map(([name, gids]) => layer(name, (column, row) => gids.get(`${column},${row}`) ?? 0, SIZE)),
    solid === 'layer' ? layer('Collision', marker, { ...SIZE, visible: 0 }) : '',
    solid === 'rectangles' ? tag('objectgroup', { name: 'Collisions' }, ...boxes) : '',
  );
  return { files: { ...kit.files, 'town.tmx': map }, labels };
}

/** Each of a kit's sheets has this many tile ids. */
export const SHEET_IDS = 10_000;

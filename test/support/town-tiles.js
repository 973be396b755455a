// A small top-down tileset and town of 16 px tiles, for the tests of things.
import { layer, png, tag, tileset, tmx } from './tiled-maps.js';

const COLUMNS = 10;
const gid = (column, row) => 1 + row * COLUMNS + column;
export const [GRASS, WATER, FENCE, FENCE_DOWN, DOOR, PLANKS, FLOWER] = [0, 1, 2, 3, 4, 5, 6].map((x) => gid(x, 0));
/** The top left tiles of a tree of 2×3, a house of 4×4 and a pond of 3×3. */
export const [TREE, HOUSE, POND] = [gid(0, 1), gid(2, 1), gid(6, 1)];

const DARK = [20, 20, 20, 255];
const [LAWN, LEAF, WOOD, ROOF, PLASTER, BLUE, SAND] = [
  [60, 170, 80],
  [20, 110, 30],
  [150, 100, 50],
  [190, 50, 40],
  [235, 225, 200],
  [50, 100, 200],
  [220, 200, 130],
].map((color) => [...color, 255]);

/** Gives a shape a dark outline. */
const outlined = (colorAt) => (x, y) =>
  colorAt(x, y) &&
  (colorAt(x - 1, y) && colorAt(x + 1, y) && colorAt(x, y - 1) && colorAt(x, y + 1) ? colorAt(x, y) : DARK);

const tree = outlined((x, y) =>
  ((x - 15.5) / 16) ** 2 + ((y - 22) / 16) ** 2 < 1 ? LEAF : Math.abs(x - 15.5) < 4 && y > 24 && y < 48 && WOOD,
);
const house = outlined((x, y) => x >= 0 && x < 64 && y >= 4 && y < 64 && (y < 38 ? ROOF : PLASTER));
const pond = (x, y) => Math.hypot(x - 23.5, y - 23.5) < 24 && (Math.hypot(x - 23.5, y - 23.5) < 21 ? BLUE : SAND);
const singles = [
  () => LAWN,
  () => BLUE,
  outlined((x, y) => y > 3 && y < 16 && (Math.abs((x & 7) - 3.5) < 2 || (y > 6 && y < 11)) && WOOD),
  outlined((x) => x > 4 && x < 11 && WOOD),
  (x, y) => x > 2 && x < 13 && y > 0 && y < 15 && WOOD,
  (x, y) => y > 1 && y < 14 && (x % 4 ? WOOD : DARK),
  (x, y) => Math.hypot(x - 8, y - 8) < 3 && ROOF,
];

export const townImage = png(16 * COLUMNS, 80, (x, y) => {
  if (y < 16) return singles[x >> 4]?.(x & 15, y);
  return x < 32 ? tree(x, y - 16) : x < 96 ? house(x - 32, y - 16) : pond(x - 96, y - 16);
});

/** For `layer`: the rows `from` to `to` of a block of the tileset, with its corner at each of these cells. */
export function stamps(first, width, [from, to], ...corners) {
  return (x, y) => {
    const corner = corners.find(([left, top]) => x >= left && x < left + width && y >= top + from && y <= top + to);
    return corner ? first + x - corner[0] + (y - corner[1]) * COLUMNS : 0;
  };
}

const either =
  (...sources) =>
  (x, y) =>
    sources.reduce((found, source) => found || source(x, y), 0);
const within = (left, top, right, bottom, tile) => (x, y) =>
  x >= left && x <= right && y >= top && y <= bottom ? tile : 0;

/**
 * Two houses that touch, at (1, 1) and (5, 1); three trees in a column from (10, 1), each over the last; a pen from
 * (1, 8) to (6, 12); a pond at (8, 10); and a bridge over a stream at x = 14. `extra` is added after the layers.
 */
export function town({
  collision = true,
  extra = '',
  names = ['Ground', 'World', 'Detail', 'Above'],
  trees,
  tiles = '',
} = {}) {
  const size = { width: 16, height: 16 };
  const houses = [
    [1, 1],
    [5, 1],
  ];
  const wood = trees ?? [
    [10, 1],
    [10, 3],
    [10, 5],
  ];
  const solid = ['1 2 2 3', '3 2 1 2', '4 2 5 3', '10 2 2 6', '1 8 6 1', '1 12 6 1', '1 9 1 3', '6 9 1 3', '8 10 3 3'];
  const rectangles = solid.map((text, index) => {
    const [x, y, width, height] = text.split(' ').map((cells) => 16 * cells);
    return tag('object', { id: index + 1, x, y, width, height });
  });
  const layers = [
    either(within(14, 0, 14, 15, WATER), () => GRASS),
    either(
      stamps(HOUSE, 4, [1, 3], ...houses),
      stamps(TREE, 2, [1, 2], ...wood),
      stamps(POND, 3, [0, 2], [8, 10]),
      within(1, 8, 6, 8, FENCE),
      within(1, 12, 6, 12, FENCE),
      within(1, 9, 1, 11, FENCE_DOWN),
      within(6, 9, 6, 11, FENCE_DOWN),
      within(13, 5, 15, 5, PLANKS),
    ),
    either(within(3, 4, 3, 4, DOOR), within(3, 10, 4, 10, FLOWER)),
    either(stamps(HOUSE, 4, [0, 0], ...houses), stamps(TREE, 2, [0, 0], ...wood)),
  ];
  return {
    'a.tmx': tmx(
      { ...size, tilewidth: 16, tileheight: 16 },
      tileset('t', [16, 16], {}, tiles),
      ...layers.map((gidAt, index) => layer(names[index], gidAt, { ...size, id: index + 1 })),
      collision ? tag('objectgroup', { name: 'Collisions', id: 9 }, ...rectangles) : '',
      extra,
    ),
    't.png': townImage,
  };
}

// Kits for `assembleTown`: places in the real tilesets that no labelled town uses much, and tilesets that are drawn here.
import { blockOf, SHEET_IDS, stretch } from './assembled-towns.js';
import { png } from './tiled-maps.js';

const tilesets = [
  ['tuxemon/gfx/tilesets/core_city_and_country.png', 40],
  ['tuxemon/gfx/tilesets/core_buildings.png', 47],
  ['tuxemon/gfx/tilesets/core_outdoor.png', 37],
  ['tuxemon/gfx/tilesets/core_outdoor_nature.png', 64],
  ['tiled/buch-outdoor.png', 24],
].map(([path, columns], i) => ({ name: `sheet ${i}`, source: `/data/${path}`, columns, firstgid: 1 + i * SHEET_IDS }));
const [country, buildings, outdoor, nature, buch] = tilesets.map(blockOf);
const one = (sheet, x, y) => sheet(x, y)[0][0];
const real = { tile: 16, tilesets, needsData: true };
const rails = ['2,17 4,17 3,17', '4,18 4,18 4,18', '2,18 4,17 3,18'].map((row) =>
  row.split(' ').map((cell) => one(country, ...cell.split(',').map(Number))),
);

export const KITS = {
  country: {
    ...real,
    grass: one(country, 0, 0),
    houses: [
      country(6, 0, 5, 5),
      country(11, 0, 5, 5),
      country(6, 0, 5, 5),
      country(0, 21, 3, 7),
      country(22, 0, 3, 6),
    ],
    trees: [country(5, 16, 2, 2), nature(48, 0, 2, 3), nature(46, 4, 2, 3)],
    fences: [rails, country(1, 13, 3, 3)],
    patches: [country(0, 3, 3, 3), country(0, 29, 3, 3), country(18, 12, 3, 3), country(15, 11, 3, 3)],
    ponds: [country(2, 6, 3, 3)],
    bridges: [country(8, 6, 3, 3)],
    decals: [one(country, 0, 8), one(country, 3, 11), one(country, 0, 34)],
  },
  cottages: {
    ...real,
    grass: one(nature, 1, 23),
    houses: ['27 19 4 3', '27 22 4 3', '31 19 4 5', '27 25 4 3', '7 19 5 6', '17 19 5 6', '12 26 5 8'].map((text) =>
      buildings(...text.split(' ').map(Number)),
    ),
    trees: [outdoor(24, 35, 2, 2), outdoor(27, 35, 1, 2), outdoor(26, 37, 1, 2), nature(48, 8, 2, 3)],
    fences: [outdoor(21, 26, 3, 3), outdoor(16, 36, 3, 3)],
    patches: [nature(46, 37, 3, 3), nature(41, 37, 3, 3), nature(51, 34, 3, 3), nature(41, 43, 3, 3)],
    ponds: [nature(41, 28, 3, 3), nature(46, 25, 3, 3)],
    bridges: [country(28, 32, 4, 3)],
    decals: [one(outdoor, 28, 26), one(nature, 60, 2), one(outdoor, 25, 33)],
  },
  outlined: drawKit({ tile: 16, outline: 1, grain: 0, roofs: ['c85040', '8090b0'], walls: ['c89060', 'c0c8d8'] }),
  painted: drawKit({ tile: 32, outline: 0, grain: 30, roofs: ['7a4a34', '3f6a9a'], walls: ['8a6a48', 'a8a49a'] }),
  terraces: {
    ...real,
    grass: one(buch, 6, 0),
    houses: ['7 26 5 5', '0 9 5 4', '5 9 5 4', '20 9 5 4', '0 13 5 5', '36 41 8 8', '31 24 4 3'].map((text) =>
      buildings(...text.split(' ').map(Number)),
    ),
    trees: [
      buch(15, 6, 4, 4),
      outdoor(25, 27, 2, 3),
      outdoor(24, 28, 1, 2),
      outdoor(28, 34, 2, 3),
      nature(50, 4, 2, 3),
    ],
    fences: [outdoor(16, 31, 3, 3), outdoor(21, 36, 3, 3), outdoor(21, 31, 3, 3)],
    patches: [nature(41, 25, 3, 3), nature(46, 34, 3, 3), nature(51, 37, 3, 3), nature(24, 27, 3, 3)],
    ponds: [nature(51, 31, 3, 3), outdoor(26, 55, 3, 3)],
    bridges: [country(5, 6, 3, 3), country(32, 31, 3, 4)],
    decals: [one(outdoor, 27, 27), one(nature, 61, 13), one(outdoor, 24, 30), one(buch, 6, 5)],
  },
  winter: drawKit({
    tile: 24,
    outline: 2,
    grain: 12,
    roofs: ['e8eef4', '4a5a48'],
    walls: ['6a4a38', 'd8d0c0'],
    lawn: 'dce6ee',
    leaf: '2a5a50',
  }),
  plain: drawKit({
    tile: 16,
    outline: 0,
    grain: 0,
    roofs: ['c8a850', '505868'],
    walls: ['e0d8c0', '98584a'],
    lawn: 'd8c088',
    leaf: 'c07030',
    wood: 'e8e8e0',
  }),
};

/**
 * Houses are built of repeated roof and wall tiles, at any size. `outline` is the width of the dark line round what
 * stands, and `grain` is how much colours vary from pixel to pixel.
 */
export function drawKit({ tile, outline, grain, roofs, walls, lawn = '6aae52', leaf = '2f7d3c', wood = '9a6a3c' }) {
  const COLUMNS = 24;
  const sheet = { name: 'drawn', source: 'drawn.png', columns: COLUMNS, firstgid: 1 };
  const owners = new Map();
  let [nextX, nextY] = [0, 0];
  const pixel = 16 / tile;
  /** `colorAt` takes sixteenths of a cell, and gives a colour or `[colour, brightness]`. */
  const draw = (width, height, colorAt, isOutlined = false) => {
    if (nextX + width > COLUMNS) [nextX, nextY] = [0, nextY + 4];
    const at = (x, y) => x >= 0 && y >= 0 && x < 16 * width && y < 16 * height && colorAt(x, y);
    const edge = isOutlined ? outline * pixel : 0;
    const shaded = (x, y) => {
      const isInside = at(x - edge, y) && at(x + edge, y) && at(x, y - edge) && at(x, y + edge);
      return at(x, y) && (isInside ? at(x, y) : '3f2631');
    };
    for (let i = 0; i < width * height; i++) {
      const [left, top] = [nextX, nextY];
      owners.set(`${left + (i % width)},${top + Math.floor(i / width)}`, (x, y) => shaded(x - 16 * left, y - 16 * top));
    }
    nextX += width;
    return blockOf(sheet)(nextX - width, nextY, width, height);
  };
  const within = (x, y, middleX, middleY, reachX, reachY) =>
    ((x - middleX) / reachX) ** 2 + ((y - middleY) / reachY) ** 2 < 1;
  const inset = (x, y) => Math.hypot(Math.max(0, Math.abs(x - 24) - 14), Math.max(0, Math.abs(y - 24) - 14));
  const crown = (x, y) => [leaf, 1.25 - y / 60 + 0.12 * Math.sin(x) * Math.sin(y)];

  const [[grass]] = draw(1, 1, () => lawn);
  const patches = [
    draw(3, 3, (x, y) => (inset(x, y) < 7 ? 'd8b078' : lawn)),
    draw(3, 3, (x, y) => inset(x, y) < 8 && ['9a9a9a', x % 8 < 1 || y % 8 < 1 ? 0.7 : 1]),
    draw(3, 3, (x, y) => inset(x, y) < 9 && (inset(x, y) > 7 ? '4a3020' : ['7a5232', y % 8 < 3 ? 0.75 : 1])),
  ];
  const ponds = [draw(3, 3, (x, y) => (inset(x, y) < 6 ? '4a90d8' : inset(x, y) < 8 ? '6a4a30' : lawn))];
  const bridges = [draw(4, 2, (x, y) => y > 1 && y < 30 && [wood, y < 5 || y > 26 ? 0.7 : x % 4 < 1 ? 0.6 : 1], true)];
  const decals = [
    draw(1, 1, (x, y) => (within(x, y, 5, 5, 2, 2) || within(x, y, 11, 11, 2, 2)) && 'f0e060'),
    draw(1, 1, (x, y) => y > 5 + Math.abs((x % 4) - 2) * 2 && y < 15 && ['d8c050', 1.2 - y / 25]),
  ].flat(2);
  const trees = [
    draw(1, 2, (x, y) => (within(x, y, 8, 14, 7.5, 12) ? crown(x, y) : Math.abs(x - 8) < 2 && y > 14 && wood), true),
    draw(
      2,
      3,
      (x, y) =>
        y < 40 && Math.abs(x - 16) < y / 4 + (y % 10) * 0.7
          ? crown(x, y)
          : Math.abs(x - 16) < 3 && y > 30 && y < 47 && wood,
      true,
    ),
    draw(
      3,
      4,
      (x, y) =>
        within(x, y, 24, 23, 23.5, 22)
          ? crown(x, y)
          : Math.abs(x - 24) < 4 + Math.max(0, y - 56) && y > 30 && y < 62 && wood,
      true,
    ),
  ];
  const isPost = (x, y) => Math.abs((x % 16) - 8) < 2 && y % 16 > 2 && y % 16 < 15;
  const fences = [
    draw(
      3,
      3,
      (x, y) => {
        const isRail = x > 8 && x < 40 && (y < 16 || y >= 32) && [1, 3].includes(Math.floor((y % 16) / 3));
        const isSide = y > 8 && y < 40 && Math.abs(Math.abs(x - 24) - 16) < 1.5;
        return (isPost(x, y) || isRail || isSide) && [wood, isPost(x, y) ? 1.2 - (y % 16) / 30 : 0.85];
      },
      true,
    ),
    draw(
      3,
      3,
      (x, y) => {
        const isTop = (row) => x >= 3 && x < 45 && row >= 1 && row < 39 && (x < 13 || x >= 35 || row < 7 || row >= 33);
        return isTop(y) ? 'b8b8b0' : [3, 6, 8].some((drop) => isTop(y - drop)) && ['88847c', y % 4 < 1 ? 0.7 : 1];
      },
      true,
    ),
  ];
  const tiling = roofs.map((color) =>
    draw(3, 3, (x, y) => [color, y > 45 ? 0.6 : y < 3 ? 1.25 : y % 4 < 1 || (x + (y & 4)) % 8 < 1 ? 0.8 : 1], true),
  );
  // The top row of each wall is never used, so its outline does not show under the roof.
  const siding = walls.map((color, i) =>
    draw(3, 3, (x, y) => [color, (i ? y % 8 < 1 || (x + (y & 8)) % 16 < 1 : x % 4 < 1) ? 0.8 : 1], true),
  );
  const door = (x, y) => x > 2 && x < 13 && y > 2 && '5a3a22';
  const [[loose], [pane], [builtIn]] = [
    draw(1, 1, door, true),
    draw(1, 1, (x, y) => x > 3 && x < 12 && y > 3 && y < 12 && '9ad0f0', true),
    draw(1, 1, (x, y) => door(x, y) || walls[0]),
  ].flat();
  const houses = ['4 2 1 0 0', '3 2 1 1 1', '5 3 2 0 1', '6 3 2 1 0', '7 4 2 0 0', '4 2 3 1 1'].map((text) => {
    const [width, roofRows, wallRows, roof, wall] = text.split(' ').map(Number);
    const house = [...stretch(tiling[roof], width, roofRows), ...stretch(siding[wall], width, wallRows + 1).slice(1)];
    const fittings = house.map((row) => row.map(() => 0));
    if (wall) fittings.at(-1)[1] = loose;
    else house.at(-1)[1] = builtIn;
    fittings[roofRows][width - 2] ||= width > 3 ? pane : 0;
    return Object.assign(house, { fittings });
  });
  const image = png(COLUMNS * tile, (nextY + 4) * tile, (x, y) => {
    const found = owners.get(`${Math.floor(x / tile)},${Math.floor(y / tile)}`)?.((x + 0.5) * pixel, (y + 0.5) * pixel);
    if (!found) return undefined;
    const [color, brightness = 1] = [found].flat();
    const noise = grain * ((Math.imul(x * 73 + y * 19349663, 2654435761 + x * y) >>> 24) / 255 - 0.5);
    return [...Buffer.from(color, 'hex')]
      .map((value) => Math.max(0, Math.min(255, value * brightness + noise)))
      .concat(255);
  });
  return {
    tile,
    tilesets: [sheet],
    files: { 'drawn.png': image },
    grass,
    houses,
    trees,
    fences,
    patches,
    ponds,
    bridges,
    decals,
  };
}

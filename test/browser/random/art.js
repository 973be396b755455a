// Art of every shape, mottled so that a stale or misplaced pixel shows.

/** `{ tiles, things }` for this world. The names are the same in every world. */
export function makeArt(world) {
  let count = 0;
  const art = (image, options) => world.art(image, { name: `art ${count++}`, ...options });
  const solid = (hue, footprint, height, options) => {
    const { image, anchor } = block(world, hue, footprint, height);
    return art(image, { shape: height ? 'box' : 'flat', anchor, footprint, ...options });
  };
  const card = (hue, width, height, options) => art(oval(hue, width, height), options);
  const hill = art(oval(5, 120, 64), { shape: 'hill' });
  const tree = card(6, 36, 72, {
    sway: 6,
    shape: 'upright',
    seasons: { autumn: card(7, 44, 60, { shape: 'upright' }) },
  });
  const shared = [
    solid(1, [1, 1], 24),
    solid(2, [1, 1], 16, { shape: 'ramp', rises: '-x' }),
    solid(3, [1, 1], 0),
    hill,
    tree,
  ];
  const pieces = {
    tiles: [
      solid(0, [1, 1], 0),
      world.clip([solid(8, [1, 1], 0), solid(9, [1, 1], 0)], { name: 'water', fps: 3 }),
      card(10, 30, 14, { shape: 'flat' }),
      ...shared,
    ],
    things: [
      card(11, 20, 40),
      world.clip([card(12, 18, 36), card(13, 18, 36)], { name: 'walker', fps: 4 }),
      card(14, 56, 30, { shape: 'grounded' }),
      card(15, 24, 48, { shear: 0.4 }),
      card(16, 16, 16, { shadow: 'blob' }),
      solid(17, [3, 1.5], 56),
      solid(18, [2, 1], 8, { walkable: true }),
      ...shared,
    ],
  };
  if ('clouds' in world.weather) addMaterials(pieces);
  return pieces;
}

/** A mask with bright, grey and dark patches. */
export function patches(width, height) {
  const image = new ImageData(width, height);
  for (let index = 0; index < width * height; index++) {
    const level = [255, 0, 120, 0, 255][(((index % width) >> 3) + Math.floor(index / width / 6)) % 5];
    image.data.set([level, level, level, 255], 4 * index);
  }
  return image;
}

/** The ground and the pool are water, and a box, a soft tile, the tree and two things glow. */
function addMaterials({ tiles, things }) {
  tiles[0].set({ reflects: 0.5, reflectMask: patches(...tiles[0].size) });
  for (const water of [...tiles[1].frames, tiles[2]]) water.set({ reflects: 0.8 });
  for (const art of [tiles[2], tiles[3], tiles[7], things[2]]) art.set({ glow: patches(...art.size) });
  things[5].set({ glow: patches(...things[5].size), glowWhen: 'dark' });
}

function block({ projection, tile: [tileWidth, tileHeight] }, hue, [alongX, alongY], rise) {
  const isometric = projection === 'isometric';
  const width = 2 * Math.ceil((isometric ? (alongX + alongY) / 2 : alongX) * (tileWidth / 2));
  const depth = 2 * Math.ceil((isometric ? (alongX + alongY) / 2 : alongY) * (tileHeight / 2));
  const anchor = [width / 2, rise + depth / 2];
  const isOnFootprint = (x, y) =>
    Math.abs(x / tileWidth + (isometric ? y / tileHeight : 0)) <= alongX / 2 &&
    Math.abs(y / tileHeight - (isometric ? x / tileWidth : 0)) <= alongY / 2;
  const image = mottle(hue, width, depth + rise, (x, y) => {
    for (let z = 0; z <= rise; z++) if (isOnFootprint(x - anchor[0], y + z - anchor[1])) return 255;
    return 0;
  });
  return { image, anchor };
}

/** With a soft edge. */
function oval(hue, width, height) {
  return mottle(hue, width, height, (x, y) => 1500 * (1 - Math.hypot((2 * x) / width - 1, (2 * y) / height - 1)));
}

const painted = new Map();

function mottle(hue, width, height, alphaAt) {
  const key = `${hue} ${width} ${height}`;
  if (painted.has(key)) return painted.get(key);
  const image = new ImageData(width, height);
  for (let index = 0; index < width * height; index++) {
    const [x, y] = [index % width, Math.floor(index / width)];
    const channel = (step) => 60 + ((hue * step) % 150) + ((x * 3 + y * 5) % 32);
    image.data.set([channel(47), channel(89), channel(113), alphaAt(x + 0.5, y + 0.5)], 4 * index);
  }
  painted.set(key, image);
  return image;
}

// A plain 3D ray caster: the truth that the engine's pictures are held to. It shares no code with the engine.
//
// A block is { x: [from, to], y: [from, to], z: [from, to], rises? }, in tiles and pixels; with `rises` it is a ramp.
// A card is { x, y, z, width, height }: a rectangle that stands on a point and faces the viewer.
// Rays run through ground pixels and height: the point (across, down, z) is drawn at (across, down - z).

export const PROJECTIONS = {
  isometric: {
    tile: [64, 32],
    toPixel: (x, y) => [(x - y) * 32, (x + y) * 16],
    toTile: (across, down) => [across / 64 + down / 32, down / 32 - across / 64],
  },
  topdown: {
    tile: [32, 32],
    toPixel: (x, y) => [x * 32, y * 32],
    toTile: (across, down) => [across / 32, down / 32],
  },
};

/** The line of sight, as a shear. */
const SIGHT = { x: 0, y: -1 };

export const isCard = (shape) => 'width' in shape;
export const middle = ([from, to]) => (from + to) / 2;
export const extent = ([from, to]) => to - from;

/** The height of a block's top over a point in tiles. */
export function topOf(block, x, y) {
  if (!block.rises) return block.z[1];
  const [sign, axis] = block.rises;
  const share = ({ x, y }[axis] - block[axis][0]) / extent(block[axis]);
  return block.z[0] + extent(block.z) * (sign === '+' ? share : 1 - share);
}

/** A shape as the planes that bound it. Each is [a, b, c, d]: inside, a·across + b·down + c·z + d is not negative. */
function planesOf(shape, { toPixel, toTile }) {
  if (isCard(shape)) {
    const [centre, row] = toPixel(shape.x, shape.y);
    const half = shape.width / 2;
    return [
      [0, -1, 0, row + 1e-6],
      [0, 1, 0, -row],
      [1, 0, 0, half - centre],
      [-1, 0, 0, half + centre],
      [0, 0, 1, -shape.z],
      [0, 0, -1, shape.z + shape.height],
    ];
  }
  const sides = [
    (x, y, z) => topOf(shape, x, y) - z,
    (x) => shape.x[1] - x,
    (_, y) => shape.y[1] - y,
    (x) => x - shape.x[0],
    (_, y) => y - shape.y[0],
    (_, __, z) => z - shape.z[0],
  ];
  return sides.map((side) => {
    const d = side(0, 0, 0);
    return [side(...toTile(1, 0), 0) - d, side(...toTile(0, 1), 0) - d, side(0, 0, 1) - d, d];
  });
}

/**
 * Casts rays that come down from far away and move `shear` pixels across the ground for each pixel that they fall.
 * The result takes any point on a ray, and gives the height and face (0 is a block's top) of its first hit, or null.
 */
export function caster(shape, projection, shear = SIGHT) {
  const planes = planesOf(shape, projection);
  const landed = pointsOf(shape, projection).map(([across, down, z]) => [across + z * shear.x, down + z * shear.y]);
  const [left, right, top, bottom] = [0, 1].flatMap((axis) =>
    [Math.min, Math.max].map((pick) => pick(...landed.map((point) => point[axis]))),
  );
  return (across, down, z = 0) => {
    const x = across + z * shear.x;
    const y = down + z * shear.y;
    return x < left || x > right || y < top || y > bottom ? null : firstHit(planes, x, y, shear);
  };
}

/** The ray meets height zero at (x, y). */
function firstHit(planes, x, y, shear) {
  let lowest = -Infinity;
  let z = Infinity;
  let face = 0;
  for (let index = 0; index < planes.length; index++) {
    const plane = planes[index];
    const inside = plane[0] * x + plane[1] * y + plane[3];
    const rate = plane[2] - plane[0] * shear.x - plane[1] * shear.y;
    if (Math.abs(rate) < 1e-12) {
      if (inside < 0) return null;
    } else if (rate > 0) {
      lowest = Math.max(lowest, -inside / rate);
    } else if (-inside / rate < z) {
      z = -inside / rate;
      face = index;
    }
  }
  return lowest <= z ? { z, face } : null;
}

/** What the casters show at a point of the screen: its index, height and face, and how many overlap there. */
export function nearest(casters, screenX, screenY) {
  const best = { index: -1, z: -Infinity, face: 0, count: 0, screenX, screenY };
  for (let index = 0; index < casters.length; index++) {
    const hit = casters[index](screenX, screenY);
    if (!hit) continue;
    best.count++;
    if (hit.z < best.z) continue;
    best.index = index;
    best.z = hit.z;
    best.face = hit.face;
  }
  return best;
}

function pointsOf(shape, { toPixel }) {
  if (isCard(shape)) {
    const [across, down] = toPixel(shape.x, shape.y);
    return [-0.5, 0.5].flatMap((side) =>
      [0, 1].map((up) => [across + side * shape.width, down, shape.z + up * shape.height]),
    );
  }
  return shape.x.flatMap((x) => shape.y.flatMap((y) => shape.z.map((z) => [...toPixel(x, y), z])));
}

/** A block's corners on screen, from the centre of its base: its top, then its base, each clockwise from the back. */
export function cornersOf(block, { toPixel }) {
  const { x, y, z } = block;
  const plan = [
    [x[0], y[0]],
    [x[1], y[0]],
    [x[1], y[1]],
    [x[0], y[1]],
  ];
  return [true, false].flatMap((onTop) =>
    plan.map(([cornerX, cornerY]) => {
      const [across, down] = toPixel(cornerX - middle(x), cornerY - middle(y));
      return [across, down - (onTop ? topOf(block, cornerX, cornerY) - z[0] : 0)];
    }),
  );
}

/** The size of an image that holds a block, with some padding, and where the centre of its base is in it. */
export function frameOf(block, projection, padding = 0) {
  const corners = cornersOf(block, projection);
  const reach = (axis, sign) => Math.ceil(Math.max(...corners.map((corner) => sign * corner[axis]))) + padding;
  const anchor = [reach(0, -1), reach(1, -1)];
  return { anchor, width: anchor[0] + reach(0, 1), height: anchor[1] + reach(1, 1) };
}

/** A block's picture with hard edges: `{ data, width, height }`, with its `anchor` and each pixel's true height. */
export function renderBlock(block, projection, color, padding) {
  const { anchor, width, height } = frameOf(block, projection, padding);
  const look = caster(block, projection);
  const [across, down] = projection.toPixel(middle(block.x), middle(block.y));
  const heights = new Array(width * height).fill(0);
  const image = imageOf(width, height, (x, y) => {
    const hit = look(across + x + 0.5 - anchor[0], down - block.z[0] + y + 0.5 - anchor[1]);
    if (hit) heights[y * width + x] = Math.max(0, hit.z - block.z[0]);
    return hit && color;
  });
  return { ...image, anchor, heights };
}

/** `{ data, width, height }` from a function that gives each pixel's `[red, green, blue, alpha = 255]`, or nothing. */
export function imageOf(width, height, colorAt) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let index = 0; index < width * height; index++) {
    const color = colorAt(index % width, Math.floor(index / width));
    if (color) data.set([color[0], color[1], color[2], color[3] ?? 255], 4 * index);
  }
  return { data, width, height };
}

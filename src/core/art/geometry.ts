// Finds what the user left out (shape, anchor and footprint) from the outline of the art's solid pixels.
import type { Pair, Projection } from '../base/projection';

export type Shape = 'flat' | 'box' | 'ramp' | 'hill' | 'upright' | 'grounded';
export type Direction = '+x' | '-x' | '+y' | '-y';

export interface Geometry {
  shape: Shape;
  /** From the image's top left corner, px. */
  anchor: Pair;
  /** Along x and y, in tiles. */
  footprint: Pair;
  walkable: boolean;
}

/** A sprite's geometry, and the heights that were given or found. */
export interface Solid extends Geometry {
  /** A box's top or a ramp's rise, px. */
  height: number;
  /** Its greatest height, px. */
  peak: number;
  rises?: Direction;
}

/** A copy, which is safe to hand to users. */
export function solidOf(sprite: {
  geometry: Geometry;
  top: number;
  peak: number;
  recipe: { rises?: Direction };
}): Solid {
  const { geometry, top, peak, recipe } = sprite;
  const [anchor, footprint] = [[...geometry.anchor], [...geometry.footprint]] as Pair[];
  return { ...geometry, anchor, footprint, height: top, peak, rises: recipe.rises };
}

/** In the whole image's pixels; right and bottom are one past the end. */
export interface Outline {
  left: number;
  top: number;
  right: number;
  bottom: number;
  /** For each column that has a solid pixel: its centre, top and bottom. */
  columns: [x: number, top: number, bottom: number][];
}

/** `columns` must not be empty. */
export function outlineOfColumns(columns: Outline['columns']): Outline {
  return {
    columns,
    left: columns[0][0] - 0.5,
    right: columns[columns.length - 1][0] + 0.5,
    top: Math.min(...columns.map((column) => column[1])),
    bottom: Math.max(...columns.map((column) => column[2])),
  };
}

/** An image that is to stand in a cell or on an entity. */
export interface Subject {
  outline: Outline;
  size: Pair;
  isTile: boolean;
  projection: Projection;
}

/** Where the sides of a base meet at the front, and how far they run, in tiles. */
interface Base {
  corner: Pair;
  footprint: Pair;
  /** The share of the columns that end on those sides. */
  fit: number;
}

export function findGeometry(subject: Subject, given: Partial<Geometry>): Geometry {
  const { outline, isTile } = subject;
  const shape = given.shape ?? (isTile ? findTileShape(subject, given.anchor) : 'upright');
  const walkable = given.walkable ?? (shape === 'hill' || shape === 'ramp' || (isTile && /flat|box/.test(shape)));
  const found = /flat|box|ramp/.test(shape) ? findFootprint(subject, shape, given) : undefined;
  const [anchorX, anchorY] = given.anchor ?? found?.anchor ?? findFoot(outline, shape);
  return {
    shape,
    walkable,
    anchor: [Math.round(anchorX), Math.round(anchorY)],
    footprint: given.footprint ?? found?.footprint ?? [1, 1],
  };
}

/** The shape that a tile's outline suggests. `anchor` is the centre of its cell, if that is known. */
export function findTileShape({ outline, size, projection }: Omit<Subject, 'isTile'>, anchor?: Pair): Shape {
  const { tileWidth, tileHeight, isometric } = projection;
  const width = outline.right - outline.left;
  const lowEnough = outline.bottom - outline.top <= (width * tileHeight) / tileWidth + 2;
  const withinCell = anchor
    ? outline.top >= anchor[1] - tileHeight / 2 - 2 && outline.bottom <= anchor[1] + tileHeight / 2 + 2
    : size[0] === tileWidth && outline.top >= size[1] - tileHeight;
  const { fit } = findBase(outline, projection, 2 + width / 32);
  const blocky = fit > 0.8 && width >= tileWidth * (isometric ? 0.45 : 0.9);
  if (withinCell || (lowEnough && width >= tileWidth * 0.7 && (isometric || blocky))) return 'flat';
  if (blocky) return 'box';
  return fit > 0.5 && width >= tileWidth / 2 && isometric ? 'grounded' : 'upright';
}

/** The anchor of a shape with no footprint. */
function findFoot({ left, right, bottom, top, columns }: Outline, shape: Shape): Pair {
  const x = Math.floor((left + right) / 2);
  // A hill covers the ground from its foot to three quarters of the way up its picture.
  if (shape === 'hill') return [x, bottom - ((bottom - top) * 3) / 8];
  if (shape === 'upright') return [x, bottom];
  // Between the lowest feet of the left and right halves.
  const lowest = (half: Outline['columns']): number => Math.max(top, ...half.map((column) => column[2]));
  const middle = columns.length >> 1;
  return [x, (lowest(columns.slice(0, middle + 1)) + lowest(columns.slice(middle))) / 2];
}

function findFootprint(
  subject: Subject,
  shape: Shape,
  given: Partial<Geometry>,
): Pick<Geometry, 'anchor' | 'footprint'> {
  const { outline, size, isTile, projection } = subject;
  const { tileWidth, tileHeight, isometric } = projection;
  const width = outline.right - outline.left;
  const height = outline.bottom - outline.top;
  // Eaves and crowns hang far above the sides of the base; a round tower's foot curves only a little away.
  const base = findBase(outline, projection, 4 + width / 9);
  if (!isometric) {
    // Seen from above, depth and height look alike. Guess a square footprint if that leaves room for a wall.
    const square = base.footprint[0];
    const underWall = height > square * tileHeight ? square : height / 2 / tileHeight;
    const deep = shape === 'flat' ? height / tileHeight : underWall;
    base.footprint[1] = isTile && shape !== 'flat' ? Math.min(deep, Math.max(1, square)) : deep;
  }

  if (shape === 'flat') {
    const cells = Math.round(size[0] / tileWidth);
    const fillsCells = size[0] === cells * tileWidth && size[1] >= cells * tileHeight;
    // A piece of road that covers part of its tile keeps its place in it; a whole tile may have padding.
    const whole = base.fit > 0.9 && base.footprint.every((side) => side >= 1 && Number.isInteger(side));
    const partial =
      fillsCells && !whole && outline.top >= size[1] - cells * tileHeight && (isTile || size[1] === cells * tileHeight);
    const footprint = partial
      ? [cells, cells]
      : base.footprint.map((side) => (isTile ? Math.max(1, Math.round(side)) : side));
    const centre: Pair = [(outline.left + outline.right) / 2, (outline.top + outline.bottom) / 2];
    return {
      anchor: partial ? [size[0] / 2, size[1] - (cells * tileHeight) / 2] : centre,
      footprint: footprint as Pair,
    };
  }

  const [cornerX, cornerY] = base.corner;
  const [alongX, alongY] = given.footprint ?? base.footprint;
  const anchor: Pair = [
    cornerX - (isometric ? projection.toPixelX(alongX, alongY) / 2 : 0),
    cornerY - projection.toPixelY(alongX, alongY) / 2,
  ];
  if (!given.anchor) return { anchor, footprint: base.footprint };
  // The front of the base is as far from the anchor as the back is.
  const [offsetX, offsetY] = [cornerX - given.anchor[0], cornerY - given.anchor[1]];
  const sides = [
    isometric ? 2 * projection.toTileX(offsetX, offsetY) : alongX,
    2 * projection.toTileY(offsetX, offsetY),
  ];
  return {
    anchor,
    footprint: sides.every((side) => side > 0.05)
      ? (sides.map((side) => snap(side, tileWidth)) as Pair)
      : base.footprint,
  };
}

/** Fits the front of a footprint (a V, or a line from above) under the outline. Columns within `tolerance` px stand on it. */
function findBase(
  { columns, bottom }: Outline,
  { isometric, tileWidth, tileHeight }: Projection,
  tolerance: number,
): Base {
  const slope = isometric ? tileHeight / tileWidth : 0;
  // Rows are rounded, so the lowest steps of a drawn edge are a quarter pixel below the true one.
  const rightSide = Math.max(...columns.map(([x, , y]) => y + x * slope)) - 0.25;
  const leftSide = Math.max(...columns.map(([x, , y]) => y - x * slope)) - 0.25;
  const standing = columns.filter(([x, , y]) => Math.min(rightSide - x * slope, leftSide + x * slope) - y <= tolerance);
  const left = standing[0][0] - 0.5;
  const right = standing[standing.length - 1][0] + 0.5;
  const cornerX = isometric ? (rightSide - leftSide) / 2 / slope : (left + right) / 2;
  const sides = isometric ? [2 * (cornerX - left), 2 * (right - cornerX)] : [right - left, right - left];
  return {
    corner: [cornerX, isometric ? (rightSide + leftSide) / 2 : bottom],
    footprint: sides.map((side) => snap(side / tileWidth, tileWidth)) as Pair,
    fit: standing.length / columns.length,
  };
}

/** Snaps a length to whole tiles if it is within a few pixels of them, or to eighths if within one pixel. */
function snap(tiles: number, tileWidth: number): number {
  const whole = Math.round(tiles);
  const eighths = Math.round(tiles * 8) / 8;
  if (whole && Math.abs(tiles - whole) * tileWidth <= Math.min(6, tileWidth / 10)) return whole;
  return Math.max(1 / 32, Math.abs(tiles - eighths) * tileWidth <= 2.2 ? eighths : tiles);
}

import type { ObjectData, Point, Tile } from './format/model';
import type { Grid } from './grid';

export interface Outline {
  kind: ObjectData['kind'];
  points: Point[];
}

const ELLIPSE_CORNERS = 16;

/** A shape's corners in screen pixels from its position. Tiled turns a shape after projecting it. */
export function outlineOf(
  { kind, width, height, rotation, points }: ObjectData,
  grid?: Pick<Grid, 'objectToScreen'>,
): Point[] {
  if (kind === 'tile' || kind === 'point' || (!points.length && !(width && height))) return [];
  const corners = kind === 'ellipse' || kind === 'capsule' ? ELLIPSE_CORNERS : 4;
  // A rectangle is a capsule with no rounding, and an ellipse one with all of it.
  const rounding = kind === 'capsule' ? Math.min(width, height) : 0;
  const [roundX, roundY] = kind === 'ellipse' ? [width, height] : [rounding, rounding];
  const around = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.5)) / corners;
    const along = (size: number, round: number, share: number) =>
      (size + Math.sign(share) * (size - round) + share * round) / 2;
    return { x: along(width, roundX, Math.cos(angle)), y: along(height, roundY, Math.sin(angle)) };
  });
  const zero = grid?.objectToScreen(0, 0) ?? { x: 0, y: 0 };
  // A DOMMatrix is slow to make, and few shapes are turned.
  const turn = rotation ? new DOMMatrix().rotate(rotation) : undefined;
  return (points.length ? points : around).map((point) => {
    const { x, y } = grid?.objectToScreen(point.x, point.y) ?? point;
    const own = { x: x - zero.x, y: y - zero.y };
    return turn?.transformPoint(own) ?? own;
  });
}

/** A tile's collision shapes, in its own pixels or through `matrix`. */
export function shapesOf({ shapes, tileset, height }: Tile, matrix = new DOMMatrix()): Outline[] {
  const cell = tileset.isometricGrid;
  // On an isometric grid, shapes lie along the axes of one cell at the tile's bottom left, in units of its height.
  const grid = cell && {
    objectToScreen: (x: number, y: number) => ({
      x: (cell.width / 2) * (1 + (x - y) / cell.height),
      y: height - cell.height + (x + y) / 2,
    }),
  };
  return shapes.map((shape) => {
    const { x, y } = grid?.objectToScreen(shape.x, shape.y) ?? shape;
    const placed = matrix.translate(x, y);
    const corners = shape.kind === 'point' ? [{ x: 0, y: 0 }] : outlineOf(shape, grid);
    return {
      kind: shape.kind,
      points: corners.map((corner) => placed.transformPoint(corner)).map(({ x, y }) => ({ x, y })),
    };
  });
}

/** From pixels to tiles, after moving by `x` and `y` pixels. */
export function toGround(outlines: Outline[], grid: Grid, x = 0, y = 0): Outline[] {
  return outlines.map(({ kind, points }) => ({
    kind,
    points: points.map((point) => grid.screenToWorld(point.x + x, point.y + y)),
  }));
}

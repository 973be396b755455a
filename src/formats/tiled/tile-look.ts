// One distinct tile of a layer: the shape that it is taken for, and its art.
import type { Art, ArtOptions, Clip } from 'isorelief';
import type { Baked } from './bake';
import type { Cell, LayerData, Point, Properties } from './format/model';
import { FRINGE, type InferredShape, inferShape } from './inferred-shape';
import type { Posed } from './map-art';
import { type Outline, toGround } from './outline';
import type { LayerContext, MapBase } from './plan';
import { artOptionsOf, type Settings } from './settings';

/** A tile as it stands in some of a layer's cells. */
export interface Kind {
  art: Art | Clip;
  /** Its base and its walkable top, above zero. */
  z: number;
  top: number;
  walkable: boolean;
  settings: Settings & Properties;
  /** Its collision shapes, in tiles from its cell's corner. */
  walls: Outline[];
}

/** One of the layer's distinct tiles. Its pictures and measures are placed from its cell's centre. */
export interface Look {
  cell: Cell;
  posed: Posed;
  settings: Settings & Properties;
  inferred: InferredShape;
  shape: NonNullable<ArtOptions['shape']>;
  /** By the height of its base, and by its foot if it shares one with other tiles. */
  kinds: Map<number, Kind>;
}

export const isBillboard = ({ shape }: Pick<Look, 'shape'>) => shape === 'upright' || shape === 'grounded';

/** A tile's frames and shapes, placed from its cell's centre. */
export function poseInCell(cell: Cell, { map, grid, art }: MapBase): Posed {
  const { corner } = grid;
  const { width, height } = cell.tile.tileset.fitsGrid ? { width: map.tileWidth, height: map.tileHeight } : cell.tile;
  const hexagonal = map.orientation === 'hexagonal';
  const posed = art.pose(cell, { width, height, alignment: { x: 0, y: 1 }, rotation: 0, hexagonal });
  for (const frame of posed.frames) {
    // The world rounds the centre of a cell of odd size up.
    frame.x += grid.projection === 'isometric' ? Math.trunc(corner.x) : Math.floor(corner.x);
    frame.y += Math.trunc(corner.y);
  }
  for (const point of posed.shapes.flatMap(({ points }) => points)) {
    point.x += corner.x;
    point.y += corner.y;
  }
  return posed;
}

/** `offsetY` is the part of the layer's offset that is read as height. */
export function lookOf(cell: Cell, layer: LayerData, offsetY: number, context: LayerContext): Look {
  const { map, grid, isFloor } = context;
  const { tile } = cell;
  const posed = FULL_BUILD ? context.joining.pose(cell) : poseInCell(cell, context);
  const inferred = inferShape(posed.frames[0], grid, isFloor);
  const settings = context.settings.read(layer, tile.tileset, tile);
  // From above, a picture that is less than a cell high is a tuft or a crop, even if it is drawn above its cell.
  const isTuft = FULL_BUILD && grid.projection === 'topdown' && inferred.rise + inferred.bottom < grid.tile[1] / 4;
  const staysLow = inferred.shape !== 'box' && (inferred.rise <= FRINGE * grid.tile[1] || isTuft);
  const isFlat = context.isScenery || context.isCollision || staysLow || (map.orientation === 'hexagonal' && isFloor);
  const shape = settings.shape ?? (isFlat ? 'flat' : inferred.shape);
  // A flat picture that fills only the top of its cell is the edge of a patch, and is not raised.
  if (FULL_BUILD && grid.projection === 'topdown' && shape === 'flat' && inferred.rise <= 0) inferred.foot.y = 0;
  for (const point of [...posed.frames, inferred.foot, ...posed.shapes.flatMap(({ points }) => points)])
    point.y += offsetY;
  inferred.bottom += offsetY;
  return { cell, posed, settings, inferred, shape, kinds: new Map() };
}

/** `anchor` is the point of the look that the world puts on its cell's centre, at height `z`. */
export function kindOf(
  look: Look,
  anchor: Point,
  z: number,
  thingFoot: number | undefined,
  context: LayerContext,
): Kind {
  const { inferred, settings } = look;
  const given = artOptionsOf(settings);
  const height = given.height ?? Math.max(0, Math.round(anchor.y - inferred.foot.y + inferred.height));
  let shape = thingFoot === undefined ? look.shape : 'upright';
  // A block whose top lies on the grid hangs below it, and is plain ground.
  if (shape === 'box' && !given.shape && inferred.height > 0 && height <= FRINGE * context.grid.tile[1]) shape = 'flat';
  const isMeasured = shape === 'box' && inferred.shape === 'box';
  const walkable =
    given.walkable ?? (context.isGround && !isBillboard({ shape }) && (inferred.span > 0 || context.isFloor));
  // A large floor tile lies over its neighbours on a side that the format does not tell.
  const side = shape === 'flat' && context.isFloor ? Math.max(1, 2 * inferred.span - 1) : 1;
  const foot = thingFoot ?? inferred.foot.y;
  const centre = context.grid.worldToScreen(0.5, 0.5);
  // A shape on a block of the floor is its outline, and would stop anyone from walking on top.
  const shapes = context.isScenery || (context.isFloor && shape === 'box') ? [] : look.posed.shapes;
  const walls = toGround(shapes, context.grid, centre.x - anchor.x, centre.y - anchor.y);
  const isMarked = context.isCollision || (FULL_BUILD && context.joining.blocksCell(settings, shape));
  const blocking = settings.blocking ?? (walls.some(fillsCell) || (isMarked && !walls.length) || undefined);
  const optionsOf = (frame: Baked): ArtOptions => ({
    footprint: [side, side],
    height: isMeasured ? height : undefined,
    heights: shape === 'upright' ? heightsAbove(frame, foot) : undefined,
    shadow: shape === 'flat' && !z ? 'none' : undefined,
    // What the map itself raises has its cliffs drawn by its author.
    cliff: z ? false : undefined,
    ...given,
    properties: blocking ? { ...settings, blocking } : settings,
    shape,
    walkable,
    anchor: [anchor.x - frame.x, anchor.y - frame.y],
  });
  const variant = (anchor.x & 1 ? '<' : '') + (z ? `@${z}` : '') + (thingFoot === undefined ? '' : `^${thingFoot}`);
  const art = context.art.make(`${context.folder}/${look.posed.name}${variant}`, look.posed, optionsOf);
  if (FULL_BUILD) context.joining.remember(art, look.cell);
  return {
    art,
    z,
    top: walkable ? z + (shape === 'box' ? height : 0) : 0,
    walkable,
    settings,
    walls: blocking === undefined ? walls : [],
  };
}

/** An upright's heights count from its anchor, but a tile's anchor is its cell's centre, which its foot may be far from. */
function heightsAbove({ pixels: { width, height }, y }: Baked, foot: number): Float32Array {
  const heights = new Float32Array(width * height);
  for (let row = 0; row < height; row++)
    heights.fill(Math.max(0, foot - y - row - 0.5), row * width, (row + 1) * width);
  return heights;
}

/** A blocking cell costs far less than a zone, and follows later edits to the layer. */
function fillsCell({ kind, points }: Outline): boolean {
  const corners = [0, 1].flatMap((x) =>
    [0, 1].map((y) => points.some((point) => Math.hypot(point.x - x, point.y - y) < 0.1)),
  );
  return kind !== 'polyline' && points.length === 4 && corners.every(Boolean);
}

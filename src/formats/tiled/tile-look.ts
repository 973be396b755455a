// One distinct tile of a layer: the shape that it is taken for, and its art.
import type { Art, ArtOptions, Clip } from 'isorelief';
import type { Baked } from './bake';
import type { Cell, LayerData, Point, Properties } from './format/model';
import { FRINGE, type InferredShape, inferShape } from './inferred-shape';
import type { Posed } from './map-art';
import { type Outline, toGround } from './outline';
import type { LayerContext } from './plan';
import { artOptionsOf, type Settings } from './settings';
import { edgesOf, type Part } from './things';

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

/** One of the layer's distinct tiles. Its pictures and inferred are placed from its cell's centre. */
export interface Look extends Part {
  posed: Posed;
  settings: Settings & Properties;
  inferred: InferredShape;
  shape: NonNullable<ArtOptions['shape']>;
  /** By the height of its base, and for part of a larger thing, by its foot. */
  kinds: Map<number, Kind>;
}

const GROUND_NAME = /(^|[^e])ground|floor|path|road|water|terrain|decal|shadow|carpet|grass|dirt/i;
const TALL_NAME = /fringe|above|overhead|foreground|tree|wall|roof|building|house/i;

export const isBillboard = ({ shape }: Pick<Look, 'shape'>) => shape === 'upright' || shape === 'grounded';

/** `offsetY` is the part of the layer's offset that is read as height. */
export function lookOf(cell: Cell, layer: LayerData, offsetY: number, context: LayerContext): Look {
  const { map, grid, isFloor } = context;
  const { tile } = cell;
  const size = tile.tileset.fitsGrid ? { width: map.tileWidth, height: map.tileHeight } : tile;
  const hexagonal = map.orientation === 'hexagonal';
  const posed = context.art.pose(cell, {
    width: size.width,
    height: size.height,
    alignment: { x: 0, y: 1 },
    rotation: 0,
    hexagonal,
  });
  for (const frame of posed.frames) {
    // The world rounds the centre of a cell of odd size up.
    frame.x += grid.projection === 'isometric' ? Math.trunc(grid.corner.x) : Math.floor(grid.corner.x);
    frame.y += Math.trunc(grid.corner.y);
  }
  const [first] = posed.frames;
  const inferred = inferShape(first, grid, isFloor);
  for (const point of [...posed.frames, inferred.foot]) point.y += offsetY;
  for (const point of posed.shapes.flatMap(({ points }) => points)) {
    point.x += grid.corner.x;
    point.y += grid.corner.y + offsetY;
  }
  const settings = context.settings.read(layer, tile.tileset, tile);
  const staysLow = inferred.shape !== 'box' && inferred.rise <= FRINGE * grid.tile[1];
  const isFlat = context.isScenery || context.isCollision || staysLow || (hexagonal && isFloor);
  const shape = settings.shape ?? (isFlat ? 'flat' : inferred.shape);
  const mayStand = settings.shape
    ? isBillboard({ shape })
    : !isFloor && !context.isScenery && !context.isCollision && layer.opacity === 1 && !GROUND_NAME.test(layer.name);
  const isPart = grid.projection === 'topdown' && mayStand && inferred.rise <= 0;
  return {
    posed,
    settings,
    inferred,
    shape,
    kinds: new Map(),
    edges: isPart ? edgesOf(first.pixels) : [],
    bottom: inferred.bottom + offsetY,
    isTall: !!settings.shape || TALL_NAME.test(layer.name),
  };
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
  const blocking = settings.blocking ?? (walls.some(fillsCell) || (context.isCollision && !walls.length) || undefined);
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

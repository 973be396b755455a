// Decides the shape, cell and height of every tile of a layer, so that it keeps its place in Tiled's picture.
import type { Art, ArtOptions } from '../art/art';
import type { Clip } from '../art/clip';
import type { Baked } from './bake';
import type { Cell, LayerData, Point, Properties } from './format/model';
import type { Posed } from './map-art';
import type { LayerContext } from './plan';
import { artOptionsOf, type Settings } from './settings';
import { FRINGE, findStance, quantile, type Stance } from './stance';
import { edgesOf, findFeet, type Part, ROW } from './things';

/** A tile as it stands in some of a layer's cells. */
export interface Kind {
  art: Art | Clip;
  /** Its base and its walkable top, above zero. */
  z: number;
  top: number;
  cell: Cell;
  settings: Settings;
}

export interface TilePlan {
  /** From a tile's cell in Tiled to its cell in the world. Authors stack a layer by painting it further up the screen. */
  shift: Point;
  /** The layer's pixel offset in the world. */
  offset: [number, number];
  /** Some of it is ground above zero. */
  isRaised: boolean;
  /** Visits each tile, with its cell in the world. */
  each(visit: (x: number, y: number, kind: Kind) => void): void;
}

/** One of the layer's distinct tiles. Its pictures and stance are placed from its cell's centre. */
interface Look extends Part {
  cell: Cell;
  posed: Posed;
  settings: Settings & Properties;
  stance: Stance;
  shape: NonNullable<ArtOptions['shape']>;
  /** By the height of its base, and for part of a larger thing, by its foot. */
  kinds: Map<number, Kind>;
}

const GROUND_NAME = /(^|[^e])ground|floor|path|road|water|terrain|decal|shadow|carpet|grass|dirt/i;
const TALL_NAME = /fringe|above|overhead|foreground|tree|wall|roof|building|house/i;
/** Enough tiles to tell how high a layer stands. */
const VOTERS = 200;

export function planTiles(layer: LayerData, context: LayerContext): TilePlan {
  const { grid, relief, isScenery } = context;
  const offsetY = isScenery ? 0 : Math.round(layer.offset.y);
  const looks = new Map([...layer.palette].map(([gid, cell]) => [gid, lookOf(cell, layer, offsetY, context)]));
  const eachTile = (visit: (x: number, y: number, look: Look) => void) => {
    for (const { x, y, width, gids } of layer.chunks) {
      for (let i = 0; i < gids.length; i++) {
        if (!gids[i]) continue;
        const cell = grid.cellToWorld(x + (i % width), y + Math.floor(i / width));
        visit(cell.x, cell.y, looks.get(gids[i]) as Look);
      }
    }
  };
  const footOf = (x: number, y: number, { stance }: Look) => {
    const centre = grid.worldToScreen(x + 0.5, y + 0.5);
    return { x: centre.x + stance.foot.x + layer.offset.x, y: centre.y + stance.foot.y };
  };

  // Whole rows only, and the same for the whole layer, so that its tiles keep their order and never share a cell.
  const tileHeight = grid.tile[1];
  const rows = context.z === undefined ? voteOnRows() : Math.round((context.z + offsetY) / tileHeight);
  const shift = grid.screenToWorld(0, rows * tileHeight);
  function voteOnRows(): number {
    if (relief.isFlat) return 0;
    const votes: number[] = [];
    let stride = 1;
    let count = 0;
    eachTile((x, y, look) => {
      if (!look.stance.span || count++ % stride) return;
      // The more there are, the more are skipped.
      if (votes.length % VOTERS === VOTERS - 1) stride *= 4;
      const foot = footOf(x, y, look);
      const z = relief.seenAt(foot);
      votes.push(z && Math.round((z + look.stance.foot.y - (isCard(look) ? tileHeight / 4 : 0)) / tileHeight));
    });
    return quantile(votes) || 0;
  }

  // A block must be centred on its anchor, which many tilesets are not on their cells.
  const blocks = [...looks.values()].filter((look) => look.stance.shape === 'box');
  const nudge = Math.round(quantile(blocks.map((look) => look.stance.foot.x)) || 0);
  const feet = findThings(looks, eachTile, context);

  /** The height of a tile's base. */
  const baseOf = (x: number, y: number, look: Look): number => {
    if (context.z !== undefined) return context.z;
    if (isCard(look)) return relief.isFlat ? Math.max(0, -offsetY) : relief.seenAt(footOf(x, y, look));
    const inCell = Math.max(0, Math.round(rows * tileHeight - look.stance.foot.y));
    const under = relief.topAt(x + shift.x, y + shift.y);
    return Math.abs(inCell - under) <= tileHeight / 2 ? under : inCell;
  };
  // With an odd width every other column falls between pixels. Tiled then rounds left, unless tiles exceed that width.
  const [tileWidth] = grid.tile;
  const roundsLeft =
    context.map.orientation === 'isometric' &&
    tileWidth % 2 > 0 &&
    [...layer.palette.values()].every(({ tile }) => Math.max(tile.width, tile.height) <= tileWidth);
  const kinds: Kind[] = [];
  eachTile((x, y, look) => {
    const z = baseOf(x, y, look);
    const foot = feet.get(y * ROW + x);
    const left = roundsLeft ? (x - y) & 1 : 0;
    const key = 2 * (foot === undefined ? z : z + (foot + 0.5) * ROW) + left;
    let kind = look.kinds.get(key);
    if (!kind) {
      kind = kindOf(look, { x: nudge + left, y: rows * tileHeight - z }, z, foot, context);
      look.kinds.set(key, kind);
    }
    kinds.push(kind);
  });
  return {
    shift,
    offset: [Math.round(layer.offset.x) + nudge, Math.round(layer.offset.y) - offsetY],
    isRaised: [...looks.values()].some((look) => [...look.kinds.values()].some(({ top }) => top > 0)),
    each(visit) {
      let index = 0;
      eachTile((x, y) => visit(x + shift.x, y + shift.y, kinds[index++]));
    },
  };
}

const isCard = ({ shape }: Pick<Look, 'shape'>) => shape === 'upright' || shape === 'grounded';

function lookOf(cell: Cell, layer: LayerData, offsetY: number, context: LayerContext): Look {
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
  const stance = findStance(first, grid, isFloor);
  for (const point of [...posed.frames, stance.foot]) point.y += offsetY;
  const settings = context.settings.read(layer, tile.tileset, tile);
  const staysLow = stance.shape !== 'box' && stance.rise <= FRINGE * grid.tile[1];
  const isFlat = context.isScenery || context.isCollision || staysLow || (hexagonal && isFloor);
  const shape = settings.shape ?? (isFlat ? 'flat' : stance.shape);
  const mayStand = settings.shape
    ? isCard({ shape })
    : !isFloor && !context.isScenery && !context.isCollision && layer.opacity === 1 && !GROUND_NAME.test(layer.name);
  const isPart = grid.projection === 'topdown' && mayStand && stance.rise <= 0;
  return {
    cell,
    posed,
    settings,
    stance,
    shape,
    kinds: new Map(),
    edges: isPart ? edgesOf(first.pixels) : [],
    bottom: stance.bottom + offsetY,
    isTall: !!settings.shape || TALL_NAME.test(layer.name),
  };
}

function findThings(
  looks: Map<number, Look>,
  eachTile: (visit: (x: number, y: number, look: Look) => void) => void,
  { grid }: LayerContext,
): Map<number, number> {
  const parts = new Map<number, Part>();
  const isPart = (look: Look) => look.edges.some(Boolean);
  if ([...looks.values()].some(isPart)) eachTile((x, y, look) => isPart(look) && parts.set(y * ROW + x, look));
  return findFeet(parts, grid.tile[1]);
}

/** `anchor` is the point of the look that the world puts on its cell's centre, at height `z`. */
function kindOf(look: Look, anchor: Point, z: number, thingFoot: number | undefined, context: LayerContext): Kind {
  const { stance, settings, cell } = look;
  const given = artOptionsOf(settings);
  const height = given.height ?? Math.max(0, Math.round(anchor.y - stance.foot.y + stance.height));
  let shape = thingFoot === undefined ? look.shape : 'upright';
  // A block whose top lies on the grid hangs below it, and is plain ground.
  if (shape === 'box' && !given.shape && stance.height > 0 && height <= FRINGE * context.grid.tile[1]) shape = 'flat';
  const isMeasured = shape === 'box' && stance.shape === 'box';
  const walkable = given.walkable ?? (context.isGround && !isCard({ shape }) && (stance.span > 0 || context.isFloor));
  // A large floor tile lies over its neighbours on a side that the format does not tell.
  const side = shape === 'flat' && context.isFloor ? Math.max(1, 2 * stance.span - 1) : 1;
  const foot = thingFoot ?? stance.foot.y;
  const optionsOf = (frame: Baked): ArtOptions => ({
    footprint: [side, side],
    height: isMeasured ? height : undefined,
    heights: shape === 'upright' ? heightsAbove(frame, foot) : undefined,
    shadow: shape === 'flat' && !z ? 'none' : undefined,
    ...given,
    properties: context.isCollision ? { ...settings, blocking: true } : settings,
    shape,
    walkable,
    anchor: [anchor.x - frame.x, anchor.y - frame.y],
  });
  const variant = (anchor.x & 1 ? '<' : '') + (z ? `@${z}` : '') + (thingFoot === undefined ? '' : `^${thingFoot}`);
  const art = context.art.make(`${context.name}/${look.posed.name}${variant}`, look.posed, optionsOf);
  return { art, z, top: walkable ? z + (shape === 'box' ? height : 0) : 0, cell, settings };
}

/** An upright's heights count from its anchor, but a tile's anchor is its cell's centre, which its foot may be far from. */
function heightsAbove({ pixels: { width, height }, y }: Baked, foot: number): Float32Array {
  const heights = new Float32Array(width * height);
  for (let row = 0; row < height; row++)
    heights.fill(Math.max(0, foot - y - row - 0.5), row * width, (row + 1) * width);
  return heights;
}

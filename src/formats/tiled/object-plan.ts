// Places a layer's objects, and the copies of an image layer's picture, so that they keep their place in Tiled's picture.

import type { Art, Clip, Entity } from 'isorelief';
import { checkOptions, clamp, GROUND, labelErrors, leadingFrame, POSITION_CHECKS, refuse } from 'isorelief/plugin';
import { MAX_OBJECTS } from './format/limits';
import type { Cell, LayerData, ObjectData, Point, Properties, Tile } from './format/model';
import { inferShape } from './inferred-shape';
import { type Outline, outlineOf, toGround } from './outline';
import type { LayerContext, LayerPlan } from './plan';
import { artOptionsOf, type Settings } from './settings';

/** An object of a Tiled map. `x`, `y` and `level` make it a place in the world. */
export interface MapObject extends Pick<ObjectData, 'id' | 'name' | 'class' | 'kind' | 'text' | 'x' | 'y'> {
  level: string;
  /** The name of its layer. */
  layer: string;
  /** Its own, over those of its template, tile, tileset and layer. */
  properties: Settings & Properties;
  /** Its outline in the world, in tiles. A point or a tile object has none. */
  points: Point[];
  /** What draws a tile object. */
  entity?: Entity;
}

/** An entity to be, whose anchor is at height `z` above zero. */
export interface Figure extends Point {
  art: Art | Clip;
  z: number;
  level: string;
  name?: string;
  visible?: boolean;
  opacity?: number;
  solid?: boolean;
  object?: MapObject;
}

type ObjectPose = Pick<ObjectData, 'width' | 'height' | 'rotation'>;

interface Drawn {
  art: Art | Clip;
  /** From the object's position to the art's anchor. */
  foot: Point;
  /** Its collision shapes, in tiles from its position. */
  walls: Outline[];
}

/** For each tile, its art by pose and settings. */
type Drawings = Map<Tile, Map<string, Drawn>>;

/** An image layer is cut into pieces this large, px. */
const PIECE = 1024;
/** A repeated image reaches this far past the map on each side, px. */
const REPEAT_MARGIN = 2048;

export function planObjects(layer: LayerData, context: LayerContext): { objects: MapObject[]; figures: Figure[] } {
  const { grid } = context;
  const drawings: Drawings = new Map();
  const figures: Figure[] = [];
  const objects = layer.objects.map((data) =>
    labelErrors(`object ${data.id}`, () => {
      const { id, name, kind, text, cell } = data;
      const properties = context.settings.read(layer, ...(cell ? [cell.tile.tileset, cell.tile] : []), data);
      // Games also use `level` for a door's destination or a monster's strength.
      const levelZ = context.levels.get(properties.level ?? GROUND);
      const level = levelZ === undefined ? GROUND : (properties.level as string);
      const screen = grid.objectToScreen(data.x, data.y);
      const position = { x: screen.x + layer.offset.x, y: screen.y + layer.offset.y };
      const drawn = cell && drawingOf(data, cell, properties, drawings, context);
      const outline = outlineOf(data, grid).map(({ x, y }) => ({ x: position.x + x, y: position.y + y }));
      const foot = drawn
        ? { x: Math.round(position.x) + drawn.foot.x, y: Math.round(position.y) + drawn.foot.y }
        : middleOf(outline, position);
      // The author put it where it shows, which on raised ground is further up the screen than where it stands.
      const z = context.isScenery ? 0 : (properties.z ?? levelZ ?? context.relief.seenAt(foot));
      const place = ({ x, y }: Point) => checkOptions('its position', grid.screenToWorld(x, y + z), POSITION_CHECKS);
      const object = {
        id,
        name,
        class: data.class,
        kind,
        text,
        layer: context.name,
        properties,
        level,
        points: outline.map(place),
        ...place(drawn ? position : foot),
      };
      const opacity = clamp(data.opacity, 0, 1);
      if (drawn) {
        // Collision shapes say where it blocks; without them, its footprint or radius does.
        const blocks = properties.blocking ?? (context.isCollision || undefined);
        const solid = drawn.walls.length ? false : blocks;
        figures.push({ art: drawn.art, ...place(foot), z, level, name, visible: data.visible, opacity, solid, object });
        if (blocks !== false) context.wallsOf.set(object, drawn.walls);
      }
      return object;
    }),
  );
  return { objects, figures: [...figures, ...planImage(layer, context)] };
}

function middleOf(points: Point[], fallback: Point): Point {
  const mean = (axis: 'x' | 'y') => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return points.length ? { x: mean('x'), y: mean('y') } : fallback;
}

/** The art that an object of any tile would have in this layer. */
export function artOfObject(cell: Cell, pose: ObjectPose, { data, context }: LayerPlan): Art | Clip {
  const settings = context.settings.read(data, cell.tile.tileset, cell.tile);
  return drawingOf({ ...pose, id: 0 }, cell, settings, new Map(), context).art;
}

function drawingOf(
  data: ObjectPose & { id: number },
  cell: Cell,
  settings: Settings,
  known: Drawings,
  context: LayerContext,
): Drawn {
  const { width, height, rotation } = data;
  const { grid, map } = context;
  const given = artOptionsOf(settings);
  const key = JSON.stringify([cell.flips, width, height, rotation, given]);
  const poses = known.get(cell.tile) ?? new Map<string, Drawn>();
  known.set(cell.tile, poses);
  if (poses.has(key)) return poses.get(key) as Drawn;
  const alignment = cell.tile.tileset.alignment ?? { x: map.orientation === 'isometric' ? 0.5 : 0, y: 1 };
  const posed = context.art.pose(cell, { width, height, rotation, alignment, hexagonal: false });
  const inferred = inferShape(posed.frames[0], grid, false);
  // From above, only a patch several tiles wide is taken for ground.
  const guess =
    grid.projection === 'isometric' || (inferred.shape === 'flat' && inferred.span > 2) ? inferred.shape : 'upright';
  const shape = given.shape ?? (context.isScenery ? 'flat' : guess);
  const [first] = posed.frames;
  const name = `${context.folder}/${posed.name}*${width}x${height}r${rotation}`;
  const art = context.art.make(name, posed, (frame, made) => ({
    shadow: shape === 'flat' ? 'none' : undefined,
    ...given,
    shape,
    anchor: made ? [made.anchor[0] + first.x - frame.x, made.anchor[1] + first.y - frame.y] : undefined,
  }));
  // Version 1 of saves named it after the first object to use it.
  context.art.alias(`${context.folder}/${posed.name}*${data.id || poses.size}`, art);
  const [x, y] = leadingFrame(art).anchor;
  const drawn = { art, foot: { x: first.x + x, y: first.y + y }, walls: toGround(posed.shapes, grid) };
  poses.set(key, drawn);
  return drawn;
}

function planImage({ picture, offset }: LayerData, context: LayerContext): Figure[] {
  if (!picture) return [];
  const { grid } = context;
  const bounds = grid.bounds();
  const starts = (start: number, size: number, repeats: boolean, low: number, high: number) => {
    const first = repeats ? Math.floor((low - REPEAT_MARGIN - start) / size) : 0;
    const end = repeats ? Math.ceil((high + REPEAT_MARGIN - start) / size) : 1;
    return Array.from({ length: Math.min(end - first, MAX_OBJECTS + 1) }, (_, i) => start + (first + i) * size);
  };
  // A small picture is first repeated into a larger one, so that few entities are needed.
  const grown = (size: number, repeats: boolean) => size * (repeats ? Math.ceil(PIECE / 2 / size) : 1);
  const width = grown(picture.width, picture.repeatX);
  const height = grown(picture.height, picture.repeatY);
  const lefts = starts(Math.round(offset.x - grid.origin.x), width, picture.repeatX, bounds.left, bounds.right);
  const tops = starts(Math.round(offset.y - grid.origin.y), height, picture.repeatY, bounds.top, bounds.bottom);
  if (lefts.length * tops.length > MAX_OBJECTS) refuse(`its image repeats past the limit of ${MAX_OBJECTS} times.`);
  const figures: Figure[] = [];
  for (let y = 0; y < height; y += PIECE) {
    for (let x = 0; x < width; x += PIECE) {
      const piece = { ...picture, x, y, width: Math.min(PIECE, width - x), height: Math.min(PIECE, height - y) };
      const frames = [context.art.bake(piece)];
      const anchor: [number, number] = [piece.width >> 1, piece.height >> 1];
      const art = context.art.make(`${context.folder}/${x},${y}`, { frames, durations: [] }, () => ({
        shape: 'flat',
        anchor,
        shadow: 'none',
      }));
      for (const top of tops) {
        for (const left of lefts) {
          const place = checkOptions(
            'its position',
            grid.screenToWorld(left + x + anchor[0], top + y + anchor[1]),
            POSITION_CHECKS,
          );
          figures.push({ art, ...place, z: 0, level: GROUND });
        }
      }
    }
  }
  return figures;
}

/** A Tiled map as plain data, the same whether it came from TMX or JSON. Lengths are Tiled's pixels. */

import type { LoadOptions } from 'isorelief';
import type { Entry } from './entry';

export type Properties = Record<string, unknown>;

export interface Point {
  x: number;
  y: number;
}

/** What Tiled lets authors attach to nearly everything. */
export interface Labelled {
  name: string;
  class: string;
  properties: Properties;
}

export interface MapData extends Labelled {
  url: URL;
  orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** In cells. An infinite map's chunks may lie anywhere. */
  width: number;
  height: number;
  infinite: boolean;
  tileWidth: number;
  tileHeight: number;
  staggerAxis: 'x' | 'y';
  staggerIndex: 'odd' | 'even';
  hexSide: number;
  /** A CSS colour. */
  background?: string;
  parallaxOrigin: Point;
  /** Bottom first, with groups dissolved into their members. */
  layers: LayerData[];
  /** Those that could be read. */
  tilesets: TileSource[];
  /** Loads a tile that the map does not use, after the map's own load has ended. */
  fetchTile(tileset: TileSource, id: number, options: LoadOptions): Promise<Tile | undefined>;
}

/** A tileset whose images are fetched as its tiles are asked for. */
export interface TileSource {
  name: string;
  /** Gives a tile once the images that it needs have loaded, or nothing if the tileset has no such tile. */
  load(id: number): Promise<Tile | undefined>;
  /** The tile, if those images are here. */
  loaded(id: number): Tile | undefined;
  /** False if it is known to have no such tile. */
  mayHave(id: number): boolean;
}

export interface LayerData extends Labelled {
  /** 0 in maps from before Tiled 1.2. */
  id: number;
  offset: Point;
  parallax: Point;
  opacity: number;
  visible: boolean;
  /** Red, green and blue factors from 0 to 1. */
  tint: number[];
  /** Its blend mode, or else its group's, by Tiled's name for it. It is empty for normal. */
  mode: string;
  /** Each kind of layer fills one of `chunks`, `objects` and `picture`. */
  chunks: Chunk[];
  /** The distinct tiles in `chunks`. */
  palette: Cell[];
  /** In painting order. */
  objects: ObjectData[];
  picture?: Picture & { repeatX: boolean; repeatY: boolean };
}

export interface Chunk extends Point {
  width: number;
  height: number;
  /** Row by row: 0 for an empty cell, or else 1 more than an index into the layer's palette. */
  tiles: Uint32Array;
}

export const FLIP_X = 8;
export const FLIP_Y = 4;
/** Swaps the axes, or on a hexagonal map turns the tile by 60 degrees. */
export const FLIP_DIAGONAL = 2;
export const TURN_120 = 1;

/** A tile as it is used in one place. */
export interface Cell {
  tile: Tile;
  flips: number;
}

export interface ObjectData extends Labelled, Point {
  id: number;
  kind: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  width: number;
  height: number;
  /** Degrees clockwise about (x, y). */
  rotation: number;
  opacity: number;
  visible: boolean;
  /** A polygon's or polyline's corners, from (x, y). */
  points: Point[];
  text?: string;
  /** A tile object has none if its tileset has lost the tile. */
  cell?: Cell;
}

/** A rectangle of an image. */
export interface Picture extends Point {
  image: ImageData;
  width: number;
  height: number;
  /** Red, green and blue of the colour that stands for transparent. */
  colorKey?: number[];
}

/** Its name is `tileset#id`. */
export interface Tile extends Labelled, Picture {
  id: number;
  tileset: Tileset;
  /** Collision shapes, from the tile's top left corner. */
  shapes: ObjectData[];
  /** Its animation. Only the last frame may last 0 seconds, and the animation then stays on it. */
  frames: { tile: Tile; seconds: number }[];
}

export interface Tileset extends Labelled {
  /** Its element, for what is read only on demand, such as Wang sets. */
  entry: Entry;
  offset: Point;
  /** The point of a tile object that lies at its position, in fractions of its size; by default the map decides. */
  alignment?: Point;
  /** Tiles on tile layers are scaled to the map's grid. */
  fitsGrid: boolean;
  keepsAspect: boolean;
  /** The cell that its collision shapes were drawn on, if that is isometric. */
  isometricGrid?: { width: number; height: number };
  /** Of a collection of images, it has only the tiles that the map uses. */
  tile(id: number): Tile | undefined;
}

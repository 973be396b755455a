// Version 2 of a save, which docs/saves.md describes.
import type { ArtOptions } from '../../core/art/art';
import type { Pair, Rectangle } from '../../core/base/projection';
import type { Strip } from '../../core/tiles/strips';
import type { TileLayerOptions } from '../../core/tiles/tile-layer';

export const FORMAT = 'isorelief';
export const VERSION = 2;

/** A save keeps these fields of a state in one of its own, where they cannot clash with those that a game adds. */
export const NESTED_KEYS = [
  'gameVersion',
  'mapName',
  'mapPath',
  'maps',
  'absent',
  'art',
  'unusedArt',
  'changes',
] as const;
type NestedKey = (typeof NESTED_KEYS)[number];

/** What `world.save` returns: plain JSON. */
export interface Save extends Omit<State, NestedKey> {
  isorelief: Pick<State, NestedKey>;
}

/** A world as plain JSON. Art is given by its name. The world's own settings, such as `time`, are fields too. */
export interface State {
  format: typeof FORMAT;
  version: number;
  projection: string;
  tile: Pair;
  sun: object;
  camera: object;
  /** An entity's id. */
  following: number | null;
  /** Of animated tiles, and of flames, in seconds. */
  clocks: Pair;
  extent: Rectangle | null;
  parallaxOrigin: Pair;
  levels: SavedLevel[];
  tileLayers: SavedLayer[];
  entities: SavedEntity[];
  lastEntityId: number;
  lamps: SavedLamp[];
  /** What is known of each piece of art that it names, apart from composed art. */
  art: Record<string, ArtRecord>;
  /** The hashes of art that it does not use, but that could be taken for art that it does. */
  unusedArt: string[];
  composed: Recipe[];
  /** Each system's part, by its name. */
  systems: Record<string, unknown>;
  /** What `setGameVersion` was given. */
  gameVersion?: number;
  /** The file name of its map, without the extension. */
  mapName?: string;
  /** In a game of several maps: the path of this one, and the others that have been visited. */
  mapPath?: string;
  maps?: SavedMap[];
  /** The ids of entities that it refers to but does not hold, such as those that went on to another map. */
  absent?: number[];
  /** In a save of changes, this takes the place of all the fields that describe the world. */
  changes?: Patch;
}

export interface SavedMap {
  path: string;
  name: string;
  /** How it was left, if it is remembered. */
  state?: State;
}

/** The difference between an object as it was built and as it is. */
export interface Patch {
  set?: Record<string, unknown>;
  unset?: string[];
  within?: Record<string, Patch>;
  lists?: Record<string, ListPatch>;
}

export interface ListPatch {
  /** Things that were added, and those with `changed`, which were built. */
  records?: ThingRecord[];
  removed?: ThingRecord[];
  /** A hash of the built things' ids. If the world is built with the same, those that are not listed keep theirs. */
  ids?: number;
}

/** An entity, lamp, zone, transition, level or tile layer. */
export interface ThingRecord {
  id?: number;
  name?: string;
  origin?: SavedOrigin;
  /** In a save of changes: the fields that differ from those that it was built with. */
  changed?: string[];
  [field: string]: unknown;
}

/** Hashes of its first place and of its first options, and whatever else is known of how it was made. */
export type SavedOrigin = [
  place: number,
  detail: number,
  rest?: { key?: string; map?: string; base?: string | number | null; ordinal?: number },
];

export interface ArtRecord {
  hash?: string;
  size?: Pair;
  file?: string;
  /** A clip's. They are listed only where its name is not enough to find it by, like the two fields below. */
  frames?: string[];
  thumbnail?: string;
  options?: Record<string, string | number>;
}

export interface SavedLevel {
  name: string;
  z: number;
}

export interface SavedLayer extends TileLayerOptions {
  name: string;
  key?: string;
  /** Null empties a cell. */
  art: (string | null)[];
  /** Each cell's index into `art`. */
  tiles: Strip[];
}

/** It also has each property that differs from its default. */
export interface SavedEntity {
  id: number;
  art: string;
  x: number;
  y: number;
  /** Seconds into its clip, and 1 if it is moving. */
  playback?: Pair;
  origin?: SavedOrigin;
  [property: string]: unknown;
}

export interface SavedLamp {
  /** An entity's id. */
  carrier: number | null;
  [setting: string]: unknown;
}

/** A kind of shadow, or painted art. */
export type Shadow = string | { art: string };

/** How to compose art again. */
export interface Recipe {
  name: string;
  parts: { art: string }[];
  options: Omit<ArtOptions, 'shadow' | 'seasons'> & { shadow?: Shadow; seasons?: Record<string, string> };
}

// Version 2 of a save, which docs/saves.md describes.
import type { ArtOptions } from '../../core/art/art';
import type { Pair, Rectangle } from '../../core/base/projection';
import type { Strip } from '../../core/tiles/strips';
import type { TileLayerOptions } from '../../core/tiles/tile-layer';

export const FORMAT = 'isorelief';
export const VERSION = 2;

/** Plain JSON. Art is given by its name. The world's own settings, such as `time`, are fields too. */
export interface Save {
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
  composed: Recipe[];
  /** Each system's part, by its name. */
  systems: Record<string, unknown>;
}

export interface SavedLevel {
  name: string;
  z: number;
}

export interface SavedLayer extends TileLayerOptions {
  name: string;
  art: string[];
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

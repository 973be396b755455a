// Version 1 of a save, which docs/saves.md describes.
import type { ArtOptions } from '../../core/art/art';
import type { Pair } from '../../core/art/geometry';
import { type Check, check, checkOptions } from '../../core/base/checks';
import type { Rectangle } from '../../core/base/projection';
import type { EntityOptions } from '../../core/entities/entity-properties';
import type { LampSettings } from '../../core/light/lamps';
import type { SunSettings } from '../../core/light/sun';
import type { Visibility } from '../../core/tiles/level';
import type { TileLayerOptions } from '../../core/tiles/tile-layer';
import type { CameraSettings } from '../../core/view/camera';
import type { FogSettings } from '../fog/fog';
import type { SavedMovement } from '../movement/movement';
import type { Leaf } from '../nature/leaves';
import type { WeatherSettings, WindSettings } from '../nature/sky';
import type { Strip } from './strips';

export const FORMAT = 'isorelief';
export const VERSION = 1;

/** Plain JSON. Art is given by its name. */
export interface Save extends SavedMovement {
  format: typeof FORMAT;
  version: number;
  projection: string;
  tile: Pair;
  time: number;
  dayLength: number;
  season: string;
  sun: Partial<SunSettings>;
  wind: WindSettings;
  weather: Partial<WeatherSettings>;
  fog: FogSettings;
  camera: CameraSettings;
  /** An entity's id. */
  following: number | null;
  /** Of animated tiles, flames and the sky, and the sky's drift. */
  clocks: number[];
  extent: Rectangle | null;
  parallaxOrigin: Pair;
  levels: SavedLevel[];
  tileLayers: SavedLayer[];
  entities: SavedEntity[];
  lamps: (Omit<LampSettings, 'carrier'> & { carrier: number | null })[];
  leaves: Leaf[];
  composed: Recipe[];
}

export interface SavedLevel extends Visibility {
  name: string;
  z: number;
  /** Each cell's clarity. */
  seen: Strip[];
}

export interface SavedLayer extends TileLayerOptions {
  name: string;
  art: string[];
  /** Each cell's index into `art`. */
  tiles: Strip[];
}

/** Properties that are as they would be by default are left out. */
export interface SavedEntity extends Omit<EntityOptions, 'shadow'> {
  id: number;
  art: string;
  shadow?: Shadow;
  /** Seconds into its clip, and 1 if it is moving. */
  playback?: Pair;
  /** The name of the tile layer that paints it. */
  authoredIn?: string;
}

/** A kind of shadow, or painted art. */
export type Shadow = string | { art: string };

/** How to compose art again. */
export interface Recipe {
  name: string;
  parts: { art: string }[];
  options: Omit<ArtOptions, 'shadow' | 'seasons'> & { shadow?: Shadow; seasons?: Record<string, string> };
}

/** Refuses an object that lacks one of the required fields, or has a field that is wrong or unknown. */
export function checkRecord<T extends object>(
  label: string,
  record: T,
  required: Record<string, Check>,
  all = required,
): T {
  const checked = checkOptions(label, record, all);
  for (const key in required) if (!(key in checked)) check(`${label}: ${key}`, undefined, required[key]);
  return checked;
}

// isorelief/plugin: what the authors of systems, loaders and tools share with the core. docs/systems.md lists it.
export { ART_CHECKS, SEASONS } from './art/art';
export { framesOf, leadingFrame } from './art/clip';
export { findGeometry, findTileShape, outlineOfColumns } from './art/geometry';
export { blankPixels, checkArtSize, resample } from './art/pixels';
export { paint } from './art/scratch';
export { COLLISION, LOOK, type Observer, POSITION, SHAPE } from './base/changes';
export {
  anything,
  between,
  type Check,
  type Checks,
  check,
  checkOptions,
  checkRecord,
  either,
  fields,
  isBoolean,
  isCell,
  isCoordinate,
  isFiniteNumber,
  isFunction,
  isHeight,
  isObject,
  isSeed,
  isString,
  labelErrors,
  listOf,
  type NoOptions,
  oneOf,
  orNull,
  POSITION_CHECKS,
  pairOf,
  refuse,
  wholeBetween,
} from './base/checks';
export { channelOf, isColor, isNearColor, parseColor } from './base/color';
export { MAX_ART_SIZE, MAX_LEVELS, MAX_SWAY, MAX_TILE_KINDS, MAX_TILE_SIZE, MAX_Z, MAX_ZONE_SIZE } from './base/limits';
export { clamp, lerp, noise, wrap } from './base/math';
export type { Held, Origin } from './base/origin';
export { type Bounds, Projection } from './base/projection';
export { type Properties, type Property, PropertyTable, type Settable, settable } from './base/properties';
export type { Visibility } from './base/visibility';
export { isEntity } from './entities/entity';
export type { EntityObserver } from './entities/entity-changes';
export type { EntityProperty } from './entities/entity-properties';
export { LAMP_CHECKS } from './light/lamps';
export type { ColorStop } from './light/sun';
export type { Context, Painter } from './render/layers';
export { GROUND } from './tiles/levels';
export { TILE_LAYER_CHECKS } from './tiles/tile-layer';
export type { TileEdit } from './tiles/tiles';
export type { PointerTool } from './view/pointers';
export { type Canvas, isCanvas } from './view/viewport';
export { SOLID_ALPHA } from './wasm/constants';
export { isWorld, WORLD_CHECKS } from './world';

export type { Properties } from './format/model';
export { type Intro, type IntroOptions, introScreen } from './intro';
export {
  type ChangeMapOptions,
  changeMap,
  loadMapsNear,
  loadTiled,
  type TiledOptions,
  type TiledWorld,
} from './load-tiled';
export type { MapObject } from './object-plan';
export type { MapOptions } from './read-source';
export type { Overrides, Settings } from './settings';
export type { MapLayer, MapTile, ThingOptions, TiledMap } from './tiled-map';

import type { LoadOptions, World } from 'isorelief';
import { fail, type Loader, load, nameOf } from 'isorelief/loaders';
import { type Canvas, type Checks, either, isBoolean, isFunction, isObject, isString } from 'isorelief/plugin';
import type { MapId } from 'isorelief/saves';
import { ConventionReader } from './conventions';
import { readMap } from './format/map';
import type { MapData } from './format/model';
import { Grid } from './grid';
import { type IntroOptions, introScreen } from './intro';
import type { VisitOptions } from './map-host';
import type { Planned } from './planned-map';
import { type Overrides, SettingsReader } from './settings';
import { readMapOrWorld } from './worlds/world-source';

export interface MapOptions extends LoadOptions {
  /** Custom properties given in code, by the name or class of a layer, tileset, tile or object, or by `tileset#id`. */
  properties?: Overrides;
  /** The URL of the `.tiled-project` file, whose classes give default properties. One among `files` is found unasked. */
  project?: string | URL;
  /** For a `.world` file: the map to start on, by its file name. By default it is the first. */
  start?: string;
  /** Shows a progress bar, and a logo if there is one, over the canvas until the map is ready. */
  intro?: boolean | IntroOptions;
}

export const MAP_CHECKS: Checks<MapOptions> = {
  signal: isObject,
  onProgress: isFunction,
  files: isObject,
  properties: isObject,
  project: either(isString, isObject),
  start: isString,
  intro: either(isBoolean, isObject),
};

/** A map that has been read, and how to read it again. */
export interface MapSource {
  id: MapId;
  /** The file that was asked for. */
  url: URL;
  data: MapData;
  grid: Grid;
  settings: SettingsReader;
  options: Pick<MapOptions, 'properties' | 'project' | 'files' | 'start'>;
  /** For a `.world` file. `data` and `grid` are then its first map's. */
  planWorld?(world: World, setupOf: () => VisitOptions['setup']): Planned;
}

/** What is known of a map before its file is read. */
export type MapRequest = Pick<MapSource, 'id' | 'url' | 'settings' | 'options'>;

/** Reads a map and uses it, behind the intro screen if there is one. `artOf` names the art that a restore will need. */
export async function withMap<T>(
  canvas: Canvas,
  url: string | URL,
  options: MapOptions,
  use: (source: MapSource) => T | Promise<T>,
  artOf?: false | ((map: MapId) => string[]),
): Promise<T> {
  const { properties, project, start } = options;
  const files = options.files && [...options.files];
  const settings = new (FULL_BUILD ? ConventionReader : SettingsReader)(properties);
  const intro = options.intro
    ? introScreen(canvas as HTMLCanvasElement, options.intro === true ? {} : options.intro)
    : undefined;
  const onProgress = (fraction: number) => {
    intro?.progress(fraction);
    options.onProgress?.(fraction);
  };
  return load(url, { ...options, files, onProgress }, async (loader, address) => {
    const request = { id: idOf(address), url: address, settings, options: { properties, project, files, start } };
    const source = await (FULL_BUILD
      ? readMapOrWorld(loader, request, artOf || undefined)
      : readPlainMap(loader, request));
    if (options.signal?.aborted) throw options.signal.reason;
    return use(source);
  }).finally(intro?.close);
}

/** The smaller script's reader. */
async function readPlainMap(loader: Loader, request: MapRequest): Promise<MapSource> {
  const { url, options } = request;
  if (options.project || /\.world$/i.test(url.pathname)) fail(url, 'a .world or a project needs isorelief-full.js.');
  const data = await readMap(loader, url);
  return { ...request, data, grid: new Grid(data) };
}

/** Neither part depends on the page's host, or on a query that only defeats a cache. */
function idOf(url: URL): MapId {
  if (!nameOf(url)) {
    const hash = [...url.href].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
    return { path: url.protocol + hash, name: 'map' };
  }
  const host = url.origin === globalThis.location?.origin ? '' : `${url.protocol}//${url.host}`;
  const query = /\.(tm[xj]|json|xml|world)$/i.test(url.pathname) ? '' : url.search;
  return { path: host + url.pathname + query, name: url.pathname.replace(/.*\/|\.\w+$/g, '') };
}

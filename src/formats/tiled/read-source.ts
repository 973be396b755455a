import type { LoadOptions } from 'isorelief';
import { load, nameOf } from 'isorelief/loaders';
import { type Canvas, type Checks, either, isBoolean, isFunction, isObject } from 'isorelief/plugin';
import type { MapId } from 'isorelief/saves';
import { readMap } from './format/map';
import type { MapData } from './format/model';
import { Grid } from './grid';
import { type IntroOptions, introScreen } from './intro';
import { type Overrides, SettingsReader } from './settings';

export interface MapOptions extends LoadOptions {
  /** Custom properties given in code, by the name or class of a layer, tileset, tile or object, or by `tileset#id`. */
  properties?: Overrides;
  /** Shows a progress bar, and a logo if there is one, over the canvas until the map is ready. */
  intro?: boolean | IntroOptions;
}

export const MAP_CHECKS: Checks<MapOptions> = {
  signal: isObject,
  onProgress: isFunction,
  files: isObject,
  properties: isObject,
  intro: either(isBoolean, isObject),
};

/** A map that has been read, and how to read it again. */
export interface MapSource {
  id: MapId;
  data: MapData;
  grid: Grid;
  settings: SettingsReader;
  options: Pick<MapOptions, 'properties' | 'files'>;
}

/** Reads a map and uses it, behind the intro screen if there is one. */
export async function withMap<T>(
  canvas: Canvas,
  url: string | URL,
  options: MapOptions,
  use: (source: MapSource) => T | Promise<T>,
): Promise<T> {
  const { properties } = options;
  const files = options.files && [...options.files];
  const settings = new SettingsReader(properties);
  const intro = options.intro
    ? introScreen(canvas as HTMLCanvasElement, options.intro === true ? {} : options.intro)
    : undefined;
  const onProgress = (fraction: number) => {
    intro?.progress(fraction);
    options.onProgress?.(fraction);
  };
  return load(url, { ...options, files, onProgress }, async (loader, address) => {
    const data = await readMap(loader, address);
    if (options.signal?.aborted) throw options.signal.reason;
    return use({ id: idOf(address), data, grid: new Grid(data), settings, options: { properties, files } });
  }).finally(intro?.close);
}

/** Neither part depends on the page's host, or on a query that only defeats a cache. */
function idOf(url: URL): MapId {
  if (!nameOf(url)) {
    const hash = [...url.href].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
    return { path: url.protocol + hash, name: 'map' };
  }
  const host = url.origin === globalThis.location?.origin ? '' : `${url.protocol}//${url.host}`;
  const query = /\.(tm[xj]|json|xml)$/i.test(url.pathname) ? '' : url.search;
  return { path: host + url.pathname + query, name: url.pathname.replace(/.*\/|\.\w+$/g, '') };
}

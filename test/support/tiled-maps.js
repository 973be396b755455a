// Writes small Tiled files and images for tests to serve.
import { PNG } from 'pngjs';
import { inPage } from './browser.js';

export const FIXTURES = '/test/fixtures/tiled/';
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 160, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const GREY = [160, 160, 160, 255];

/** A PNG whose pixels are `colorAt(x, y)`: RGBA, or nothing for transparent. */
export function png(width, height, colorAt) {
  const image = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) {
    image.data.set(colorAt(i % width, Math.floor(i / width)) || [0, 0, 0, 0], i * 4);
  }
  return PNG.sync.write(image);
}

export function tag(name, attributes = {}, ...children) {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${written.join('')}>${children.join('')}</${name}>`;
}

/** An 8×8 orthogonal map of 32 px tiles, unless the attributes say otherwise. */
export function tmx(attributes, ...children) {
  const defaults = { orientation: 'orthogonal', width: 8, height: 8, tilewidth: 32, tileheight: 32 };
  return tag('map', { ...defaults, ...attributes }, ...children);
}

export const ISOMETRIC = { orientation: 'isometric', tilewidth: 64, tileheight: 32 };

/** A tileset cut from `${name}.png`. */
export function tileset(name, [tilewidth, tileheight], attributes = {}, ...children) {
  const image = tag('image', { source: `${name}.png` });
  return tag('tileset', { firstgid: 1, name, tilewidth, tileheight, ...attributes }, image, ...children);
}

/** A layer, 8×8 by default, whose tile ids are `gidAt(x, y)`. */
export function layer(name, gidAt, attributes = {}, ...children) {
  const { width = 8, height = 8 } = attributes;
  const gids = Array.from({ length: width * height }, (_, i) => Number(gidAt(i % width, Math.floor(i / width))));
  return tag('layer', { name, width, height, ...attributes }, ...children, tag('data', { encoding: 'csv' }, gids));
}

/** For `layer`: one tile, in one cell. */
export const only = (column, row, gid) => (x, y) => (x === column && y === row ? gid : 0);

export function properties(values) {
  const typeOf = (value) => ({ boolean: 'bool', number: 'float' })[typeof value] ?? 'string';
  const list = Object.entries(values).map(([name, value]) => tag('property', { name, type: typeOf(value), value }));
  return tag('properties', {}, ...list);
}

/** Runs `script({ world, canvas, ...page helpers })` on the map at `url`. */
export function onMap(files, script, url = 'a.tmx') {
  const run = `async (url) => {
    const helpers = await import('/test/support/tiled-page.js');
    return (${script})({ ...helpers, ...(await helpers.openUnlit(url)) });
  }`;
  return inPage(run, url, { files });
}

/** In the page: tries each URL on one running world. Gives each error, and whether it left the world as it was. */
async function tryMaps([start, urls]) {
  const { world, canvas } = await (await import('/test/support/tiled-page.js')).openUnlit(start, {}, [96, 96]);
  const state = () => {
    world.render();
    return JSON.stringify([world.map.url, world.save(), canvas.toDataURL()]);
  };
  const results = [];
  for (const url of urls) {
    const before = state();
    const error = await T.errorOf(() => IsoRelief.changeMap(world, url));
    results.push({ error, isUntouched: state() === before });
  }
  return results;
}

/** Serves these maps from a folder, and changes to each in turn from the map at `start`. */
export function tryEachMap(start, folder, maps, files) {
  const served = Object.fromEntries(maps.map((map, i) => [`${folder}${i}.tmx`, map]));
  return inPage(tryMaps, [start, Object.keys(served)], { files: { ...files, ...served } });
}

const inDiamond = (x, y, centreY) => Math.abs(x - 31.5) / 32 + Math.abs(y + 0.5 - centreY) / 16 <= 1;

/** Four tiles of 64×128 for a 64×32 grid: grass, a block 32 px high, a tree, and a thin wall along x. */
export const isometricTiles = png(256, 128, (column, y) => {
  const x = column % 64;
  const wallFoot = 112 + (x - 31.5) / 2;
  return [
    inDiamond(x, y, 112) && GREEN,
    (inDiamond(x, y, 112) || inDiamond(x, y, 80) || (y >= 80 && y < 112)) && GREY,
    (Math.hypot(x - 31.5, y - 56) < 28 || (Math.abs(x - 31.5) < 4 && y > 56 && y < 112)) && RED,
    Math.abs(x - 31.5) < 16 && y < wallFoot && y > wallFoot - 64 && BLUE,
  ][column >> 6];
});

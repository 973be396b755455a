// From asking for a real town to its first frame, rasterised, here and in Phaser. It needs the real maps, and Tiled.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { unzipSync } from 'node:zlib';
import { dataFolder } from '../support/data.js';
import { raceToLoad } from './map-loading.js';

const TOWNS = [
  ['tuxemon/maps/cotton_town.tmx', 1],
  ['mana-world/maps/009-1.tmx', 1],
  ['tuxemon/maps/cotton_town.tmx', 8],
  ['mana-world/maps/009-1.tmx', 4],
];

export default {
  async towns() {
    const rows = [];
    for (const [path, copies] of dataFolder ? TOWNS : []) {
      const map = repeat(exportForPhaser(path), copies);
      const name = `${path.replace(/.*\//, '')} ${map.width}×${map.height}`;
      rows.push({ map: name, ...(await raceToLoad({ 'map.json': JSON.stringify(map) })) });
    }
    return rows;
  },
};

/** JSON with its tilesets embedded and its layers as arrays, since Phaser reads no other form of these maps. */
export function exportForPhaser(path) {
  const folder = mkdtempSync(join(tmpdir(), 'town-'));
  const file = join(folder, 'map.json');
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync('tiled', ['--embed-tilesets', '--export-map', 'json', join(dataFolder, path), file], {
    env,
    stdio: 'ignore',
  });
  const map = JSON.parse(readFileSync(file, 'utf8'));
  rmSync(folder, { recursive: true });
  for (const tileset of map.tilesets) tileset.image = `/data/${relative(dataFolder, resolve(folder, tileset.image))}`;
  for (const layer of map.layers.filter(({ encoding }) => encoding === 'base64')) {
    const bytes = Buffer.from(layer.data, 'base64');
    layer.data = [...new Uint32Array(Uint8Array.from(layer.compression ? unzipSync(bytes) : bytes).buffer)];
    layer.encoding = layer.compression = undefined;
  }
  return map;
}

/** The map, this many times each way. */
export function repeat(map, copies) {
  const { width, height, tilewidth, tileheight } = map;
  const size = { width: width * copies, height: height * copies };
  let id = 0;
  const layers = map.layers.map((layer) => {
    if (layer.data) {
      const gidAt = (_, i) => layer.data[(Math.floor(i / size.width) % height) * width + (i % width)];
      return { ...layer, ...size, data: Array.from({ length: size.width * size.height }, gidAt) };
    }
    const copyAt = (_, i) => {
      const [left, top] = [(i % copies) * width * tilewidth, Math.floor(i / copies) * height * tileheight];
      return layer.objects.map((object) => ({ ...object, id: ++id, x: object.x + left, y: object.y + top }));
    };
    return { ...layer, objects: Array.from({ length: copies * copies }, copyAt).flat() };
  });
  return { ...map, ...size, layers };
}

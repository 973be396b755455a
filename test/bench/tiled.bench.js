// From asking for a 1024×1024 Tiled map of four layers to its first frame, rasterised, here and in Phaser.
import { png } from '../support/tiled-maps.js';
import { raceToLoad } from './map-loading.js';

const SIDE = 1024;
const KINDS = 64;
/** The share of each layer's cells that hold a tile. */
const DENSITIES = [1, 0.5, 0.2, 0.05];

export default {
  async tiled() {
    const rows = [];
    for (const [orientation, tilewidth] of [
      ['isometric', 64],
      ['orthogonal', 32],
    ]) {
      rows.push({ map: orientation, ...(await raceToLoad(mapFiles(orientation, tilewidth))) });
    }
    return rows;
  },
};

/** Uncompressed base64 in JSON with the tileset embedded: the fastest form that Phaser reads. */
function mapFiles(orientation, tilewidth) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const size = { width: SIDE, height: SIDE };
  const layers = DENSITIES.map((density, index) => {
    const gids = new Uint32Array(SIDE * SIDE).map(() =>
      random() < density ? 1 + (index + random()) * (KINDS / 4) : 0,
    );
    const data = Buffer.from(gids.buffer).toString('base64');
    return {
      type: 'tilelayer',
      name: `layer ${index}`,
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      ...size,
      encoding: 'base64',
      data,
    };
  });
  const grid = { tilewidth, tileheight: 32 };
  const image = { image: 'tiles.png', imagewidth: tilewidth * KINDS, imageheight: 32 };
  const tilesets = [{ firstgid: 1, name: 'tiles', margin: 0, spacing: 0, ...grid, ...image }];
  // Each layer's tiles are smaller than the last's, so all four show.
  const colorAt = (x, y) => {
    const kind = Math.floor(x / tilewidth);
    const across = Math.abs(((x + 0.5) % tilewidth) / tilewidth - 0.5) * 2;
    const down = Math.abs((y + 0.5) / 16 - 1);
    const distance = orientation === 'isometric' ? across + down : Math.max(across, down);
    return distance <= 1 - Math.floor(kind / 16) / 4 && [kind * 4, 160, 255 - kind * 4, 255];
  };
  return {
    'map.json': JSON.stringify({
      type: 'map',
      orientation,
      renderorder: 'right-down',
      ...size,
      ...grid,
      tilesets,
      layers,
    }),
    'tiles.png': png(image.imagewidth, 32, colorAt),
  };
}

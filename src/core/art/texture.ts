import { channelOf } from '../base/color';
import { clamp } from '../base/math';
import type { Projection } from '../base/projection';
import { blankPixels, fillPixels, type Pixels } from './pixels';

/** Each tile pixel averages this many samples of the texture along each axis. */
const SAMPLES = 2;

/** The cell's diamond (or rectangle): a pixel is in it if its centre is, so neighbours meet with no gap or overlap. */
export function cellPixels(projection: Projection, color: (x: number, y: number) => number): Pixels {
  const { tileWidth, tileHeight } = projection;
  return fillPixels(blankPixels(0, 0, tileWidth, tileHeight), (column, row) => {
    const [x, y] = [column + 0.5 - tileWidth / 2, row + 0.5 - tileHeight / 2];
    // Tiles of odd sizes are placed to the nearest pixel, and overlap a little so as not to leave cracks.
    const reach = 0.5 + (projection.isometric && (tileWidth | tileHeight) & 1 ? 1 / tileHeight : 1e-9);
    return Math.max(Math.abs(projection.toTileX(x, y)), Math.abs(projection.toTileY(x, y))) <= reach ? color(x, y) : 0;
  });
}

/** Lays a square texture on one cell. In an isometric world that turns it 45° and squashes it. */
export function textureOnCell(projection: Projection, texture: Pixels): Pixels {
  return cellPixels(projection, (x, y) => {
    const sums = [0, 0, 0, 0];
    for (let sample = 0; sample < SAMPLES * SAMPLES; sample++) {
      const sampleX = x + ((sample % SAMPLES) + 0.5) / SAMPLES - 0.5;
      const sampleY = y + (Math.floor(sample / SAMPLES) + 0.5) / SAMPLES - 0.5;
      const column = clamp(
        Math.floor((projection.toTileX(sampleX, sampleY) + 0.5) * texture.width),
        0,
        texture.width - 1,
      );
      const row = clamp(
        Math.floor((projection.toTileY(sampleX, sampleY) + 0.5) * texture.height),
        0,
        texture.height - 1,
      );
      const color = texture.colors[row * texture.width + column];
      for (let index = 0; index < 4; index++)
        sums[index] += (index < 3 ? channelOf(color, index) : 1) * channelOf(color, 3);
    }
    const mean = (index: number): number =>
      Math.round(sums[index] / (index < 3 ? sums[3] : SAMPLES * SAMPLES)) << (index * 8);
    return mean(0) | mean(1) | mean(2) | mean(3);
  });
}

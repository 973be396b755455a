import { refuse } from '../base/checks';
import { MAX_SNAPSHOT_PIXELS, MAX_SNAPSHOT_SIZE } from '../base/limits';
import type { Rectangle } from '../base/projection';
import type { Entities } from '../entities/entities';
import type { Tiles } from '../tiles/tiles';
import { BLOCK_SIZE } from '../wasm/constants';
import type { Context } from './layers';
import type { PictureWriter } from './picture-writer';
import type { Renderer } from './renderer';

/** The world's pixels that tiles and entities cover. */
export function boundsOfWorld(entities: Entities, tiles: Tiles): Rectangle {
  const { projection } = entities.stage;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const include = (x: number, y: number, width: number, height: number): void => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  };
  for (const { grid, level, values } of tiles.layers) {
    grid.forEach((cellX, cellY, { sprite: { bounds } }, z) => {
      const x = Math.round(projection.toPixelX(cellX + 0.5, cellY + 0.5) + values.offset[0]);
      const y = Math.round(projection.toPixelY(cellX + 0.5, cellY + 0.5) + values.offset[1]) - level.z;
      include(x + bounds.x, y - z + bounds.y, bounds.width, bounds.height);
      // The cell itself, and on the ground the foot of its cliff.
      const { tileWidth, tileHeight } = projection;
      include(
        x - Math.ceil(tileWidth / 2),
        y - Math.ceil(tileHeight / 2) - (level.index || z < 0 ? z : 0),
        tileWidth,
        tileHeight,
      );
    });
  }
  for (const { instance } of entities.byId.values()) {
    const { x, y, width, height } = instance.bounds;
    include(x, y, width, height);
  }
  return left > right
    ? { x: 0, y: 0, width: 1, height: 1 }
    : { x: left, y: top, width: right - left, height: bottom - top };
}

/** Draws a rectangle of the world's pixels on a new canvas, a window at a time. */
export function drawSnapshot(
  renderer: Renderer,
  writer: PictureWriter,
  { x, y, width, height }: Rectangle,
): HTMLCanvasElement | OffscreenCanvas {
  if (Math.max(width, height) > MAX_SNAPSHOT_SIZE || width * height > MAX_SNAPSHOT_PIXELS) {
    refuse(
      `The world is ${width}×${height} px. A snapshot may be ${MAX_SNAPSHOT_SIZE} px a side and ${MAX_SNAPSHOT_PIXELS} px in all.`,
    );
  }
  const canvas = Object.assign(globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1), {
    width,
    height,
  });
  const context = canvas.getContext('2d') as Context;
  const { columns: pictureColumns, rows: pictureRows } = renderer.picture;
  for (let row = Math.floor(y / BLOCK_SIZE); row * BLOCK_SIZE < y + height; row += pictureRows) {
    for (let column = Math.floor(x / BLOCK_SIZE); column * BLOCK_SIZE < x + width; column += pictureColumns) {
      renderer.setWindow(0, column, row, pictureColumns, pictureRows);
      renderer.draw();
      renderer.putWindow(writer.to(context, column * BLOCK_SIZE - x, row * BLOCK_SIZE - y));
    }
  }
  return canvas;
}

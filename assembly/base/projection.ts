// Between tiles and pixels on the ground. All four are linear, so they also convert offsets.
import { isometric, tileHeight, tileWidth } from './settings';

export function toPixelX(x: f64, y: f64): f64 {
  return (isometric() ? (x - y) * 0.5 : x) * tileWidth();
}

export function toPixelY(x: f64, y: f64): f64 {
  return (isometric() ? (x + y) * 0.5 : y) * tileHeight();
}

export function toTileX(pixelX: f64, pixelY: f64): f64 {
  return pixelX / tileWidth() + (isometric() ? pixelY / tileHeight() : 0);
}

export function toTileY(pixelX: f64, pixelY: f64): f64 {
  return pixelY / tileHeight() - (isometric() ? pixelX / tileWidth() : 0);
}

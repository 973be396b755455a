// Converts between tiles and pixels on the ground. The conversions are linear, so they also apply to offsets.
import { isometric, shearX, shearY, tileHeight, tileWidth } from './settings';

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

/** How far a point `z` px high is from its texel in the shadow map, measured from the pixel where it is drawn. */
export function slideX(z: f64): f64 {
  return z * shearX();
}

export function slideY(z: f64): f64 {
  return z * (1 + shearY());
}

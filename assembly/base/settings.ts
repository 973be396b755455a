// Accessors for the settings record, which TypeScript writes and the kernels read.
import {
  ISOMETRIC,
  LEVEL_BYTES,
  LEVEL_Z,
  LEVELS,
  SETTINGS_BYTES,
  SHEAR_X,
  SHEAR_Y,
  TILE_HEIGHT,
  TILE_WIDTH,
} from '../layout';

export const SETTINGS = memory.data(SETTINGS_BYTES, 16);

export function setting(field: i32): i32 {
  return load<i32>(SETTINGS + field);
}

export function setSetting(field: i32, value: i32): void {
  store<i32>(SETTINGS + field, value);
}

export function levelAt(index: i32): usize {
  return SETTINGS + LEVELS + index * LEVEL_BYTES;
}

export function levelZ(index: i32): i32 {
  return load<i32>(levelAt(index), LEVEL_Z);
}

export function isometric(): bool {
  return setting(ISOMETRIC) !== 0;
}

export function tileWidth(): f64 {
  return f64(setting(TILE_WIDTH));
}

export function tileHeight(): f64 {
  return f64(setting(TILE_HEIGHT));
}

export function shearX(): f64 {
  return f64(load<f32>(SETTINGS, SHEAR_X));
}

export function shearY(): f64 {
  return f64(load<f32>(SETTINGS, SHEAR_Y));
}

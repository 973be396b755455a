// Typed access to glow, reflections and clouds, which only the build of the kernels with effects has.
import {
  GLOW_STEPS,
  GLOWS_ALL,
  MATERIAL_GLOWS,
  MATERIAL_GLOWS_IN_DARK,
  MATERIAL_MIRRORS,
  SPRITE_WIDTH,
} from '../../../assembly/layout';
import type { Heap } from './heap';

declare module './kernels' {
  interface Kernels {
    createMaterials(sprite: number, uses: number): number;
    setClouds(share: number, driftX: number, driftY: number): void;
  }
}

/** What a sprite's materials are used for. */
export interface MaterialUses {
  glows: boolean;
  onlyInDark: boolean;
  mirrors: boolean;
}

/** Gives a sprite a material for each pixel, row by row: its glow in the low byte, and its reflection in the high. */
export function writeMaterials(
  heap: Heap,
  sprite: number,
  material: Uint16Array,
  width: number,
  uses: MaterialUses,
): void {
  const flags =
    (uses.glows ? MATERIAL_GLOWS : 0) |
    (uses.onlyInDark ? MATERIAL_GLOWS_IN_DARK : 0) |
    (uses.mirrors ? MATERIAL_MIRRORS : 0);
  const address = heap.kernels.createMaterials(sprite, flags);
  const stride = heap.int(sprite + SPRITE_WIDTH);
  const height = material.length / width;
  const stored = new Uint16Array(heap.bytes.buffer, address, stride * height);
  for (let y = 0; y < height; y++) {
    stored.set(material.subarray(y * width, (y + 1) * width), y * stride);
    for (let x = 0; !uses.mirrors && x < width; x++) stored[y * stride + x] &= 255;
  }
}

/** The byte for `InstanceRecord.setGlow`: a share from 0 to 1 of its art's glow, or of all its pixels. */
export function encodeGlow(share: number, allPixels: boolean): number {
  return (1 + Math.round(share * GLOW_STEPS)) | (allPixels ? GLOWS_ALL : 0);
}

/** The drift is in tile widths and heights, on screen. */
export function writeClouds(heap: Heap, share: number, driftX: number, driftY: number): void {
  heap.kernels.setClouds(share, driftX, driftY);
  heap.changed = true;
}

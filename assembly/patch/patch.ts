// A patch is the area of one bin, or part of it, drawn in buffers small enough to stay in the processor's cache.
//
// Solids and billboards have separate depth buffers (heights) and ID buffers (owners). A billboard is tested against
// solids by the occlusion rules and against other billboards by height, so one that a rule draws over a wall still
// sorts correctly with other walkers. Each of the four planes holds 16 bits a pixel. `at` is an address in the first
// plane, and adding a PLANE_ offset gives the same pixel in another.
import { isBillboard, isPlainUpright, isSupplied, shapeOf } from '../art/sprite';
import { fillHeights, splat } from '../base/lanes';
import { castsAsBillboard, levelOf, spriteOf } from '../draws/draw';
import { FLAT, MAX_SWAY, PATCH_HEIGHT, PATCH_WIDTH } from '../layout';

/** A group may hang over either end by up to seven pixels, and by its sway. Only its colours go farther than that. */
const MARGIN_BYTES = 2 * (8 + MAX_SWAY);
export const ROW_STRIDE = PATCH_WIDTH * 2 + 2 * MARGIN_BYTES;
const PLANE = ROW_STRIDE * PATCH_HEIGHT + 64;
export const PLANE_SOLID_HEIGHT = 0;
export const PLANE_SOLID_OWNER = PLANE;
export const PLANE_BILLBOARD_HEIGHT = 2 * PLANE;
export const PLANE_BILLBOARD_OWNER = 3 * PLANE;
export const ORIGIN = memory.data(4 * PLANE, 16) + MARGIN_BYTES;
const COLORS = memory.data(2 * PLANE, 16) + 2 * MARGIN_BYTES;

/** An owner is an index into the patch's draws, with two hints for shading. */
const OWNER_INDEX = 0x3fff;
export const OWNER_SHADES_ITSELF = 0x8000;
export const OWNER_NEEDS_POSITION = 0x4000;
const OWNERS = memory.data((OWNER_INDEX + 1) << 2, 4);

/** In the picture's pixels. */
export let patchX = 0;
export let patchY = 0;
export let patchWidth = 0;
export let patchHeight = 0;
/** Whether it is being drawn to find what is under the pointer. */
export let picking = false;
let ownerCount = 0;

export function beginPatch(x: i32, y: i32, width: i32, height: i32, forPicking: bool): void {
  patchX = x;
  patchY = y;
  patchWidth = width;
  patchHeight = height;
  picking = forPicking;
  ownerCount = 0;
  // `memory.fill` calls out of WebAssembly, which costs more than clearing a short row.
  if (width > PATCH_WIDTH / 2) {
    memory.fill(colorsAt(ORIGIN), 0, ((height - 1) * ROW_STRIDE + (width << 1)) << 1);
    return;
  }
  for (let row = 0; row < height; row++) {
    const colors = colorsAt(patchAt(0, row));
    for (let at = colors; at < colors + (width << 2); at += 64) {
      v128.store(at, splat(0));
      v128.store(at, splat(0), 16);
      v128.store(at, splat(0), 32);
      v128.store(at, splat(0), 48);
    }
  }
}

/** A plane of heights is undefined until this clears it. Many patches need neither plane. */
export function clearHeights(plane: i32): void {
  for (let row = 0; row < patchHeight; row++) fillHeights(patchAt(-8, row) + plane, patchWidth + 16);
}

export function patchAt(column: i32, row: i32): usize {
  return ORIGIN + row * ROW_STRIDE + (column << 1);
}

export function colorsAt(at: usize): usize {
  return (at << 1) + (COLORS - 2 * ORIGIN);
}

export function patchRow(at: usize): i32 {
  return i32((at - ORIGIN + MARGIN_BYTES) / ROW_STRIDE);
}

export function patchColumn(at: usize): i32 {
  return i32(at - patchAt(0, patchRow(at))) >> 1;
}

/**
 * Makes the draw an owner. A patch has half as many pixels as it has room for owners; past that, the last is reused.
 */
export function addOwner(draw: usize): i32 {
  const index = min(ownerCount++, OWNER_INDEX);
  const sprite = spriteOf(draw);
  const plain = (shapeOf(sprite) === FLAT && !isSupplied(sprite)) || (isPlainUpright(sprite) && castsAsBillboard(draw));
  store<usize>(OWNERS + (index << 2), draw);
  return index | (plain ? 0 : OWNER_SHADES_ITSELF) | (isBillboard(sprite) || levelOf(draw) ? OWNER_NEEDS_POSITION : 0);
}

export function ownerDraw(owner: i32): usize {
  assert((owner & OWNER_INDEX) < ownerCount);
  return load<usize>(OWNERS + ((owner & OWNER_INDEX) << 2));
}

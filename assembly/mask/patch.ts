// The patch: a few cells in a row, drawn in buffers small enough to stay in the processor's cache.
//
// Solids and cards keep their heights and owners apart. A card is tested against other cards by height alone, and
// against each solid by a verdict, so one that bends round a wall is still in the right order with other walkers.
// Every plane holds one 16-bit value a pixel. `at` is an address in the first; adding a PLANE finds the others.
import { isCard, isSupplied, shapeOf } from '../art/sprite';
import { blend, highBytes, joinBytes, lowBytes, splat } from '../base/lanes';
import { levelOf, shadowOf, spriteOf } from '../frame/draw';
import { BLOCK_CELLS } from '../frame/view';
import { BOX, CELL_SHIFT, CELL_SIZE, FLAT, NO_HEIGHT, SPRITE_SHEAR, UPRIGHT } from '../layout';

export const PATCH_WIDTH = BLOCK_CELLS << CELL_SHIFT;
/** A group may hang over either end by up to seven pixels. */
const MARGIN_BYTES = 16;
export const ROW_STRIDE = PATCH_WIDTH * 2 + 2 * MARGIN_BYTES;
const PLANE = ROW_STRIDE * CELL_SIZE + 64;
export const PLANE_SOLID_HEIGHT = 0;
export const PLANE_SOLID_OWNER = PLANE;
export const PLANE_CARD_HEIGHT = 2 * PLANE;
export const PLANE_CARD_OWNER = 3 * PLANE;
/** Premultiplied. */
export const PLANE_RED_GREEN = 4 * PLANE;
export const PLANE_BLUE_ALPHA = 5 * PLANE;
/** Groups beside the patch are read before they are ruled out. */
const SLACK = 1024;
const PLANES = memory.data(6 * PLANE + 2 * SLACK, 16);
export const ORIGIN = PLANES + SLACK + MARGIN_BYTES;

/** An owner is an index into the patch's draws, with two hints for shading. */
export const OWNER_INDEX = 0x3fff;
export const OWNER_SHADES_ITSELF = 0x8000;
export const OWNER_STANDS_APART = 0x4000;
const OWNERS = memory.data((OWNER_INDEX + 1) << 2, 4);

/** In the picture's pixels. */
export let patchX = 0;
export let patchY = 0;
export let patchWidth = 0;
export let patchHeight = 0;
let ownerCount = 0;

export function beginPatch(x: i32, y: i32, width: i32, height: i32): void {
  patchX = x;
  patchY = y;
  patchWidth = width;
  patchHeight = height;
  ownerCount = 0;
  for (let row = 0; row < height; row++) {
    const end = patchAt(width, row) + MARGIN_BYTES;
    for (let at = patchAt(0, row) - MARGIN_BYTES; at < end; at += 16) {
      v128.store(at, splat(NO_HEIGHT), PLANE_SOLID_HEIGHT);
      v128.store(at, splat(NO_HEIGHT), PLANE_CARD_HEIGHT);
      v128.store(at, splat(0), PLANE_RED_GREEN);
      v128.store(at, splat(0), PLANE_BLUE_ALPHA);
    }
  }
}

export function patchAt(column: i32, row: i32): usize {
  return ORIGIN + row * ROW_STRIDE + (column << 1);
}

export function patchRow(at: usize): i32 {
  return i32((at - ORIGIN + MARGIN_BYTES) / ROW_STRIDE);
}

export function patchColumn(at: usize): i32 {
  return i32(at - patchAt(0, patchRow(at))) >> 1;
}

/** Makes the draw an owner. A patch has half as many pixels as it has room for owners; past that, the last is reused. */
export function addOwner(draw: usize): i32 {
  const index = min(ownerCount++, OWNER_INDEX);
  store<usize>(OWNERS + (index << 2), draw);
  const sprite = spriteOf(draw);
  const shape = isSupplied(sprite) ? BOX : shapeOf(sprite);
  const plain = shape === FLAT || (shape === UPRIGHT && (!shadowOf(draw) || castsAsCard(draw)));
  return index | (plain ? 0 : OWNER_SHADES_ITSELF) | (isCard(sprite) || levelOf(draw) ? OWNER_STANDS_APART : 0);
}

export function ownerDraw(owner: i32): usize {
  assert((owner & OWNER_INDEX) < ownerCount);
  return load<usize>(OWNERS + ((owner & OWNER_INDEX) << 2));
}

export function isCovered(heights: v128): v128 {
  return i16x8.gt_s(heights, splat(NO_HEIGHT));
}

/** A card's own shadow lies in its plane, where the bias of shading already ignores it. */
function castsAsCard(draw: usize): bool {
  return shadowOf(draw) === spriteOf(draw) && load<f32>(spriteOf(draw), SPRITE_SHEAR) === 1;
}

/** Lays colours over the patch with this alpha; their own is ignored. */
export function blendInto(at: usize, redGreen: v128, blueAlpha: v128, alpha: v128): void {
  const underRedGreen = v128.load(at, PLANE_RED_GREEN);
  const underBlueAlpha = v128.load(at, PLANE_BLUE_ALPHA);
  const red = blend(lowBytes(redGreen), lowBytes(underRedGreen), alpha);
  const green = blend(highBytes(redGreen), highBytes(underRedGreen), alpha);
  const blue = blend(lowBytes(blueAlpha), lowBytes(underBlueAlpha), alpha);
  v128.store(at, joinBytes(red, green), PLANE_RED_GREEN);
  v128.store(at, joinBytes(blue, blend(splat(255), highBytes(underBlueAlpha), alpha)), PLANE_BLUE_ALPHA);
}

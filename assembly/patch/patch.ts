// The patch: a block of cells, or part of one, drawn in buffers small enough to stay in the processor's cache.
//
// Solids and cards keep their heights and owners apart. A card is tested against each solid by a verdict and
// against other cards by height, so one that bends round a wall is still in the right order with other walkers.
// Each of those four planes holds 16 bits a pixel. `at` is an address in the first, and adding a PLANE finds the others.
import { isCard, isSheer, isSupplied, shapeOf } from '../art/sprite';
import { fillHeights } from '../base/lanes';
import { castsAsCard, levelOf, spriteOf } from '../draws/draw';
import { FLAT, MAX_SWAY, PATCH_HEIGHT, PATCH_WIDTH } from '../layout';

/** A group may hang over either end by up to seven pixels, and by its sway. Only its colours go farther than that. */
const MARGIN_BYTES = 2 * (8 + MAX_SWAY);
export const ROW_STRIDE = PATCH_WIDTH * 2 + 2 * MARGIN_BYTES;
const PLANE = ROW_STRIDE * PATCH_HEIGHT + 64;
export const PLANE_SOLID_HEIGHT = 0;
export const PLANE_SOLID_OWNER = PLANE;
export const PLANE_CARD_HEIGHT = 2 * PLANE;
export const PLANE_CARD_OWNER = 3 * PLANE;
export const ORIGIN = memory.data(4 * PLANE, 16) + MARGIN_BYTES;
const COLORS = memory.data(2 * PLANE, 16) + 2 * MARGIN_BYTES;

/** An owner is an index into the patch's draws, with two hints for shading. */
const OWNER_INDEX = 0x3fff;
export const OWNER_SHADES_ITSELF = 0x8000;
export const OWNER_STANDS_APART = 0x4000;
const OWNERS = memory.data((OWNER_INDEX + 1) << 2, 4);

/** In the picture's pixels. */
export let patchX = 0;
export let patchY = 0;
export let patchWidth = 0;
export let patchHeight = 0;
/** Whether it is being drawn to find what is under the pointer. */
export let picking = false;
let ownerCount = 0;

export function beginPatch(x: i32, y: i32, width: i32, height: i32): void {
  patchX = x;
  patchY = y;
  patchWidth = width;
  patchHeight = height;
  picking = height === 1;
  ownerCount = 0;
  for (let row = 0; row < height; row++) memory.fill(colorsAt(patchAt(0, row)), 0, width << 2);
}

/** A plane of heights holds nothing of use until this is called for it. Many patches need neither. */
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

/** Makes the draw an owner. A patch has half as many pixels as it has room for owners; past that, the last is reused. */
export function addOwner(draw: usize): i32 {
  const index = min(ownerCount++, OWNER_INDEX);
  const sprite = spriteOf(draw);
  const plain = (shapeOf(sprite) === FLAT && !isSupplied(sprite)) || (isSheer(sprite) && castsAsCard(draw));
  store<usize>(OWNERS + (index << 2), draw);
  return index | (plain ? 0 : OWNER_SHADES_ITSELF) | (isCard(sprite) || levelOf(draw) ? OWNER_STANDS_APART : 0);
}

export function ownerDraw(owner: i32): usize {
  assert((owner & OWNER_INDEX) < ownerCount);
  return load<usize>(OWNERS + ((owner & OWNER_INDEX) << 2));
}

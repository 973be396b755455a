// Slides a sprite's pixels, or the top surface of its volume, along the sun's ray into a grid.
// Lanes: eight adjacent pixels or texels of a row, as i16 heights.
import {
  anchorX,
  anchorY,
  columnAt,
  columnBottom,
  heightAddress,
  heightOf,
  isSupplied,
  peakOf,
  pixelAddress,
  profile,
  shapeOf,
  widthOf,
} from '../art/sprite';
import { WITH_EFFECTS } from '../base/build';
import { alphasAt } from '../base/colors';
import { any, splat, storeWhere } from '../base/lanes';
import { round, roundDown, topBit, withoutTopBit } from '../base/math';
import { slideX, slideY } from '../base/projection';
import { setting } from '../base/settings';
import {
  COLUMN_BACK,
  COLUMN_BACK_Z,
  COLUMN_CREST,
  COLUMN_CREST_Z,
  COLUMN_FRONT,
  COLUMN_FRONT_Z,
  GROUNDED,
  HILL,
  LOD,
  SOLID_ALPHA,
  STEEP,
} from '../layout';
import { fillLandings, LANDING_BYTES, LANDING_TEXEL, LANDING_X, LANDING_Y, landingsOf, samples } from './landings';
import { GRID_HEIGHT, GRID_TEXELS, GRID_WIDTH, originOf, raise, toTexel } from './stamp-grid';

/** Grounded art casts as if it were this many pixels deep, or a sun in line with its base would leave only a sliver. */
const GROUNDED_DEPTH = 4;

export function shearPixels(grid: usize, sprite: usize, share: f64, least: f64): void {
  fillLandings(peakOf(sprite), share, least);
  const lod = setting(LOD);
  const depth = shapeOf(sprite) === GROUNDED ? GROUNDED_DEPTH : 1;
  // At full detail it is quicker to add the depth afterwards.
  const plotted = lod || !WITH_EFFECTS ? depth : 1;
  const stride = load<i32>(grid, GRID_WIDTH) << 1;
  const origin = originOf(grid);
  for (let y = 0; y < heightOf(sprite); y++) {
    for (let x = 0; x < widthOf(sprite); x += 8) {
      const heights = heightAddress(sprite, x, y);
      const solid = i16x8.ge_s(alphasAt(pixelAddress(sprite, x, y)), splat(SOLID_ALPHA));
      for (let lanes = i16x8.bitmask(solid); lanes; lanes = withoutTopBit(lanes)) {
        const stored = load<i16>(heights + (topBit(lanes) << 1));
        // A row of an upright has one height, and slides as a whole.
        const isRow = !lod && !any(v128.and(solid, v128.xor(v128.load(heights), splat(stored))));
        const column = x - anchorX(sprite) + (isRow ? 0 : topBit(lanes));
        const end = landingsOf(stored) + (stored & STEEP ? samples : 1) * LANDING_BYTES;
        for (let landing = landingsOf(stored); landing < end; landing += LANDING_BYTES) {
          const top = origin + (((column + load<i16>(landing, LANDING_X)) >> lod) << 1);
          const row = y - anchorY(sprite) + load<i16>(landing, LANDING_Y);
          const texel = load<i16>(landing, LANDING_TEXEL);
          for (let behind = 0; behind < plotted; behind++) {
            const at = top + ((row - behind) >> lod) * stride;
            if (isRow) storeWhere(at, solid, i16x8.max_s(v128.load(at), splat(texel)));
            else raise(at, texel);
          }
        }
        if (isRow) break;
      }
    }
  }
  const end = grid + GRID_TEXELS + stride * (load<i32>(grid, GRID_HEIGHT) - depth);
  for (let at = grid + GRID_TEXELS; WITH_EFFECTS && plotted < depth && at < end; at += 16) {
    const near = i16x8.max_s(v128.load(at), v128.load(at + stride));
    v128.store(at, i16x8.max_s(near, i16x8.max_s(v128.load(at + 2 * stride), v128.load(at + 3 * stride))));
  }
}

export function shearProfiles(grid: usize, sprite: usize, share: f64): void {
  const lod = setting(LOD);
  const stride = load<i32>(grid, GRID_WIDTH) << 1;
  const origin = originOf(grid);
  const acrossFor = slideX(share);
  const downFor = slideY(share) - 1;
  const hiddenOnly = isSupplied(sprite) && shapeOf(sprite) === HILL;
  for (let x = 0; x < widthOf(sprite); x += 1 << lod) {
    const column = columnAt(sprite, x);
    if (!columnBottom(column)) continue;
    const front = profile(column, hiddenOnly ? COLUMN_CREST : COLUMN_FRONT);
    const crest = profile(column, COLUMN_CREST);
    const crestZ = profile(column, COLUMN_CREST_Z);
    const behind = (profile(column, COLUMN_BACK_Z) - crestZ) / (profile(column, COLUMN_BACK) - crest);
    const before = (profile(column, COLUMN_FRONT_Z) - crestZ) / (profile(column, COLUMN_FRONT) - crest);
    const left = x - anchorX(sprite);
    const top = anchorY(sprite);
    // Half steps, or a slope that the shear stretches would leave gaps.
    for (let groundY = profile(column, COLUMN_BACK) + 0.25; groundY < front; groundY += f64(1 << lod) / 2) {
      const z = crestZ + (groundY - crest) * (groundY < crest ? behind : before);
      const row = (roundDown(groundY + z * downFor) - top) >> lod;
      raise(origin + row * stride + (((left + round(z * acrossFor)) >> lod) << 1), toTexel(z * share));
    }
  }
}

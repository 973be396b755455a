// Silhouettes. Once a patch is drawn, a draw that has one is tested again, and its colour is laid where it lost.
// Input: the patch's depth buffers, kept by the occlusion rules. Lanes: eight pixels of a row, as i16 heights and alphas.
import { channel, layColorOver, multiplyBytes } from '../base/colors';
import { any, isCovered, lowBytes, ONE, splat } from '../base/lanes';
import { topBit, withoutTopBit } from '../base/math';
import { has, swayOf, zOf } from '../draws/draw';
import { silhouetteOf } from '../draws/draw-colors';
import { GROUP_BYTES, GROUP_CLEAR, GROUP_HEIGHTS, HAS_SILHOUETTE, HEIGHT_SHIFT } from '../layout';
import { colorsAt, PLANE_BILLBOARD_HEIGHT } from '../patch/patch';
import {
  firstRows,
  placeOf,
  popStrips,
  pushStrips,
  STRIPS_BYTES_APART,
  STRIPS_COLUMN,
  STRIPS_GROUPS,
} from '../patch/strips';
import { drawOf, ENTRY_BYTES } from '../sorting/bin-entry';
import { resolveOcclusion } from './occlusion';
import { opacityOf } from './style';

/** The last two say which of the patch's depth buffers are in use. */
export function drawSilhouettes(entries: usize, end: usize, solids: bool, billboards: bool): void {
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const draw = drawOf(entry);
    if (has(draw, HAS_SILHOUETTE) && pushStrips(entry, false)) drawSilhouette(popStrips(), draw, solids, billboards);
  }
}

function drawSilhouette(record: usize, draw: usize, solids: bool, billboards: bool): void {
  const color = silhouetteOf(draw);
  const opacity = multiplyBytes(opacityOf(draw, splat(ONE)), splat(channel(color, 3)));
  const z = splat(zOf(draw) << HEIGHT_SHIFT);
  let groups = load<usize>(record, STRIPS_GROUPS);
  let column = load<i32>(record, STRIPS_COLUMN);
  for (let strip = firstRows(record); strip < record; strip += 4, column += 8) {
    for (let rows = load<i32>(strip); rows; rows = withoutTopBit(rows)) {
      const group = groups + topBit(rows) * GROUP_BYTES;
      const at = placeOf(record, column, topBit(rows), swayOf(draw));
      if (!at) continue;
      const present = isCovered(v128.load(group, GROUP_HEIGHTS));
      const heights = i16x8.add_sat_s(v128.load(group, GROUP_HEIGHTS), z);
      let shown = solids ? resolveOcclusion(draw, heights, present, at) : present;
      if (billboards) shown = resolveOcclusion(draw, heights, shown, at + PLANE_BILLBOARD_HEIGHT);
      const hidden = v128.andnot(present, shown);
      if (!any(hidden)) continue;
      const alphas = multiplyBytes(v128.andnot(hidden, v128.load(group, GROUP_CLEAR)), opacity);
      layColorOver(colorsAt(at), color, lowBytes(alphas));
    }
    groups += load<i32>(record, STRIPS_BYTES_APART);
  }
}

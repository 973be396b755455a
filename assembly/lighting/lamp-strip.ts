// Lamplight on a strip of level ground. Its rows differ only in y, so each lamp's other terms are found once. The sums
// are exactly those that lamp-light.ts gives a group at a time. Only the build with effects has this.
// Lanes: eight pixels of a row, as i16 offsets and factors.
import { any, laneIndices, ONE, scale, splat } from '../base/lanes';
import { clamp, topBit, withoutTopBit } from '../base/math';
import { setting } from '../base/settings';
import { LAMP_FLOOR, LAMP_GROUND_Y, LAMP_X, LAMP_Z, LOD, PATCH_HEIGHT } from '../layout';
import { isCaching } from './lamp-cache';
import { cellUnder } from './lamp-damage';
import { lampsAt, linkValue, nextLink } from './lamp-grid';
import { hasBlockers } from './lamp-light';
import { LAMP_COLOR, LAMP_FULL_SLOT, LAMP_REACH_Y, SLOT_HORIZON } from './lamp-record';
import {
  constant,
  distanceOf,
  facingOfTop,
  fieldOf,
  isUnderHorizon,
  lessSquare,
  scaledAcross,
  scaledDown,
  WHOLE,
} from './lamp-terms';
import { buildHorizon } from './lamps';

/** Where some light keeps changing, the cache saves nothing on up to this many lamps. */
const FEW_LAMPS = 5;
const SUM_BYTES = 48;
const SUMS = memory.data(PATCH_HEIGHT * SUM_BYTES, 16);

/** Whether this is likely to be quicker than the light cache, for the strip from a pixel of the picture. */
export function suitsStrip(x: i32, y: i32): bool {
  if (!isCaching) return true;
  const groundX = x << setting(LOD);
  const groundY = (y + (PATCH_HEIGHT >> 1)) << setting(LOD);
  let link = lampsAt(groundX, groundY);
  for (let count = 0; link && count < FEW_LAMPS; count++) link = nextLink(link);
  return !link && i32x4.extract_lane(cellUnder(groundX, groundY), 3) !== 0;
}

/**
 * Sums the light on some `rows`, as bits, of the strip from a pixel of the picture, which is `z` px high. Returns those
 * that a lamp reaches.
 */
export function sumStrip(x: i32, y: i32, z: i32, rows: i32): i32 {
  const lod = setting(LOD);
  const groundY = (y << lod) + z;
  // A cell of the lamps' grid is as tall as a strip, so the strip lies in two at most.
  const upper = -1 >>> ((groundY >> lod) & (PATCH_HEIGHT - 1));
  let lit = 0;
  for (let part = 0; part < 2; part++) {
    const partRows = rows & (part ? ~upper : upper);
    for (
      let link = partRows ? lampsAt(x << lod, groundY + ((part * PATCH_HEIGHT) << lod)) : 0;
      link;
      link = nextLink(link)
    )
      lit = addLamp(linkValue(link), x << lod, groundY, z, partRows, lit);
  }
  return lit;
}

/** The red, green and blue of a row that `sumStrip` has returned. */
export function sumsOfRow(row: i32): usize {
  return SUMS + row * SUM_BYTES;
}

/** `before` is the rows that have sums so far. Returns those, and the ones that this lamp reaches. */
function addLamp(lamp: usize, left: i32, groundY: i32, height: i32, rows: i32, before: i32): i32 {
  const lod = setting(LOD);
  const across = i16x8.add_sat_s(i16x8.shl(laneIndices(), lod), saturated(left - load<i32>(lamp, LAMP_X)));
  const up = splat(height - load<i32>(lamp, LAMP_Z));
  const x = inline.always(scaledAcross(lamp, across));
  const z = inline.always(scaledAcross(lamp, up));
  const leftOfRow = lessSquare(lessSquare(constant(WHOLE), x), z);
  const down = groundY - load<i32>(lamp, LAMP_GROUND_Y);
  const reach = load<i16>(lamp, LAMP_REACH_Y);
  if (height < load<i16>(lamp, LAMP_FLOOR) || down > reach || down + (PATCH_HEIGHT << lod) < -reach || !any(leftOfRow))
    return before;
  const slot = load<i32>(lamp, LAMP_FULL_SLOT);
  if (!load<usize>(lamp + slot, SLOT_HORIZON) && hasBlockers(lamp, slot)) buildHorizon(lamp, slot);
  const horizon = load<usize>(lamp + slot, SLOT_HORIZON);
  const facing = inline.always(facingOfTop(up, splat(ONE)));
  let lit = before;
  for (let rest = rows; rest; rest = withoutTopBit(rest)) {
    const row = topBit(rest);
    const y = inline.always(scaledDown(lamp, saturated(down + (row << lod))));
    const remaining = lessSquare(leftOfRow, y);
    if (!any(remaining)) continue;
    let strength = scale(scale(remaining, remaining), facing);
    if (horizon)
      strength = v128.andnot(strength, inline.always(isUnderHorizon(lamp, horizon, x, y, z, distanceOf(x, y))));
    const isFirst = !((lit >>> row) & 1);
    inline.always(addLight(sumsOfRow(row), scale(strength, fieldOf(lamp, LAMP_COLOR)), isFirst));
    inline.always(addLight(sumsOfRow(row) + 16, scale(strength, fieldOf(lamp, LAMP_COLOR + 2)), isFirst));
    inline.always(addLight(sumsOfRow(row) + 32, scale(strength, fieldOf(lamp, LAMP_COLOR + 4)), isFirst));
    lit |= 1 << row;
  }
  return lit;
}

function addLight(sum: usize, light: v128, isFirst: bool): void {
  v128.store(sum, isFirst ? light : i16x8.add_sat_u(v128.load(sum), light));
}

function saturated(value: i32): v128 {
  return splat(clamp<i32>(value, i16.MIN_VALUE, i16.MAX_VALUE));
}

// Keeps the summed light of steady lamps for each group of the picture, so that redrawing a group takes the same time
// however many shine on it. Lamps that keep changing, and characters' shadows, are computed on top. The sums are
// integers, so the result is exactly that of computing every lamp. Only the build with effects has this.
// Lanes: an entry is a 128-bit key, and then eight i16 for each of red, green and blue.
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { wrap } from '../base/math';
import { setting } from '../base/settings';
import { BLOCK_SHIFT, BLOCK_SIZE, LAMP_GLARE, PICTURE_COLUMNS, PICTURE_ROWS } from '../layout';
import { GLARE_SHIFT } from './lamp-damage';
import { LAMP_FULL_SLOT, LAMP_HEAT, LAMP_KIND, LAMP_LAST_HASH } from './lamp-record';

/** The kinds of lamp, as bits. One that is SHADOWED is STEADY too, and a character casts from it. */
export const STEADY = 1;
export const SHADOWED = 2;
export const RESTLESS = 4;
export const ENTRY_LIGHT = 16;
const ENTRY_BYTES = 64;
const BLOCK_BYTES = 2 * BLOCK_SIZE * ENTRY_BYTES;
const HASHED_ENTRIES = 1 << 13;
/** Fewer steady lamps than this seldom overlap, and are not worth 8 bytes a pixel. */
const FEWEST_CACHED = 12;
/** A lamp is restless if it changes twice within about this many frames. */
const COOLING_FRAMES = 32;
const ENTRIES = memory.data(BUFFER_BYTES);

export let isCaching = false;
let blocks = 0;

/** Decides a lamp's kind from how its hash has changed. Returns what it adds to the cells that it lights. */
export function classifyLamp(lamp: usize, hash: u64): v128 {
  const word = i32(hash >> 32) | 1;
  const gained = word === load<i32>(lamp, LAMP_LAST_HASH) ? -1 : COOLING_FRAMES;
  const heat = min(max(load<u8>(lamp, LAMP_HEAT) + gained, 0), 2 * COOLING_FRAMES);
  const glares = load<i32>(lamp, LAMP_GLARE) !== 0;
  const isRestless = glares || heat > COOLING_FRAMES;
  store<i32>(lamp, word, LAMP_LAST_HASH);
  store<u8>(lamp, heat, LAMP_HEAT);
  store<u8>(lamp, isRestless ? RESTLESS : load<i32>(lamp, LAMP_FULL_SLOT) ? STEADY | SHADOWED : STEADY, LAMP_KIND);
  return i32x4(i32(hash), i32(hash >> 32), isRestless ? 0 : word, i32(isRestless) + (i32(glares) << GLARE_SHIFT));
}

export function beginLightCache(steadyLamps: i32): void {
  isCaching = steadyLamps >= FEWEST_CACHED;
  blocks = setting(PICTURE_COLUMNS) * setting(PICTURE_ROWS);
  reserve(ENTRIES, (isCaching ? blocks * BLOCK_BYTES : 0) + (HASHED_ENTRIES + 1) * ENTRY_BYTES);
}

/** The entry for the solids in the group at a pixel of the picture. No two blocks of the window share one. */
export function entryAt(x: i32, y: i32): usize {
  const block = wrap((y >> BLOCK_SHIFT) * setting(PICTURE_COLUMNS) + (x >> BLOCK_SHIFT), blocks);
  // In the order of shading: each strip from the bottom up.
  const group = ((x & 8) << 1) | (~y & (BLOCK_SIZE - 1));
  return firstEntry() + (HASHED_ENTRIES + group) * ENTRY_BYTES + block * BLOCK_BYTES;
}

/** An entry for what lies over the solids: a billboard, or translucent pixels. There are some even if not `isCaching`. */
export function entryOf(hash: u64): usize {
  return firstEntry() + (i32(hash >> 40) & (HASHED_ENTRIES - 1)) * ENTRY_BYTES;
}

/** Each entry is one line of the processor's cache. */
function firstEntry(): usize {
  return (addressOf(ENTRIES) + ENTRY_BYTES - 1) & ~(ENTRY_BYTES - 1);
}

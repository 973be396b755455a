// A card is a particle as this frame shows it. Particles are too many to be draws, so cards have a list, a sort and
// bins of their own. A card's blocks are drawn again in every frame, so it needs no hash, and it can take its light
// from one point.
// Input: the emitters that `showEmitters` was given, and the window.
import { ensureGroups } from '../art/posed-variant';
import { variantOf } from '../art/variant';
import { channel, multiplyBytes } from '../base/colors';
import { addressOf, BUFFER_BYTES, reserve } from '../base/heap';
import { clamp, mix, round, roundDown } from '../base/math';
import { toPixelX, toPixelY } from '../base/projection';
import { levelAt, setting } from '../base/settings';
import { markRectangle } from '../draws/damage';
import { binOf, binsAcross, binXOf, binYOf, countBins, windowBlocksX, windowBlocksY } from '../draws/window';
import {
  BLEND_ADD,
  BLOCK_SHIFT,
  EMITTER_BLEND,
  EMITTER_COUNT,
  EMITTER_GLOW,
  EMITTER_LOOKS,
  EMITTER_NEXT,
  EMITTER_PARTICLES,
  FOG_COLOR,
  LEVEL_ALPHA,
  LIFE_STAGES,
  LOD,
  PARTICLE_AGE,
  PARTICLE_BYTES,
  PARTICLE_COLOR,
  PARTICLE_LEVEL,
  PARTICLE_LIFE,
  PARTICLE_STATE,
  PARTICLE_X,
  PARTICLE_Y,
  PARTICLE_Z,
  SPLASHING,
  STAGE_BYTES,
  STAGE_SPRITE,
  STAGE_TINT,
  VARIANT_HEIGHT,
  VARIANT_LEFT,
  VARIANT_TOP,
  VARIANT_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { chunkOfCell, fogIn } from '../world/chunks';

export const CARD_VARIANT = 0;
export const CARD_TINT = 4; // RGBA; alpha is opacity
export const CARD_LEFT = 8; // i16, the picture's pixels from the window's corner
export const CARD_TOP = 10; // i16
export const CARD_Z = 12; // i16, px
export const CARD_GLOW = 14; // u8
export const CARD_BLEND = 15; // u8, a BLEND_ flag over BLEND_ADD
export const CARD_BYTES = 16;

/** Cards sort by their row of the ground, among this many from a little above the window. */
const ROWS = 8192;
const ROWS_ABOVE = 1024;
const ROW_STARTS = memory.data(ROWS << 2, 16);
const CARDS = memory.data(BUFFER_BYTES);
const SORTED = memory.data(BUFFER_BYTES);
const BINNED = memory.data(BUFFER_BYTES);
/** For each bin, where its cards end. They start at the previous bin's end. */
const ENDS = memory.data(BUFFER_BYTES);
/** For each look of one emitter, its variant once a particle has needed it. */
const VARIANTS = memory.data((2 * LIFE_STAGES) << 2, 16);

export let cardCount = 0;
let firstEmitter: usize = 0;
let frameHash: u64 = 0;

/** Takes the first of the emitters to draw, or 0. */
export function showEmitters(first: usize): void {
  firstEmitter = first;
}

export function cardAt(index: i32): usize {
  return addressOf(CARDS) + index * CARD_BYTES;
}

export function firstCardOf(bin: i32): usize {
  return load<usize>(addressOf(ENDS) + (bin << 2));
}

/** Lists the particles in the window, and marks their blocks. */
export function collectCards(): void {
  cardCount = 0;
  frameHash = mix(frameHash, 1);
  for (let emitter = firstEmitter; emitter; emitter = load<usize>(emitter, EMITTER_NEXT)) collectFrom(emitter);
}

/** Sorts the cards back to front, and puts each in every bin that it covers. */
export function binCards(): void {
  const bytes = cardCount * CARD_BYTES;
  const cards = addressOf(CARDS);
  const sorted = reserve(SORTED, bytes);
  const bins = countBins();
  const ends = reserve(ENDS, (bins + 1) << 2);
  memory.fill(ends, 0, (bins + 1) << 2);
  memory.fill(ROW_STARTS, 0, ROWS << 2);
  for (let card = cards; card < cards + bytes; card += CARD_BYTES) {
    const slot = inline.always(rowSlotOf(card));
    store<i32>(slot, load<i32>(slot) + CARD_BYTES);
    inline.always(appendToBins(card, false));
  }
  toStarts(ROW_STARTS, ROWS, sorted);
  let binned = 0.0;
  for (let bin = 0; bin <= bins; bin++) binned += load<i32>(ends + (bin << 2));
  toStarts(ends, bins + 1, reserve(BINNED, i32(binned)));
  for (let card = cards; card < cards + bytes; card += CARD_BYTES) {
    const slot = inline.always(rowSlotOf(card));
    v128.store(load<usize>(slot), v128.load(card));
    store<usize>(slot, load<usize>(slot) + CARD_BYTES);
  }
  for (let card = sorted; card < sorted + bytes; card += CARD_BYTES) inline.always(appendToBins(card, true));
}

function collectFrom(emitter: usize): void {
  const count = load<i32>(emitter, EMITTER_COUNT);
  const lod = setting(LOD);
  const windowLeft = setting(WINDOW_X) << BLOCK_SHIFT;
  const windowTop = setting(WINDOW_Y) << BLOCK_SHIFT;
  const width = windowBlocksX() << BLOCK_SHIFT;
  const height = windowBlocksY() << BLOCK_SHIFT;
  const fog = channel(setting(FOG_COLOR), 3);
  const style = load<i32>(emitter, EMITTER_GLOW) | ((load<i32>(emitter, EMITTER_BLEND) / BLEND_ADD) << 8);
  const toAcross = f64x2(toPixelX(1, 0), toPixelY(1, 0));
  const toDown = f64x2(toPixelX(0, 1), toPixelY(0, 1));
  const hash = frameHash;
  let card = reserve(CARDS, (cardCount + count + 1) * CARD_BYTES) + cardCount * CARD_BYTES;
  memory.fill(VARIANTS, 0, (2 * LIFE_STAGES) << 2);
  const first = load<usize>(emitter, EMITTER_PARTICLES);
  for (let particle = first; particle < first + count * PARTICLE_BYTES; particle += PARTICLE_BYTES) {
    const lived = load<f32>(particle, PARTICLE_AGE) / load<f32>(particle, PARTICLE_LIFE);
    const stage =
      min(i32(lived * f32(LIFE_STAGES)), LIFE_STAGES - 1) +
      (i32(load<u8>(particle, PARTICLE_STATE)) === SPLASHING ? LIFE_STAGES : 0);
    const look = emitter + EMITTER_LOOKS + stage * STAGE_BYTES;
    let variant = load<usize>(VARIANTS + (stage << 2));
    if (!variant) {
      if (!load<usize>(look, STAGE_SPRITE)) continue;
      variant = variantOf(load<usize>(look, STAGE_SPRITE), lod, 0, 0);
      ensureGroups(variant);
      store<usize>(VARIANTS + (stage << 2), variant);
    }
    const ground = f64x2.add(
      f64x2.mul(v128.load64_splat(particle, PARTICLE_X), toAcross),
      f64x2.mul(v128.load64_splat(particle, PARTICLE_Y), toDown),
    );
    const groundY = f64x2.extract_lane(ground, 1);
    // Screen y is rounded once, as an entity's is.
    const screenY = round(groundY - f64(load<f32>(particle, PARTICLE_Z)));
    const left = (round(f64x2.extract_lane(ground, 0)) >> lod) - windowLeft + load<i32>(variant, VARIANT_LEFT);
    const top = (screenY >> lod) - windowTop + load<i32>(variant, VARIANT_TOP);
    const right = min(left + load<i32>(variant, VARIANT_WIDTH), width);
    const bottom = min(top + load<i32>(variant, VARIANT_HEIGHT), height);
    if (right <= max(left, 0) || bottom <= max(top, 0)) continue;

    const level = i32(load<u8>(particle, PARTICLE_LEVEL));
    let opacity = load<i32>(levelAt(level), LEVEL_ALPHA);
    if (fog) opacity = (opacity * (255 - (fog * (255 - clarityAt(particle, level))) / 255)) / 255;
    let tint = load<i32>(look, STAGE_TINT);
    const own = load<i32>(particle, PARTICLE_COLOR) & ((opacity << 24) | 0xffffff);
    if (own !== -1) tint = i32x4.extract_lane(inline.always(multiplyBytes(i32x4.splat(tint), i32x4.splat(own))), 0);
    if (!(tint >>> 24)) continue;
    store<usize>(card, variant, CARD_VARIANT);
    store<i32>(card, tint, CARD_TINT);
    store<i16>(card, left, CARD_LEFT);
    store<i16>(card, top, CARD_TOP);
    store<i16>(card, round(groundY) - screenY, CARD_Z);
    store<u16>(card, style, CARD_GLOW);
    card += CARD_BYTES;
    inline.always(
      markRectangle(
        max(left, 0) >> BLOCK_SHIFT,
        max(top, 0) >> BLOCK_SHIFT,
        ((right - 1) >> BLOCK_SHIFT) + 1,
        ((bottom - 1) >> BLOCK_SHIFT) + 1,
        hash,
      ),
    );
  }
  cardCount = i32(card - addressOf(CARDS)) / CARD_BYTES;
}

function clarityAt(particle: usize, level: i32): i32 {
  const x = roundDown(load<f64>(particle, PARTICLE_X));
  const y = roundDown(load<f64>(particle, PARTICLE_Y));
  const own = fogIn(chunkOfCell(level, x, y), x, y);
  // One that has left its level's tiles is seen with the ground under it.
  return own || !level ? own : fogIn(chunkOfCell(0, x, y), x, y);
}

function rowSlotOf(card: usize): usize {
  const anchorY = load<i16>(card, CARD_TOP) - load<i32>(load<usize>(card, CARD_VARIANT), VARIANT_TOP);
  return ROW_STARTS + (clamp(anchorY + (i32(load<i16>(card, CARD_Z)) >> setting(LOD)) + ROWS_ABOVE, 0, ROWS - 1) << 2);
}

/** Replaces sizes with where each starts, if they follow each other from `first`. */
function toStarts(sizes: usize, count: i32, first: usize): void {
  let start = first;
  for (let at = sizes; at < sizes + (count << 2); at += 4) {
    const size = load<i32>(at);
    store<usize>(at, start);
    start += size;
  }
}

/** Advances the end of each bin that a card covers. It runs twice: to measure the bins, and then to fill them. */
function appendToBins(card: usize, filling: bool): void {
  const variant = load<usize>(card, CARD_VARIANT);
  const left = i32(load<i16>(card, CARD_LEFT));
  const top = i32(load<i16>(card, CARD_TOP));
  const firstX = max(left, 0) >> BLOCK_SHIFT;
  const firstY = max(top, 0) >> BLOCK_SHIFT;
  const lastX = min((left + load<i32>(variant, VARIANT_WIDTH) - 1) >> BLOCK_SHIFT, windowBlocksX() - 1);
  const lastY = min((top + load<i32>(variant, VARIANT_HEIGHT) - 1) >> BLOCK_SHIFT, windowBlocksY() - 1);
  const across = (binXOf(lastX) - binXOf(firstX)) << 2;
  let first = addressOf(ENDS) + ((1 + binOf(firstX, firstY)) << 2);
  for (let down = binYOf(lastY) - binYOf(firstY); down >= 0; down--, first += binsAcross() << 2) {
    for (let end = first; end <= first + across; end += 4) {
      if (filling) v128.store(load<usize>(end), v128.load(card));
      store<usize>(end, load<usize>(end) + CARD_BYTES);
    }
  }
}

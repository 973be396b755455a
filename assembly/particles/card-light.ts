// Multiplies each card's tint by the light at one point of it: its middle, or the nearest to that in the window.
// Input: the frame's cards, shadow maps and lamps. Lanes: eight cards, as i16 places and light factors.
import { alphasOf, multiplyBytes, zipHigh, zipLow } from '../base/colors';
import { joinBytes, splat } from '../base/lanes';
import { clamp } from '../base/math';
import { setting } from '../base/settings';
import { characterCasters, highestInView, lowestInView, sceneryCasters } from '../draws/draw-list';
import { binOf, windowBlocksX, windowBlocksY } from '../draws/window';
import {
  BLEND_ADD,
  BLEND_MULTIPLY,
  BLOCK_SHIFT,
  HEIGHT_SHIFT,
  LOD,
  MAX_HEIGHT,
  STEEP,
  VARIANT_HEIGHT,
  VARIANT_TOP,
  VARIANT_WIDTH,
  WINDOW_X,
  WINDOW_Y,
} from '../layout';
import { anyLamp } from '../lighting/lamp-damage';
import { findPointLight, LAMPLIGHT } from '../lighting/lamp-light';
import { brightnessIn } from '../lighting/light-table';
import { hardShade } from '../lighting/sun-shade';
import { chooseMaps, firstMap } from '../shearing/cast';
import {
  CARD_BLEND,
  CARD_GLOW,
  CARD_LEFT,
  CARD_TINT,
  CARD_TOP,
  CARD_VARIANT,
  CARD_Z,
  cardAt,
  cardCount,
} from './cards';

const LANE_HEIGHT = 0;
const LANE_X = 16; // on the ground, the world's pixels from the window's corner
const LANE_Y = 32;
const LANE_STEPS = 48; // of shade
const LANE_GLOW = 64;
const LANE_TINT = 80; // eight of RGBA
const LANES = memory.data(112, 16);

/** The tints are left premultiplied. */
export function lightCards(): void {
  const lod = setting(LOD);
  const windowLeft = setting(WINDOW_X) << BLOCK_SHIFT;
  const windowTop = setting(WINDOW_Y) << BLOCK_SHIFT;
  const lastX = (windowBlocksX() << BLOCK_SHIFT) - 1;
  const lastY = (windowBlocksY() << BLOCK_SHIFT) - 1;
  const hasMaps = sceneryCasters !== 0 || characterCasters !== 0;
  for (let first = 0; first < cardCount; first += 8) {
    const count = min(8, cardCount - first);
    for (let index = 0; index < count; index++) {
      const card = cardAt(first + index);
      const lane = LANES + (index << 1);
      // What it multiplies has its light already.
      const multiplies = i32(load<u8>(card, CARD_BLEND)) === BLEND_MULTIPLY / BLEND_ADD;
      const glow = multiplies ? 255 : i32(load<u8>(card, CARD_GLOW));
      store<i16>(lane, glow, LANE_GLOW);
      store<i16>(lane, 0, LANE_STEPS);
      store<i32>(LANES + (index << 2), load<i32>(card, CARD_TINT), LANE_TINT);
      if (glow === 255 || !(hasMaps || anyLamp)) continue;
      const variant = load<usize>(card, CARD_VARIANT);
      const top = i32(load<i16>(card, CARD_TOP));
      const x = clamp(load<i16>(card, CARD_LEFT) + (load<i32>(variant, VARIANT_WIDTH) >> 1), 0, lastX);
      const y = clamp(top + (load<i32>(variant, VARIANT_HEIGHT) >> 1), 0, lastY);
      const z = load<i16>(card, CARD_Z) + (max(0, top - load<i32>(variant, VARIANT_TOP) - y) << lod);
      const height = clamp(z << HEIGHT_SHIFT, -MAX_HEIGHT, MAX_HEIGHT) | STEEP;
      store<i16>(lane, height, LANE_HEIGHT);
      store<i16>(lane, x << lod, LANE_X);
      store<i16>(lane, (y << lod) + z, LANE_Y);
      // The maps cover only the heights of what else is in view.
      if (!hasMaps || z < lowestInView || z > highestInView) continue;
      chooseMaps(binOf(x >> BLOCK_SHIFT, y >> BLOCK_SHIFT));
      if (!firstMap) continue;
      const steps = inline.always(hardShade(splat(height), splat(0), windowLeft + x, windowTop + y));
      store<i16>(lane, -i8x16.extract_lane_s(steps, 0), LANE_STEPS);
    }
    const isLit =
      anyLamp &&
      findPointLight(
        v128.load(LANES, LANE_HEIGHT),
        v128.load(LANES, LANE_X),
        v128.load(LANES, LANE_Y),
        windowLeft << lod,
        windowTop << lod,
      );
    const lamps = isLit ? LAMPLIGHT : 0;
    const redGreen = joinBytes(inline.always(lightIn(0, lamps)), inline.always(lightIn(1, lamps)));
    const blueAlpha = v128.or(inline.always(lightIn(2, lamps)), splat(0xff00));
    inline.always(applyLight(LANES + LANE_TINT, zipLow(redGreen, blueAlpha)));
    inline.always(applyLight(LANES + LANE_TINT + 16, zipHigh(redGreen, blueAlpha)));
    for (let index = 0; index < count; index++) {
      store<i32>(cardAt(first + index), load<i32>(LANES + (index << 2), LANE_TINT), CARD_TINT);
    }
  }
}

/** One channel's factor, a byte in each lane. A glow fills its share of what is missing. */
function lightIn(index: i32, lamps: usize): v128 {
  const steps = v128.load(LANES, LANE_STEPS);
  const once = v128.and(i16x8.gt_s(steps, splat(0)), splat(8));
  const light = inline.always(
    brightnessIn(index, once, v128.and(i16x8.gt_s(steps, splat(1)), splat(8)), lamps, splat(0)),
  );
  return i16x8.add(light, inline.always(multiplyBytes(i16x8.sub(splat(255), light), v128.load(LANES, LANE_GLOW))));
}

function applyLight(tints: usize, light: v128): void {
  const lit = inline.always(multiplyBytes(v128.load(tints), light));
  v128.store(tints, inline.always(multiplyBytes(v128.or(lit, i32x4.splat(255 << 24)), alphasOf(lit))));
}

// Rain and snow. No drop is stored: each one's place follows from its index and the two clocks.
import { noise, wrap } from '../../core/base/math';
import type { Context } from '../../core/render/layers';
import type { Screen } from '../../core/view/screen';
import type { Wind } from './weather';

export interface Air {
  readonly wind: Wind;
  /** Seconds. */
  readonly clock: number;
  /** The integral of the wind along the screen's x, so that a change of wind does not make the drops jump. */
  readonly drift: number;
}

/** Speeds are canvas points a second. Drops without flutter are drawn as streaks. */
interface Fall {
  color: string;
  speed: number;
  /** Sideways, in a wind of strength 1. */
  blown: number;
  flutter: number;
}

export const RAIN: Fall = { color: '#c4d6f0', speed: 700, blown: 260, flutter: 0 };
export const SNOW: Fall = { color: '#fff', speed: 70, blown: 70, flutter: 10 };

/** Square canvas points for each drop, at the heaviest. */
const DROP_AREA = 1100;

/** `amount` is from 0 to 1. */
export function paintFall(context: Context, { viewport, camera }: Screen, air: Air, fall: Fall, amount: number): void {
  const { color, speed, blown, flutter } = fall;
  const { width, height } = viewport;
  const slant = flutter ? 0 : (air.wind.along(0) * blown) / speed;
  context.save();
  context.fillStyle = color;
  context.transform(1, 0, slant, 1, 0, 0);
  for (let drop = 0; drop < (amount * width * height) / DROP_AREA; drop++) {
    const nearness = 0.5 + noise(drop, speed) / 2;
    const across = air.drift * blown * nearness + flutter * Math.sin(2 * air.clock * nearness + drop);
    const x = wrap(noise(drop, 1) * width + across - camera.pixelX * camera.zoom, width);
    const y = wrap(noise(drop, 2) * height + air.clock * speed * nearness - camera.pixelY * camera.zoom, height);
    context.globalAlpha = nearness * (flutter ? 1 : 0.55);
    context.fillRect(x - slant * y, y, flutter ? 3 * nearness : 1, (flutter ? 3 : 16) * nearness);
  }
  context.restore();
}

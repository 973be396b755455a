import { WIND, WIND_GUST, WIND_TIME } from '../../../assembly/layout';
import { between, type Checks, isFiniteNumber, isShare, oneOf } from '../../core/base/checks';
import { noise, wrap } from '../../core/base/math';
import { settable } from '../../core/base/settable';
import type { Entities } from '../../core/entities/entities';
import type { Context, Painter } from '../../core/render/layers';
import type { Screen } from '../../core/view/screen';
import type { Heap } from '../../core/wasm/heap';
import { Leaves } from './leaves';

export interface WindSettings {
  /** At 1, art leans by about its `sway`. */
  strength: number;
  /** The way it blows, in degrees clockwise on screen from east. */
  direction: number;
}

export interface WeatherSettings {
  /** From 0 to 1. */
  rain: number;
  snow: number;
  /** The leaves, or lumps of snow, that a tree drops in a minute. */
  shedding: number;
  /** Holds wind, leaves, rain and snow still. Null follows the user's `prefers-reduced-motion`. */
  reducedMotion: boolean | null;
}

export const WIND_CHECKS: Checks<WindSettings> = { strength: between(0, 4), direction: isFiniteNumber };
export const WEATHER_CHECKS: Checks<WeatherSettings> = {
  rain: isShare,
  snow: isShare,
  shedding: between(0, 240),
  reducedMotion: oneOf(true, false, null),
};

/** The shares of the wind's strength that lean a tree, and that swing it to and fro. */
const [LEAN, GUST] = [0.5, 0.6];
/** Square canvas points for each drop, at the heaviest. */
const DROP_AREA = 1100;

export class Wind extends settable<WindSettings>('wind', WIND_CHECKS) {}

export class Weather extends settable<WeatherSettings>('weather', WEATHER_CHECKS) {}

/** Moves the air, and paints what falls from the sky. Where each drop is follows from the two clocks. */
export class Sky implements Painter {
  readonly wind = new Wind({ strength: 0, direction: 0 });
  readonly weather = new Weather({ rain: 0, snow: 0, shedding: 4, reducedMotion: null });
  readonly leaves: Leaves;
  /** Seconds. */
  clock = 0;
  /** The wind along the screen, summed over the clock, so that a change of wind moves no drop at once. */
  drift = 0;
  readonly #reducedMotion = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
  readonly #heap: Heap;
  readonly #screen: Screen;

  constructor(entities: Entities, screen: Screen) {
    this.#heap = entities.stage.heap;
    this.#screen = screen;
    this.leaves = new Leaves(entities, screen);
    screen.layers.weather.painter = this;
  }

  get active(): boolean {
    return this.weather.rain + this.weather.snow > 0;
  }

  step(seconds: number): void {
    const { reducedMotion, shedding } = this.weather.values;
    if (reducedMotion ?? this.#reducedMotion?.matches) {
      this.leaves.clear();
      return;
    }
    this.leaves.drift(seconds, this.#windAlong(0), this.#windAlong(90));
    this.leaves.shed(this.clock, this.clock + seconds, shedding);
    this.clock += seconds;
    this.drift += seconds * this.#windAlong(0);
  }

  prepare(): void {
    const heap = this.#heap;
    const { strength } = this.wind.values;
    heap.setFloatSetting(WIND, LEAN * this.#windAlong(0));
    heap.setFloatSetting(WIND_GUST, GUST * strength);
    if (!strength || heap.double(heap.field(WIND_TIME)) === this.clock) return;
    heap.setDouble(heap.field(WIND_TIME), this.clock);
    heap.changed = true;
  }

  paint(context: Context): void {
    context.fillStyle = '#c4d6f0';
    this.#paintFall(context, this.weather.rain, 700, 260, 0);
    context.fillStyle = '#fff';
    this.#paintFall(context, this.weather.snow, 70, 70, 10);
  }

  /** Speeds are canvas points a second. What does not flutter falls fast enough to be a streak. */
  #paintFall(context: Context, amount: number, speed: number, blown: number, flutter: number): void {
    const { viewport, camera } = this.#screen;
    const { width, height } = viewport;
    const slant = flutter ? 0 : (this.#windAlong(0) * blown) / speed;
    context.save();
    context.transform(1, 0, slant, 1, 0, 0);
    for (let drop = 0; drop < (amount * width * height) / DROP_AREA; drop++) {
      const nearness = 0.5 + noise(drop, speed) / 2;
      const across = this.drift * blown * nearness + flutter * Math.sin(2 * this.clock * nearness + drop);
      const x = wrap(noise(drop, 1) * width + across - camera.pixelX * camera.zoom, width);
      const y = wrap(noise(drop, 2) * height + this.clock * speed * nearness - camera.pixelY * camera.zoom, height);
      context.globalAlpha = nearness * (flutter ? 1 : 0.55);
      context.fillRect(x - slant * y, y, flutter ? 3 * nearness : 1, (flutter ? 3 : 16) * nearness);
    }
    context.restore();
  }

  #windAlong(degrees: number): number {
    const { strength, direction } = this.wind.values;
    return strength * Math.cos(((direction - degrees) * Math.PI) / 180);
  }
}

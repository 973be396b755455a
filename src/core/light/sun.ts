import { LOOK } from '../base/changes';
import { between, type Check, fields, isBoolean, isFunction, isShare, oneOf, orNull } from '../base/checks';
import { channelOf, isColor, parseColor } from '../base/color';
import { clamp, lerp, wrap } from '../base/math';
import type { Point } from '../base/projection';
import { PropertyTable, settable } from '../base/properties';
import type { Heap } from '../wasm/heap';
import { writeLight, writeShadows, writeShear } from '../wasm/uniforms';

/** An hour, and the CSS colour that multiplies the world at it. */
export type ColorStop = [hour: number, color: string];

type Arc = 'wide' | 'narrow';

export interface SunSettings {
  /** Turn it off for indoors: only painted shadows show, and `ambient` lights the world. */
  enabled: boolean;
  /** A shear that holds at every hour, in place of the path's. */
  direction: Point | null;
  /** How far the default path swings shadows out to the side of their casters. */
  arc: Arc;
  /** The shear at an hour. */
  path: (hour: number, arc?: Arc) => Point;
  /** The light through the day, in order of hour. It wraps round midnight. */
  colors: ColorStop[];
  /** The light while the sun is off. */
  ambient: string;
  /** How dark one step of shade is, from 0 to 1. */
  shadowStrength: number;
  shadowColor: string;
  /** The radius of a shadow's soft edge, in pixels. */
  softness: number;
}

const MAX_SHEAR = 4;
/** Shear moves in steps of one over this, so that a running clock redraws only when a shadow would move. */
const SHEAR_STEPS = 128;
/** Shadows have full strength within the first number of hours from noon, and have faded out by the second. */
const [DAY_HOURS, TWILIGHT_HOURS] = [5.5, 7];
const NIGHT = '#5866a6';

const isShear = fields({ x: between(-MAX_SHEAR, MAX_SHEAR), y: between(-MAX_SHEAR, MAX_SHEAR) });
const isPath: Check = (path) =>
  isFunction(path) || (isShear((path as SunSettings['path'])(12)) && `a function that gives ${isShear(0)}`);
const isColorStops: Check = (stops) =>
  (!Array.isArray(stops) ||
    !stops.length ||
    [...stops].some((stop, index) => between(stops[index - 1]?.[0] ?? 0, 24)(stop?.[0]) || isColor(stop[1]))) &&
  'an array of [hour, CSS colour] in order of hour';

const DAY_COLORS: ColorStop[] = [
  [4.5, NIGHT],
  [6, '#e2a394'],
  [7, '#ffe4c8'],
  [8.5, '#fff'],
  [15.5, '#fff'],
  [17, '#ffe4cc'],
  [18, '#f2b0a4'],
  [19, '#9884c0'],
  [20, NIGHT],
];

const SUN_PROPERTIES = new PropertyTable<SunSettings>('sun', {
  enabled: { check: isBoolean, initial: true, affects: LOOK },
  direction: { check: orNull(isShear), initial: null, affects: LOOK },
  arc: { check: oneOf('wide', 'narrow'), initial: 'wide', affects: LOOK },
  path: { check: isPath, initial: southernPath, affects: LOOK, saved: false },
  colors: { check: isColorStops, initial: DAY_COLORS, affects: LOOK },
  ambient: { check: isColor, initial: '#62607a', affects: LOOK },
  shadowStrength: { check: isShare, initial: 0.42, affects: LOOK },
  shadowColor: { check: isColor, initial: '#101838', affects: LOOK },
  softness: { check: between(0, 16), initial: 0, affects: LOOK },
});

/** The light and shadows that follow from the time of day. */
export class Sun extends settable(SUN_PROPERTIES) {
  /** @internal How much lamps matter, from 0 by day to 1 at night. */
  darkness = 0;
  #shearX = 0;
  #shearY = 0;
  #shearTime = NaN;

  readonly #clock: { readonly time: number };

  /** @internal */
  constructor(clock: { readonly time: number }) {
    super();
    this.#clock = clock;
  }

  /** Where a point 1 px above flat ground throws its shadow, in screen pixels from the ground beneath it. */
  get shear(): Point {
    this.#findShear();
    return { x: this.#shearX, y: this.#shearY };
  }

  /** @internal Writes the light for a frame. The two layers' opacities scale the tint and the shadows. */
  prepare(heap: Heap, lightOpacity: number, shadowOpacity: number): void {
    const { enabled, direction, shadowStrength, shadowColor, softness } = this.values;
    const daylight =
      !enabled || direction
        ? 1
        : clamp((TWILIGHT_HOURS - Math.abs(this.#hour - 12)) / (TWILIGHT_HOURS - DAY_HOURS), 0, 1);
    const strength = shadowStrength * shadowOpacity * daylight;
    let dimmest = 1;
    for (let index = 0; index < 3; index++) {
      const light = this.#lightAt(index);
      dimmest = Math.min(dimmest, light);
      const shade = lerp(1, channelOf(parseColor(shadowColor), index) / 255, strength);
      writeLight(heap, index, lerp(1, light, lightOpacity), shade);
    }
    this.darkness = clamp((0.8 - dimmest) / 0.4, 0, 1) * lightOpacity;
    const casting = enabled ? 'all' : 'painted';
    writeShadows(heap, strength ? casting : 'none', strength && softness);
    if (strength && enabled) {
      this.#findShear();
      writeShear(heap, this.#shearX, this.#shearY);
    } else writeShear(heap, 0, -0.5);
  }

  protected override invalidate(): void {
    this.#shearTime = NaN;
  }

  /** The time to the nearest minute. Any change of light redraws everything, so tint and shadows change together. */
  get #hour(): number {
    return (Math.round(this.#clock.time * 60) / 60) % 24;
  }

  #findShear(): void {
    const { direction, path, arc } = this.values;
    if (!direction && this.#shearTime === this.#hour) return;
    const shear = direction ?? path(this.#hour, arc);
    this.#shearX = stepped(shear?.x);
    this.#shearY = stepped(shear?.y);
    this.#shearTime = this.#hour;
  }

  /** One channel of the light, from 0 to 1. */
  #lightAt(index: number): number {
    const { enabled, ambient, colors } = this.values;
    if (!enabled) return channelOf(parseColor(ambient), index) / 255;
    let next = 0;
    while (next < colors.length && colors[next][0] <= this.#hour) next++;
    const from = colors[wrap(next - 1, colors.length)];
    const to = colors[next % colors.length];
    const share = wrap(this.#hour - from[0], 24) / (wrap(to[0] - from[0], 24) || 24);
    return lerp(channelOf(parseColor(from[1]), index), channelOf(parseColor(to[1]), index), share) / 255;
  }
}

/**
 * The sun stays to the south, or a side-lit billboard would cast only a sliver. A shadow that points up the screen is
 * hidden by its caster, so the wide arc turns it to the side soon after noon.
 */
function southernPath(hour: number, arc?: Arc): Point {
  const swing = clamp(hour - 12, -TWILIGHT_HOURS, TWILIGHT_HOURS) / 6;
  return arc === 'narrow'
    ? { x: 0.75 * swing + 0.85 * swing ** 3, y: -0.38 - 0.55 * swing ** 2 }
    : { x: (6 * swing) / (3 + Math.abs(swing)), y: -0.32 - 0.2 * swing ** 2 };
}

function stepped(shear: number): number {
  return Math.round(clamp(shear, -MAX_SHEAR, MAX_SHEAR) * SHEAR_STEPS) / SHEAR_STEPS || 0;
}

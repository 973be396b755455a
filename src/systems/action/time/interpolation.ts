// The values between two numbers, colours or arrays of numbers.
import { channelOf, isColor, parseColor, WHITE } from '../../../core/base/color';
import { clamp, lerp } from '../../../core/base/math';

export type Interpolation = (share: number) => unknown;

const isNumbers = (value: unknown): value is number[] => Array.isArray(value) && value.every(Number.isFinite);
const isColorOrNone = (value: unknown): value is string | null => value === null || !isColor(value);

/** Undefined if there is no way from the one to the other. `key` names the property. */
export function interpolate(key: string, from: unknown, to: unknown): Interpolation | undefined {
  if (Number.isFinite(from) && Number.isFinite(to)) return (share) => lerp(from as number, to as number, share);
  if (isColorOrNone(from) && isColorOrNone(to)) return betweenColors(key, from, to);
  // One number stands for the same on every axis, as in `scale`.
  const spread = (value: unknown, other: unknown): unknown =>
    Number.isFinite(value) && Array.isArray(other) ? other.map(() => value) : value;
  const [starts, ends] = [spread(from, to), spread(to, from)];
  if (!isNumbers(starts) || !isNumbers(ends) || starts.length !== ends.length) return undefined;
  const pairs = starts.map((start, index) => [start, ends[index]]);
  return (share) => pairs.map(([start, end]) => lerp(start, end, share));
}

function betweenColors(key: string, from: string | null, to: string | null): Interpolation {
  // No tint is white, as a tint multiplies. Any other colour fades in from nothing, or out to it.
  const colorOf = (css: string | null, other: string | null): number =>
    css ? parseColor(css) : key === 'tint' ? WHITE : parseColor(other) & 0xffffff;
  const [start, end] = [colorOf(from, to), colorOf(to, from)];
  return (share) => {
    let css = '#';
    for (let index = 0; index < 4; index++) {
      const channel = Math.round(clamp(lerp(channelOf(start, index), channelOf(end, index), share), 0, 255));
      if (index < 3 || channel < 255) css += channel.toString(16).padStart(2, '0');
    }
    return css;
  };
}

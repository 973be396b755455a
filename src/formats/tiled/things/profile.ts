// Tells whether one tile of a run shows something from the side, as a fence or a wall does and a path does not.
import { brightnessOf, isSolid, SAMPLES, type TileImage } from './tile-image';

export interface Profile {
  /** The ground shows between or under rails, beside a post. */
  hasRails: boolean;
  /** Its lower half is well darker than its upper. */
  hasFace: boolean;
}

const known = /* @__PURE__ */ new WeakMap<TileImage, Profile>();

export function profileOf(image: TileImage): Profile {
  const profile = known.get(image) ?? measure(image.ownSamples);
  known.set(image, profile);
  return profile;
}

function measure(samples: Int32Array): Profile {
  const columns = Array.from({ length: SAMPLES }, (_, x) => {
    const rows = Array.from({ length: SAMPLES }, (_, y) => y).filter((y) => isSolid(samples[y * SAMPLES + x]));
    const brightness = rows.map((y) => brightnessOf(samples[y * SAMPLES + x]));
    return { brightness, top: rows[0], bottom: rows[rows.length - 1] };
  });
  // A run has something in every column, and is clear of its cell's top. The edge of a patch of ground is not.
  const isRun = columns.every(({ top }) => top >= 0) && 2 * columns.filter(({ top }) => top > 0).length > SAMPLES;
  const lengths = columns.map(({ brightness }) => brightness.length);
  const post = columns[lengths.indexOf(Math.max(...lengths))];
  const rails = columns.filter(({ brightness, bottom }) => {
    return brightness.length < 0.7 * post.brightness.length && bottom < post.bottom;
  });
  const halves = [0, 0];
  for (const { brightness } of columns) {
    for (let i = 0; i < brightness.length >> 1; i++) {
      halves[0] += brightness[i];
      halves[1] += brightness[brightness.length - 1 - i];
    }
  }
  return { hasRails: isRun && 4 * rails.length >= SAMPLES, hasFace: isRun && halves[1] < 0.82 * halves[0] };
}

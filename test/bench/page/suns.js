// The sun of each frame, as `{ time, shear, tint, isUp }`. It is asked of the engine, so that peers draw the same light.

const FRAMES_A_SECOND = 60;
/** A running clock is followed for this many frames, and then goes back the way it came. */
const CLOCK_FRAMES = 900;

/** The engine casts shadows for this many hours either side of noon. */
const DAYLIGHT_HOURS = 7;

/** A sun that stands, for a scene with no peer. */
export const standingSun = (time) => [{ time }];

/** Suns that are equal share their `shear`, so a peer can tell when it must shear its shadows again. */
export async function findSuns({ hour, dayLength, isSunMoving }) {
  const world = await IsoRelief.createWorld(document.createElement('canvas'));
  let shear = {};
  const sunAt = (time) => {
    world.time = time;
    const { x, y } = world.sun.shear;
    if (x !== shear.x || y !== shear.y) shear = { x, y };
    return { time, shear, tint: tintAt(world.sun.colors, time), isUp: Math.abs(time - 12) < DAYLIGHT_HOURS };
  };
  const series = (first, count, step) => Array.from({ length: count }, (_, index) => sunAt(first + index * step));
  let suns = [sunAt(hour)];
  if (dayLength) suns = series(hour, CLOCK_FRAMES, 24 / dayLength / FRAMES_A_SECOND);
  // The engine steps its sun, and a frame between two steps would cost it nothing. So each frame gets a new shear.
  if (isSunMoving)
    suns = series(hour - 1, 480, 1 / 240).filter((sun, index, all) => sun.shear !== all[index - 1]?.shear);
  world.destroy();
  if (isSunMoving && suns.length < 2) throw new Error('The sun did not move all morning.');
  return [...suns, ...suns.slice(1, -1).reverse()];
}

/** A translucent colour that does to mid grey what multiplying by the day's light does, or null in white light. */
function tintAt(stops, time) {
  const next = stops.findIndex(([hour]) => hour > time);
  const [[start, from], [end, to]] = next > 0 ? stops.slice(next - 1) : [stops.at(-1), [Infinity, stops.at(-1)[1]]];
  const share = (time - start) / (end - start);
  const light = channelsOf(from).map((value, index) => value + (channelsOf(to)[index] - value) * share);
  const alpha = 1 - Math.min(...light);
  return alpha
    ? `rgb(${light.map((value) => Math.round((128 * (value - 1 + alpha)) / alpha)).join(' ')} / ${alpha})`
    : null;
}

/** From `#rgb` or `#rrggbb`, each from 0 to 1. */
function channelsOf(color) {
  const digits = color.length > 4 ? color.match(/\w\w/g) : color.match(/\w/g).map((digit) => digit + digit);
  return digits.map((pair) => Number.parseInt(pair, 16) / 255);
}

/** Random choices that are always the same for one seed. */
export function dice(seed) {
  let state = seed;
  const share = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
  const real = (low, high) => low + (high - low) * share();
  const whole = (low, high) => Math.floor(real(low, high + 1));
  const pick = (list) => list[whole(0, list.length - 1)];
  return {
    real,
    whole,
    pick,
    chance: (odds) => share() < odds,
    /** One of an object's `[key, value]` pairs. */
    entry: (object) => pick(Object.entries(object)),
    color: () => `rgb(${whole(0, 255)} ${whole(0, 255)} ${whole(0, 255)})`,
  };
}

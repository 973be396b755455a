/** Maps the share of a tween's time, from 0 to 1, to the share of its way. */
export type Easing = (share: number) => number;

/** With this, `back` overshoots by a tenth. */
const OVERSHOOT = 1.70158;

export const EASINGS = {
  linear: (share) => share,
  in: (share) => share * share,
  out: (share) => share * (2 - share),
  inOut: (share) => share * share * (3 - 2 * share),
  back: (share) => 1 + (share - 1) ** 2 * ((OVERSHOOT + 1) * (share - 1) + OVERSHOOT),
  bounce: (share) => 1 - Math.abs(Math.cos(3.5 * Math.PI * share ** 1.5)) * (1 - share) ** 2,
} satisfies Record<string, Easing>;

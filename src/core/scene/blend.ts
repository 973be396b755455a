import { oneOf } from '../base/checks';
import { BLEND_ADD } from '../wasm/scene-records';

/** In the order of their flags. */
const BLENDS = ['normal', 'add', 'multiply', 'screen'] as const;

/** How pixels combine with what is behind them. */
export type Blend = (typeof BLENDS)[number];

export const isBlend = oneOf(...BLENDS);

export function flagsOfBlend(blend: Blend): number {
  return BLENDS.indexOf(blend) * BLEND_ADD;
}

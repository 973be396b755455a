import type { Art } from 'isorelief';
import { ART_CHECKS, channelOf } from 'isorelief/plugin';
import { FIRE, GLASS, shadesOf, WATER } from './palette';

const WATER_REFLECTS = 0.55;

/**
 * Makes a piece's fire glow, its windows come on at dusk and its water mirror, where the world has the effects. They are
 * set afterwards, so the piece has the same fingerprint in every build.
 */
export function withMaterials(art: Art): Art {
  if (!('glow' in ART_CHECKS)) return art;
  const used = new Set(art.pixels.colors);
  const [fire, glass, water] = [FIRE, GLASS, WATER].map((ramp) =>
    shadesOf(ramp)
      .filter((pixel) => used.has(pixel))
      .map((pixel) => `rgb(${[0, 1, 2].map((index) => channelOf(pixel, index))})`),
  );
  if (fire.length) art.set({ glow: fire });
  else if (glass.length) art.set({ glow: glass, glowWhen: 'dark' });
  if (water.length && art.options.shape === 'flat') art.set({ reflects: WATER_REFLECTS, reflectMask: water });
  return art;
}

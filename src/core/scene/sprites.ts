// Chooses the sprites that draw a piece of art and cast its shadow, and makes them when first needed.
import type { Art, ShadowKind } from '../art/art';
import { type Clip, piecesOf } from '../art/clip';
import { blobOf, rimOf, silhouetteOf, transformed } from '../art/derived';
import { checkArtSize } from '../art/pixels';
import type { Sprite } from '../art/sprite';
import { MAX_ART_SIZE } from '../base/limits';
import type { Stage } from './stage';

/** Scales are rounded to this many steps a unit, so that a tween comes back to sprites that it has made. */
export const SCALE_STEPS = 128;

export function spriteFor(stage: Stage, frame: Art, mirror: boolean, scale: number): Sprite {
  const plain = frame.inSeason().sprite(false);
  if (!mirror && scale === 1) return plain;
  const steps = Math.max(1, Math.round(scale * SCALE_STEPS));
  const key = mirror ? -steps : steps;
  return (
    plain.derived.get(key) ??
    stage.sprites.make(plain.derived, key, transformed(plain, stage.projection, mirror, steps / SCALE_STEPS))
  );
}

/** The sprite that casts the shadow of `sprite`, if any does. */
export function shadowFor(
  stage: Stage,
  sprite: Sprite,
  kind: ShadowKind = 'cast',
  mirror = false,
  scale = 1,
): Sprite | undefined {
  const { sprites } = stage;
  if (kind === 'cast') return sprite;
  if (kind === 'none') return undefined;
  if (typeof kind === 'string') return sprites.derive(sprite, kind, kind === 'blob' ? blobOf : rimOf);
  return sprites.derive(spriteFor(stage, kind, mirror, scale), 'silhouette', silhouetteOf);
}

/** Refuses a scale at which any frame, season or painted shadow would be too large, so that no later step can fail. */
export function checkScale(
  { library }: Stage,
  art: Art | Clip,
  shadow: ShadowKind | null,
  scales: number | number[],
): void {
  const scale = typeof scales === 'number' ? scales : Math.max(...scales);
  if (scale * library.largestSide <= MAX_ART_SIZE) return;
  for (const { pixels } of piecesOf(art, shadow)) {
    checkArtSize(`At scale ${scale}`, Math.ceil(pixels.width * scale), Math.ceil(pixels.height * scale));
  }
}

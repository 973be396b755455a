// Sprites that turn, stretch, flash, blend and show through what hides them.

import type { Entity, System } from '../../../core';
import { LOOK } from '../../../core/base/changes';
import { isFiniteNumber, orNull } from '../../../core/base/checks';
import { isColor } from '../../../core/base/color';
import { flagIf, REPOSED } from '../../../core/entities/entity-properties';
import { type Blend, flagsOfBlend, isBlend } from '../../../core/scene/blend';
import { HAS_SILHOUETTE, IS_FLASHING } from '../../../core/wasm/effect-records';
import { SpriteEffects } from './sprite-effects';

export const spriteEffects: System<SpriteEffects> = {
  name: 'sprites',
  create: (world) => new SpriteEffects(world.engine),
  entityProperties: {
    rotation: {
      check: isFiniteNumber,
      initial: 0,
      affects: REPOSED,
      assign: (entity, rotation) =>
        (entity as Entity).system(spriteEffects).shortcuts.rotation(entity as Entity, rotation),
    },
    flash: {
      check: /* @__PURE__ */ orNull(isColor),
      initial: null,
      affects: LOOK,
      flags: /* @__PURE__ */ flagIf(IS_FLASHING),
    },
    blend: { check: isBlend, initial: 'normal', affects: LOOK, flags: flagsOfBlend },
    silhouette: {
      check: /* @__PURE__ */ orNull(isColor),
      initial: null,
      affects: LOOK,
      flags: /* @__PURE__ */ flagIf(HAS_SILHOUETTE),
    },
  },
};

declare module '../../../core' {
  interface EntityProperties {
    /** Degrees clockwise. Upright art turns on screen about its anchor, and flat art turns on the ground. */
    rotation: number;
    /** A CSS colour that is laid over its pixels by that colour's alpha. */
    flash: string | null;
    /** How its pixels combine with what is behind them. */
    blend: Blend;
    /** A CSS colour in which its hidden pixels show. */
    silhouette: string | null;
  }
}

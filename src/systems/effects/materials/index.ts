// Glow and reflections: more options for art and clips, and `entity.glow`.
import type { System } from '../../../core';
import { ART_OPTIONS, GEOMETRY } from '../../../core/art/art';
import { CLIP_CHECKS, piecesOf } from '../../../core/art/clip';
import { LOOK } from '../../../core/base/changes';
import { between, isShare, oneOf, orNull } from '../../../core/base/checks';
import type { Properties } from '../../../core/base/properties';
import type { Engine } from '../../../core/engine';
import type { Entity } from '../../../core/entities/entity';
import type { EntityObserver } from '../../../core/entities/entity-changes';
import type { SystemState } from '../../../core/system';
import { encodeGlow } from '../../../core/wasm/materials';
import { ArtMaterials, type MaterialOptions } from './art-materials';
import { isPixelChoice } from './masks';

export type { MaterialOptions } from './art-materials';
export type { Mask, PixelChoice } from './masks';

/** Follows the entities that have a `glow` of their own. The rest show all of their art's. */
class Materials implements EntityObserver {
  readonly affects = LOOK;
  readonly #art: ArtMaterials;

  constructor({ stage, changes }: Engine) {
    const options: Properties<MaterialOptions> = {
      glow: { check: isPixelChoice, affects: LOOK },
      glowWhen: { check: oneOf('always', 'dark'), affects: LOOK },
      // It makes art flat that has no shape of its own.
      reflects: { check: isShare, affects: GEOMETRY },
      reflectMask: { check: isPixelChoice, affects: LOOK },
      colorTolerance: { check: between(0, 255), affects: LOOK },
    };
    ART_OPTIONS.add(options);
    for (const [key, { check }] of Object.entries(options)) CLIP_CHECKS[key as keyof MaterialOptions] = check;
    this.#art = stage.sprites.extension = new ArtMaterials(stage);
    changes.entities.observe(this);
  }

  /** Whether any frame of its art has glowing pixels. */
  hasGlowingArt({ art }: Entity): boolean {
    return piecesOf(art, 'none').some((piece) => this.#art.glows(piece));
  }

  selects({ values }: Entity): boolean {
    return typeof values.glow === 'number';
  }

  changed(entity: Entity): void {
    entity.instance.setGlow(encodeGlow(entity.values.glow as number, !this.hasGlowingArt(entity)));
  }

  dropped({ instance }: Entity): void {
    instance.setGlow(0);
  }
}

const entityMembers = {
  get glow(): number {
    return this.values.glow ?? +this.system(materials).hasGlowingArt(this);
  },

  set glow(glow: number | null) {
    this.set({ glow });
  },
} satisfies ThisType<Entity>;

/** @internal */
export const materials: System<Materials & SystemState> = {
  name: 'materials',
  create: (world) => new Materials(world.engine),
  entityProperties: { glow: { check: /* @__PURE__ */ orNull(isShare), initial: null, affects: LOOK } },
  adds: { entity: entityMembers },
};

declare module '../../../core' {
  interface ArtOptions extends MaterialOptions {}
  interface ClipOptions extends MaterialOptions {}
  interface EntityProperties {
    /** How much of its art's glow shows, from 0 to 1, or of all its pixels if that has none. Null restores the default. */
    glow: number | null;
  }
}

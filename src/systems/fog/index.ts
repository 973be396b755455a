// isorelief/fog: fog of war, which entities with `sight` clear.

import type { System, World } from '../../core';
import { LOOK, SHAPE } from '../../core/base/changes';
import { between } from '../../core/base/checks';
import { flagIf } from '../../core/entities/entity-properties';
import { IS_VIEWER } from '../../core/wasm/constants';
import type { Fog } from './fog';
import { FogSystem } from './fog-system';

export type { Fog, FogSettings, FogState } from './fog';

const worldMembers = {
  get fog(): Fog {
    return this.system(fog).fog;
  },
} satisfies ThisType<World>;

export const fog: System<FogSystem> = {
  name: 'fog',
  create: (world) => new FogSystem(world.engine),
  entityProperties: { sight: { check: between(0, 256), initial: 0, affects: LOOK | SHAPE, flags: flagIf(IS_VIEWER) } },
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../core' {
  interface World extends Readonly<WorldMembers> {}
  interface EntityProperties {
    /** A radius in tiles that it clears of fog. */
    sight: number;
  }
}

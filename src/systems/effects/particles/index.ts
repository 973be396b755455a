// Particles: smoke, sparks and rain that move in the world, and are drawn with its depth, light and fog.

import type { System, World } from '../../../core';
import { spriteEffects } from '../sprites';
import type { Emitter } from './emitter';
import { type EmitterOptions, Particles } from './particles';

export type { Emitter } from './emitter';
export type { EmitterOptions } from './particles';
export type { EmitterSettings } from './settings';

const worldMembers = {
  /** Adds a source of particles. It makes none until it has a `rate`, or `burst` is called. */
  addEmitter(options: EmitterOptions): Emitter {
    return this.system(particles).add(options);
  },

  /** In order of creation. */
  get emitters(): Emitter[] {
    return [...this.system(particles).all];
  },
} satisfies ThisType<World>;

export const particles: System<Particles> = {
  name: 'particles',
  needs: [spriteEffects],
  create: (world) => new Particles(world.engine, world.system(spriteEffects).poses),
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../../core' {
  interface World extends WorldMembers {}
}

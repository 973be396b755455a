// isorelief/nature: wind, rain, snow, falling leaves and scattering.

import type { System, World } from '../../core';
import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import type { Region } from '../../core/base/region';
import type { Entity } from '../../core/entities/entity';
import { movement } from '../movement';
import { Nature } from './nature';
import { type ScatterOptions, scatter } from './scatter';
import type { Weather, Wind } from './weather';

export type { ScatterOptions } from './scatter';
export type { Weather, WeatherSettings, Wind, WindSettings } from './weather';

const worldMembers = {
  get wind(): Wind {
    return this.system(nature).wind;
  },

  get weather(): Weather {
    return this.system(nature).weather;
  },

  /** Adds entities at places chosen by a seed, no nearer than a spacing, and returns them. */
  scatter(art: Art | Clip | (Art | Clip)[], region: Region, options?: ScatterOptions): Entity[] {
    return scatter(this.engine.entities, this.system(movement), art, region, options);
  },
} satisfies ThisType<World>;

export const nature: System<Nature> = {
  name: 'nature',
  // Scattering asks it where the ground is open.
  needs: [movement],
  create: (world) => new Nature(world.engine),
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../core' {
  interface World extends WorldMembers {}
}

// isorelief/effects: the core, on the build of the kernels that also draws effects, and the systems that use them.

import binary from '../../../.cache/effects.wasm';
import type { System, World, WorldOptions } from '../../core';
import type { Canvas } from '../../core/view/viewport';
import { createWorldWith } from '../../core/world';
import { materials } from './materials';
import { particles } from './particles';
import { spriteEffects } from './sprites';

export type * from './materials';
export type * from './particles';
export type * from './sprites';

const EFFECTS: System[] = [materials, spriteEffects, particles];

/** Makes a world with the effects. Other systems are added with `world.use`. */
export async function createWorld(canvas: Canvas, options?: WorldOptions): Promise<World> {
  return (await createWorldWith(binary, canvas, options)).use(...EFFECTS);
}

// isorelief: the core with every built-in system.

import { createWorld as createCoreWorld, type World, type WorldOptions } from './core';
import type { Canvas } from './core/view/viewport';
import { loaders } from './formats/loaders';
import { action } from './systems/action';
import { createWorld as createWorldWithEffects } from './systems/effects';
import { fog } from './systems/fog';
import { movement } from './systems/movement';
import { nature } from './systems/nature';
import { saves } from './systems/saves';

export type * from './core';
export type * from './formats/loaders';
export type * from './systems/action';
export type * from './systems/effects';
export type * from './systems/fog';
export type * from './systems/movement';
export type * from './systems/nature';
export type * from './systems/saves';
export { downloadSave, openSave } from './systems/saves';

/** Makes a world that draws on this canvas, and follows its size on the page. */
export async function createWorld(canvas: Canvas, options?: WorldOptions): Promise<World> {
  const world = await (FULL_BUILD ? createWorldWithEffects : createCoreWorld)(canvas, options);
  world.use(loaders, movement, fog, nature, saves);
  return FULL_BUILD ? world.use(action) : world;
}

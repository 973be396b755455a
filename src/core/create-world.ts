import binary from '../../.cache/kernels.wasm';
import type { Canvas } from './view/viewport';
import { createWorldWith, type World, type WorldOptions } from './world';

/** Makes a world that draws on this canvas, and follows its size on the page. */
export function createWorld(canvas: Canvas, options?: WorldOptions): Promise<World> {
  return createWorldWith(binary, canvas, options);
}

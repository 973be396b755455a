// The real binary in Node, with just enough of src/ round it to put art, tiles and entities in its memory.
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import {
  binary,
  Entities,
  LampList,
  Levels,
  layout,
  loadKernels,
  Projection,
  Renderer,
  Stage,
  Tiles,
} from '../../.cache/internals.js';
import { extent, imageOf, PROJECTIONS, renderBlock } from '../support/rays.js';

export { layout };

/** The kernels work on eight pixels at a time, so these sizes leave every kind of remainder. */
export const ROUND_THE_VECTOR = [1, 2, 7, 8, 9, 15, 16, 17, 33];
export const aProjection = fc.constantFrom('isometric', 'topdown');

/** Checks a property on seeded cases, so that a run is quick and a failure can be repeated. */
export function forAll(arbitrary, holds, numRuns = 40, examples = []) {
  return fc.assert(fc.asyncProperty(arbitrary, holds), { seed: 1, numRuns, examples, includeErrorInReport: true });
}

/** A fresh instance, with a memory of its own. */
export async function rig(projection = 'isometric') {
  return new Rig(await loadKernels(binary), projection);
}

class Rig {
  constructor(kernels, name) {
    this.kernels = kernels;
    this.projection = PROJECTIONS[name];
    this.stage = new Stage(kernels, new Projection(name === 'isometric', ...this.projection.tile));
    this.heap = this.stage.heap;
    this.levels = new Levels(this.stage);
    this.entities = new Entities(this.stage, this.levels);
    this.tiles = new Tiles(this.stage, this.levels, () => {});
    this.renderer = new Renderer(this.stage, this.tiles.tileInstances);
    this.lamps = new LampList(this.heap);
    for (const channel of [0, 1, 2]) {
      this.heap.set(layout.LIT_RED + 4 * channel, 256);
      this.heap.set(layout.SHADE_RED + 4 * channel, 128);
    }
  }

  /** Turns shadows on. Each step of shade halves the light. */
  shine({ x, y }) {
    this.heap.set(layout.SHADOWS, layout.ALL_SHADOWS);
    this.heap.setFloatSetting(layout.SHEAR_X, x);
    this.heap.setFloatSetting(layout.SHEAR_Y, y);
  }

  /** Replaces the lamps with others, each `{ x, y, z, radius, color?, strength? }` in pixels. */
  light(lamps) {
    this.lamps.begin(lamps.length, 1);
    for (const [index, { x, y, z, radius, color = -1, strength = 1 }] of lamps.entries()) {
      this.lamps.place(index, x, y, z, -layout.MAX_Z, radius);
      this.lamps.color(index, color, strength, 1, 0);
    }
  }

  /** Art from a function that gives each pixel's `[red, green, blue, alpha?]`, or nothing. */
  art(width, height, colorAt, options) {
    return this.stage.library.art(imageOf(width, height, colorAt), options);
  }

  /** Art for a block of test/support/rays.js. With no height it is a flat tile. */
  blockArt(block, options, color = [160, 160, 160]) {
    const { anchor, ...image } = renderBlock(block, this.projection, color);
    const shape = block.rises ? 'ramp' : extent(block.z) ? 'box' : 'flat';
    const footprint = [extent(block.x), extent(block.y)];
    return this.stage.library.art(image, { shape, rises: block.rises, anchor, footprint, ...options });
  }

  /** A function from a pixel of the art to the height that the kernels gave it, in pixels. */
  heightsOf(art) {
    const { width, heights } = art.sprite(false).withHeights(this.heap);
    return (x, y) => heights[(y - art.pixels.y) * width + x - art.pixels.x];
  }

  /** Adds an entity whose anchor is over a point of the ground, given in pixels. */
  addAt(art, across, down, properties) {
    const [x, y] = this.projection.toTile(across, down);
    return this.entities.add(art, { x, y, ...properties });
  }

  /** Runs a frame for the `size` pixels each way from the origin, and gives a function from a pixel to its RGBA. */
  draw(size = 96) {
    const { renderer } = this;
    const blocks = size / layout.BLOCK_SIZE;
    if (renderer.picture.columns !== blocks) renderer.resize(blocks, blocks);
    renderer.setWindow(0, 0, 0, blocks, blocks);
    this.tiles.prepare(0, 0);
    renderer.draw();
    const pixels = renderer.picture.pixels.slice();
    return (x, y) => [...pixels.subarray(4 * (y * size + x), 4 * (y * size + x + 1))];
  }
}

/** Fails at the first pixel for which `differs(x, y)` describes a difference. */
export function assertEveryPixel(width, height, differs) {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const difference = differs(x, y);
      if (difference) assert.unreachable(`at (${x}, ${y}): ${difference}`);
    }
  }
}

import { HOUSES, TILE_HEIGHT, TILE_WIDTH, TREES, WALKERS } from './art.js';

const MORNING_HOURS = 9;
// Far trees keep this many pixels from the view, so that neither they nor their shadows reach it.
const CLEARING = 250;

/** The game behind a scene: the same for every contender, and advanced off the clock. Positions are world pixels. */
export class Model {
  count = 0;
  #seed = 1;
  #suns;

  constructor(scene, suns) {
    this.scene = scene;
    this.#suns = suns;
    const { walkers, trees, houses, farTrees, size } = scene;
    const total = walkers + trees + houses + farTrees;
    /** The first things are the ones that move. */
    this.moverCount = scene.isStill ? 0 : walkers;
    this.x = new Float64Array(total);
    this.y = new Float64Array(total);
    this.sprite = new Uint8Array(total);
    this.speedX = Float64Array.from({ length: walkers }, () => this.#spread(4));
    this.speedY = Float64Array.from({ length: walkers }, () => this.#spread(2));

    const inView = () => [this.#spread(size[0]), this.#spread(size[1])];
    this.#scatter(walkers, WALKERS, inView);
    this.#scatter(trees, TREES, inView);
    this.#scatter(houses, HOUSES, inView);
    this.#scatter(farTrees, TREES, () => this.#outOfView());
    this.advance(0);
  }

  advance(frame) {
    const { x, y, speedX, speedY, scene } = this;
    for (let index = 0; index < this.moverCount; index++) {
      if (Math.abs(x[index] + speedX[index]) > scene.size[0] / 2) speedX[index] *= -1;
      if (Math.abs(y[index] + speedY[index]) > scene.size[1] / 2) speedY[index] *= -1;
      x[index] += speedX[index];
      y[index] += speedY[index];
    }
    this.camera = scene.camera(frame);
    this.sun = this.#suns[frame % this.#suns.length];
  }

  #scatter(count, [firstSprite, spriteCount], place) {
    for (let placed = 0; placed < count; placed++, this.count++) {
      [this.x[this.count], this.y[this.count]] = place();
      this.sprite[this.count] = firstSprite + (placed % spriteCount);
    }
  }

  #outOfView() {
    const { mapTiles, size } = this.scene;
    for (;;) {
      const [x, y] = tileToPixel(this.#spread(mapTiles), this.#spread(mapTiles));
      if (Math.abs(x) > size[0] / 2 + CLEARING || Math.abs(y) > size[1] / 2 + CLEARING) return [x, y];
    }
  }

  /** A seeded random number in a range that wide, centred on zero. */
  #spread(width) {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return (this.#seed / 2147483647 - 0.5) * width;
  }
}

export const tileToPixel = (x, y) => [((x - y) * TILE_WIDTH) / 2, ((x + y) * TILE_HEIGHT) / 2];

/** Which of the four ground tiles lies in a cell. */
export const tileAt = (x, y) => Math.imul(Math.imul(x, 73856093) ^ Math.imul(y, 19349663), 83492791) >>> 30;

/** The morning's sun, as `[{ time, shear }]`, for a scene that needs no shear. */
export const MORNING = [{ time: MORNING_HOURS }];

/**
 * Asks the engine for its sun, so that peers draw shadows of the same length. A moving sun goes to and fro through
 * the morning's distinct shears: the engine steps its sun, and a frame between two steps would cost it nothing.
 */
export async function findSuns(isMoving) {
  const world = await IsoRelief.createWorld(document.createElement('canvas'));
  const sunAt = (time) => {
    world.time = time;
    world.render();
    return { time, shear: { x: world.sun.shear.x, y: world.sun.shear.y } };
  };
  const suns = [sunAt(isMoving ? MORNING_HOURS - 1 : MORNING_HOURS)];
  for (let time = MORNING_HOURS - 1; isMoving && time < MORNING_HOURS + 1; time += 1 / 240) {
    const sun = sunAt(time);
    const last = suns.at(-1).shear;
    if (sun.shear.x !== last.x || sun.shear.y !== last.y) suns.push(sun);
  }
  world.destroy();
  if (isMoving && suns.length < 2) throw new Error('The sun did not move all morning.');
  return [...suns, ...suns.slice(1, -1).reverse()];
}

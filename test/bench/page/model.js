import { HOUSES, TILE_HEIGHT, TILE_WIDTH, TREES, WALKERS } from './art.js';

// Far trees keep this many pixels from the view, so that neither they nor their shadows reach it.
const CLEARING = 250;

/** The game behind a scene: the same for every contender. Positions are world pixels. */
export class Model {
  count = 0;
  #seed = 1;
  #suns;

  constructor(scene, suns) {
    this.scene = scene;
    this.#suns = suns;
    const { walkers, trees, houses, farTrees, area } = scene;
    const total = walkers + trees + houses + farTrees;
    /** The first things are the ones that move. */
    this.moverCount = scene.isStill ? 0 : walkers;
    this.x = new Float64Array(total);
    this.y = new Float64Array(total);
    this.sprite = new Uint8Array(total);
    this.scale = new Float64Array(total).fill(1);
    this.opacity = new Float64Array(total).fill(1);
    this.speedX = Float64Array.from({ length: walkers }, () => this.#spread(4));
    this.speedY = Float64Array.from({ length: walkers }, () => this.#spread(2));

    const inView = () => [this.#spread(area[0]), this.#spread(area[1])];
    this.#scatter(walkers, WALKERS, inView);
    this.#scatter(trees, TREES, inView);
    this.#scatter(houses, HOUSES, inView);
    this.#scatter(farTrees, TREES, () => this.#outOfView());
    this.advance(0);
  }

  advance(frame) {
    const { x, y, speedX, speedY, scene } = this;
    for (let index = 0; index < this.moverCount; index++) {
      if (Math.abs(x[index] + speedX[index]) > scene.area[0] / 2) speedX[index] *= -1;
      if (Math.abs(y[index] + speedY[index]) > scene.area[1] / 2) speedY[index] *= -1;
      x[index] += speedX[index];
      y[index] += speedY[index];
      if (!scene.hasTweens) continue;
      this.scale[index] = 1 + 0.25 * Math.sin(frame / 20 + index);
      this.opacity[index] = 0.75 + 0.25 * Math.sin(frame / 31 + 2 * index);
    }
    this.frame = frame;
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

import { createContext, TILE_WIDTH } from '../art.js';
import { tileAt, tileToPixel } from '../model.js';
import { shadowPicture, spritePicture } from './pictures.js';

// A sort key is a row above an index, so a typed array sorts it with no comparison function.
const INDEX_BITS = 17;
const INDEX_MASK = 2 ** INDEX_BITS - 1;
const ROW_BIAS = 2 ** (31 - INDEX_BITS);

/**
 * Every favour that the peers get: the ground as one opaque picture, shadows sheared beforehand, culling, whole-pixel
 * positions and one sort key. A peer then only copies `count` pictures, in order, at `scale`.
 */
export class DrawList {
  count = 0;
  #model;
  #keys;
  #sprites;
  #lastShear;

  constructor(model, art) {
    this.#model = model;
    this.#keys = new Uint32Array(model.count);
    this.ground = paintGround(art.tiles, model.scene.mapTiles);
    this.#sprites = art.sprites;
    /** The sprites, and then their shadows. */
    this.pictures = art.sprites.map(spritePicture);
    this.capacity = model.count * (model.scene.shadows ? 2 : 1);
    this.picture = new Uint8Array(this.capacity);
    /** Each draw's index in the model. */
    this.thing = new Int32Array(this.capacity);
    this.x = new Int32Array(this.capacity);
    this.y = new Int32Array(this.capacity);
    this.update();
  }

  /** Lists this frame's draws, and says whether the shadows' pictures changed. */
  update() {
    const { camera, scene, sun, y, count } = this.#model;
    const hasSunMoved = sun.shear !== this.#lastShear;
    if (hasSunMoved) this.#shear(sun.shear);
    this.#lastShear = sun.shear;

    this.scale = camera.zoom;
    this.width = scene.size[0] / camera.zoom;
    this.height = scene.size[1] / camera.zoom;
    this.left = Math.round(camera.x - this.width / 2);
    this.top = Math.round(camera.y - this.height / 2);
    this.groundX = -this.ground.width / 2 - this.left;
    this.groundY = -this.ground.height / 2 - this.top;
    /** Only a view that reaches past the ground's picture needs clearing. */
    this.mustClear = this.width > this.ground.width || this.height > this.ground.height;

    const keys = this.#keys;
    for (let index = 0; index < count; index++) keys[index] = ((y[index] + ROW_BIAS) << INDEX_BITS) | index;
    keys.sort();
    this.count = 0;
    const firstShadow = this.#sprites.length;
    if (scene.shadows && sun.isUp) for (let index = 0; index < count; index++) this.#add(index, firstShadow);
    for (let rank = 0; rank < count; rank++) this.#add(keys[rank] & INDEX_MASK, 0);
    return hasSunMoved;
  }

  #shear(shear) {
    for (const { image } of this.pictures.splice(this.#sprites.length)) image.close();
    this.pictures.push(...this.#sprites.map((sprite) => shadowPicture(sprite, shear)));
  }

  #add(index, firstPicture) {
    const pictureIndex = firstPicture + this.#model.sprite[index];
    const picture = this.pictures[pictureIndex];
    const x = Math.round(this.#model.x[index]) - picture.anchorX - this.left;
    const y = Math.round(this.#model.y[index]) - picture.anchorY - this.top;
    if (x >= this.width || y >= this.height || x + picture.width <= 0 || y + picture.height <= 0) return;
    this.picture[this.count] = pictureIndex;
    this.thing[this.count] = index;
    this.x[this.count] = x;
    this.y[this.count++] = y;
  }
}

/** A peer's canvas has one pixel for each CSS pixel, on any screen. */
export function canvasSize({ size }, isTiny) {
  return isTiny ? [1, 1] : size;
}

/** Without an alpha channel, Chromium's software canvas copies it in 0.4 ms where blending takes 2. */
function paintGround(tiles, mapTiles) {
  const half = mapTiles / 2;
  const context = createContext(2 * tileToPixel(half, -half)[0], 2 * tileToPixel(half, half)[1], { alpha: false });
  context.translate(context.canvas.width / 2 - TILE_WIDTH / 2, context.canvas.height / 2);
  for (let y = -half; y < half; y++) {
    for (let x = -half; x < half; x++) context.drawImage(tiles[tileAt(x, y)], ...tileToPixel(x, y));
  }
  return context.canvas;
}

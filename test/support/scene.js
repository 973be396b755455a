// Builds small worlds of plain colours in a test's page, through the public API alone, and reads their pictures.
import { canvas, paint, pixels } from './page.js';
import { cornersOf, extent, frameOf, imageOf, isCard, middle, PROJECTIONS, renderBlock } from './rays.js';

const COLORS = {
  grey: [160, 160, 160],
  white: [255, 255, 255],
  red: [240, 0, 0],
  green: [0, 240, 0],
  blue: [0, 0, 240],
  yellow: [240, 240, 0],
  cyan: [0, 240, 240],
  brown: [150, 100, 50],
};
const FACES = [
  [0, 1, 2, 3],
  [1, 2, 6, 5],
  [2, 3, 7, 6],
];

/** A colour is one of the names above, or `[red, green, blue, alpha?]`. */
const rgb = (color) => COLORS[color] ?? color;
const css = (color) => `rgb(${rgb(color)})`;
const toImageData = ({ data, width, height }) => new ImageData(data, width, height);

/** A world centred on a point. Art keeps its exact colours unless `shadows` or `light` is asked for. */
export async function scene({ size = [480, 360], centre = [0, 0], shadows = false, light = false, ...options } = {}) {
  const world = await IsoRelief.createWorld(canvas(...size), options);
  [world.camera.x, world.camera.y] = centre;
  world.layers.shadows.visible = shadows;
  world.layers.light.visible = light;
  return new Scene(world);
}

/** Grey ground under a fixed sun, each step of whose shade halves the light. */
export async function sunlit(direction, options) {
  const built = (await scene({ shadows: true, ...options })).floor();
  built.world.sun.set({ direction, shadowStrength: 0.5, shadowColor: '#000' });
  return built;
}

/** White ground with no light but that of lamps. */
export async function indoors(options) {
  const built = (await scene({ light: true, shadows: true, ...options })).floor('white');
  built.world.sun.set({ enabled: false, ambient: '#000' });
  return built;
}

class Scene {
  constructor(world) {
    this.world = world;
    this.projection = PROJECTIONS[world.projection];
    this.ground = world.addTileLayer('ground');
  }

  /** Covers the cells from -8 to 15 with flat tiles. */
  floor(color = 'grey') {
    this.ground.fill(-8, -8, 24, 24, this.tileArt(color));
    return this;
  }

  /** Art from a function that gives each pixel's colour, or nothing. */
  art(width, height, colorAt, options) {
    return this.world.art(toImageData(imageOf(width, height, (x, y) => rgb(colorAt(x, y)))), options);
  }

  tileArt(color, options) {
    const cell = { x: [0, 1], y: [0, 1], z: [0, 0] };
    const { width, height } = frameOf(cell, this.projection);
    const inCell = (x, y) =>
      this.projection.toTile(x + 0.5 - width / 2, y + 0.5 - height / 2).every((along) => Math.abs(along) <= 0.5);
    return this.art(width, height, (x, y) => inCell(x, y) && color, options);
  }

  cardArt(width, height, color, options) {
    return this.art(width, height, () => color, options);
  }

  /**
   * A box or ramp. It is drawn with antialiased paths if `smooth`, and otherwise pixel by pixel. If `found`, the
   * engine is told as little as can be, and the image has padding.
   */
  blockArt(block, color, { smooth, found, ...options } = {}) {
    const padding = found ? 5 : 0;
    const { anchor, width, height } = frameOf(block, this.projection, padding);
    const corners = cornersOf(block, this.projection);
    const image = smooth
      ? paint(width, height, (context) => {
          context.translate(...anchor);
          for (const face of FACES) fillPath(context, color, face.map(corners.at, corners));
        })
      : toImageData(renderBlock(block, this.projection, rgb(color), padding));
    // From above, an outline cannot tell depth from height, nor give the rise of a ramp that faces away.
    const fromAbove = this.world.projection === 'topdown';
    const given = {
      anchor: found ? undefined : anchor,
      footprint: found && !fromAbove ? undefined : [extent(block.x), extent(block.y)],
      height: fromAbove && block.rises === '+y' ? extent(block.z) : undefined,
    };
    const shape = block.rises ? { shape: 'ramp', rises: block.rises } : { shape: 'box' };
    return this.world.art(image, { ...shape, ...given, ...options });
  }

  /** An antialiased mound, steeper on its left, whose outline is ragged by `rough` pixels. */
  hillArt(color, { width = 256, height = 160, rough = 0, ...options } = {}) {
    const edge = (rowAt) => Array.from({ length: width + 1 }, (_, x) => [x, rowAt(x / width, x)]);
    const bump = (x) => rough * Math.sin(x * 0.9) * Math.sin(x * 0.23);
    const waist = 0.7 * height;
    const crest = edge((share, x) => waist - (waist - rough) * Math.sin(Math.PI * share ** 0.85) + bump(x));
    const foot = edge((share, x) => waist + (height - waist - rough) * Math.sin(Math.PI * share) + bump(x + 40));
    const image = paint(width, height, (context) => fillPath(context, color, [...crest, ...foot.reverse()]));
    return this.world.art(image, { shape: 'hill', ...options });
  }

  /** Adds a block or card of rays.js where it says it is, whatever is beneath it. */
  place(shape, color, artOptions) {
    if (shape.isTile) {
      this.ground.set(shape.x[0], shape.y[0], this.tileArt(color, { cliff: css(color) }), shape.z[1]);
      return null;
    }
    const { x, y, z } = isCard(shape) ? shape : { x: middle(shape.x), y: middle(shape.y), z: shape.z[0] };
    const art = isCard(shape)
      ? this.cardArt(shape.width, shape.height, color)
      : this.blockArt(shape, color, artOptions);
    const entity = this.world.add(art, { x, y });
    entity.lift = z - entity.z;
    return entity;
  }

  /** Adds them all, and returns the entity of each, or null for a tile. */
  placeAll(shapes, colorOf, artOptions) {
    const entities = [];
    // Whatever can be stood on comes first, so that the rest know how far to be lifted.
    for (const shape of new Set([...shapes.filter(({ isTile, rises }) => isTile || rises), ...shapes])) {
      const index = shapes.indexOf(shape);
      entities[index] = this.place(shape, colorOf(index), artOptions);
    }
    return entities;
  }

  /** Adds a plain rectangle that stands on whatever is there. */
  walker(color, { width = 16, height = 40, ...properties } = {}) {
    return this.world.add(this.cardArt(width, height, color), { character: true, ...properties });
  }

  /** Renders, and reads the canvas. */
  shot() {
    this.world.render();
    return new Picture(this.world);
  }

  unshaded() {
    this.world.layers.shadows.visible = false;
    const picture = this.shot();
    this.world.layers.shadows.visible = true;
    return picture;
  }

  /** The pixels that shadows darken, as `[x, y]`. */
  shade() {
    const plain = this.unshaded();
    return this.shot().changesFrom(plain);
  }

  /** The steps of shade on something grey, under the sun of `sunlit`. */
  stepsAt(x, y, z) {
    return Math.log2(COLORS.grey[1] / this.shot().at(x, y, z)[1]);
  }
}

class Picture {
  constructor(world) {
    const { data, width, height } = pixels(world.canvas);
    Object.assign(this, { world, data, width, height, words: new Uint32Array(data.buffer) });
  }

  /** `[red, green, blue, alpha]` at a point of the canvas. */
  pixel(x, y) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 4)];
  }

  /** Likewise, where a point of the world is drawn. */
  at(x, y, z) {
    const point = this.world.toScreen(x, y, z);
    return this.pixel(point.x, point.y);
  }

  /** The name of the colour there, or else its channels. */
  nameAt(x, y, z) {
    const color = `${this.at(x, y, z)}`;
    return Object.keys(COLORS).find((name) => `${COLORS[name]},255` === color) ?? color;
  }

  /** How many pixels have exactly this colour. */
  count(color) {
    const [word] = new Uint32Array(Uint8Array.of(...rgb(color), 255).buffer, 0, 1);
    let count = 0;
    for (let index = 0; index < this.words.length; index++) if (this.words[index] === word) count++;
    return count;
  }

  /** Every pixel that differs from another picture's, as `[x, y]`. */
  changesFrom(other) {
    const changes = [];
    for (let index = 0; index < this.words.length; index++) {
      if (this.words[index] !== other.words[index]) changes.push([index % this.width, Math.floor(index / this.width)]);
    }
    return changes;
  }

  /** The different colours of whatever is not pure red, in light or shade. */
  greys() {
    return [...new Set(this.words)].filter((word) => word & 0xff00);
  }

  /** The different colours at those pixels, as text. */
  colorsOf(points) {
    return [...new Set(points.map(([x, y]) => `${this.pixel(x, y)}`))].sort();
  }
}

function fillPath(context, color, points) {
  context.fillStyle = css(color);
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.fill();
}

// Makes the art of things. Its name lists its form and its tiles, so that a save can have it made again.

import type { Art, ArtOptions, Clip, Entity, TerrainProperties } from 'isorelief';
import { checkArtSize, refuse } from 'isorelief/plugin';
import type { Baked } from '../bake';
import type { Point, Tile } from '../format/model';
import type { ThingBase } from './joining';
import { glowOfPieces, glowOptions, type ThingGlow, type TileFrame } from './thing-glow';
import { shapeThing } from './thing-shape';
import type { TileImage } from './tile-image';
import type { Stamp } from './tile-images';

/** A thing's shape. From above, a box with a `height` has a flat top, and one without it has a pitched roof. */
export type Form = Pick<
  ArtOptions,
  | 'footprint'
  | 'height'
  | 'rises'
  | 'walkable'
  | 'solid'
  | 'radius'
  | 'shadow'
  | 'sway'
  | 'glow'
  | 'glowWhen'
  | 'reflects'
  | 'reflectMask'
> &
  Required<Pick<ArtOptions, 'shape'>> & { glowing?: ThingGlow };

/** One tile of a thing, less what other tiles hide of it. */
export interface Part extends Stamp {
  cuts: Stamp[];
  /** A walker may stand in its cell, in front of it. */
  isDoorway?: boolean;
}

/** Its parts are in painting order, and placed from its anchor. */
export interface Recipe {
  form: Form;
  parts: Part[];
}

/** In a name: an index into its list of tilesets, a tile's id and flips, its place, and then its cuts. */
type Written = [tileset: number, id: number, flips: number, x: number, y: number, ...cuts: Written[]];

/** The tiles that a name lists, and what makes its art once they are loaded. */
export interface NamedArt {
  tiles: { tileset: string; id: number }[];
  make(tiles: Tile[]): Art | Clip;
}

/** Added to the flips in a name. */
const DOORWAY = 16;
const MOST_FRAMES = 64;

const makers = /* @__PURE__ */ new WeakMap<Art | Clip, ThingArt>();

export class ThingArt {
  /** Called when the game removes a thing of this art from its place in the map. */
  onRemove?: (thing: Entity) => void;
  readonly #base: ThingBase;
  readonly #recipes = new Map<Art | Clip, Recipe>();
  /** By its form and its parts, placed from its first part. */
  readonly #made = new Map<string, { art: Art | Clip; anchor: Point }>();
  /** The tile that each placeholder stands for. */
  readonly #placeholders = new Map<Art | Clip, TileImage>();
  readonly #placeholdersByKey = new Map<string, Art>();

  constructor(base: ThingBase) {
    this.#base = base;
  }

  static makerOf(art: Art | Clip): ThingArt | undefined {
    return makers.get(art);
  }

  recipeOf(art: Art | Clip): Recipe | undefined {
    return this.#recipes.get(art);
  }

  /** The art of parts that are placed on the screen, and the screen pixel of its anchor. */
  make({ form, parts }: Recipe): { art: Art | Clip; anchor: Point } {
    const [origin] = parts;
    const describe = ({ image, x, y }: Stamp) => `${image.id} ${x - origin.x} ${y - origin.y}`;
    const key =
      JSON.stringify(form) +
      parts.map((part) => `${describe(part)}${part.isDoorway ? 'd' : ''}(${part.cuts.map(describe)})`);
    const made = this.#made.get(key) ?? this.#compose({ form, parts: moved(parts, -origin.x, -origin.y) });
    this.#made.set(key, made);
    return { art: made.art, anchor: { x: origin.x + made.anchor.x, y: origin.y + made.anchor.y } };
  }

  /** An invisible tile that keeps the properties and the floor of one that has become part of a thing. */
  placeholder(image: TileImage, properties: TerrainProperties, walkable: boolean): Art {
    const { tile, flips } = image.cell;
    const name = `placeholder${JSON.stringify([{ walkable, blocking: properties.blocking }, [tile.tileset.name], [0, tile.id, flips, 0, 0]])}`;
    const key = name + JSON.stringify(properties);
    let art = this.#placeholdersByKey.get(key);
    if (art) return art;
    const frames = [{ pixels: new ImageData(1, 1), x: 0, y: 0 }];
    const options: ArtOptions = { shape: 'flat', footprint: [1, 1], shadow: 'none', walkable, properties };
    art = this.#base.art.make(name, { frames, durations: [] }, () => options) as Art;
    art.fragment = true;
    this.#placeholders.set(art, image);
    this.#placeholdersByKey.set(key, art);
    return art;
  }

  placeholderOf(art: Art | Clip | null): TileImage | undefined {
    return this.#placeholders.get(art as Art);
  }

  /** Reads a name that `make` or `placeholder` gave, in this or another version of the map. */
  parse(name: string): NamedArt | undefined {
    const [, kind, json] = /^(thing|placeholder)(\[.*\])(#\w+)?$/s.exec(name) ?? [];
    if (!kind) return undefined;
    const { images, settings } = this.#base;
    const [form, tilesets, ...written] = JSON.parse(json) as [Form & TerrainProperties, string[], ...Written[]];
    const all = written.flatMap((part) => [part, ...(part.slice(5) as Written[])]);
    if (!all.length || !all.every((part) => [0, 1, 2, 3, 4].every((index) => Number.isInteger(part[index]))))
      return undefined;
    const make = (tiles: Tile[]) => {
      const read = (part: Written): Part => {
        const [, , flips, x, y, ...cuts] = part;
        const image = images.of({ tile: tiles[all.indexOf(part)], flips: flips % DOORWAY });
        return { image, x, y, isDoorway: flips >= DOORWAY, cuts: cuts.map(read) };
      };
      const parts = written.map(read);
      if (kind === 'thing') return this.#compose({ form, parts }, { x: 0, y: 0 }).art;
      const properties = { ...settings.read(tiles[0].tileset, tiles[0]), ...(form.blocking && { blocking: true }) };
      return this.placeholder(parts[0].image, properties, !!form.walkable);
    };
    return { tiles: all.map(([tileset, id]) => ({ tileset: tilesets[tileset], id })), make };
  }

  #compose({ form, parts }: Recipe, given?: Point): { art: Art | Clip; anchor: Point } {
    const starts =
      timelineOf(parts.map(({ image }) => image)) ?? refuse("a thing's tiles have animations that never line up.");
    const frames = starts.slice(0, -1).map((time) => paintParts(parts, time));
    const durations = frames.map((_, index) => (starts[index + 1] - starts[index]) / 1000);
    const withSettings = ({ image }: Part) => ({
      image,
      settings: this.#base.settings.read(image.cell.tile.tileset, image.cell.tile),
    });
    const { glowing = form.glow === undefined ? glowOfPieces(parts.map(withSettings)) : undefined, ...solid } = form;
    const shape = shapeThing(
      frames[0],
      solid,
      parts.filter(({ isDoorway }) => isDoorway),
      this.#base.grid,
    );
    const anchor = given ?? shape.anchor;
    const recipe = { form, parts: moved(parts, -anchor.x, -anchor.y) };
    const art = this.#base.art.make(nameOf(recipe), { frames, durations }, (frame) => ({
      ...shape.options,
      ...(glowing && glowOptions(glowing, frame, tileFramesAt(parts, starts[frames.indexOf(frame)]))),
      anchor: [anchor.x - frame.x, anchor.y - frame.y],
    }));
    this.#recipes.set(art, recipe);
    makers.set(art, this);
    return { art, anchor };
  }
}

export function moved(parts: Part[], x: number, y: number): Part[] {
  const move = (stamp: Stamp): Stamp => ({ image: stamp.image, x: stamp.x + x, y: stamp.y + y });
  return parts.map((part) => partOf(move(part), part.cuts.map(move), part.isDoorway));
}

export function partOf({ image, x, y }: Stamp, cuts: Stamp[], isDoorway = false): Part {
  return { image, x, y, cuts, isDoorway };
}

function nameOf({ form, parts }: Recipe): string {
  const tilesets: string[] = [];
  const write = ({ image, x, y, cuts = [], isDoorway }: Stamp & Partial<Part>): Written => {
    const { tile, flips } = image.cell;
    if (!tilesets.includes(tile.tileset.name)) tilesets.push(tile.tileset.name);
    return [tilesets.indexOf(tile.tileset.name), tile.id, flips + (isDoorway ? DOORWAY : 0), x, y, ...cuts.map(write)];
  };
  return `thing${JSON.stringify([form, tilesets, ...parts.map(write)])}`;
}

/** The milliseconds at which any of these pictures changes, from 0 until all start again, unless those are too many. */
export function timelineOf(images: TileImage[]): number[] | undefined {
  const animations = [...new Set(images)].filter(({ posed }) => posed.frames.length > 1).map(millisecondsOf);
  const periods = animations.map((lengths) => lengths.reduce((sum, length) => sum + length));
  const longest = Math.max(1, ...periods);
  let period = longest;
  while (periods.some((each) => period % each)) {
    period += longest;
    if (period > MOST_FRAMES * longest) return undefined;
  }
  const starts = new Set([0, period]);
  for (const lengths of animations) {
    if (lengths.includes(0)) return undefined;
    for (let time = 0, i = 0; time < period && starts.size <= MOST_FRAMES + 1; time += lengths[i++ % lengths.length])
      starts.add(time);
  }
  return starts.size > MOST_FRAMES + 1 ? undefined : [...starts].sort((a, b) => a - b);
}

function millisecondsOf({ posed }: TileImage): number[] {
  return posed.durations.map((seconds) => Math.round(1000 * seconds));
}

function frameAt(image: TileImage, time: number): Baked {
  if (!time) return image.frame;
  const lengths = millisecondsOf(image);
  let left = time % lengths.reduce((sum, length) => sum + length);
  const index = lengths.findIndex((length) => {
    left -= length;
    return left < 0;
  });
  return image.posed.frames[Math.max(0, index)];
}

function tileFramesAt(parts: Part[], time: number): TileFrame[] {
  return parts.map(({ image, x, y }) => {
    const frame = frameAt(image, time);
    return { pixels: frame.pixels, x: x + frame.x, y: y + frame.y, name: image.cell.tile.name };
  });
}

function paintParts(parts: Part[], time: number): Baked {
  const boxes = parts.flatMap(({ image, x, y }) =>
    image.posed.frames.map((frame) => ({ ...frame, x: x + frame.x, y: y + frame.y })),
  );
  const left = boxes.reduce((least, { x }) => Math.min(least, x), Infinity);
  const top = boxes.reduce((least, { y }) => Math.min(least, y), Infinity);
  const width = boxes.reduce((most, { x, pixels }) => Math.max(most, x + pixels.width - left), 1);
  const height = boxes.reduce((most, { y, pixels }) => Math.max(most, y + pixels.height - top), 1);
  checkArtSize('a thing', width, height);
  const pixels = new ImageData(width, height);
  const whole = new Int32Array(pixels.data.buffer);
  for (const part of parts) {
    const frame = frameAt(part.image, time);
    const colors = part.cuts.length ? cutOut(frame, part) : new Int32Array(frame.pixels.data.buffer);
    const { width: columns, height: rows } = frame.pixels;
    for (let row = 0, from = 0; row < rows; row++) {
      let to = (part.y + frame.y + row - top) * width + part.x + frame.x - left;
      for (let column = 0; column < columns; column++, from++, to++) {
        const color = colors[from];
        if (color) whole[to] = whole[to] && color >> 24 !== -1 ? over(color, whole[to]) : color;
      }
    }
  }
  return { pixels, x: left, y: top };
}

function cutOut({ pixels: { data, width, height }, x, y }: Baked, part: Part): Int32Array {
  const colors = new Int32Array(data.buffer.slice(0));
  for (const cut of part.cuts) {
    const [left, top] = [part.x + x - cut.x, part.y + y - cut.y];
    for (let row = 0, i = 0; row < height; row++) {
      for (let column = 0; column < width; column++, i++) {
        const cover = colors[i] && cut.image.colorAt(left + column, top + row);
        if (cover) colors[i] = cutBy(cover, colors[i]);
      }
    }
  }
  return colors;
}

/** An opaque cover leaves a hole to show through. A translucent one is blended in, and the part keeps its own alpha. */
function cutBy(cover: number, color: number): number {
  return cover >>> 24 === 255 ? 0 : (over(cover, color | (255 << 24)) & 0xffffff) | (color & (255 << 24));
}

/** Colours round up, as in the kernels, so that a thing looks as its tiles do when they are drawn one by one. */
function over(color: number, under: number): number {
  const alpha = color >>> 24;
  if (alpha === 255 || !alpha) return alpha ? color : under;
  const total = alpha + ((under >>> 24) * (255 - alpha)) / 255;
  let result = Math.round(total) << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const [own, other] = [(color >> shift) & 255, (under >> shift) & 255];
    result |= Math.min(255, Math.ceil(other + ((own - other) * alpha) / total)) << shift;
  }
  return result;
}

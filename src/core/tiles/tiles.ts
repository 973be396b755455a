import {
  GROUND_VERSION,
  LAYER_ORDER,
  LAYER_SHIFT_REACH,
  LAYER_SHIFT_X,
  LAYER_SHIFT_Y,
  LAYER_TINT,
} from '../../../assembly/layout';
import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import type { Pair } from '../art/geometry';
import type { ArtUser } from '../art/library';
import { check, checkOptions, isString, refuse } from '../base/checks';
import { fade, parseColor } from '../base/color';
import { MAX_EXTENT, MAX_LAYER_SHIFT, MAX_TILE_LAYERS } from '../base/limits';
import { clamp } from '../base/math';
import type { Stage } from '../scene/stage';
import { type Level, opacityOf } from './level';
import type { Levels } from './levels';
import { Palette } from './palette';
import { TileInstances } from './tile-instances';
import { type LayerOwner, TILE_LAYER_CHECKS, TileLayer, type TileLayerLook, type TileLayerOptions } from './tile-layer';

/** Hears which cells of a level have changed; the ends are exclusive. */
export type TileWatcher = (level: Level, left: number, top: number, right: number, bottom: number) => void;

/** A world's tile layers. */
export class Tiles implements LayerOwner, ArtUser {
  /** In order of creation. */
  readonly layers: TileLayer[] = [];
  readonly watchers: TileWatcher[] = [];
  readonly palette: Palette;
  readonly tileInstances: TileInstances;
  /** The point of the world's pixels at which parallax shifts nothing. */
  parallaxOrigin: Pair = [0, 0];
  readonly #levels: Levels;
  readonly #onRemove: (layer: TileLayer) => void;

  constructor(
    readonly stage: Stage,
    levels: Levels,
    onRemove: (layer: TileLayer) => void,
  ) {
    this.#levels = levels;
    this.#onRemove = onRemove;
    this.palette = new Palette(stage);
    this.tileInstances = new TileInstances(stage, levels, this.palette);
    stage.library.users.push(this);
  }

  /** `old` is a removed layer of that name, to bring back. */
  add(name: string, options: TileLayerOptions = {}, old?: TileLayer): TileLayer {
    check('addTileLayer: name', name, isString);
    const checked = checkOptions(`Tile layer "${name}"`, options, TILE_LAYER_CHECKS);
    const level = this.#levels.get(checked.level);
    if (this.find(name)) refuse(`There is already a tile layer named "${name}". Get it with world.tileLayer.`);
    if (this.layers.length === MAX_TILE_LAYERS) refuse(`A world may have ${MAX_TILE_LAYERS} tile layers.`);
    const layer = (old ?? new TileLayer(this, name)).enter(level, checked);
    this.layers.push(layer);
    level.tileLayers.push(layer);
    return layer;
  }

  find(name: string): TileLayer | undefined {
    return this.layers.find((layer) => layer.name === name);
  }

  /** Writes each layer's look for a frame centred on this point of the world's pixels. */
  prepare(centreX: number, centreY: number): void {
    const { heap } = this.stage;
    let reach = 0;
    for (let order = 0; order < this.layers.length; order++) {
      const { address, values } = this.layers[order];
      const shiftX = shiftOf(values, 0, centreX - this.parallaxOrigin[0]);
      const shiftY = shiftOf(values, 1, centreY - this.parallaxOrigin[1]);
      heap.update(address + LAYER_ORDER, order);
      heap.update(address + LAYER_TINT, fade(parseColor(values.tint), opacityOf(values)));
      heap.update(address + LAYER_SHIFT_X, shiftX);
      heap.update(address + LAYER_SHIFT_Y, shiftY);
      reach = Math.max(reach, Math.abs(shiftX), Math.abs(shiftY));
    }
    heap.set(LAYER_SHIFT_REACH, reach);
  }

  edited(level: Level, left: number, top: number, right: number, bottom: number): void {
    this.stage.heap.increment(GROUND_VERSION);
    this.tileInstances.edited(level, left, top, right, bottom);
    for (const watcher of this.watchers) watcher(level, left, top, right, bottom);
  }

  editedThroughout(level: Level): void {
    this.edited(level, -MAX_EXTENT, -MAX_EXTENT, MAX_EXTENT + 1, MAX_EXTENT + 1);
  }

  emptied(chunk: number): void {
    this.tileInstances.drop(chunk);
  }

  removed(layer: TileLayer): void {
    for (const list of [this.layers, layer.level.tileLayers]) list.splice(list.indexOf(layer), 1);
    this.#onRemove(layer);
  }

  uses(art: Art | Clip): boolean {
    return this.palette.has(art);
  }

  refresh(): void {
    const before = this.palette.frameVersion;
    this.palette.refresh();
    if (this.palette.frameVersion === before) return;
    for (const layer of this.layers) layer.grid.remeasure();
    for (const level of this.#levels.all) this.editedThroughout(level);
  }
}

function shiftOf({ offset, parallax }: TileLayerLook, axis: number, fromOrigin: number): number {
  return Math.round(clamp(offset[axis] + (1 - parallax[axis]) * fromOrigin, -MAX_LAYER_SHIFT, MAX_LAYER_SHIFT));
}

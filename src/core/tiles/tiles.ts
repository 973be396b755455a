import type { Art } from '../art/art';
import type { Clip } from '../art/clip';
import { ChangeFeed, COLLISION, EVERYTHING, LOOK, SHAPE } from '../base/changes';
import { check, checkOptions, isString, refuse } from '../base/checks';
import { fade, parseColor } from '../base/color';
import { MAX_EXTENT, MAX_LAYER_SHIFT, MAX_TILE_LAYERS } from '../base/limits';
import { clamp } from '../base/math';
import type { Bounds } from '../base/projection';
import { opacityOf } from '../base/visibility';
import { flagsOfBlend } from '../scene/blend';
import type { Stage } from '../scene/stage';
import { invalidateElevations, writeLargestLayerShift, writeLayer } from '../wasm/scene-records';
import type { Level } from './level';
import type { Levels } from './levels';
import { Palette } from './palette';
import { TileInstances } from './tile-instances';
import { type LayerOwner, TILE_LAYER_CHECKS, TileLayer, type TileLayerLook, type TileLayerOptions } from './tile-layer';

/** The cells of a level that have changed. `right` and `bottom` are exclusive. */
export interface TileEdit extends Bounds {
  level: Level;
}

const TILES_CHANGED = LOOK | SHAPE | COLLISION;

/** A world's tile layers. */
export class Tiles implements LayerOwner {
  /** In order of creation. */
  readonly layers: TileLayer[] = [];
  readonly changes = new ChangeFeed<TileEdit>();
  readonly palette: Palette;
  readonly tileInstances: TileInstances;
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
    stage.library.changes.observe({ affects: EVERYTHING, changed: (art, affects) => this.#refresh(art, affects) });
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

  /** Writes each layer's look for a frame whose centre is so many pixels from the origin of parallax. */
  prepare(fromOriginX: number, fromOriginY: number): void {
    const { heap } = this.stage;
    let reach = 0;
    for (let order = 0; order < this.layers.length; order++) {
      const { address, values } = this.layers[order];
      const shiftX = shiftOf(values, 0, fromOriginX);
      const shiftY = shiftOf(values, 1, fromOriginY);
      writeLayer(
        heap,
        address,
        order,
        fade(parseColor(values.tint), opacityOf(values)),
        flagsOfBlend(values.blend),
        shiftX,
        shiftY,
      );
      reach = Math.max(reach, Math.abs(shiftX), Math.abs(shiftY));
    }
    writeLargestLayerShift(heap, reach);
  }

  edited(level: Level, left: number, top: number, right: number, bottom: number, affects = TILES_CHANGED): void {
    if (affects & LOOK) {
      invalidateElevations(this.stage.heap);
      this.tileInstances.edited(level, left, top, right, bottom);
    }
    this.changes.publish({ level, left, top, right, bottom }, affects);
  }

  editedThroughout(level: Level, affects = TILES_CHANGED): void {
    this.edited(level, -MAX_EXTENT, -MAX_EXTENT, MAX_EXTENT + 1, MAX_EXTENT + 1, affects);
  }

  emptied(chunk: number): void {
    this.tileInstances.drop(chunk);
  }

  removed(layer: TileLayer): void {
    for (const list of [this.layers, layer.level.tileLayers]) list.splice(list.indexOf(layer), 1);
    this.#onRemove(layer);
  }

  #refresh(changed: ReadonlySet<Art | Clip>, affects: number): void {
    if (![...changed].some((art) => this.palette.has(art))) return;
    if (affects & LOOK) {
      this.palette.refresh();
      for (const layer of this.layers) layer.grid.remeasure();
    }
    for (const level of this.#levels.all) this.editedThroughout(level, affects);
  }
}

function shiftOf({ offset, parallax }: TileLayerLook, axis: number, fromOrigin: number): number {
  return Math.round(clamp(offset[axis] + (1 - parallax[axis]) * fromOrigin, -MAX_LAYER_SHIFT, MAX_LAYER_SHIFT));
}

import { type Check, checkRecord, fields, isObject, listOf, oneOf, wholeBetween } from '../../core/base/checks';
import { fade, parseColor } from '../../core/base/color';
import type { Point } from '../../core/base/projection';
import { opacityOf } from '../../core/base/visibility';
import type { Engine } from '../../core/engine';
import type { Entity } from '../../core/entities/entity';
import type { SaveReader, SaveWriter, SystemState } from '../../core/system';
import { checkStrips, eachRun, type Strip, toStrips } from '../../core/tiles/strips';
import { writeFogColor } from '../../core/wasm/uniforms';
import { Fog } from './fog';
import type { FogMap } from './fog-map';
import { SEEN } from './sight';

export interface SavedFog {
  settings: object;
  /** Each cell's clarity. */
  seen: [level: string, cells: Strip[]][];
}

/** A saved clarity is even, as odd values mean that the cell is in sight. */
const isRemembered: Check = (value) => wholeBetween(0, SEEN / 2)((value as number) / 2);
/** The most that a chunk with fog takes of the kernels' memory. */
const CHUNK_BYTES = 400;

/** Fog's part in a frame and in a save. */
export class FogSystem implements SystemState<SavedFog> {
  readonly fog: Fog;
  readonly #map: FogMap;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.fog = new Fog(engine);
    this.#map = this.fog.map;
  }

  prepare(): void {
    const { enabled, color } = this.fog.values;
    this.#map.update();
    writeFogColor(this.#engine.stage.heap, enabled ? fade(parseColor(color), this.#opacity) : 0);
  }

  /** A character is hidden while its cell is out of sight. Scenery is hidden until its cell has been seen. */
  hides(entity: Entity, point: Point): boolean {
    if (!this.fog.values.enabled || entity.sight || !this.#opacity) return false;
    const clarity = this.#map.clarityAt(this.#engine.levels.get(entity.level), point.x, point.y);
    return entity.character ? !(clarity & 1) : clarity < SEEN;
  }

  clear(): void {
    this.#map.clear();
  }

  save(writer: SaveWriter): SavedFog {
    const seen = this.#engine.levels.all.map((level): SavedFog['seen'][0] => [
      level.name,
      toStrips((add) => this.#map.forEachRemembered(level, add)),
    ]);
    return { settings: writer.settings(this.fog), seen: seen.filter(([, cells]) => cells.length) };
  }

  load(saved: SavedFog = { settings: {}, seen: [] }, reader: SaveReader): () => void {
    const { levels, stage } = this.#engine;
    const isSeen = listOf(fields({ 0: reader.isLevel, length: oneOf(2) }));
    const { settings, seen } = checkRecord('fog', saved, { settings: isObject, seen: isSeen });
    const assignSettings = reader.settings(this.fog, settings);
    const chunks = seen.map(([name, cells]) => checkStrips(`Level "${name}": seen`, cells, isRemembered, oneOf(0)));
    stage.heap.checkRoom(chunks.reduce((sum, count) => sum + count * CHUNK_BYTES, 0));
    return () => {
      assignSettings();
      for (const [name, cells] of seen) {
        const level = levels.get(name);
        eachRun(cells, (x, y, count, clarity) => {
          for (let along = 0; along < count; along++) this.#map.remember(level, x + along, y, clarity);
        });
      }
    };
  }

  get #opacity(): number {
    return opacityOf(this.#engine.screen.layers.fog.values);
  }
}

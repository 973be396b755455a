import type { Art } from '../../../core/art/art';
import type { Clip } from '../../../core/art/clip';
import {
  anything,
  between,
  check,
  checkRecord,
  checkUnique,
  fields,
  isString,
  listOf,
  listUpTo,
  oneOf,
  orNull,
  wholeBetween,
} from '../../../core/base/checks';
import { MAX_TILE_KINDS, MAX_Z } from '../../../core/base/limits';
import type { Engine } from '../../../core/engine';
import { LEVEL_PROPERTIES, type Level } from '../../../core/tiles/level';
import { GROUND } from '../../../core/tiles/levels';
import { checkStrips, eachRun, toStrips } from '../../../core/tiles/strips';
import { TILE_LAYER_CHECKS, type TileLayer } from '../../../core/tiles/tile-layer';
import { bytesOfPlane } from '../../../core/wasm/chunks';
import type { SavedLayer, State } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';
import type { CorePart } from './part';

const LEVEL_CHECKS = { name: isString, z: wholeBetween(-MAX_Z, MAX_Z) };

/** Levels and tile layers. Each comes back as the object of its key or name that the game holds. */
export class TilesPart implements CorePart {
  readonly #levels = new Map<string, Level>();
  readonly #layers = new Map<string, TileLayer>();

  constructor(readonly engine: Engine) {}

  save(writer: Writer): Partial<State> {
    const { levels, tiles } = this.engine;
    this.#remember();
    return {
      levels: levels.all.map((level) => ({ name: level.name, z: level.z + 0, ...writer.values(level) })),
      tileLayers: tiles.layers.map((layer) => writeLayer(layer, writer)),
    };
  }

  load(save: State, reader: Reader): () => void {
    const { levels, tiles, stage } = this.engine;
    check('The first level', save.levels[0], fields({ name: oneOf(GROUND), z: oneOf(0) }));
    const looks = save.levels.map(({ name, z, ...look }) => {
      checkRecord(`Level "${name}"`, { name, z }, LEVEL_CHECKS);
      return reader.values(LEVEL_PROPERTIES, look);
    });
    checkUnique('level', save.levels, 'name');
    stage.heap.checkRoom(checkLayers(save, reader) * bytesOfPlane(true));
    this.#remember();
    const held = this.#matchLayers(save.tileLayers);
    return () => {
      for (const [index, { name, z }] of save.levels.entries()) {
        (index ? levels.add(name, { z }, this.#levels.get(name)) : levels.get()).set(looks[index]());
      }
      for (const [index, { name, key = '', art, tiles: strips, ...options }] of save.tileLayers.entries()) {
        const layer = tiles.add(held[index]?.name ?? name, options, held[index]);
        const kinds = art.map((kind) => (kind === null ? null : reader.art(kind)));
        layer.key = key || layer.key;
        reader.layers.set(name, layer);
        eachRun(strips, (x, y, count, kind, z) => layer.fill(x, y, count, 1, kinds[kind], z));
      }
      this.#remember();
    };
  }

  /** A layer that its file has renamed keeps its new name, unless the save has another layer of that name. */
  #matchLayers(saved: SavedLayer[]): (TileLayer | undefined)[] {
    const known = [...this.#layers.values()].reverse();
    const byKey = saved.map(({ key }) => known.find((layer) => key && layer.key === key));
    const names = new Set(saved.map(({ name }, index) => byKey[index]?.name ?? name));
    const isClear = names.size === saved.length && new Set(byKey.filter(Boolean)).size === byKey.filter(Boolean).length;
    return saved.map(({ name, key }, index) => {
      const isNamesake = (layer: TileLayer): boolean => layer.name === name && !(key && layer.key && isClear);
      return (isClear && byKey[index]) || known.find(isNamesake);
    });
  }

  #remember(): void {
    for (const level of this.engine.levels.all) this.#levels.set(level.name, level);
    for (const layer of this.engine.tiles.layers) {
      // The latest comes last.
      this.#layers.delete(`${layer.key} ${layer.name}`);
      this.#layers.set(`${layer.key} ${layer.name}`, layer);
    }
  }
}

function writeLayer(layer: TileLayer, writer: Writer): SavedLayer {
  const art: string[] = [];
  const indices = new Map<string, number>();
  const indexOf = (tile: Art | Clip): number => {
    if (!indices.has(tile.name)) indices.set(tile.name, art.push(writer.art(tile)) - 1);
    return indices.get(tile.name) as number;
  };
  const { name, key, level, detail } = layer;
  const { shadow, authored } = layer.options;
  return {
    name,
    ...(key && { key }),
    level: level.name,
    detail,
    ...(shadow && { shadow }),
    ...(authored && { authored }),
    ...writer.values(layer),
    art,
    tiles: toStrips((add) =>
      layer.forEach((x, y, tile, z) => {
        add(x, y, indexOf(tile), z);
      }),
    ),
  };
}

/** Returns at least as many as the chunks that they fill. */
function checkLayers({ levels, tileLayers }: State, reader: Reader): number {
  const required = { name: isString, level: reader.isLevel, art: listOf(orNull(isString)), tiles: anything };
  let chunks = 0;
  for (const layer of tileLayers) {
    const label = `Tile layer "${layer.name}"`;
    checkRecord(label, layer, required, { ...TILE_LAYER_CHECKS, ...required, key: isString });
    for (const name of layer.art) if (name !== null) reader.art(name);
    const z = levels.find(({ name }) => name === layer.level)?.z as number;
    chunks += checkStrips(label, layer.tiles, between(0, layer.art.length - 1), between(-MAX_Z - z, MAX_Z - z));
  }
  checkUnique('tile layer', tileLayers, 'name');
  check('Kinds of tile', [...new Set(tileLayers.flatMap((layer) => layer.art))], listUpTo(MAX_TILE_KINDS));
  return chunks;
}

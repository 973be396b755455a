import type { Art } from '../../core/art/art';
import type { Clip } from '../../core/art/clip';
import { refuse } from '../../core/base/checks';
import type { Engine } from '../../core/engine';
import type { Entity } from '../../core/entities/entity';
import { defaultProperties, type EntityProperties } from '../../core/entities/entity-properties';
import type { TileLayer } from '../../core/tiles/tile-layer';
import type { World } from '../../core/world';
import { ArtWriter } from './art-names';
import { FORMAT, type Save, type SavedEntity, type SavedLayer, VERSION } from './format';
import { toStrips } from './strips';

/** It shares nothing with the world. */
export function writeSave(world: World): Save {
  const { engine, camera } = world;
  const { sky, tiles, fogMap } = engine;
  const names = new ArtWriter(engine.stage.library);
  camera.update();
  const settings = copy<Omit<Save, 'levels' | 'tileLayers' | 'entities' | 'composed'>>({
    format: FORMAT,
    version: VERSION,
    projection: world.projection,
    tile: world.tile,
    time: world.time,
    dayLength: world.dayLength,
    season: world.season,
    sun: world.sun.values,
    wind: world.wind.values,
    // That is the player's own choice, not part of the game.
    weather: { ...world.weather.values, reducedMotion: undefined },
    fog: world.fog.values,
    camera: camera.values,
    following: camera.following?.id ?? null,
    clocks: [tiles.palette.clock, engine.lamps.clock, sky.clock, sky.drift],
    extent: engine.extent ?? null,
    parallaxOrigin: tiles.parallaxOrigin,
    ...engine.motion.save(),
    lamps: world.lamps.map(({ values }) => ({ ...values, carrier: values.carrier?.id ?? null })),
    leaves: [...sky.leaves.instances.keys()],
  });
  return {
    ...settings,
    levels: world.levels.map((level) => ({
      ...copy({ name: level.name, z: level.z, ...level.values }),
      seen: toStrips((add) => fogMap.forEach(level, add)),
    })),
    tileLayers: tiles.layers.map((layer) => writeLayer(layer, names)),
    entities: world.entities.map((entity) => writeEntity(entity, engine, names)),
    composed: copy(names.recipes),
  };
}

function writeLayer(layer: TileLayer, names: ArtWriter): SavedLayer {
  const art: string[] = [];
  const indices = new Map<string, number>();
  const indexOf = (tile: Art | Clip): number => {
    if (!indices.has(tile.name)) indices.set(tile.name, art.push(names.name(tile)) - 1);
    return indices.get(tile.name) as number;
  };
  const { name, level, detail, options, values } = layer;
  return {
    ...copy({ name, level: level.name, detail, shadow: options.shadow, authored: options.authored, ...values }),
    art,
    tiles: toStrips((add) =>
      layer.forEach((x, y, tile, z) => {
        add(x, y, indexOf(tile), z);
      }),
    ),
  };
}

function writeEntity(entity: Entity, { stage, animator }: Engine, names: ArtWriter): SavedEntity {
  const { id, x, y, values } = entity;
  // Adding 0 turns -0 into the 0 that JSON would give back.
  const saved: SavedEntity & Record<string, unknown> = { id, art: names.name(values.art), x: x + 0, y: y + 0 };
  const defaults = defaultProperties(values.art, stage.projection);
  for (const key in defaults) {
    const value = values[key as keyof EntityProperties];
    if (value === defaults[key as keyof EntityProperties]) continue;
    // JSON has no infinity, which `maxStep` may be.
    const plain = value === Infinity ? Number.MAX_VALUE : value;
    saved[key] = copy(key === 'shadow' ? names.shadow(values.shadow) : plain, `The data of entity ${id}`);
  }
  if (entity.characterGiven) saved.character = values.character;
  const playback = animator.playing.get(entity);
  if (playback) saved.playback = [playback.seconds, +playback.moving];
  if (entity.authoredIn) saved.authoredIn = entity.authoredIn.name;
  return saved;
}

function copy<T>(value: T, label = 'The world'): T {
  try {
    return JSON.parse(JSON.stringify(value) ?? 'null');
  } catch (error) {
    return refuse(`${label} cannot be saved as JSON: ${(error as Error).message}`);
  }
}

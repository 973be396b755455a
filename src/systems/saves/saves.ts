import type { Season } from '../../core/art/art';
import { labelErrors } from '../../core/base/checks';
import type { Settable } from '../../core/base/settable';
import type { EntityWatcher } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import type { Lamp } from '../../core/light/lamps';
import type { Level } from '../../core/tiles/level';
import type { TileLayer } from '../../core/tiles/tile-layer';
import type { World } from '../../core/world';
import type { ArtReader } from './art-names';
import type { Save } from './format';
import { optionsOf, readSave, SETTINGS } from './read';
import { eachRun } from './strips';
import { writeSave } from './write';

/** Saves and restores a world. A restore empties it, and fills it again with the objects that the game already holds. */
export class Saves implements EntityWatcher {
  readonly #world: World;
  /** Entities that a save may bring back, for as long as the game holds them. */
  readonly #removed = new Map<number, WeakRef<Entity>>();
  /** No later entity is in any save that this world has met. */
  #lastId = 0;
  readonly #levels = new Map<string, Level>();
  readonly #layers = new Map<string, TileLayer>();

  constructor(world: World) {
    this.#world = world;
    world.engine.entities.watchers.push(this);
  }

  save(): Save {
    this.#takeStock();
    return writeSave(this.#world);
  }

  restore(given: unknown): void {
    const world = this.#world;
    const { engine, lamps } = world;
    const [save, art] = labelErrors('Cannot restore the save', () => readSave(world, given));
    this.#takeStock();
    engine.clear();
    world.season = save.season as Season;
    world.time = save.time;
    world.dayLength = save.dayLength;
    for (const key of Object.keys(SETTINGS) as (keyof typeof SETTINGS)[])
      (world[key] as Settable<object>).set(save[key]);
    [engine.tiles.palette.clock, engine.lamps.clock, engine.sky.clock, engine.sky.drift] = save.clocks;
    engine.extent = save.extent ?? undefined;
    engine.tiles.parallaxOrigin = save.parallaxOrigin;
    this.#restoreLevels(save);
    this.#restoreLayers(save, art);
    this.#restoreEntities(save, art);
    this.#restoreLamps(save, lamps);
    engine.motion.load(save);
    for (const leaf of save.leaves) engine.sky.leaves.add(leaf);
    world.camera.follow(world.entity(save.following as number) ?? null);
    engine.ease(Infinity);
    this.#takeStock();
  }

  removed(entity: Entity): void {
    if (entity.id <= this.#lastId) this.#removed.set(entity.id, new WeakRef(entity));
  }

  #takeStock(): void {
    const { levels, tiles, entities } = this.#world.engine;
    this.#lastId = entities.lastId;
    for (const [id, entity] of this.#removed) if (!entity.deref()?.removed) this.#removed.delete(id);
    for (const level of levels.all) this.#levels.set(level.name, level);
    for (const layer of tiles.layers) this.#layers.set(layer.name, layer);
  }

  #restoreLevels(save: Save): void {
    const { levels, fogMap } = this.#world.engine;
    for (const [index, { name, z, visible, opacity, seen }] of save.levels.entries()) {
      const level = (index ? levels.add(name, { z }, this.#levels.get(name)) : levels.get()).set({ visible, opacity });
      eachRun(seen, (x, y, count, clarity) => {
        for (let along = 0; along < count; along++) fogMap.remember(level, x + along, y, clarity);
      });
    }
  }

  #restoreLayers(save: Save, reader: ArtReader): void {
    for (const { name, art, tiles, ...options } of save.tileLayers) {
      const layer = this.#world.engine.tiles.add(name, options, this.#layers.get(name));
      const kinds = art.map((kind) => reader.find(kind));
      eachRun(tiles, (x, y, count, kind, z) => layer.fill(x, y, count, 1, kinds[kind], z));
    }
  }

  #restoreEntities(save: Save, reader: ArtReader): void {
    const { entities, animator, tiles } = this.#world.engine;
    for (const saved of save.entities) {
      const { id, art, authoredIn } = saved;
      const entity = entities.add(reader.find(art), optionsOf(saved, reader), id, this.#removed.get(id)?.deref());
      const playback = animator.playing.get(entity);
      if (playback && saved.playback) {
        animator.show(Object.assign(playback, { seconds: saved.playback[0], moving: !!saved.playback[1] }));
      }
      if (authoredIn === undefined) continue;
      entity.authoredIn = tiles.find(authoredIn);
      entity.refresh();
    }
  }

  /** A lamp has no id, so it is known by its carrier or its place. */
  #restoreLamps(save: Save, old: Lamp[]): void {
    const world = this.#world;
    const keyOf = ({ carrier, x, y, level }: Lamp['values']): unknown => carrier ?? `${x} ${y} ${level}`;
    const spare = new Map(old.map((lamp) => [keyOf(lamp), lamp]));
    for (const saved of save.lamps) {
      const settings = { ...saved, carrier: world.entity(saved.carrier as number) ?? null };
      const lamp = spare.get(keyOf(settings));
      spare.delete(keyOf(settings));
      if (lamp) world.engine.lamps.all.push(lamp.set(settings));
      else world.addLamp(settings);
    }
  }
}

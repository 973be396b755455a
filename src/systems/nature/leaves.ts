import type { Sprite } from '../../core/art/sprite';
import { between, checkRecord, isFiniteNumber, wholeBetween } from '../../core/base/checks';
import { fade, WHITE } from '../../core/base/color';
import { MAX_EXTENT, MAX_LEAVES } from '../../core/base/limits';
import { clamp, noise } from '../../core/base/math';
import type { Point } from '../../core/base/projection';
import { around } from '../../core/base/region';
import type { Entities } from '../../core/entities/entities';
import type { Entity } from '../../core/entities/entity';
import { visitAround } from '../../core/entities/nearby';
import { Instance } from '../../core/scene/instance';
import type { Screen } from '../../core/view/screen';
import { IS_AFLOAT, IS_UNPICKABLE, RANK_ENTITY } from '../../core/wasm/constants';

/** A leaf, or a lump of snow. */
export interface Leaf extends Point {
  z: number;
  /** A level's index. */
  level: number;
  color: number;
  /** Seconds since it began to fall, and since it landed. */
  age: number;
  rested: number;
}

/** How many times a second each tree has a chance to drop one. */
const TICK_RATE = 4;
/** Pixels a second: the fall, the drift in a wind of strength 1, and the flutter. */
export const FALL = 22;
export const BLOWN = 26;
export const FLUTTER = 16;
export const REST_SECONDS = 5;
const FADE_SECONDS = 1;

/** What trees in view have dropped. Each is an instance, and so passes behind things like any entity. See `LeafParticles`. */
export class Leaves {
  readonly #instances = new Map<Leaf, Instance>();
  readonly #sprites = new Map<unknown, Sprite>();
  readonly #entities: Entities;
  readonly #screen: Screen;
  #seconds = 0;
  #windX = 0;
  #windY = 0;

  constructor(entities: Entities, screen: Screen) {
    this.#entities = entities;
    this.#screen = screen;
  }

  get all(): Leaf[] {
    return [...this.#instances.keys()];
  }

  protected get sprite(): Sprite {
    const { sprites } = this.#entities.stage;
    return this.#sprites.get(0) ?? sprites.make(this.#sprites, 0, { pixels: leafPixels(), anchor: [2, 3] });
  }

  add(leaf: Leaf): void {
    const instance = new Instance(this.#entities.stage, 0);
    instance.show(this.sprite);
    instance.setFlags(RANK_ENTITY | IS_AFLOAT | IS_UNPICKABLE);
    this.#instances.set(leaf, instance);
    this.#write(leaf, instance);
  }

  clear(): void {
    if (!this.#instances.size) return;
    for (const instance of this.#instances.values()) instance.release();
    this.#instances.clear();
  }

  /** The wind is along the screen's axes. */
  drift(seconds: number, windX: number, windY: number): void {
    this.#seconds = seconds;
    this.#windX = windX;
    this.#windY = windY;
    this.#instances.forEach(this.#move, this);
  }

  /** Lets trees drop something, if a tick falls between these two times. */
  shed(from: number, to: number, perMinute: number): void {
    const { season } = this.#entities.stage.library;
    const tick = Math.floor(to * TICK_RATE);
    if (tick === Math.floor(from * TICK_RATE) || !perMinute) return;
    if (season === 'autumn' || season === 'winter') this.#shedAt(tick, perMinute, season === 'winter');
  }

  #shedAt(tick: number, perMinute: number, isSnow: boolean): void {
    const { stage, levels } = this.#entities;
    const { viewport, camera } = this.#screen;
    const bounds = around(camera, stage.projection.toTileX(viewport.width, viewport.height) / camera.zoom + 4);
    const trees: Entity[] = [];
    for (const level of levels.all) {
      visitAround(this.#entities, level, bounds, (entity) => {
        if (entity.frame.options.sheds && noise(entity.id, tick) * 60 * TICK_RATE < perMinute) trees.push(entity);
      });
    }
    // In an order that is independent of the spatial index, so that a full pool favours no corner of the view.
    let count = this.all.length;
    for (const tree of trees.sort((a, b) => noise(a.id, tick) - noise(b.id, tick))) {
      if (tree.shown && count++ < MAX_LEAVES) this.#drop(tree, noise(tick, -tree.id), isSnow);
    }
  }

  /** It starts as one of the pixels of the tree's upper part, and a leaf keeps that pixel's colour. */
  #drop(tree: Entity, share: number, isSnow: boolean): void {
    const { stage, levels } = this.#entities;
    const { bounds, recipe } = tree.instance.sprite;
    const { colors, width, height } = recipe.pixels;
    let index = Math.floor(0.6 * share * colors.length);
    while (index < colors.length - 1 && colors[index] >>> 24 < 255) index++;
    const across = bounds.x + ((index % width) * bounds.width) / width;
    // A little in front of the tree, or its own crown would hide it.
    this.add({
      x: tree.x + stage.projection.toTileX(across, 2),
      y: tree.y + stage.projection.toTileY(across, 2),
      z: tree.z - bounds.y - (Math.floor(index / width) * bounds.height) / height,
      level: levels.get(tree.level).index,
      color: isSnow ? WHITE : colors[index],
      age: 0,
      rested: 0,
    });
  }

  #move(instance: Instance, leaf: Leaf): void {
    const seconds = this.#seconds;
    leaf.age += seconds;
    if (leaf.rested) leaf.rested += seconds;
    else this.#fall(leaf, seconds);
    if (leaf.rested < REST_SECONDS) {
      if (leaf.rested <= seconds || leaf.rested > REST_SECONDS - FADE_SECONDS) this.#write(leaf, instance);
      return;
    }
    instance.release();
    this.#instances.delete(leaf);
  }

  #fall(leaf: Leaf, seconds: number): void {
    const { projection } = this.#entities.stage;
    const across = seconds * (BLOWN * this.#windX + FLUTTER * Math.cos(3 * leaf.age + leaf.color));
    const down = (seconds * BLOWN * this.#windY * projection.tileHeight) / projection.tileWidth;
    const x = leaf.x + projection.toTileX(across, down);
    const y = leaf.y + projection.toTileY(across, down);
    // It slides down a cliff that it is blown against.
    if (this.#floorAt(leaf, x, y) <= leaf.z) {
      leaf.x = x;
      leaf.y = y;
    }
    const floor = this.#floorAt(leaf, leaf.x, leaf.y);
    leaf.z = Math.max(floor, leaf.z - FALL * seconds);
    if (leaf.z === floor) leaf.rested = seconds;
  }

  /** Past the edge of its level, it falls to the ground. */
  #floorAt(leaf: Leaf, x: number, y: number): number {
    const { stage, levels } = this.#entities;
    const z = stage.surfaceAt(leaf.level, x, y);
    if (!Number.isNaN(z)) return z;
    if (levels.all[leaf.level].z <= 0) return levels.all[leaf.level].z;
    leaf.level = 0;
    return this.#floorAt(leaf, x, y);
  }

  #write(leaf: Leaf, instance: Instance): void {
    instance.moveTo(leaf.x, leaf.y, leaf.z - this.#entities.levels.all[leaf.level].z);
    instance.setLevel(leaf.level);
    instance.setTint(fade(leaf.color, clamp((REST_SECONDS - leaf.rested) / FADE_SECONDS, 0, 1)));
  }
}

/** Checks a leaf from a save that has so many levels. */
export function checkLeaf(leaf: Leaf, levels: number): void {
  const isNear = between(-2 * MAX_EXTENT, 2 * MAX_EXTENT);
  const isSeconds = between(0, 1e15);
  const level = wholeBetween(0, levels - 1);
  checkRecord('A leaf', leaf, {
    x: isNear,
    y: isNear,
    z: isNear,
    level,
    color: isFiniteNumber,
    age: isSeconds,
    rested: isSeconds,
  });
}

function leafPixels(): Sprite['recipe']['pixels'] {
  return { x: 0, y: 0, width: 4, height: 3, colors: Int32Array.from('011111111100', (bit) => -bit) };
}

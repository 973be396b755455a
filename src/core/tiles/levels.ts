import { check, checkOptions, isCoordinate, isHeight, isString, refuse } from '../base/checks';
import { MAX_LEVELS } from '../base/limits';
import type { Stage } from '../scene/stage';
import { writeLevels } from '../wasm/scene-records';
import { Level } from './level';

export const GROUND = 'ground';

/** A world's levels, in order of creation. The ground is always first. */
export class Levels {
  readonly all: Level[] = [];
  readonly #stage: Stage;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.add(GROUND, { z: 0 });
  }

  /** `old` is a level of that name that has left the world, to bring back. */
  add(name: string, options: { z?: number } = {}, old?: Level): Level {
    check('addLevel: name', name, isString);
    const { z = 0 } = checkOptions(`Level "${name}"`, options, { z: isHeight });
    if (this.all.some((level) => level.name === name)) refuse(`There is already a level named "${name}".`);
    if (this.all.length === MAX_LEVELS) refuse(`A world may have ${MAX_LEVELS} levels.`);
    const level = (old ?? new Level(this.#stage, name)).enter(this.all.length, Math.round(z));
    this.all.push(level);
    this.#write();
    return level;
  }

  get(name: string = GROUND): Level {
    for (const level of this.all) if (level.name === name) return level;
    check('level', name, isString);
    return refuse(
      `Unknown level "${name}". Use ${this.all.map((level) => level.name).join(', ')}, or add it with addLevel.`,
    );
  }

  /** Leaves only the ground. The others must be empty. */
  clear(): void {
    for (const level of this.all.splice(1)) level.index = -1;
    this.#write();
  }

  /** The height that one would stand at. */
  elevationAt(x: number, y: number, name?: string): number {
    check('elevationAt: x', x, isCoordinate);
    check('elevationAt: y', y, isCoordinate);
    const level = this.get(name);
    const z = this.#stage.surfaceAt(level.index, x, y);
    return Number.isNaN(z) ? level.z : z;
  }

  #write(): void {
    writeLevels(
      this.#stage.heap,
      this.all.map(({ z }) => z),
    );
  }
}

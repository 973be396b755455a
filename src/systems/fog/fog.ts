import { LOOK, SHAPE } from '../../core/base/changes';
import { between, check, isBoolean, isPoint, refuse } from '../../core/base/checks';
import { isColor } from '../../core/base/color';
import { MAX_REGION_CELLS } from '../../core/base/limits';
import { PropertyTable, settable } from '../../core/base/properties';
import { coverageOf, type Region } from '../../core/base/region';
import type { Engine } from '../../core/engine';
import type { Levels } from '../../core/tiles/levels';
import { FogMap } from './fog-map';
import { SEEN } from './sight';

export type FogState = 'unseen' | 'seen' | 'visible';

export interface FogSettings {
  enabled: boolean;
  /** The CSS colour of what has never been seen. */
  color: string;
  /** Whether walls and higher ground block sight. */
  lineOfSight: boolean;
  /** What rises more than this above a viewer's feet blocks his sight, in pixels. */
  eyeHeight: number;
  /** Whether what is seen on one level is seen on all, as suits bridges. */
  acrossLevels: boolean;
}

const FOG_PROPERTIES = new PropertyTable<FogSettings>('fog', {
  enabled: { check: isBoolean, initial: false, affects: SHAPE },
  color: { check: isColor, initial: '#0b0e16', affects: LOOK },
  lineOfSight: { check: isBoolean, initial: true, affects: SHAPE },
  eyeHeight: { check: between(0, 4096), affects: SHAPE },
  acrossLevels: { check: isBoolean, initial: false, affects: SHAPE },
});

/** Fog of war, which entities with `sight` clear. */
export class Fog extends settable(FOG_PROPERTIES) {
  /** @internal */
  readonly map: FogMap;
  readonly #levels: Levels;

  /** @internal */
  constructor(engine: Engine) {
    super({ eyeHeight: 0.75 * engine.projection.tileHeight });
    this.map = new FogMap(engine, this.values);
    this.#levels = engine.levels;
  }

  /** The state of the cell that holds a point. While fog is off, all is visible. */
  at(x: number, y: number, level?: string): FogState {
    check('fog.at: the point', { x, y }, isPoint);
    const clarity = this.map.clarityAt(this.#levels.get(level), x, y);
    if (clarity & 1) return 'visible';
    return clarity < SEEN ? 'unseen' : 'seen';
  }

  /** Marks the cells whose centres are in a region as seen. */
  reveal(region: Region, levelName?: string): void {
    const { left, top, right, bottom, has } = coverageOf('fog.reveal', region);
    const level = this.#levels.get(levelName);
    if ((right - left) * (bottom - top) > MAX_REGION_CELLS) {
      refuse(`fog.reveal: a region may have ${MAX_REGION_CELLS} cells. Reveal it in parts.`);
    }
    for (let y = Math.floor(top); y < bottom; y++) {
      for (let x = Math.floor(left); x < right; x++) if (has(x + 0.5, y + 0.5)) this.map.remember(level, x, y, SEEN);
    }
  }

  /** Forgets all that has been seen. */
  reset(): void {
    this.map.clear();
  }

  protected override invalidate(_changes: Partial<FogSettings>, affects: number): void {
    if (affects & SHAPE) this.map.restart();
  }
}

import type { Point } from 'isorelief';
import type { Arena } from './arena';

export type Weapon = 'arrow' | 'fireball' | 'gust';

/** A click this near a raider, in tiles, is aimed at him. */
const AIM_HELP = 1.2;
const SIGHT = 8;

/** The hero's weapons, and what he has learnt. */
export class Player {
  /** Seconds between uses. */
  readonly rests = { arrow: 0.42, fireball: 5, gust: 7 };
  /** Seconds until each is ready. */
  readonly waits = { arrow: 0, fireball: 0, gust: 0 };
  readonly #arena: Arena;
  #arrowDamage = 1;
  #fireReach = 1.6;

  /** By the words that offer each. */
  readonly lessons: Record<string, () => void> = {
    'Heavier arrows': () => this.#arrowDamage++,
    'A quicker bow': () => (this.rests.arrow *= 0.65),
    'A wider fireball': () => (this.#fireReach *= 1.5),
    'Quicker spells': () => Object.assign(this.rests, { fireball: 3, gust: 4 }),
    'Five more hearts': () => (this.#arena.hero.fullHealth += 5),
    'Quicker feet': () => (this.#arena.hero.entity.speed *= 1.25),
  };

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  update(seconds: number): void {
    for (const weapon of Object.keys(this.waits) as Weapon[]) this.waits[weapon] -= seconds;
  }

  /** With no place, it is aimed at the nearest raider. */
  use(weapon: Weapon, place?: Point): void {
    const arena = this.#arena;
    const { hero, world } = arena;
    if (this.waits[weapon] > 0 || !world.timeScale || !hero.health) return;
    const [foe] = arena.foesOf(hero, place ?? hero.entity, place ? AIM_HELP : SIGHT);
    const mark = foe?.entity ?? place;
    if (weapon === 'gust') arena.blast(hero, 1, 2.6, '#b0e0ff');
    else if (!mark) return;
    else {
      hero.entity.face(mark);
      if (weapon === 'arrow') arena.shoot(hero, mark, this.#arrowDamage, 15);
      else arena.castFireball(hero, mark, 4, this.#fireReach);
    }
    this.waits[weapon] = this.rests[weapon];
  }
}

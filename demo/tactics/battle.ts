import type { Clip, Entity, Highlight, Place, Point, World } from 'isorelief';
import { centreOf } from '../shared/cells';
import { say } from '../shared/page';

export interface Unit {
  entity: Entity;
  isPlayers: boolean;
  health: number;
  /** How many cells away it can strike. */
  reach: number;
  hasMoved: boolean;
  hasStruck: boolean;
}

/** The raiders have the hill and the first blow, so they get less. */
export const fullHealth = (isPlayers: boolean): number => (isPlayers ? 6 : 4);
const MOVES = 4;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const BY_CELL = { directions: 4, smooth: false } as const;

/** The rules: each turn, a unit may move and then strike, harder from higher ground. */
export class Battle {
  readonly units: Unit[] = [];
  readonly #world: World;
  #selected: Unit | undefined;
  #marks: Highlight[] = [];
  #isBusy = false;

  constructor(world: World) {
    this.#world = world;
    say('Take the hill from the raiders. Pick one of your three.');
  }

  enlist(art: Clip, cell: Point, isPlayers: boolean, reach = 1): void {
    const entity = this.#world.add(art, {
      ...centreOf(cell),
      solid: true,
      speed: 4,
      maxStep: 8,
      facing: isPlayers ? 135 : 45,
    });
    this.units.push({ entity, isPlayers, reach, health: fullHealth(isPlayers), hasMoved: false, hasStruck: false });
  }

  async click(place: Place & { entity: Entity | null }): Promise<void> {
    if (this.#isBusy || this.#isOver()) return;
    const unit = this.#selected;
    const target = this.units.find(({ entity }) => (place.entity ? entity === place.entity : gap(entity, place) === 0));
    if (target?.isPlayers || !unit) return this.#select(target?.isPlayers ? target : undefined);
    if (target) {
      if (this.#targets(unit).includes(target)) this.#strike(unit, target);
      else say(unit.hasStruck ? 'This one has struck already.' : 'Too far to strike.');
      return this.#mark();
    }
    if (!this.#range(unit).some((cell) => gap(cell, place) === 0)) return this.#select(undefined);
    this.#isBusy = true;
    await this.#move(unit, place);
    this.#isBusy = false;
    this.#select(unit);
  }

  async endTurn(): Promise<void> {
    if (this.#isBusy || this.#isOver()) return;
    this.#isBusy = true;
    this.#select(undefined);
    say('The raiders move.');
    for (const raider of this.units.filter(({ isPlayers }) => !isPlayers)) {
      const goal = this.#approach(raider);
      if (goal && !this.#targets(raider).length) await this.#move(raider, goal);
      const [victim] = this.#targets(raider);
      if (victim) this.#strike(raider, victim);
    }
    for (const unit of this.units) unit.hasMoved = unit.hasStruck = false;
    this.#isBusy = false;
    if (!this.#isOver()) say('Your turn.');
  }

  #select(unit: Unit | undefined): void {
    this.#selected = unit;
    this.#mark();
    if (!unit) say('Pick one of your own.');
    else if (this.#targets(unit).length) say('Click a raider on a red cell to strike.');
    else say(unit.hasMoved ? 'Pick another, or end the turn.' : 'Click a blue cell to move.');
  }

  #mark(): void {
    const unit = this.#selected;
    for (const mark of this.#marks.splice(0)) mark.remove();
    for (const other of this.units) other.entity.outline = other === unit ? '#ffe27a' : null;
    if (!unit) return;
    this.#marks.push(
      this.#world.highlight(this.#range(unit), { color: '#2f7cff', opacity: 0.45, outline: '#9fd4ff' }),
      this.#world.highlight(
        this.#targets(unit).map(({ entity }) => entity),
        { color: '#ff4030', outline: '#ffd8d0' },
      ),
    );
  }

  #range(unit: Unit): Point[] {
    if (unit.hasMoved) return [];
    return this.#world.reachable(unit.entity, MOVES, { directions: 4 }).filter((cell) => gap(cell, unit.entity) > 0);
  }

  /** The furthest that a unit can get this turn, on the shortest way to a cell beside a foe. */
  #approach(unit: Unit): Point | undefined {
    const range = this.#range(unit);
    const [way = []] = this.#foes(unit)
      .flatMap(({ entity }) => SIDES.map(([dx, dy]) => ({ x: entity.x + dx, y: entity.y + dy })))
      .flatMap((goal) => {
        const path = this.#world.findPath(unit.entity, goal, BY_CELL);
        return path && gap(path[path.length - 1], goal) === 0 ? [path] : [];
      })
      .sort((a, b) => a.length - b.length);
    return way.filter((place) => range.some((cell) => gap(cell, place) === 0)).pop();
  }

  #foes(unit: Unit): Unit[] {
    return this.units.filter(({ isPlayers }) => isPlayers !== unit.isPlayers);
  }

  #targets(unit: Unit): Unit[] {
    return this.#foes(unit).filter(({ entity }) => !unit.hasStruck && gap(entity, unit.entity) <= unit.reach);
  }

  async #move(unit: Unit, to: Point): Promise<void> {
    unit.hasMoved = true;
    this.#mark();
    const path = this.#world.findPath(unit.entity, centreOf(to), BY_CELL);
    if (path) await unit.entity.walkTo(path);
  }

  #strike(unit: Unit, target: Unit): void {
    const damage = unit.entity.z > target.entity.z ? 3 : 2;
    unit.hasStruck = unit.hasMoved = true;
    target.health -= damage;
    target.entity.tint = '#ff6060';
    setTimeout(() => {
      if (target.health > 0) target.entity.tint = null;
    }, 250);
    say(damage > 2 ? 'A heavy blow, from higher ground!' : 'A hit.');
    if (target.health > 0) return;
    target.entity.remove();
    this.units.splice(this.units.indexOf(target), 1);
    if (this.#isOver()) say(unit.isPlayers ? 'The hill is yours.' : 'The raiders keep the hill.');
  }

  #isOver(): boolean {
    return !this.#foes(this.units[0]).length;
  }
}

/** How many cells apart, along the grid. */
function gap(a: Point, b: Point): number {
  return Math.abs(Math.floor(a.x) - Math.floor(b.x)) + Math.abs(Math.floor(a.y) - Math.floor(b.y));
}

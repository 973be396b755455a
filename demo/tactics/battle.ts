import type { Clip, Highlight, Hit, Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { centreOf, distance } from '../shared/cells';
import { say } from '../shared/page';
import { Show } from './show';
import { fullHealth, gap, type Unit } from './unit';

/** A blue cell behind a figure takes the clicks within so many tiles of its centre. The rest go to the figure. */
const CELL_CORE = 0.36;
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
  readonly #show: Show;
  #selected: Unit | undefined;
  /** The cell that one more click moves to. */
  #proposed: Point | undefined;
  #marks: Highlight[] = [];
  #isBusy = false;

  constructor(world: World, kit: Kit) {
    this.#world = world;
    this.#show = new Show(world, kit, this.units);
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

  /** Whether the player may give an order now. */
  get isPlayersTurn(): boolean {
    return !this.#isBusy && !this.#isOver();
  }

  /** `ground` is the place under the pointer, whatever stands on it. A finger may have missed what it meant. */
  async click(hit: Hit, ground: Point | null, isFinger: boolean): Promise<void> {
    if (!this.isPlayersTurn) return;
    const unit = this.#selected;
    const target = this.units.find(({ entity }) => (hit.entity ? entity === hit.entity : gap(entity, hit) === 0));
    const cell = unit && ground && this.#range(unit).find((cell) => gap(cell, ground) === 0);
    if (cell && (!target || distance(centreOf(cell), ground) < CELL_CORE)) {
      const isSure = (!isFinger && !target) || (this.#proposed && gap(this.#proposed, cell) === 0);
      return isSure ? this.#act(() => this.#move(unit, cell).then(() => this.#select(unit))) : this.#propose(cell);
    }
    if (!unit || !target || target.isPlayers) return this.#select(target?.isPlayers ? target : undefined);
    if (this.#targets(unit).includes(target)) return this.#act(() => this.#strike(unit, target));
    say(unit.hasStruck ? 'This one has struck already.' : 'Too far to strike.');
  }

  async endTurn(): Promise<void> {
    if (!this.isPlayersTurn) return;
    await this.#act(async () => {
      this.#select(undefined);
      say('The raiders move.');
      await this.#world.tween({}, {}, { duration: 0.6 });
      for (const raider of this.units.filter(({ isPlayers }) => !isPlayers)) {
        const goal = this.#approach(raider);
        if (goal && !this.#targets(raider).length) await this.#move(raider, goal);
        const [victim] = this.#targets(raider);
        if (victim) await this.#strike(raider, victim);
      }
      for (const unit of this.units) unit.hasMoved = unit.hasStruck = false;
      if (!this.#isOver()) say('Your turn.');
    });
  }

  async #act(action: () => Promise<void>): Promise<void> {
    this.#isBusy = true;
    this.#proposed = undefined;
    await action();
    this.#isBusy = false;
  }

  #propose(cell: Point): void {
    this.#proposed = cell;
    this.#mark();
    say('Pick the white cell again to move there.');
  }

  #select(unit: Unit | undefined): void {
    this.#selected = unit;
    this.#proposed = undefined;
    this.#mark();
    if (!unit) say('Pick one of your own.');
    else if (this.#targets(unit).length) say('Pick a raider on a red cell to strike.');
    else say(unit.hasMoved ? 'Pick another, or end the turn.' : 'Pick a blue cell to move.');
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
      this.#world.highlight(this.#proposed ? [this.#proposed] : [], { color: '#fff', opacity: 0.8 }),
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

  async #strike(unit: Unit, target: Unit): Promise<void> {
    const damage = unit.entity.z > target.entity.z ? 3 : 2;
    unit.hasStruck = unit.hasMoved = true;
    this.#mark();
    await this.#show.attack(unit.entity, target.entity, unit.reach > 1);
    target.health -= damage;
    say(damage > 2 ? 'A heavy blow, from higher ground!' : 'A hit.');
    await this.#show.wound(target.entity, damage);
    if (target.health > 0) return;
    await this.#show.fall(target.entity);
    this.units.splice(this.units.indexOf(target), 1);
    if (this.#isOver()) say(unit.isPlayers ? 'The hill is yours.' : 'The raiders keep the hill.');
  }

  #isOver(): boolean {
    return !this.#foes(this.units[0]).length;
  }
}

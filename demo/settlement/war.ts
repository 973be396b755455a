import type { Entity, Place, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { Blows } from '../shared/blows';
import { area, distance } from '../shared/cells';
import { say } from '../shared/page';
import { HALL, KEEP, MUSTER } from './land';

export interface Soldier {
  entity: Entity;
  isPlayers: boolean;
  health: number;
  fullHealth: number;
  /** How far its walls or its body reach from its centre, in tiles. */
  girth: number;
  /** Where he goes on to after a fight. A building has none. */
  goal?: Place;
  /** Seconds until he acts again. */
  rest: number;
  isFighting?: boolean;
}

const SIGHT = 3.5;
const ARM = 0.65;
const FIRST_RAID_SECONDS = 110;
const RAID_SECONDS = 55;

/** Both armies, and the two buildings that they fight over. */
export class War {
  readonly soldiers = new Set<Soldier>();
  readonly hall: Soldier;
  readonly keep: Soldier;
  readonly blows: Blows;
  untilRaid = FIRST_RAID_SECONDS;
  readonly #world: World;
  readonly #kit: Kit;
  #raids = 0;

  constructor(world: World, kit: Kit) {
    this.#world = world;
    this.#kit = kit;
    this.blows = new Blows(world, kit);
    this.hall = this.#enlist(world.add(kit.inn, { ...HALL, name: 'hall' }), true, 200, 2);
    this.keep = this.#enlist(world.add(kit.tower, { ...KEEP, name: 'keep' }), false, 160, 1.2);
    for (const { x, y } of area(0, 0, 3, 5)) this.#raider({ x: KEEP.x - 5.5 + x * 1.2, y: KEEP.y - 2.2 + y });
  }

  get figures(): Entity[] {
    return [...this.soldiers].filter(({ goal }) => goal).map(({ entity }) => entity);
  }

  get knights(): Entity[] {
    return this.figures.filter(({ name }) => name === 'knight');
  }

  recruit(place: Place): void {
    const knight = this.#world.add(this.#kit.knight, { ...place, name: 'knight', solid: true, speed: 2.4 });
    this.#enlist(knight, true, 6).goal = MUSTER;
    this.order([knight], MUSTER);
  }

  order(entities: Entity[], goal: Place): void {
    for (const soldier of this.soldiers) if (entities.includes(soldier.entity)) soldier.goal = goal;
    this.#world.send(entities, goal, { nearest: true });
  }

  update(seconds: number): void {
    this.untilRaid -= seconds;
    if (this.untilRaid <= 0) this.#raid();
    for (const soldier of this.soldiers) {
      soldier.rest -= seconds;
      if (soldier.goal && soldier.rest <= 0) this.#act(soldier, soldier.goal);
    }
  }

  #raid(): void {
    this.untilRaid = RAID_SECONDS;
    const ranks = area(0, 0, 2 + this.#raids++, 2);
    const party = ranks.map(({ x, y }) => this.#raider({ x: KEEP.x + 2 + y, y: KEEP.y - 3 + x * 0.7 }));
    this.order(party, { x: HALL.x + 2.2, y: HALL.y + 1 });
    say(`${party.length} raiders are coming for the hall.`, 6);
  }

  #raider(place: Place): Entity {
    const raider = this.#world.add(this.#kit.raider, {
      ...place,
      name: 'raider',
      solid: true,
      speed: 1.9,
      facing: 225,
    });
    this.#enlist(raider, false, 6).goal = place;
    return raider;
  }

  #enlist(entity: Entity, isPlayers: boolean, health: number, girth = entity.radius): Soldier {
    const soldier = { entity, isPlayers, health, fullHealth: health, girth, rest: 0 };
    this.soldiers.add(soldier);
    return soldier;
  }

  /** He strikes a foe within reach, closes with one in sight, or else goes on to his goal. */
  #act(soldier: Soldier, goal: Place): void {
    const { entity } = soldier;
    const gap = (other: Soldier): number => distance(other.entity, entity) - other.girth;
    const [foe] = [...this.soldiers]
      .filter((other) => other.isPlayers !== soldier.isPlayers && gap(other) < SIGHT)
      .sort((a, b) => gap(a) - gap(b));
    soldier.rest = 0.2 + Math.random() * 0.2;
    if (foe && gap(foe) < ARM) this.#strike(soldier, foe);
    else if (foe) entity.walkTo(foe.entity, { nearest: true });
    else if (soldier.isFighting) this.order([entity], goal);
    soldier.isFighting = Boolean(foe);
  }

  #strike(soldier: Soldier, foe: Soldier): void {
    const { entity } = soldier;
    const world = this.#world;
    soldier.rest += 0.7;
    entity.stop();
    entity.face(foe.entity);
    entity.rotation = Math.cos((entity.facing * Math.PI) / 180) * 25;
    world.tween(entity, { rotation: 0 });
    if (--foe.health > 0 && foe.goal) this.blows.wound(foe.entity, 3);
    if (foe.health > 0) return;
    this.soldiers.delete(foe);
    if (foe.goal) this.blows.fall(foe.entity);
    else this.#burn(foe.entity);
  }

  #burn(carrier: Entity): void {
    const world = this.#world;
    world.addEmitter({ ...this.#kit.fire, carrier, lift: 90, radius: 0.9, rate: 400, collides: false });
    world.addEmitter({ ...this.#kit.smoke, carrier, lift: 130, radius: 0.6, rate: 40, tint: '#403c48' });
    world.tween(carrier, { tint: '#504048' }, { duration: 2 });
    world.camera.shake(8, 0.8);
  }
}

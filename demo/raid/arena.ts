import type { Art, Entity, Hit, Point, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import { Blows, CHEST } from '../shared/blows';
import { distance } from '../shared/cells';
import { makeArt } from './art';

export interface Fighter {
  entity: Entity;
  health: number;
  fullHealth: number;
}

const GRAVITY = 220;
const HEART_CHANCE = 0.14;

/** Who is in the fight, and the weapons that both sides use. */
export class Arena {
  readonly hero: Fighter;
  readonly raiders = new Set<Fighter>();
  readonly #blows: Blows;
  readonly #art: ReturnType<typeof makeArt>;
  readonly #hearts = new Set<Entity>();

  constructor(
    readonly world: World,
    readonly kit: Kit,
  ) {
    this.#blows = new Blows(world, kit);
    this.#art = makeArt(world);
    const look = { name: 'hero', silhouette: '#9cf9', pickable: false };
    const entity = world.add(kit.mage, { x: 22.5, y: 24, solid: true, immovable: true, speed: 3.6, ...look });
    world.addLamp({ carrier: entity, lift: 34, radius: 5, color: '#a8c8ff' });
    this.hero = { entity, health: 10, fullHealth: 10 };
  }

  /** The hero picks up hearts that he needs. */
  update(): void {
    const { hero } = this;
    for (const heart of this.#hearts) {
      if (distance(heart, hero.entity) > 0.7 || hero.health === hero.fullHealth) continue;
      hero.health = Math.min(hero.fullHealth, hero.health + 2);
      this.#blows.announce(hero.entity, '+2');
      this.#hearts.delete(heart);
      heart.remove();
    }
  }

  /** Those within reach of a place whom this fighter may hurt, nearest first. */
  foesOf(fighter: Fighter, place: Point, reach: number): Fighter[] {
    const gap = ({ entity }: Fighter): number => distance(entity, place) - entity.radius;
    const foes = fighter === this.hero ? [...this.raiders] : [this.hero];
    return foes.filter((foe) => gap(foe) <= reach).sort((a, b) => gap(a) - gap(b));
  }

  hurt(fighter: Fighter, damage: number): void {
    if (fighter.health <= 0) return;
    const { entity } = fighter;
    fighter.health = Math.max(0, fighter.health - damage);
    this.#blows.wound(entity, 5 * damage);
    if (fighter === this.hero) this.world.camera.shake(3 + 2 * damage, 0.3);
    if (fighter.health) return;
    this.raiders.delete(fighter);
    this.#blows.fall(entity);
    if (Math.random() > HEART_CHANCE) return;
    this.#hearts.add(this.world.add(this.#art.heart, { x: entity.x, y: entity.y, lift: 12, pickable: false }));
  }

  /** It flies in a low arc, and on past its mark. */
  async shoot(archer: Fighter, mark: Point, damage: number, speed: number): Promise<void> {
    const arrow = this.#missile(this.#art.arrow, archer);
    const hit = await this.#throw(arrow, archer, mark, speed, CHEST);
    const victim = this.foesOf(archer, arrow, 1).find(({ entity }) => entity === hit?.entity);
    if (victim) this.hurt(victim, damage);
    else await this.world.tween(arrow, { opacity: 0 }, { delay: 0.8 });
    arrow.remove();
  }

  async castFireball(caster: Fighter, mark: Point, damage: number, reach: number): Promise<void> {
    const { world, kit } = this;
    const ball = this.#missile(this.#art.fireball, caster);
    world.addEmitter({ ...kit.fire, carrier: ball, lift: 0, rate: 90, life: 0.35 });
    world.addLamp({ carrier: ball, lift: 0, radius: 3, color: '#ff8030' });
    await this.#throw(ball, caster, mark, 7, 0);
    const { x, y } = ball;
    ball.remove();
    world
      .addEmitter({ ...kit.fire, x, y, rate: 0, speed: [0, 3 * reach], drag: 2 })
      .burst(120)
      .finish();
    world
      .addEmitter({ ...kit.sparks, x, y })
      .burst(40)
      .finish();
    world.camera.shake(6, 0.35);
    for (const foe of this.foesOf(caster, { x, y }, reach)) this.hurt(foe, damage);
    const blaze = world.addLamp({ x, y, lift: 30, radius: 3 * reach, color: '#ffa050', intensity: 3 });
    await world.tween(blaze, { intensity: 0 }, { duration: 0.6, ease: 'out' });
    blaze.remove();
  }

  /** Throws back whoever is near, and no larger than the one who does it. */
  blast(fighter: Fighter, damage: number, reach: number, tint: string): void {
    const { x, y } = fighter.entity;
    const ring = { x, y, speed: 3.2 * reach, life: 0.6, glow: 1, tint };
    this.world
      .addEmitter({ ...this.kit.dust, ...ring })
      .burst(110)
      .finish();
    for (const foe of this.foesOf(fighter, fighter.entity, reach)) {
      const push = 4 / (distance(foe.entity, fighter.entity) || 1);
      const isLight = foe.entity.radius <= fighter.entity.radius;
      this.hurt(foe, damage);
      if (!foe.health || !isLight) continue;
      foe.entity.stop();
      foe.entity.launch({ x: (foe.entity.x - x) * push, y: (foe.entity.y - y) * push, z: 150 });
    }
  }

  #missile(art: Art, { entity: { x, y } }: Fighter): Entity {
    return this.world.add(art, { x, y, lift: CHEST, pickable: false });
  }

  /** It passes the mark `height` pixels up. Raiders shoot past each other. */
  #throw(missile: Entity, thrower: Fighter, mark: Point, speed: number, height: number): Promise<Hit | null> {
    const ignore = (thrower === this.hero ? [thrower] : [...this.raiders]).map(({ entity }) => entity);
    return missile.launchAt({ x: mark.x, y: mark.y, z: height }, { speed, gravity: GRAVITY, ignore, align: true });
  }
}

import type { EntityOptions, Point } from 'isorelief';
import { area, centreOf, distance } from '../shared/cells';
import type { Arena, Fighter } from './arena';
import { GATES } from './village';

interface Breed {
  health: number;
  /** How near it comes before it attacks, in tiles. */
  range: number;
  /** Seconds between attacks. */
  rest: number;
  look: EntityOptions;
  attack(arena: Arena, self: Fighter): unknown;
}

const SLAM_REACH = 2.6;

const BREEDS = {
  raider: { health: 2, range: 0.75, rest: 1.1, look: { speed: 1.9 }, attack: swing(1) },
  runner: { health: 1, range: 0.7, rest: 0.9, look: { speed: 3.1, scale: 0.8, tint: '#ffe090' }, attack: swing(1) },
  archer: {
    health: 2,
    range: 5.5,
    rest: 2.6,
    look: { speed: 1.7, tint: '#90ffb0' },
    attack: (arena, self) => arena.shoot(self, arena.hero.entity, 1, 6),
  },
  brute: { health: 8, range: 0.95, rest: 1.6, look: { speed: 1.3, scale: 1.45, radius: 0.38 }, attack: swing(2) },
  warlord: {
    health: 140,
    range: 7,
    rest: 2.2,
    look: { speed: 1.4, scale: 2.3, radius: 0.55, tint: '#ff9090', glow: 0.6 },
    attack: (arena, self) =>
      distance(self.entity, arena.hero.entity) < SLAM_REACH + 0.5
        ? slam(arena, self)
        : arena.castFireball(self, arena.hero.entity, 2, 1.2),
  },
} satisfies Record<string, Breed>;

type Wave = Partial<Record<keyof typeof BREEDS, number>>;

export const WAVES: Wave[] = [
  { raider: 10 },
  { raider: 24, archer: 8 },
  { runner: 32, raider: 20, brute: 6 },
  { raider: 32, archer: 16, runner: 20, brute: 14 },
  { warlord: 1, raider: 20, runner: 16, archer: 4 },
];

/** Raiders come in bands of four from one gate, so many seconds apart. */
const BAND = { size: 4, seconds: 2.2, stride: 0.25 };
/** How long an attack is seen coming, so that it can be dodged. */
const WIND_UP_SECONDS = 0.3;

/** Brings the raiders on, and decides what each does. */
export class Horde {
  readonly #arena: Arena;
  readonly #minds = new WeakMap<Fighter, { breed: Breed; rest: number }>();
  #waiting: Breed[] = [];
  #untilNext = 0;

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  get left(): number {
    return this.#waiting.length + this.#arena.raiders.size;
  }

  /** The breeds come mixed, each spread evenly through the wave. */
  send(wave: Wave): void {
    this.#waiting = Object.entries(wave)
      .flatMap(([name, count]) => Array.from({ length: count }, (_, index) => ({ name, turn: index / count })))
      .sort((a, b) => a.turn - b.turn)
      .map(({ name }) => BREEDS[name as keyof Wave]);
  }

  update(seconds: number): void {
    this.#untilNext -= seconds;
    const next = this.#untilNext <= 0 && this.#waiting.shift();
    if (next) this.#spawn(next, GATES[Math.floor(this.#waiting.length / BAND.size) % GATES.length]);
    for (const raider of this.#arena.raiders) this.#think(raider, seconds);
  }

  #spawn(breed: Breed, gate: Point): void {
    const { world, kit, raiders } = this.#arena;
    const look = { name: 'raider', solid: true, glow: 0.3, silhouette: '#f448', ...breed.look };
    const entity = world.add(breed === BREEDS.warlord ? kit.knight : kit.raider, { ...gate, ...look });
    if (breed === BREEDS.warlord) world.addLamp({ carrier: entity, lift: 70, radius: 5, color: '#ff4030' });
    const raider = { entity, health: breed.health, fullHealth: breed.health };
    raiders.add(raider);
    this.#minds.set(raider, { breed, rest: 1 });
    this.#untilNext = this.#waiting.length % BAND.size ? BAND.stride : BAND.seconds;
  }

  #think(raider: Fighter, seconds: number): void {
    const { world, hero } = this.#arena;
    const { entity } = raider;
    const mind = this.#minds.get(raider) as { breed: Breed; rest: number };
    mind.rest -= seconds;
    // Thrown back, or in the middle of an attack.
    if (entity.flightVelocity || mind.rest > mind.breed.rest - 1) return;
    const eyes = ({ x, y, z }: typeof entity): Point & { z: number } => ({ x, y, z: z + 26 });
    const isInRange = distance(entity, hero.entity) < mind.breed.range;
    const canAttack = isInRange && !world.raycast(eyes(entity), eyes(hero.entity), { ignore: hero.entity });
    if (canAttack && mind.rest <= 0) {
      entity.stop();
      mind.rest = mind.breed.rest;
      mind.breed.attack(this.#arena, raider);
    } else if (canAttack && mind.breed !== BREEDS.warlord) entity.stop();
    else entity.walkTo(hero.entity, { nearest: true });
  }
}

function swing(damage: number): Breed['attack'] {
  return async (arena, self) => {
    const { world } = arena;
    const lean = self.entity.screenBounds.x < arena.hero.entity.screenBounds.x ? 1 : -1;
    await world.tween(self.entity, { rotation: -18 * lean }, { duration: WIND_UP_SECONDS });
    if (!self.health) return;
    self.entity.rotation = 25 * lean;
    world.tween(self.entity, { rotation: 0 });
    for (const foe of arena.foesOf(self, self.entity, self.entity.radius + 0.5)) arena.hurt(foe, damage);
  };
}

/** He leaps, and the ground that he will shake turns red meanwhile. */
async function slam(arena: Arena, self: Fighter): Promise<void> {
  const { entity } = self;
  const cells = area(Math.floor(entity.x) - 3, Math.floor(entity.y) - 3, 7, 7);
  const shaken = cells.filter((cell) => distance(centreOf(cell), entity) < SLAM_REACH);
  const warning = arena.world.highlight(shaken, { color: '#ff3020', opacity: 0.6 });
  await entity.launch({ z: 270 });
  warning.remove();
  if (!self.health) return;
  arena.world.camera.shake(12, 0.5);
  arena.blast(self, 3, SLAM_REACH - 0.3, '#ff9060');
}

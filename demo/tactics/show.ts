import type { Entity, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import type { Context } from 'isorelief/plugin';
import { Blows, CHEST } from '../shared/blows';
import { fullHealth, type Unit } from './unit';

/** Pixels from a figure's feet to its bar. Figures stand in columns 32 apart, and the bar is in the gap between two. */
const BAR = { right: 14, up: 6, width: 4, pip: 4 };

/** What a battle looks like: health bars, blows and deaths. */
export class Show {
  readonly #world: World;
  readonly #kit: Kit;
  readonly #blows: Blows;

  constructor(world: World, kit: Kit, units: Unit[]) {
    this.#world = world;
    this.#kit = kit;
    world.on('draw', (context) => {
      for (const unit of units) this.#drawBar(context, unit);
    });
    this.#blows = new Blows(world, kit);
  }

  /** Resolves at the moment that the blow lands. */
  async attack(from: Entity, to: Entity, isSpell: boolean): Promise<void> {
    const world = this.#world;
    const { x, y } = from;
    const face = (): unknown => from.face(to);
    face();
    if (isSpell) {
      const bolt = world.addEmitter({ ...this.#kit.fire, x, y, lift: CHEST, rate: 220, life: 0.25, radius: 0.08 });
      await world.tween(bolt, { x: to.x, y: to.y }, { duration: 0.45, ease: 'in' });
      bolt.finish();
      return;
    }
    await world.tween(from, { x: x + (to.x - x) * 0.4, y: y + (to.y - y) * 0.4 }, { duration: 0.16, ease: 'in' });
    // Going back would turn him round.
    const stop = world.on('draw', face);
    world.tween(from, { x, y }, { duration: 0.2 }).then(stop).then(face);
  }

  wound(entity: Entity, damage: number): Promise<void> {
    this.#blows.announce(entity, `−${damage}`);
    this.#world.camera.shake(damage, 0.2);
    return this.#blows.wound(entity, 6 * damage);
  }

  fall(entity: Entity): Promise<void> {
    return this.#blows.fall(entity);
  }

  /** It fills from the bottom. Lost points stay, as pale empty boxes. */
  #drawBar(context: Context, unit: Unit): void {
    const { entity, health, isPlayers } = unit;
    const { zoom } = this.#world.camera;
    const feet = this.#world.toScreen(entity.x, entity.y, entity.z);
    const [width, pip] = [BAR.width, BAR.pip].map((pixels) => Math.max(4, Math.round(pixels * zoom)));
    const [left, bottom] = [Math.round(feet.x + BAR.right * zoom), Math.round(feet.y - BAR.up * zoom)];
    const full = fullHealth(isPlayers);
    context.fillStyle = '#191a2c';
    context.fillRect(left - 1, bottom - full * pip - 1, width + 2, full * pip + 1);
    for (let point = 0; point < full; point++) {
      context.fillStyle = point >= health ? '#8b8aa3' : isPlayers ? '#8fe05c' : '#ff5a40';
      context.fillRect(left, bottom - (point + 1) * pip, width, pip - 1);
    }
  }
}

import type { Entity, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import type { Context } from 'isorelief/plugin';
import { fullHealth, type Unit } from './unit';

const CHEST = 22;
/** Pixels from a figure's feet to its bar. Figures stand in columns 32 apart, and the bar is in the gap between two. */
const BAR = { right: 14, up: 6, width: 4, pip: 4 };

/** What a battle looks like: health bars, blows and deaths. */
export class Show {
  readonly #world: World;
  readonly #kit: Kit;
  readonly #numbers = new Set<{ text: string; x: number; y: number; z: number; opacity: number }>();

  constructor(world: World, kit: Kit, units: Unit[]) {
    this.#world = world;
    this.#kit = kit;
    world.on('draw', (context) => {
      for (const unit of units) this.#drawBar(context, unit);
      this.#drawNumbers(context);
    });
  }

  /** Resolves at the moment that the blow lands. */
  async attack(from: Entity, to: Entity, isSpell: boolean): Promise<void> {
    const world = this.#world;
    const { x, y } = from;
    const face = (): unknown => from.set({ facing: world.engine.projection.facingOf(to.x - x, to.y - y) });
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

  async wound(entity: Entity, damage: number): Promise<void> {
    const world = this.#world;
    const { x, y, z } = entity;
    const number = { text: `−${damage}`, x, y, z: z + 2 * CHEST, opacity: 2 };
    this.#numbers.add(number);
    world.tween(number, { z: number.z + 20, opacity: 0 }, { duration: 1 }).then(() => this.#numbers.delete(number));
    world
      .addEmitter({ ...this.#kit.sparks, x, y, lift: CHEST })
      .burst(6 * damage)
      .finish();
    world.camera.shake(damage, 0.2);
    entity.flash = '#fff';
    await world.tween(entity, { flash: '#f000' }, { duration: 0.4 });
    entity.flash = null;
  }

  async fall(entity: Entity): Promise<void> {
    const world = this.#world;
    await world.tween(entity, { rotation: 85 }, { duration: 0.45, ease: 'bounce' });
    world
      .addEmitter({ ...this.#kit.dust, x: entity.x, y: entity.y })
      .burst(10)
      .finish();
    await world.tween(entity, { opacity: 0 }, { duration: 0.4, delay: 0.2 });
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

  #drawNumbers(context: Context): void {
    Object.assign(context, { font: 'bold 22px system-ui', textAlign: 'center', lineWidth: 4, lineJoin: 'round' });
    for (const { text, x, y, z, opacity } of this.#numbers) {
      const point = this.#world.toScreen(x, y, z);
      Object.assign(context, { globalAlpha: Math.min(opacity, 1), strokeStyle: '#191a2c', fillStyle: '#ffe27a' });
      context.strokeText(text, point.x, point.y);
      context.fillText(text, point.x, point.y);
    }
  }
}

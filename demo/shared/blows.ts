import type { Entity, World } from 'isorelief';
import type { Kit } from 'isorelief/kit';
import type { Context } from 'isorelief/plugin';

/** Pixels above a figure's feet. */
export const CHEST = 22;

/** How wounds and deaths look, in every game. */
export class Blows {
  readonly #world: World;
  readonly #kit: Kit;
  readonly #numbers = new Set<{ text: string; x: number; y: number; z: number; opacity: number }>();

  constructor(world: World, kit: Kit) {
    this.#world = world;
    this.#kit = kit;
    world.on('draw', (context) => this.#drawNumbers(context));
  }

  /** A flash and sparks. Resolves when the flash has faded. */
  async wound(entity: Entity, sparks: number): Promise<void> {
    const { x, y, level } = entity;
    this.#world
      .addEmitter({ ...this.#kit.sparks, x, y, level, lift: CHEST })
      .burst(sparks)
      .finish();
    entity.flash = '#fff';
    if (await this.#world.tween(entity, { flash: '#f000' }, { duration: 0.35 })) entity.flash = null;
  }

  /** Text that rises from a figure's head. */
  async announce({ x, y, z }: Entity, text: string): Promise<void> {
    const number = { text, x, y, z: z + 2 * CHEST, opacity: 2 };
    this.#numbers.add(number);
    await this.#world.tween(number, { z: number.z + 20, opacity: 0 }, { duration: 1 });
    this.#numbers.delete(number);
  }

  /** It topples, fades and is removed. */
  async fall(entity: Entity): Promise<void> {
    const world = this.#world;
    entity.stop();
    entity.set({ solid: false, pickable: false, outline: null });
    await world.tween(entity, { rotation: 85 }, { duration: 0.45, ease: 'bounce' });
    world
      .addEmitter({ ...this.#kit.dust, x: entity.x, y: entity.y, level: entity.level })
      .burst(10)
      .finish();
    await world.tween(entity, { opacity: 0 }, { duration: 0.4, delay: 0.2 });
    entity.remove();
  }

  #drawNumbers(context: Context): void {
    Object.assign(context, { font: 'bold 20px system-ui', textAlign: 'center', lineWidth: 4, lineJoin: 'round' });
    for (const { text, x, y, z, opacity } of this.#numbers) {
      const point = this.#world.toScreen(x, y, z);
      Object.assign(context, { globalAlpha: Math.min(opacity, 1), strokeStyle: '#191a2c', fillStyle: '#ffe27a' });
      context.strokeText(text, point.x, point.y);
      context.fillText(text, point.x, point.y);
    }
    context.globalAlpha = 1;
  }
}

/** A bar over an entity's head, filled to `share`. */
export function drawHealth(context: Context, entity: Entity, share: number, color: string): void {
  const { x, y, width } = entity.screenBounds;
  const length = Math.round(Math.max(20, width * 0.6));
  const [left, top] = [Math.round(x + (width - length) / 2), Math.round(y) - 5];
  context.fillStyle = '#191a2c';
  context.fillRect(left - 1, top - 1, length + 2, 5);
  context.fillStyle = '#8b8aa3';
  context.fillRect(left, top, length, 3);
  context.fillStyle = color;
  context.fillRect(left, top, Math.ceil(length * share), 3);
}

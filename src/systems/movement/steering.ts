import type { Entity } from '../../core/entities/entity';

/** By `KeyboardEvent.code`, so the letters keep their places on any layout: right, down, left, up. */
const KEYS = ['ArrowRight', 'KeyD', 'ArrowDown', 'KeyS', 'ArrowLeft', 'KeyA', 'ArrowUp', 'KeyW'];

/** Moves an entity the way the held keys point on screen. */
export class Steering {
  /** It is kept once removed, as a save may bring it back. */
  entity: Entity | null = null;
  readonly #held = new Set<number>();

  constructor(signal: AbortSignal) {
    addEventListener('keydown', (event) => this.#press(event), { signal });
    addEventListener('keyup', ({ code }) => this.#held.delete(KEYS.indexOf(code)), { signal });
    // A key that is released over another window sends nothing.
    addEventListener('blur', () => this.#held.clear(), { signal });
  }

  /** Degrees clockwise on screen from east, or NaN at rest. */
  get facing(): number {
    const x = this.#holds(0) - this.#holds(4);
    const y = this.#holds(2) - this.#holds(6);
    return x || y ? (Math.atan2(y, x) * 180) / Math.PI : NaN;
  }

  #holds(key: number): number {
    return +(this.#held.has(key) || this.#held.has(key + 1));
  }

  #press(event: KeyboardEvent): void {
    const key = KEYS.indexOf(event.code);
    const typing = (event.composedPath()[0] as Element).matches?.('input,select,:read-write');
    if (key < 0 || !this.entity || this.entity.removed || typing || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    this.#held.add(key);
  }
}

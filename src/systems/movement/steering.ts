import type { Entity } from '../../core/entities/entity';
import type { Viewport } from '../../core/view/viewport';

/** By `KeyboardEvent.code`, so the letters keep their places on any layout: right, down, left, up. */
const KEYS = ['ArrowRight', 'KeyD', 'ArrowDown', 'KeyS', 'ArrowLeft', 'KeyA', 'ArrowUp', 'KeyW'];

/** Moves an entity the way the held keys point on screen. */
export class Steering {
  /** It is kept once removed, as a save may bring it back. */
  entity: Entity | null = null;
  readonly #held = new Set<number>();

  constructor({ element, life: { signal } }: Viewport) {
    // A canvas in an iframe has a window of its own, which gets the keys once it is clicked.
    for (const view of new Set([self, element?.ownerDocument.defaultView ?? self])) {
      view.addEventListener('keydown', (event) => this.#press(event), { signal });
      // Capturing hears a release that the page stops on its way.
      view.addEventListener('keyup', (event) => this.#release(event), { signal, capture: true });
      // A key that is released over another window, or over a menu, sends nothing.
      view.addEventListener('blur', () => this.#held.clear(), { signal });
      view.addEventListener('contextmenu', (event) => event.defaultPrevented || this.#held.clear(), { signal });
    }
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

  #release({ key, code }: KeyboardEvent): void {
    // macOS sends no release for any other key while Command is held.
    if (key === 'Meta' || code.startsWith('Meta')) this.#held.clear();
    this.#held.delete(KEYS.indexOf(code));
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

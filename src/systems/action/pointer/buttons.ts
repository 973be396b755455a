import type { Point } from '../../../core';
import type { Engine } from '../../../core/engine';
import { MOUSE_SLOP, TOUCH_SLOP } from '../../../core/view/pointers';

const LONG_PRESS_MS = 500;
/** Values of `event.button`, and bits of `event.buttons`. */
const [MIDDLE, RIGHT] = [1, 2];
const [HOLDS_RIGHT, HOLDS_MIDDLE] = [2, 4];

/** Reads the right button, the middle button and long presses, and keeps where the pointer is. */
export class Buttons {
  /** In canvas points, or null while it is off the canvas. */
  point: Point | null = null;
  /** Where the main button, a pen or a finger last went down. */
  pressedAt: Point = { x: 0, y: 0 };
  readonly #engine: Engine;
  #rightPress?: Point;
  #isPanning = false;
  #longPress?: ReturnType<typeof setTimeout>;

  constructor(engine: Engine) {
    const { signal } = engine;
    const { element } = engine.screen.viewport;
    this.#engine = engine;
    // Capturing puts this before the core's listeners, whose handlers may ask where the pointer is.
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
      element?.addEventListener(type, (event) => this.#read(event), { signal, capture: true });
    }
    for (const type of ['pointercancel', 'pointerleave'])
      element?.addEventListener(type, () => this.#leave(), { signal });
    element?.addEventListener('contextmenu', (event) => this.#isWanted && event.preventDefault(), { signal });
    // The middle button would otherwise scroll the page.
    const holdPage = (event: MouseEvent): unknown => this.#isPanning && event.preventDefault();
    element?.addEventListener('mousedown', holdPage, { signal });
    signal.addEventListener('abort', () => this.#leave());
  }

  get #isWanted(): boolean {
    return this.#engine.events.has('rightclick') && !this.#engine.pointers.tool;
  }

  #read(event: PointerEvent): void {
    const { pointers, screen } = this.#engine;
    const { type, button, buttons } = event;
    const point = pointers.pointOf(event);
    const last = this.point ?? point;
    this.point = point;
    if (type === 'pointerdown' && !button) this.pressedAt = point;
    if (type !== 'pointermove' || distance(point, this.pressedAt) > TOUCH_SLOP) clearTimeout(this.#longPress);
    if (type === 'pointerdown' && !button && event.pointerType !== 'mouse') this.#awaitLongPress(point, event);

    // While another button is held, a press or a release comes as a move.
    const isDown = (bit: number): boolean => type === 'pointerdown' || (type === 'pointermove' && !!(buttons & bit));
    if (this.#rightPress && distance(point, this.#rightPress) > MOUSE_SLOP) this.#rightPress = undefined;
    if (button === RIGHT) {
      if (!isDown(HOLDS_RIGHT) && this.#rightPress) this.#fire(point, event);
      this.#rightPress = isDown(HOLDS_RIGHT) ? point : undefined;
    }
    if (button === MIDDLE) {
      this.#isPanning = isDown(HOLDS_MIDDLE) && !!pointers.controls;
      if (this.#isPanning && event.isTrusted) screen.viewport.element?.setPointerCapture(event.pointerId);
    } else if (this.#isPanning) {
      this.#isPanning = !!(buttons & HOLDS_MIDDLE);
      if (this.#isPanning) pointers.controls?.pan(point.x - last.x, point.y - last.y);
    }
  }

  #awaitLongPress(point: Point, event: PointerEvent): void {
    const { presses } = this.#engine.pointers;
    if (!this.#isWanted || !event.pointerType) return;
    this.#longPress = setTimeout(() => {
      // Taking the press from the core keeps it from ending as a click too.
      if (presses.size === 1 && this.#isWanted && presses.delete(event.pointerId)) this.#fire(point, event);
    }, LONG_PRESS_MS);
  }

  #fire({ x, y }: Point, event: PointerEvent): void {
    const hit = this.#isWanted && this.#engine.pick(x, y);
    if (hit) this.#engine.events.emit('rightclick', hit, event);
  }

  #leave(): void {
    clearTimeout(this.#longPress);
    this.point = null;
    this.#rightPress = undefined;
    this.#isPanning = false;
  }
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

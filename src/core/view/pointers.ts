import type { Point } from '../base/projection';
import type { Hit } from '../render/picking';
import type { CameraControls } from './camera-controls';
import type { Viewport } from './viewport';

export interface PointerEvents {
  /** A press and release of the main button, a pen or a finger on something; not after a drag. */
  click(hit: Hit, event: PointerEvent): void;
  /** The pointer has moved, something else has come under it, or it has left the canvas (null). */
  hover(hit: Hit | null, event: PointerEvent): void;
  /** With what was under the press. Call `event.preventDefault()` to keep the camera's controls out of this drag. */
  dragstart(hit: Hit | null, event: PointerEvent): void;
  drag(hit: Hit | null, event: PointerEvent): void;
  dragend(hit: Hit | null, event: PointerEvent): void;
}

/** A press that wanders less than this is still a click, in canvas points. Fingers wander more. */
export const [MOUSE_SLOP, TOUCH_SLOP] = [4, 10];
/** How much one pixel of the wheel zooms. */
const WHEEL_RATE = 0.0015;
const WHEEL_LINE_PIXELS = 32;
/** Browsers report a trackpad's pinch as the wheel with Control held, at this rate. */
const PINCH_RATE = 0.01;
/** A mouse's wheel gives whole numbers from this size up, with Control held too. */
const WHEEL_NOTCH = 100;

interface PointerEmitter {
  has(name: keyof PointerEvents): boolean;
  emit(name: keyof PointerEvents, hit: Hit | null, event: PointerEvent): void;
}

/** Takes the pointer's events in place of the game's handlers, with their canvas points. */
export type PointerTool = (name: keyof PointerEvents, point: Point, event: PointerEvent) => void;

interface Press extends Point {
  start: Point;
  /** The buttons that were held as it began. */
  buttons: number;
}

/** Where the pointer is over the canvas, and what `hover` last said was there. */
interface Hover {
  point: Point;
  event: PointerEvent;
  subject?: string;
}

/** Reads mouse, pen and touch on the canvas as clicks, hovers, drags and gestures. */
export class Pointers {
  tool?: PointerTool;
  controls?: CameraControls;
  /** By the pointer's id. One that is deleted from here ends with no event. */
  readonly presses = new Map<number, Press>();
  readonly #viewport: Viewport;
  readonly #events: PointerEmitter;
  readonly #pick: (x: number, y: number) => Hit | null;
  /** The canvas's own `touch-action`, while that is overridden. */
  #ownTouchAction?: string;
  #hover?: Hover;
  #isRefreshing = false;
  /** What the presses have become. A claimed drag belongs to the user's handlers alone. */
  #gesture: 'click' | 'drag' | 'claimed' | 'pinch' = 'click';

  constructor(viewport: Viewport, events: PointerEmitter, pick: (x: number, y: number) => Hit | null) {
    this.#viewport = viewport;
    this.#events = events;
    this.#pick = pick;
    const { element } = viewport;
    const options = { signal: viewport.life.signal };
    element?.addEventListener('pointerdown', (event) => this.#down(event), options);
    element?.addEventListener('pointermove', (event) => this.#move(event), options);
    element?.addEventListener('pointerup', (event) => this.#up(event), options);
    element?.addEventListener('pointercancel', (event) => this.#up(event), options);
    // This comes even if the page has stopped the release on its way here.
    element?.addEventListener('lostpointercapture', (event) => this.#up(event), options);
    element?.addEventListener('pointerleave', (event) => this.#leave(event), options);
  }

  /** Hands gestures to the camera's controls, until the returned function is called. */
  steer(controls: CameraControls): () => void {
    const wheel = (event: WheelEvent): void => {
      if (this.controls !== controls) return;
      event.preventDefault();
      const { deltaY } = event;
      const isPinch = event.ctrlKey && (deltaY % 1 || Math.abs(deltaY) < WHEEL_NOTCH);
      const rate = event.deltaMode ? WHEEL_LINE_PIXELS * WHEEL_RATE : isPinch ? PINCH_RATE : WHEEL_RATE;
      this.#zoomAt(Math.exp(-deltaY * rate), this.pointOf(event));
    };
    const { element } = this.#viewport;
    element?.addEventListener('wheel', wheel, { passive: false, signal: this.#viewport.life.signal });
    this.controls = controls;
    this.updateTouchAction();
    return () => {
      element?.removeEventListener('wheel', wheel);
      if (this.controls === controls) this.controls = undefined;
      this.updateTouchAction();
    };
  }

  /** A finger scrolls the page, as usual, unless something here wants its drags. */
  updateTouchAction(): void {
    const wanted =
      this.tool ||
      this.controls ||
      this.#events.has('drag') ||
      this.#events.has('dragstart') ||
      this.#events.has('dragend');
    const { element } = this.#viewport;
    if (!element || !wanted === (this.#ownTouchAction === undefined)) return;
    const { style } = element;
    [style.touchAction, this.#ownTouchAction] = [
      this.#ownTouchAction ?? 'none',
      wanted ? style.touchAction : undefined,
    ];
  }

  /** After a frame, fires `hover` if another cell or entity has come under a pointer that rests. */
  refreshHover(): void {
    const hover = this.#hover;
    // Picking and the handlers may both draw a frame.
    if (!hover || this.#isRefreshing || this.tool || !this.#events.has('hover')) return;
    this.#isRefreshing = true;
    try {
      const hit = this.#pick(hover.point.x, hover.point.y);
      const before = hover.subject;
      hover.subject = subjectOf(hit);
      if (hover.subject !== before) this.#events.emit('hover', hit, hover.event);
    } finally {
      this.#isRefreshing = false;
    }
  }

  destroy(): void {
    this.controls = this.tool = undefined;
    this.updateTouchAction();
  }

  #down(event: PointerEvent): void {
    if (event.button) return;
    const point = this.pointOf(event);
    if (this.presses.size) this.#endDrag(point, event);
    if (event.isPrimary) this.presses.clear();
    this.#gesture = this.presses.size ? 'pinch' : 'click';
    this.presses.set(event.pointerId, { ...point, start: point, buttons: event.buttons });
    // An event made by a script has no pointer to capture.
    if (event.isTrusted) this.#viewport.element?.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const point = this.pointOf(event);
    const press = this.presses.get(event.pointerId);
    this.#hover = undefined;
    this.#hover = { point, event, subject: subjectOf(this.#emit('hover', point, event)) };
    if (!press) return;
    // Its release was swallowed, by a dialog for example, or came while another button was held.
    if (press.buttons & ~event.buttons) {
      this.#up(event);
      return;
    }
    if (this.#gesture === 'click') {
      const slop = event.pointerType === 'touch' ? TOUCH_SLOP : MOUSE_SLOP;
      if (Math.hypot(point.x - press.start.x, point.y - press.start.y) <= slop) return;
      this.#emit('dragstart', press.start, event);
      this.#gesture = event.defaultPrevented ? 'claimed' : 'drag';
    }
    const other = [...this.presses.values()].find((held) => held !== press);
    if (other) this.#pinch(press, point, other);
    else if (this.#gesture !== 'claimed') this.controls?.pan(point.x - press.x, point.y - press.y);
    if (this.#gesture !== 'pinch') this.#emit('drag', point, event);
    Object.assign(press, point);
  }

  #up(event: PointerEvent): void {
    if (!this.presses.delete(event.pointerId)) return;
    const point = this.pointOf(event);
    if (this.#gesture === 'click' && event.type === 'pointerup') this.#emit('click', point, event);
    this.#endDrag(point, event);
  }

  #leave(event: PointerEvent): void {
    this.#hover = undefined;
    this.#events.emit('hover', null, event);
  }

  #endDrag(point: Point, event: PointerEvent): void {
    if (this.#gesture === 'drag' || this.#gesture === 'claimed') this.#emit('dragend', point, event);
  }

  #pinch(from: Point, to: Point, other: Point): void {
    const spread = ({ x, y }: Point): number => Math.hypot(x - other.x, y - other.y) || 1;
    this.#zoomAt(spread(to) / spread(from), { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    this.controls?.carry((to.x - from.x) / 2, (to.y - from.y) / 2);
  }

  #zoomAt(factor: number, { x, y }: Point): void {
    this.controls?.zoom(factor, x - this.#viewport.width / 2, y - this.#viewport.height / 2);
  }

  #emit(name: keyof PointerEvents, { x, y }: Point, event: PointerEvent): Hit | null {
    this.tool?.(name, { x, y }, event);
    if (this.tool || !this.#events.has(name)) return null;
    const hit = this.#pick(x, y);
    if (hit || name !== 'click') this.#events.emit(name, hit, event);
    return hit;
  }

  /** Offsets already undo any CSS transform and any scrolling. */
  pointOf({ offsetX, offsetY }: MouseEvent): Point {
    return { x: offsetX - this.#viewport.paddingLeft, y: offsetY - this.#viewport.paddingTop };
  }
}

function subjectOf(hit: Hit | null): string {
  return `${hit && [hit.cell.x, hit.cell.y, hit.level, hit.entity?.id]}`;
}

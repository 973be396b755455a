import { type Controller, GUI } from 'lil-gui';
import type { World } from '../world';
import { append, furnish } from './page';

type Part = GUI | Controller;

/** A GUI that follows a world while it is open, redraws it after an edit, and ends with it. */
export class Panel extends GUI {
  /** The code that repeats each edit, by what it sets. */
  readonly tweaks = new Map<string, string>();
  /** What to undo when the panel is destroyed. */
  readonly endings: (() => void)[] = [];
  /** Called when a folder, or the panel, has been opened, closed, shown or hidden. */
  onFold?: (folder: GUI) => void;
  /** Why the last edit was refused. */
  readonly #complaint = append(this.domElement, 'output');
  readonly #polls = new WeakMap<Part, () => void>();
  #request = 0;
  #stale = false;
  #ended = false;

  constructor(
    readonly world: World,
    options: { container: HTMLElement; title: string; width?: number },
  ) {
    super({ ...options, injectStyles: false });
    const { signal } = world.engine.life;
    const end = (): void => this.destroy();
    signal.addEventListener('abort', end);
    this.endings.push(furnish(options.container), () => signal.removeEventListener('abort', end));
    this.domElement.classList.add('isorelief');
    this.onChange().onOpenClose();
  }

  // lil-gui keeps one callback of each kind, so the user's must not displace the panel's.
  override onChange(callback?: Parameters<GUI['onChange']>[0]): this {
    return super.onChange((event) => {
      this.redraw();
      callback?.call(this, event);
    });
  }

  override onOpenClose(callback?: Parameters<GUI['onOpenClose']>[0]): this {
    return super.onOpenClose((folder) => {
      this.#folded(folder);
      callback?.call(this, folder);
    });
  }

  override show(show?: boolean): this {
    super.show(show);
    this.#folded(this);
    return this;
  }

  override destroy(): void {
    if (this.#ended) return;
    this.#ended = true;
    cancelAnimationFrame(this.#request);
    super.destroy();
    for (const ending of this.endings) ending();
  }

  /** Calls `poll` on each animation frame on which this folder or control can be seen. */
  poll(part: Part, poll: () => void): void {
    this.#polls.set(part, poll);
  }

  /** Brings what can be seen up to date, now and on every animation frame until the panel is closed. */
  readonly tick = (): void => {
    cancelAnimationFrame(this.#request);
    if (!isOpen(this) || this.#ended) return;
    this.#request = requestAnimationFrame(this.tick);
    this.#refresh(this);
  };

  /** Shows an edit in a world whose loop is not running, once the edit's other handlers have run. */
  redraw(): void {
    this.#stale = true;
    queueMicrotask(() => {
      const { world } = this;
      if (this.#stale && !world.destroyed && !world.engine.loop.running) world.render();
      this.#stale = false;
    });
  }

  /** Makes an edit. If the world refuses it, the panel shows why. */
  attempt(edit: () => void): void {
    try {
      this.#complaint.value = '';
      edit();
    } catch (error) {
      this.#complaint.value = (error as Error).message;
    }
    this.redraw();
  }

  /** Keeps the code for an edit: what comes before the value, the value, and what follows it. */
  note(start: string, value: unknown, end = ''): void {
    this.tweaks.set(start, `${start}${JSON.stringify(value)}${end};`);
  }

  #folded(folder: GUI): void {
    if (this.#ended) return;
    this.onFold?.(folder);
    this.tick();
  }

  #refresh(part: Part): void {
    if (!isOpen(part)) return;
    this.#polls.get(part)?.();
    if (part instanceof GUI) for (const child of part.children) this.#refresh(child);
  }
}

export function isOpen(part: Part): boolean {
  return !part._hidden && !(part as GUI)._closed;
}

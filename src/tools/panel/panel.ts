import type { World } from 'isorelief';
import { type Controller, GUI } from 'lil-gui';
import { type Changes, changesOf } from './changes';
import { isOpen, type Part } from './controls';
import { append } from './page';
import { literal, type Subject } from './source';
import { addStyles } from './styles';

const NO_POLLS: (() => void)[] = [];

/** A GUI that follows a world while it is open, redraws it after an edit, and ends with it. */
export class Panel extends GUI {
  readonly changes: Changes;
  /** Called when a folder, or the panel, has been opened, closed, shown or hidden. */
  onFold?: (folder: GUI) => void;
  /** Why the last edit was refused. */
  readonly #errorOutput = append(this.domElement, 'output');
  readonly #polls = new WeakMap<Part, (() => void)[]>();
  readonly #life = new AbortController();
  /** Aborted when the panel is destroyed. */
  readonly signal = this.#life.signal;
  #request = 0;
  #stale = false;

  constructor(
    readonly world: World,
    options: { container: HTMLElement; title: string; width?: number },
  ) {
    super({ ...options, injectStyles: false });
    this.changes = changesOf(world);
    world.engine.signal.addEventListener('abort', () => this.destroy(), { signal: this.signal });
    this.onEnd(addStyles(options.container));
    this.domElement.classList.add('isorelief');
    this.onChange().onOpenClose();
  }

  // lil-gui keeps one callback of each kind, so the user's must not displace the panel's.
  override onChange(callback?: Parameters<GUI['onChange']>[0]): this {
    return super.onChange((event) => {
      if (FULL_BUILD) noteOwnControl(this.changes, event.controller);
      this.redraw();
      callback?.call(this, event);
    });
  }

  override onOpenClose(callback?: Parameters<GUI['onOpenClose']>[0]): this {
    return super.onOpenClose((folder) => {
      this.#folded(folder);
      const { $children } = folder;
      $children.ontransitionend = ({ target }) =>
        target === $children && folder !== this && isOpen(folder) && this.reveal(folder);
      callback?.call(this, folder);
    });
  }

  override show(show?: boolean): this {
    super.show(show);
    this.#folded(this);
    return this;
  }

  override destroy(): void {
    cancelAnimationFrame(this.#request);
    super.destroy();
    this.#life.abort();
  }

  onEnd(tidy: () => void): void {
    this.signal.addEventListener('abort', tidy);
  }

  /** Calls `poll` on each animation frame on which this folder or control can be seen. */
  poll(part: Part, poll: () => void): void {
    this.#polls.set(part, [...(this.#polls.get(part) ?? NO_POLLS), poll]);
  }

  /** Brings what can be seen up to date, now and on every animation frame until the panel is closed. */
  readonly tick = (): void => {
    cancelAnimationFrame(this.#request);
    if (!isOpen(this) || this.signal.aborted) return;
    this.#request = requestAnimationFrame(this.tick);
    this.#refresh(this);
  };

  /** Shows an edit in a world whose loop is not running, once the edit's other handlers have run. */
  redraw(): void {
    this.#stale = true;
    queueMicrotask(() => {
      const { world } = this;
      if (this.#stale && !world.destroyed && !world.engine.running) world.render();
      this.#stale = false;
    });
  }

  /** Makes an edit. If the world refuses it, the panel shows why. */
  attempt(edit: () => void): void {
    try {
      this.#errorOutput.value = '';
      edit();
    } catch (error) {
      this.#errorOutput.value = (error as Error).message;
    }
    this.redraw();
  }

  /** Scrolls a folder into view, or as much of its start as fits. */
  reveal(folder: GUI): void {
    const [box, frame] = [folder.domElement, this.$children].map((element) => element.getBoundingClientRect());
    this.$children.scrollTop += Math.min(box.top - frame.top, Math.max(0, box.bottom - frame.bottom));
  }

  #folded(folder: GUI): void {
    if (this.signal.aborted) return;
    this.onFold?.(folder);
    this.tick();
  }

  #refresh(part: Part): void {
    if (!isOpen(part)) return;
    for (const poll of this.#polls.get(part) ?? NO_POLLS) poll();
    if (part instanceof GUI) for (const child of part.children) this.#refresh(child);
  }
}

/** The user's own controls may edit an entity or a lamp too. */
function noteOwnControl(changes: Changes, { object, property, initialValue }: Controller): void {
  if ('table' in object && (object as Subject).table?.keys?.includes(property))
    changes.note(object as Subject, property, literal(initialValue));
}

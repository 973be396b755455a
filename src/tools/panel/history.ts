import type { World } from 'isorelief';
import { refuse } from 'isorelief/plugin';

/** Applies an edit (true), or undoes it (false). */
export type Edit = (forward: boolean) => void;

const MAX_STROKES = 200;

/** Strokes of the brush that can be undone and redone. */
export class History {
  readonly done: Edit[][] = [];
  readonly undone: Edit[][] = [];
  #stroke: Edit[] = [];
  /** The options of the tile layers when the last edit was made. A restore gives every layer new ones. */
  #layers: object[] = [];
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** The edits that follow are undone together. */
  begin(): void {
    this.#stroke = [];
  }

  apply(edit: Edit): void {
    edit(true);
    if (this.#stroke.push(edit) > 1) return;
    this.#forgetIfReplaced();
    this.undone.length = 0;
    if (this.done.push(this.#stroke) > MAX_STROKES) this.done.shift();
  }

  /** Redoes (true) or undoes (false) one stroke. */
  step(forward: boolean): void {
    if (this.#forgetIfReplaced()) refuse('The map has been replaced since that was painted.');
    const [from, to] = forward ? [this.undone, this.done] : [this.done, this.undone];
    const stroke = from.pop();
    if (!stroke) return;
    for (const edit of forward ? stroke : [...stroke].reverse()) edit(forward);
    to.push(stroke);
    this.begin();
    this.#noteLayers();
  }

  /** After a restore or a change of map, old strokes would land on the wrong tiles. */
  #forgetIfReplaced(): boolean {
    const before = this.#layers;
    this.#noteLayers();
    const replaced = before.some((options) => !this.#layers.includes(options));
    if (replaced) this.done.length = this.undone.length = 0;
    return replaced;
  }

  #noteLayers(): void {
    this.#layers = this.#world.tileLayers.map(({ options }) => options);
  }
}

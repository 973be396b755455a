/** Nodes, least key first. */
export class Queue {
  // A binary heap.
  readonly #nodes: number[] = [];
  readonly #keys: number[] = [];
  #size = 0;
  /** The top has been taken. The next to come fills its place, and in a search it seldom has far to sink. */
  #hollow = false;

  push(node: number, key: number): void {
    const nodes = this.#nodes;
    const keys = this.#keys;
    let at = this.#hollow ? this.#sink(key) : this.#size++;
    for (let above = (at - 1) >> 1; at && keys[above] > key; above = (at - 1) >> 1) {
      nodes[at] = nodes[above];
      keys[at] = keys[above];
      at = above;
    }
    nodes[at] = node;
    keys[at] = key;
  }

  /** 0 when none is left. */
  pop(): number {
    if (this.#hollow && --this.#size) this.push(this.#nodes[this.#size], this.#keys[this.#size]);
    this.#hollow = this.#size > 0;
    return this.#hollow ? this.#nodes[0] : 0;
  }

  /** Moves the hollow down to where a key belongs. */
  #sink(key: number): number {
    const nodes = this.#nodes;
    const keys = this.#keys;
    const size = this.#size;
    let at = 0;
    for (let below = 1; below < size; below = 2 * at + 1) {
      if (below + 1 < size) below += +(keys[below + 1] < keys[below]);
      if (keys[below] >= key) break;
      nodes[at] = nodes[below];
      keys[at] = keys[below];
      at = below;
    }
    this.#hollow = false;
    return at;
  }
}

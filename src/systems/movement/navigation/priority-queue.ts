/**
 * A binary min-heap of nodes. A* often expands a node that it has only just reached, so a node whose key is the least
 * so far goes on a stack and skips the heap.
 */
export class PriorityQueue {
  // Both hold a key and then its node. The stack's first pair is never taken, and gives 0 once all is empty.
  readonly #stack = [Infinity, 0];
  readonly #heap = [Infinity, 0];

  get isEmpty(): boolean {
    return this.#stack.length + this.#heap.length === 4;
  }

  clear(): void {
    this.#stack.length = 2;
    this.#heap.length = 2;
    this.#heap[0] = Infinity;
    this.#heap[1] = 0;
  }

  /** Empties it, and returns what it held: a key and then its node, for each. Some of the nodes are 0. */
  drain(): number[] {
    const pairs = this.#stack.concat(this.#heap);
    this.clear();
    return pairs;
  }

  push(node: number, key: number): void {
    const stack = this.#stack;
    const heap = this.#heap;
    if (key <= stack[stack.length - 2] && key <= heap[0]) stack.push(key, node);
    else this.#raise(heap.push(key, node) - 2, node, key);
  }

  /** 0 when none is left. */
  pop(): number {
    const stack = this.#stack;
    const heap = this.#heap;
    if (stack[stack.length - 2] <= heap[0]) {
      if (stack.length === 2) return 0;
      const top = stack.pop() as number;
      stack.pop();
      return top | 0;
    }
    const first = heap[1];
    const last = heap.length - 2;
    // The gap sinks all the way, and the last pair rises from there: that takes the fewest comparisons.
    let at = 0;
    for (let below = 2; below < last; below = 2 * at + 2) {
      below += 2 * +(heap[below + 2] < heap[below]);
      heap[at] = heap[below];
      heap[at + 1] = heap[below + 1];
      at = below;
    }
    this.#raise(at, heap[last + 1], heap[last]);
    heap.pop();
    heap.pop();
    return first | 0;
  }

  #raise(from: number, node: number, key: number): void {
    const heap = this.#heap;
    let at = from;
    for (let above = ((at - 2) >> 2) << 1; at && heap[above] > key; above = ((at - 2) >> 2) << 1) {
      heap[at] = heap[above];
      heap[at + 1] = heap[above + 1];
      at = above;
    }
    heap[at] = key;
    heap[at + 1] = node;
  }
}

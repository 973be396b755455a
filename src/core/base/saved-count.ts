/**
 * The last id that a save records. A world never uses an id twice, so after a restore its own count includes things that
 * the restore undid. Until it makes another, a save keeps the restored save's count, and so reads the same as that one.
 */
export class SavedCount {
  #saved = 0;
  #world = 0;

  /** Takes the counts of the save and of the world that it has just been restored to. */
  restore(saved: number, world: number): void {
    this.#saved = saved;
    this.#world = world;
  }

  /** What to save, given the world's count. */
  of(world: number): number {
    return world > this.#world ? world : this.#saved;
  }
}

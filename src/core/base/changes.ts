// Every change to art, tiles or an entity is published with what it affects, as a sum of these bits.
// Whatever keeps derived data observes the kinds that its data depends on.

/** Where it stands. */
export const POSITION = 1;
/** The pixels that it is drawn with. */
export const LOOK = 2;
/** The volume that it fills, which hides things and blocks sight. */
export const SHAPE = 4;
/** What movers meet, stand on or pay to cross. */
export const COLLISION = 8;
export const EVERYTHING = POSITION | LOOK | SHAPE | COLLISION;

export interface Observer<Subject> {
  /** The kinds of change that it is notified of. */
  affects: number;
  /** Called after the change. `assigned` holds the new values, if properties were assigned. */
  changed?(subject: Subject, affects: number, assigned?: object): void;
}

/** The changes to one kind of thing. */
export class ChangeFeed<Subject, Kind extends Observer<Subject> = Observer<Subject>> {
  /** Replaced and never edited, so that an observer may subscribe or unsubscribe while it is being called. */
  protected observers: readonly Kind[] = [];

  /** Returns a function that unsubscribes. */
  observe(observer: Kind): () => void {
    this.observers = [...this.observers, observer];
    return () => {
      this.observers = this.observers.filter((other) => other !== observer);
    };
  }

  /** @internal */
  publish(subject: Subject, affects: number, assigned?: object): void {
    for (const observer of this.observers) {
      if (observer.affects & affects) observer.changed?.(subject, affects, assigned);
    }
  }
}

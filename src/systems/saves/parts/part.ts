import type { State } from '../format';
import type { Reader } from '../reader';
import type { Writer } from '../writer';

/** Some of the core's state, which is saved as a system's is, but in fields of the save itself. */
export interface CorePart {
  save(writer: Writer): Partial<State>;
  /** Checks its fields, and returns a function that loads them into the emptied world. */
  load(save: State, reader: Reader): () => void;
  /** Called once every part and system has loaded. */
  finish?(): void;
}

// isorelief/saves: a world as plain JSON, and back.

import type { System, World } from '../../core';
import { checkNoOptions, type NoOptions } from '../../core/base/checks';
import type { Save } from './format';
import type { OwnFields, Upgrade } from './parse';
import { type SaveOptions, Saves } from './saves';

export { downloadSave, openSave } from './files';
export type { Save, SavedEntity } from './format';
export type { MapId } from './maps';
export type { OwnFields, Upgrade } from './parse';
export type { SaveOptions } from './saves';

const worldMembers = {
  /** The world's contents as plain JSON, which names art by its `name`. */
  save(options?: SaveOptions): Save {
    return this.system(saves).write(options);
  },

  /**
   * Replaces the world's contents with a save, or its JSON text. A save that is refused changes nothing.
   * Returns the top-level fields that the game added to it.
   */
  restore(saved: Save | string, options?: NoOptions): OwnFields {
    checkNoOptions('restore', options);
    return this.system(saves).restore(saved);
  },

  /** Like `restore`, but first loads the map that the save was made on, if the world holds another. */
  restoreAsync(saved: Save | string, options?: NoOptions): Promise<OwnFields> {
    checkNoOptions('restoreAsync', options);
    return this.system(saves).restoreAsync(saved);
  },

  /** Takes the world as it is now for the one that the game builds, which `save({ changes: true })` leaves out. */
  markBuilt(options?: NoOptions): void {
    checkNoOptions('markBuilt', options);
    this.system(saves).markBuilt();
  },

  /** Saves carry this number. `upgrade` is called on one with a lower number before it is restored. */
  setGameVersion(version: number, upgrade?: Upgrade): void {
    this.system(saves).setGameVersion(version, upgrade);
  },
} satisfies ThisType<World>;

export const saves: System<Saves> = {
  name: 'saves',
  create: (world) => new Saves(world),
  adds: { world: worldMembers },
};

type WorldMembers = typeof worldMembers;
declare module '../../core' {
  interface World extends WorldMembers {}
}

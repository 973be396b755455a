// isorelief/saves: a world as plain JSON, and back.

import type { System, World } from '../../core';
import { checkNoOptions, type NoOptions } from '../../core/base/checks';
import type { Save } from './format';
import { Saves } from './saves';

export { downloadSave, openSave } from './files';
export type { Save } from './format';

const worldMembers = {
  /** The world's contents as plain JSON, which names art by its `name`. */
  save(options?: NoOptions): Save {
    checkNoOptions('save', options);
    return this.system(saves).write();
  },

  /** Replaces the world's contents with a save, or its JSON text. A save that is refused changes nothing. */
  restore(saved: Save | string, options?: NoOptions): void {
    checkNoOptions('restore', options);
    this.system(saves).restore(saved);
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

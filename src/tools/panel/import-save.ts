// Importing a save, which only the full build has.

import { refuse } from 'isorelief/plugin';
import { openSave, saves } from 'isorelief/saves';
import type { Changes } from './changes';
import type { Panel } from './panel';

/** Restores a save that the user chooses. */
export function importSave(panel: Panel): void {
  const { world, changes } = panel;
  const map = world.system(saves).map.path;
  const finish = (isChosen: boolean): void => {
    if (isChosen) startCodeFromSave(changes, map !== world.system(saves).map.path);
    panel.redraw();
  };
  openSave(world).then(finish, (error) => panel.attempt(() => refuse(error.message)));
}

/** A save replaces everything, so from now on the code restores it, and gives the differences from it. */
function startCodeFromSave(changes: Changes, isOtherMap: boolean): void {
  const call = isOtherMap || changes.imported.startsWith('await') ? 'await world.restoreAsync' : 'world.restore';
  changes.imported = `${call}(${JSON.stringify(changes.world.save())});`;
  // Where the save differs from the built world, the code must give even a value that is put back.
  for (const subject of changes.subjects()) {
    for (const [key] of changes.differences(subject)) changes.built.get(subject)?.set(key, '');
  }
}

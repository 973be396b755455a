import type { System, SystemState } from 'isorelief';
import { LOOK, refuse } from 'isorelief/plugin';
import type { Save } from 'isorelief/saves';
import { ThingArt } from './thing-art';

interface ThingsState extends SystemState<[] | undefined> {
  /** A map of this world has things or terraces, so its tiles are not where the smaller script has them. */
  isUsed: boolean;
}

/**
 * Frees a thing's cells when the game removes it, but not when the whole world is emptied. Its part of a save is an empty
 * list, which a save of changes holds too. The smaller script has no such system, and so refuses the save.
 */
export const thingsSystem: System<ThingsState> = {
  name: 'things',
  create(world) {
    let isClearing = false;
    world.engine.changes.entities.observe({
      affects: LOOK,
      selects: ({ art, authoredIn }) => !!authoredIn && !!ThingArt.makerOf(art),
      changed() {
        isClearing = false;
      },
      dropped(thing) {
        if (thing.removed && !isClearing) ThingArt.makerOf(thing.art)?.onRemove?.(thing);
      },
    });
    const state: ThingsState = {
      isUsed: false,
      clear() {
        isClearing = true;
      },
      save: () => (state.isUsed ? [] : undefined),
      load(saved, reader) {
        const changes = reader.changes as Save['isorelief']['changes'];
        // A save of changes takes from the built world each part that it does not have itself.
        const isFromSmallerScript = saved && changes && !changes.within?.systems?.set?.things;
        if (isFromSmallerScript && changes.lists?.tileLayers?.records?.length)
          refuse(
            "it has changes to tiles that isorelief.js saved, and isorelief-full.js makes things of a map's tiles. Open it with isorelief.js, and save it whole.",
          );
        return () => {
          state.isUsed ||= !!saved;
        };
      },
    };
    return state;
  },
};

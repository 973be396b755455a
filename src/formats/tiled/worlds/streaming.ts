import type { System, SystemState } from 'isorelief';
import { check, fields, isString, listOf, pairOf } from 'isorelief/plugin';
import type { Streamer } from './streamer';

/** A map that has been added, and the tile layers that its own went to where their names differ. */
export interface SavedMember {
  name: string;
  renamed: [own: string, shared: string][];
}

interface StreamingState extends SystemState<SavedMember[] | undefined> {
  streamer?: Streamer;
}

/** Its part of a save lists the maps that have been added. */
export const streaming: System<StreamingState> = {
  name: 'tiledWorld',
  create() {
    const state: StreamingState = {
      enterMap(path) {
        if (state.streamer?.path !== path) state.streamer = undefined;
      },
      prepare: () => state.streamer?.follow(),
      save: () => state.streamer?.save(),
      load(saved = []) {
        check('its maps', saved, listOf(fields({ name: isString, renamed: listOf(pairOf(isString)) })));
        return () => state.streamer?.restore(saved);
      },
      destroy: () => state.streamer?.stop(),
    };
    return state;
  },
};

// isorelief/action: clips, time and tweens, rays and flight, a camera with feel, a builder's pointer and tiles that join.

import type { System } from '../../core';
import { autotiles } from './autotile';
import { cameraRig } from './camera-rig';
import { clips } from './clips';
import { pointer } from './pointer';
import { rays } from './rays';
import { time } from './time';

export type * from './autotile';
export type * from './camera-rig';
export type * from './clips';
export type * from './pointer';
export type * from './rays';
export type * from './time';

export const action: System = {
  name: 'action',
  // The camera comes after whatever moves the entity that it follows.
  needs: [clips, time, rays, cameraRig, pointer, autotiles],
  create: () => ({}),
};

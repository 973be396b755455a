// isorelief/action: time and tweens, rays and flight, a camera with feel and a builder's pointer.

import type { System } from '../../core';

export const action: System = { name: 'action', needs: [], create: () => ({}) };

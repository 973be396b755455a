// The exports of the build that also draws effects. `WITH_EFFECTS` is true in it.
export { createMaterials } from './art/material';
export { createPosedSprite, emptyPosedSprite, fitOutline, poseSprite, releasePosedSprite } from './art/posed';
export { beginEnlarging, enlargeRows } from './frame/enlarge';
export * from './index';
export { showEmitters } from './particles/cards';
export { beginParticleStep, emitParticles, stepParticles } from './particles/motion';
export { setClouds } from './shearing/clouds';

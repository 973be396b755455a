// The exports of the build that also draws effects. `WITH_EFFECTS` is true in it.
export { createMaterials } from './art/material';
export * from './index';
export { setClouds } from './shearing/clouds';

// The exports of the build that also draws effects. `WITH_EFFECTS` is true in it.
export * from './index';

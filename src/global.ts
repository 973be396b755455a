// Everything, for the one script that a page loads with a tag: the global `IsoRelief`.
export * from './index';
export * from './kit';
export * from './panel';
export * from './tiled';

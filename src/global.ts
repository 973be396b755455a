// Everything, for the one script that a page loads with a tag: the global `IsoRelief`.
export * as plugin from './core/plugin';
export * from './formats/tiled';
export * from './index';
export * from './tools/kit';
export * from './tools/panel';

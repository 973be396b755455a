// Everything that src/ and the tests call. src/core/wasm/kernels.ts gives the same list its types.
export { deriveHeights } from './art/heights';
export { createSprite, releaseSprite, traceOutline } from './art/sprite';
export { stampOf } from './art/stamp';
export { allocate, bytesInUse, release } from './base/heap';
export { SETTINGS } from './base/settings';
export { sortEntries } from './base/sort';
export { markAllDirty } from './draws/damage';
export { cullChunks, visibleChunks } from './draws/survey';
export { binDraws, buildDrawList, cullChunksInView, drawBand, renderShadowMaps } from './frame/frame';
export { isHidden, pickPixel } from './frame/pick';
export { ensureChunk, extendReach, findChunk, releaseChunkIfEmpty } from './world/chunks';
export { resolveElevation, surfaceHeight } from './world/elevation';
export { flushDirtyInstances, releaseInstance } from './world/rows';

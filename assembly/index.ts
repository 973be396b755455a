// Everything that src/ and the tests call. src/wasm/kernels.ts gives the same list its types.
export { deriveHeights } from './art/heights';
export { createSprite, releaseSprite, traceOutline } from './art/sprite';
export { stampOf } from './art/stamp';
export { allocate, bytesInUse, release } from './base/heap';
export { SETTINGS } from './base/settings';
export { sortEntries } from './base/sort';
export { dirtyEverything } from './draws/damage';
export { survey, surveyedChunks } from './draws/survey';
export { castFrame, cullFrame, drawBand, sortFrame, surveyWindow } from './frame/frame';
export { isHidden, pickPixel } from './frame/pick';
export { ensureChunk, extendReach, findChunk, releaseChunkIfEmpty } from './world/chunks';
export { standRow, surfaceHeight } from './world/elevation';
export { releaseRow, settle } from './world/rows';

// The kernels' exports: everything that src/ and the tests call. src/core/wasm/kernels.ts gives them their types.
//
// Each folder imports only from layout.ts and from the folders listed before it:
//   base/       vectors, colours, memory, settings, projection
//   art/        sprites: a height for each pixel, and packed copies
//   world/      chunks, the spatial index, and bounds on what they hold
//   elevation/  the height of the ground at a point
//   culling/    which chunk each instance is in, and which chunks can affect the view
//   draws/      the draw list, the window and damage tracking
//   sorting/    sort keys, the radix sort and tile binning
//   shearing/   shadow stamps and shadow maps
//   patch/      the cache-sized colour, depth and coverage buffers
//   lighting/   sun, lamps and fog
//   mirroring/  water in view, and what it reflects
//   particles/  moving, listing and lighting particles
//   masking/    the depth test, the occlusion rules and blending
//   frame/      the steps of a frame, and picking
export { deriveHeights } from './art/heights';
export { createSprite, releaseSprite, traceOutline } from './art/sprite';
export { allocate, bytesInUse, release } from './base/heap';
export { SETTINGS } from './base/settings';
export { cullChunks, visibleChunks } from './culling/cull-chunks';
export { flushDirtyInstances, releaseInstance } from './culling/instances';
export { markAllDirty } from './draws/damage';
export { resolveElevation, surfaceHeight } from './elevation/lookup';
export { binDraws, buildDrawList, cullChunksInView, drawBand, findDamage, renderShadowMaps } from './frame/frame';
export { isHidden, pickPixel } from './frame/pick';
export { stampOf } from './shearing/stamp';
export { sortEntries } from './sorting/radix-sort';
export { countPlane } from './world/bounds';
export { ensureChunk, findChunk, releaseChunkIfEmpty } from './world/chunks';

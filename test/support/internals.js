// The parts of src/ and assembly/ that tests in Node need. The build bundles this file as .cache/internals.js.
export { default as binary } from '../../.cache/effects.wasm';
export * as layout from '../../assembly/layout';
export { Projection } from '../../src/core/base/projection';
export { Entities } from '../../src/core/entities/entities';
export { Renderer } from '../../src/core/render/renderer';
export { Stage } from '../../src/core/scene/stage';
export { Levels } from '../../src/core/tiles/levels';
export { Tiles } from '../../src/core/tiles/tiles';
export { EmitterRecord } from '../../src/core/wasm/emitter-record';
export { loadKernels } from '../../src/core/wasm/kernels';
export { LampList } from '../../src/core/wasm/lamp-list';
export { writeClouds } from '../../src/core/wasm/materials';
export { unpack } from '../../src/core/wasm/unpack';
export { materials } from '../../src/systems/effects/materials';
export { spriteEffects } from '../../src/systems/effects/sprites';

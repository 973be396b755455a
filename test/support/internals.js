// The parts of src/ and assembly/ that tests in Node need. The build bundles this file as .cache/internals.js.
export * as layout from '../../assembly/layout';
export { Projection } from '../../src/base/projection';
export { Renderer } from '../../src/render/renderer';
export { Entities } from '../../src/scene/entities';
export { Levels } from '../../src/scene/levels';
export { Stage } from '../../src/scene/stage';
export { Tiles } from '../../src/tiles/tiles';
export { loadKernels } from '../../src/wasm/kernels';

import { type Binary, unpack } from './unpack';

/** The exports of assembly/index.ts. Addresses are in bytes, and booleans come back as 0 or 1. */
export interface Kernels {
  memory: WebAssembly.Memory;
  SETTINGS: WebAssembly.Global;
  allocate(bytes: number): number;
  release(address: number): void;
  bytesInUse(): number;
  sortEntries(entries: number, count: number): void;

  createSprite(width: number, height: number): number;
  traceOutline(sprite: number, alpha: number): number;
  deriveHeights(sprite: number): void;
  stampOf(sprite: number): number;
  releaseSprite(sprite: number): void;

  findChunk(level: number, x: number, y: number): number;
  ensureChunk(level: number, x: number, y: number): number;
  countPlane(level: number, plane: number, change: number): void;
  releaseChunkIfEmpty(chunk: number): void;
  flushDirtyInstances(): void;
  resolveElevation(instance: number): number;
  releaseInstance(instance: number): void;
  surfaceHeight(level: number, x: number, y: number): number;

  cullChunks(left: number, top: number, right: number, bottom: number): number;
  cullChunksInView(): number;
  visibleChunks(): number;
  buildDrawList(): number;
  findDamage(): number;
  binDraws(): void;
  renderShadowMaps(): void;
  markAllDirty(): void;
  drawBand(blockY: number, streamed: boolean): void;
  beginEnlarging(left: number, width: number, unit: number): void;
  enlargeRows(target: number, strideBytes: number, firstX: number, endX: number, top: number, rows: number): void;
  pickPixel(x: number, y: number): number;
  isHidden(id: number): number;
}

const compiled = new Map<Binary, WebAssembly.Module>();

/** A new instance, with a memory of its own. */
export async function loadKernels(binary: Binary): Promise<Kernels> {
  try {
    const module = compiled.get(binary) ?? (await WebAssembly.compile(await unpack(binary)));
    compiled.set(binary, module);
    // Safari applies a Content Security Policy here, and the others above.
    return (await WebAssembly.instantiate(module)).exports as unknown as Kernels;
  } catch (cause) {
    if (cause instanceof RangeError) throw cause;
    const forbidden = await unpack(binary).then(
      (bytes) => globalThis.WebAssembly?.validate(bytes),
      () => false,
    );
    throw new Error(
      forbidden
        ? "The page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src."
        : 'This browser lacks WebAssembly SIMD or DecompressionStream. Use Chrome 113, Firefox 113 or Safari 16.4, or later.',
      { cause },
    );
  }
}

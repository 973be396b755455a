import { refuse } from '../base/checks';
import type { Stage } from '../scene/stage';
import type { TileInstances } from '../tiles/tile-instances';
import { BLOCK_SIZE, PATCH_HEIGHT } from '../wasm/constants';
import { PictureMemory } from '../wasm/picture-memory';

/** Past this share of the window, one large copy is cheaper than many small ones. */
const MOSTLY_DIRTY = 0.4;
/** Past this share, two frames running, the picture is not worth keeping. */
const BUSY = 0.7;
/** A call of `putImageData` costs as much as 2,500 pixels, so changes are copied in bands, across gaps this wide. */
const GAP_BLOCKS = 64 / BLOCK_SIZE;
const BAND_BLOCKS = PATCH_HEIGHT / BLOCK_SIZE;

export interface FrameStats {
  /** The size of the kernels' memory. */
  memoryBytes: number;
  /** Things in view, or casting into it. */
  draws: number;
  /** The share of the view that was redrawn, from 0 to 1. */
  redrawn: number;
  cullMs: number;
  sortMs: number;
  castMs: number;
  drawMs: number;
  compositeMs: number;
}

/** Takes a rectangle of the window, in the picture's pixels. A streamed band belongs `down` rows below its place. */
export interface RectangleSink {
  put(x: number, y: number, width: number, height: number, down?: number): void;
}

/** Runs the kernels for a window of blocks, into a picture that it keeps from frame to frame. It needs no canvas. */
export class Renderer {
  readonly stats: FrameStats = {
    memoryBytes: 0,
    draws: 0,
    redrawn: 0,
    cullMs: 0,
    sortMs: 0,
    castMs: 0,
    drawMs: 0,
    compositeMs: 0,
  };
  readonly picture: PictureMemory;
  readonly #stage: Stage;
  readonly #tileInstances: TileInstances;
  #lapStart = 0;
  /** Whether the last frame was streamed to a canvas, and so is not in the picture. */
  #pictureIsStale = false;

  constructor(stage: Stage, tileInstances: TileInstances) {
    this.#stage = stage;
    this.#tileInstances = tileInstances;
    this.picture = new PictureMemory(stage.heap);
    this.stats.memoryBytes = stage.heap.bytes.length;
  }

  /** Whether the last frame changed so much that the whole window should be copied. */
  get isMostlyDirty(): boolean {
    return this.stats.redrawn > MOSTLY_DIRTY;
  }

  resize(columns: number, rows: number): void {
    this.picture.resize(columns, rows);
  }

  /** Chooses the level of detail, and the blocks to draw, which must fit the picture. */
  setWindow(lod: number, x: number, y: number, columns: number, rows: number): void {
    this.picture.setLevelOfDetail(lod);
    this.picture.setWindow(x, y, columns, rows);
  }

  /**
   * Redraws the blocks that have changed. While nearly all of them change on every frame, keeping the picture would
   * only cost two trips through memory. The whole window then goes to `stream`, band by band, and this returns true.
   */
  draw(stream?: RectangleSink): boolean {
    try {
      return this.#draw(stream);
    } catch (error) {
      // Neither the picture nor the draws that picking reads are whole.
      this.picture.invalidate();
      this.#stage.sprites.freedSinceFrame = true;
      if (!this.picture.takeOverflow()) throw error;
      return refuse('This frame needs too much memory. Zoom in, or show less.');
    }
  }

  /** Milliseconds since the last call. */
  lap(): number {
    const start = this.#lapStart;
    this.#lapStart = performance.now();
    return this.#lapStart - start;
  }

  /** Hands over the whole window. */
  putWindow(sink: RectangleSink): void {
    sink.put(0, 0, this.picture.windowColumns * BLOCK_SIZE, this.picture.windowRows * BLOCK_SIZE);
  }

  /** Hands over at least what the last `draw` changed, in few rectangles. */
  putChanges(sink: RectangleSink): void {
    if (this.stats.redrawn) this.#putRuns(sink, BAND_BLOCKS, GAP_BLOCKS);
  }

  /** Hands over exactly the blocks that the last `draw` changed. */
  putDirty(sink: RectangleSink): void {
    this.#putRuns(sink, 1, 0);
  }

  #draw(stream?: RectangleSink): boolean {
    const { heap, sprites } = this.#stage;
    const { kernels } = heap;
    const { stats, picture } = this;
    const wasBusy = stats.redrawn > BUSY;
    stats.redrawn = stats.cullMs = stats.sortMs = stats.castMs = stats.drawMs = 0;
    this.lap();
    if (!heap.changed && !this.#pictureIsStale) return false;
    let chunks = this.#cull();
    if (!kernels.buildDrawList()) {
      // What is in view has changed which shadows and lamps can matter.
      chunks = this.#cull();
      kernels.buildDrawList();
    }
    stats.redrawn = kernels.findDamage() / (picture.windowColumns * picture.windowRows);
    stats.cullMs = this.lap();
    const isStreamed = !!stream && wasBusy && stats.redrawn > BUSY;
    if (isStreamed || this.#pictureIsStale) kernels.markAllDirty();
    if (stats.redrawn || this.#pictureIsStale) this.#drawBlocks(isStreamed ? stream : undefined);
    this.#pictureIsStale = isStreamed;
    this.#tileInstances.evict(chunks);
    heap.changed = sprites.freedSinceFrame = false;
    stats.draws = picture.drawCount;
    stats.memoryBytes = heap.bytes.length;
    return isStreamed;
  }

  /** Finds the chunks that can affect the view and compiles their tiles. Returns how many there are. */
  #cull(): number {
    const chunks = this.#stage.heap.kernels.cullChunksInView();
    this.#tileInstances.refresh(chunks);
    return chunks;
  }

  #drawBlocks(stream?: RectangleSink): void {
    const { kernels } = this.#stage.heap;
    const { stats, picture } = this;
    kernels.binDraws();
    stats.sortMs = this.lap();
    kernels.renderShadowMaps();
    stats.castMs = this.lap();
    for (let y = 0; y < picture.windowRows * BLOCK_SIZE; y += PATCH_HEIGHT) {
      kernels.drawBand(y / BLOCK_SIZE, !!stream);
      stream?.put(0, 0, picture.windowColumns * BLOCK_SIZE, PATCH_HEIGHT, y);
    }
    stats.drawMs = this.lap();
  }

  /** Hands over the runs of dirty blocks in each band of so many rows, joined across gaps of up to `gap` blocks. */
  #putRuns(sink: RectangleSink, bandRows: number, gap: number): void {
    const { bytes } = this.#stage.heap;
    const { windowColumns: columns, windowRows, dirtyFlags } = this.picture;
    for (let row = 0; row < windowRows; row += bandRows) {
      const rows = Math.min(bandRows, windowRows - row);
      let first = -1;
      let end = 0;
      for (let column = 0; column <= columns + gap; column++) {
        let isDirty = 0;
        for (let down = 0; down < rows && column < columns; down++)
          isDirty |= bytes[dirtyFlags + (row + down) * columns + column];
        if (isDirty) {
          if (first < 0) first = column;
          end = column + 1;
        } else if (first >= 0 && column - end === gap) {
          sink.put(first * BLOCK_SIZE, row * BLOCK_SIZE, (end - first) * BLOCK_SIZE, rows * BLOCK_SIZE);
          first = -1;
        }
      }
    }
  }
}

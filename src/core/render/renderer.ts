import {
  BLOCK_SIZE,
  DIRTY_BLOCKS,
  DRAW_COUNT,
  GENERATION,
  LOD,
  OVERFLOWED,
  PATCH_HEIGHT,
  PICTURE,
  PICTURE_COLUMNS,
  PICTURE_ROWS,
  WINDOW_COLUMNS,
  WINDOW_ROWS,
  WINDOW_X,
  WINDOW_Y,
} from '../../../assembly/layout';
import { refuse } from '../base/checks';
import { wrap } from '../base/math';
import type { Stage } from '../scene/stage';
import type { TileInstances } from '../tiles/tile-instances';

/** Past this share of the window, one large copy is cheaper than many small ones. */
export const MOSTLY_DIRTY = 0.6;
/** Past this share, two frames running, the picture is not worth keeping. */
const BUSY = 0.8;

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

/** Takes a rectangle of the picture, and where it is in the window. All are in the picture's pixels. */
export interface RectangleSink {
  put(pictureX: number, pictureY: number, width: number, height: number, windowX: number, windowY: number): void;
}

/** Runs the kernels for a window of cells, into a picture that it keeps from frame to frame. It needs no canvas. */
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
  /** The picture's size in cells. The window wraps round it, so scrolling moves no pixel. */
  pictureColumns = 0;
  pictureRows = 0;
  readonly #stage: Stage;
  readonly #tileInstances: TileInstances;
  #lapStart = 0;
  /** Whether a canvas has been given cells that the picture did not keep. */
  #pictureIsStale = false;

  constructor(stage: Stage, tileInstances: TileInstances) {
    this.#stage = stage;
    this.#tileInstances = tileInstances;
    this.stats.memoryBytes = stage.heap.bytes.length;
  }

  /** The picture's RGBA, in place. Growing the memory empties it. */
  get pixels(): Uint8ClampedArray<ArrayBuffer> {
    const { heap } = this.#stage;
    return new Uint8ClampedArray(
      heap.bytes.buffer,
      heap.setting(PICTURE),
      bytesOfPicture(this.pictureColumns, this.pictureRows),
    );
  }

  /** Gives the picture a new size, which forgets it. */
  resize(columns: number, rows: number): void {
    const { heap } = this.#stage;
    this.pictureColumns = columns;
    this.pictureRows = rows;
    heap.resize(heap.field(PICTURE), bytesOfPicture(columns, rows));
    heap.set(PICTURE_COLUMNS, columns);
    heap.set(PICTURE_ROWS, rows);
    heap.increment(GENERATION);
  }

  /** Chooses the cells to draw, which must fit the picture. */
  setWindow(lod: number, x: number, y: number, columns: number, rows: number): void {
    const { heap } = this.#stage;
    heap.set(LOD, lod);
    heap.set(WINDOW_X, x);
    heap.set(WINDOW_Y, y);
    heap.set(WINDOW_COLUMNS, columns);
    heap.set(WINDOW_ROWS, rows);
  }

  /**
   * Redraws the cells that have changed, and returns whether any did.
   * A `canvas` that already shows the rest of the window is given them at once.
   */
  draw(canvas?: RectangleSink): boolean {
    const { heap, sprites } = this.#stage;
    try {
      return this.#draw(canvas);
    } catch (error) {
      // Neither the picture nor the draws that picking reads are whole.
      heap.increment(GENERATION);
      sprites.freedSinceFrame = true;
      if (!heap.setting(OVERFLOWED)) throw error;
      heap.set(OVERFLOWED, 0);
      return refuse('This frame needs too much memory. Zoom in, or show less.');
    }
  }

  #draw(canvas?: RectangleSink): boolean {
    const { heap } = this.#stage;
    const { kernels } = heap;
    const { stats } = this;
    if (this.#pictureIsStale && !canvas) heap.increment(GENERATION);
    this.#pictureIsStale &&= !!canvas;
    const wasBusy = stats.redrawn > BUSY;
    stats.redrawn = stats.cullMs = stats.sortMs = stats.castMs = stats.drawMs = 0;
    this.lap();
    if (!heap.changed) return false;
    let chunks = this.#cull();
    if (!kernels.buildDrawList()) {
      // What is in view has changed which shadows and lamps can matter.
      chunks = this.#cull();
      kernels.buildDrawList();
    }
    const dirty = kernels.findDamage();
    stats.cullMs = this.lap();
    stats.redrawn = dirty / (heap.setting(WINDOW_COLUMNS) * heap.setting(WINDOW_ROWS));
    const streams = !!canvas && wasBusy && stats.redrawn > BUSY;
    if (dirty) this.#drawCells(streams ? canvas : undefined);
    if (dirty && canvas && !streams) this.putChanges(canvas);
    this.#tileInstances.evict(chunks);
    heap.changed = this.#stage.sprites.freedSinceFrame = false;
    stats.draws = heap.setting(DRAW_COUNT);
    stats.memoryBytes = heap.bytes.length;
    return dirty > 0;
  }

  /** Finds the chunks that can affect the view and compiles their tiles. Returns how many there are. */
  #cull(): number {
    const chunks = this.#stage.heap.kernels.cullChunksInView();
    this.#tileInstances.refresh(chunks);
    return chunks;
  }

  /** Milliseconds since the last call. */
  lap(): number {
    const start = this.#lapStart;
    this.#lapStart = performance.now();
    return this.#lapStart - start;
  }

  /** Hands over the whole window, in up to four parts. */
  putWindow(sink: RectangleSink): void {
    const { heap } = this.#stage;
    this.#putCells(sink, 0, 0, heap.setting(WINDOW_COLUMNS), heap.setting(WINDOW_ROWS));
  }

  /** Hands over at least what the last `draw` changed, in whichever way is cheaper. */
  putChanges(sink: RectangleSink): void {
    if (this.stats.redrawn > MOSTLY_DIRTY && !this.#pictureIsStale) this.putWindow(sink);
    else this.putDirty(sink);
  }

  /** Hands over each run of cells that the last `draw` changed. */
  putDirty(sink: RectangleSink): void {
    const { heap } = this.#stage;
    const { bytes } = heap;
    const columns = heap.setting(WINDOW_COLUMNS);
    for (let row = 0; row < heap.setting(WINDOW_ROWS); row++) {
      const flags = heap.setting(DIRTY_BLOCKS) + row * columns;
      for (let column = 0; column < columns; column++) {
        const first = column;
        while (column < columns && bytes[flags + column]) column++;
        if (column > first) this.#putCells(sink, first, row, column - first, 1);
      }
    }
  }

  /**
   * While nearly everything changes on every frame, keeping the picture only costs two trips through memory.
   * Each band then goes to `stream` from one small buffer that stays in the processor's cache.
   */
  #drawCells(stream?: RectangleSink): void {
    const { heap } = this.#stage;
    const { kernels } = heap;
    const { stats } = this;
    if (stream) kernels.markAllDirty();
    this.#pictureIsStale ||= !!stream;
    kernels.binDraws();
    stats.sortMs = this.lap();
    kernels.renderShadowMaps();
    stats.castMs = this.lap();
    const width = heap.setting(WINDOW_COLUMNS) * BLOCK_SIZE;
    for (let y = 0; y < heap.setting(WINDOW_ROWS) * BLOCK_SIZE; y += PATCH_HEIGHT) {
      kernels.drawBand(y / BLOCK_SIZE, !!stream);
      stream?.put(0, this.pictureRows * BLOCK_SIZE, width, PATCH_HEIGHT, 0, y);
    }
    stats.drawMs = this.lap();
  }

  #putCells(sink: RectangleSink, column: number, row: number, columns: number, rows: number): void {
    const { heap } = this.#stage;
    const x = wrap(heap.setting(WINDOW_X) + column, this.pictureColumns);
    const y = wrap(heap.setting(WINDOW_Y) + row, this.pictureRows);
    const across = Math.min(columns, this.pictureColumns - x);
    const down = Math.min(rows, this.pictureRows - y);
    sink.put(
      x * BLOCK_SIZE,
      y * BLOCK_SIZE,
      across * BLOCK_SIZE,
      down * BLOCK_SIZE,
      column * BLOCK_SIZE,
      row * BLOCK_SIZE,
    );
    if (across < columns) this.#putCells(sink, column + across, row, columns - across, down);
    if (down < rows) this.#putCells(sink, column, row + down, columns, rows - down);
  }
}

function bytesOfPicture(columns: number, rows: number): number {
  return columns * BLOCK_SIZE * (rows * BLOCK_SIZE + PATCH_HEIGHT) * 4;
}

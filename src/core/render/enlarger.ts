// A browser with a GPU enlarges a canvas for nothing, and then the small picture is the quickest thing to give it.
// One without takes about 1 ns for each device pixel, which is twice what the kernels and `putImageData` take together.
import { PATCH_HEIGHT } from '../wasm/constants';
import type { Heap } from '../wasm/heap';
import type { Coverage } from './coverage';
import type { Framing } from './framing';
import type { Context } from './layers';
import type { RectangleSink, Renderer } from './renderer';

/** A smaller canvas is quick either way, and is too quick to time. */
const LEAST_PIXELS = 1 << 19;
const MOST_PROBED_SIDE = 1024;
const PROBE_DRAWS = 3;
const SLOW_MS_PER_PIXEL = 0.4e-6;

/** Decided once, so that every world in a page rounds the edges of enlarged pixels alike. */
let browserIsSlow: boolean | undefined;

/** Enlarges the picture in the kernels, band by band, and puts it on the page. */
export class Enlarger implements RectangleSink {
  readonly #page: Context;
  readonly #heap: Heap;
  readonly #renderer: Renderer;
  #framing!: Framing;
  /** The address of a band as wide as the page, and a view of it. */
  #address = 0;
  #band?: ImageData;

  constructor(page: Context, heap: Heap, renderer: Renderer) {
    this.#page = page;
    this.#heap = heap;
    this.#renderer = renderer;
  }

  /** Whether it is quicker than the browser's scaling. The first call that has to find out draws on the page. */
  get isQuicker(): boolean {
    const page = this.#page;
    if (page.canvas.width * page.canvas.height < LEAST_PIXELS) return false;
    // The first try also pays for setting the canvas up, and either may be interrupted.
    browserIsSlow ??= scalesSlowly(page) && scalesSlowly(page);
    return browserIsSlow;
  }

  /** Replaces the page's pixels. Given what layers have `covered`, it replaces only that and what has changed. */
  replacePage(framing: Framing, covered?: Coverage): void {
    const { width, height } = this.#page.canvas;
    this.#framing = framing;
    this.#heap.kernels.beginEnlarging(framing.centreOf(framing.left), width, framing.unit);
    if (covered && !this.#renderer.isMostlyDirty) {
      this.#renderer.putChanges(this);
      covered.forEach(this.#replace);
    } else {
      this.#replace(0, 0, width, height);
    }
  }

  put(x: number, y: number, width: number, height: number): void {
    this.#framing.toCanvas(x, y, width, height, this.#replace);
  }

  /** Drops the view that would keep a destroyed world's memory alive. */
  release(): void {
    this.#band = undefined;
  }

  readonly #replace = (x: number, y: number, width: number, height: number): void => {
    const page = this.#page;
    const left = Math.max(x, 0);
    const right = Math.min(x + width, page.canvas.width);
    const bottom = Math.min(y + height, page.canvas.height);
    const band = this.#fitBand();
    for (let top = Math.max(y, 0); top < bottom && left < right; top += band.height) {
      const rows = Math.min(band.height, bottom - top);
      const centre = this.#framing.centreOf(this.#framing.top + top);
      this.#heap.kernels.enlargeRows(this.#address, band.width * 4, left, right, centre, rows);
      page.putImageData(band, 0, top, left, 0, right - left, rows);
    }
  };

  #fitBand(): ImageData {
    const heap = this.#heap;
    const width = (this.#page.canvas.width + 3) & ~3;
    const bytes = width * PATCH_HEIGHT * 4;
    // Growing the memory empties every view of it.
    if (this.#band?.data.length === bytes) return this.#band;
    const address = heap.allocate(bytes);
    heap.kernels.release(this.#address);
    this.#address = address;
    this.#band = new ImageData(new Uint8ClampedArray(heap.bytes.buffer, address, bytes), width);
    return this.#band;
  }
}

function scalesSlowly(page: Context): boolean {
  const width = Math.min(page.canvas.width, MOST_PROBED_SIDE);
  const height = Math.min(page.canvas.height, MOST_PROBED_SIDE);
  const source = new OffscreenCanvas(2, 2);
  source.getContext('2d')?.fillRect(0, 0, 1, 1);
  const pixel = new ImageData(1, 1);
  page.save();
  page.imageSmoothingEnabled = false;
  const start = performance.now();
  for (let draw = 0; draw < PROBE_DRAWS; draw++) {
    page.drawImage(source, 0, 0, width, height);
    // A browser only records its drawing until something needs the pixels. Writing one does, without reading any back.
    page.putImageData(pixel, 0, 0);
  }
  const elapsed = performance.now() - start;
  page.restore();
  return elapsed > PROBE_DRAWS * width * height * SLOW_MS_PER_PIXEL;
}

// Clearing and blending a whole layer costs 2 ms at 1920×1080 with no GPU, and a HUD covers a few hundredths of it.
// So a layer's context notes a bounding box for each drawing call, and only those parts are cleared and blended.
// A call whose bounds are not known counts as covering the whole canvas.
import { Coverage } from './coverage';

type Context = OffscreenCanvasRenderingContext2D;
// biome-ignore lint/suspicious/noExplicitAny: each method of a context has its own arguments.
type Method = (...values: any[]) => unknown;

/** Methods that add no pixel, and change neither the transform nor the path's bounds. */
const HARMLESS = /^(constructor|get|is|create|measureText|clip|clearRect|closePath|setLineDash)/;
const TRANSFORMS = /^(scale|rotate|translate|transform|setTransform|resetTransform)$/;
/** An SVG with no size of its own is drawn as large as the canvas, so only these images' natural sizes are trusted. */
const RASTER_URL = /^data:image\/(png|jpeg|gif|webp|avif)|\.(png|jpe?g|gif|webp|avif)([?#]|$)/i;
/** Marks the state at the bottom of the stack. Whatever wipes the canvas resets it. */
const BASE_MITER_LIMIT = 9;
const DEFAULT_MITER_LIMIT = 10;
/** Device pixels that antialiasing and hairlines can add. */
const FRINGE = 2;
/** Past this many in a frame, measuring texts costs more than blending the whole layer. */
const MOST_TEXTS = 256;

/** An offscreen canvas that knows which parts of it have been drawn on. */
export class TrackedCanvas {
  readonly context: Context;
  readonly coverage = new Coverage();
  readonly #path = new Bounds();
  readonly #shape = new Bounds();
  /** The context's transform, read when it is first needed after a change. */
  #transform?: DOMMatrix;
  /** How many states have been saved since `begin` or `end`. */
  #depth = 0;
  #texts = 0;
  readonly #untracked: Pick<Context, 'save' | 'restore'>;
  readonly #clear = (x: number, y: number, width: number, height: number): void =>
    this.context.clearRect(x, y, width, height);

  constructor(width: number, height: number) {
    const context = new OffscreenCanvas(width, height).getContext('2d') as Context;
    this.context = context;
    this.#untracked = { save: context.save.bind(context), restore: context.restore.bind(context) };
    this.#instrument();
  }

  /** Clears the pixels, and any state, clip or `save` that a handler has left behind. */
  begin(width: number, height: number, scale: number): void {
    const { context } = this;
    const { canvas } = context;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    if (this.#unwind()) {
      this.coverage.forEach(this.#clear);
    } else {
      canvas.width = width;
      context.miterLimit = BASE_MITER_LIMIT;
    }
    this.coverage.reset(width, height);
    this.#texts = 0;
    this.#untracked.save();
    context.miterLimit = DEFAULT_MITER_LIMIT;
    context.scale(scale, scale);
    context.beginPath();
  }

  /** Call after drawing, before reading `coverage`. */
  end(): void {
    // A handler that has wiped the canvas has changed the transform unnoticed.
    if (this.#unwind()) this.#untracked.save();
    else this.coverage.isFull = true;
  }

  /** Returns to the bottom of the stack of states, and says whether that is as `begin` left it. */
  #unwind(): boolean {
    for (; this.#depth >= 0; this.#depth--) this.#untracked.restore();
    this.#depth = 0;
    this.#transform = undefined;
    return this.context.miterLimit === BASE_MITER_LIMIT;
  }

  /** Shadows the context's methods with ones that call them and then note what they did. */
  #instrument(): void {
    const { context, coverage } = this;
    const methods = context as unknown as Record<string, Method>;
    const notes = this.#notes();
    const coverAll = (): void => {
      coverage.isFull = true;
    };
    const forgetTransform = (): void => {
      this.#transform = undefined;
    };
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(context)))) {
      if (typeof value !== 'function' || HARMLESS.test(name)) continue;
      const note = notes[name] ?? (TRANSFORMS.test(name) ? forgetTransform : coverAll);
      methods[name] = (...values) => {
        const result = value.apply(context, values);
        if (!coverage.isFull) note(...values);
        return result;
      };
    }
    context.save = () => {
      this.#depth++;
      this.#untracked.save();
    };
    context.restore = () => {
      if (!this.#depth) return;
      this.#depth--;
      this.#untracked.restore();
      forgetTransform();
    };
  }

  #notes(): Record<string, Method> {
    const path = this.#path;
    const addBox = (x: number, y: number, width: number, height: number): void =>
      path.include(this.#matrix, x, y, width, height);
    const addPoint = (x: number, y: number): void => addBox(x, y, 0, 0);
    const addCircle = (x: number, y: number, radius: number): void =>
      addBox(x - radius, y - radius, 2 * radius, 2 * radius);
    const addCurve = (...points: number[]): void => {
      for (let index = 0; index < points.length; index += 2) addPoint(points[index], points[index + 1]);
    };
    return {
      beginPath: () => path.clear(),
      moveTo: addPoint,
      lineTo: addPoint,
      rect: addBox,
      roundRect: addBox,
      arc: addCircle,
      ellipse: (x, y, radiusX, radiusY) => addCircle(x, y, Math.max(radiusX, radiusY)),
      quadraticCurveTo: addCurve,
      bezierCurveTo: addCurve,
      fill: (given) => this.#cover(typeof given === 'object' ? undefined : path, false),
      stroke: (given) => this.#cover(given ? undefined : path, true),
      fillRect: (x, y, width, height) => this.#coverBox(x, y, width, height, false),
      strokeRect: (x, y, width, height) => this.#coverBox(x, y, width, height, true),
      fillText: (text, x, y) => this.#coverText(text, x, y, false),
      strokeText: (text, x, y) => this.#coverText(text, x, y, true),
      drawImage: (image, ...place) => {
        const [x, y, width, height] = place.length > 2 ? place.slice(-4) : [...place, ...naturalSizeOf(image)];
        this.#coverBox(x, y, width, height, false);
      },
    };
  }

  get #matrix(): DOMMatrix {
    this.#transform ??= this.context.getTransform();
    return this.#transform;
  }

  #coverText(text: string, x: number, y: number, isStroked: boolean): void {
    if (++this.#texts > MOST_TEXTS) this.coverage.isFull = true;
    const metrics = this.context.measureText(text);
    // Browsers disagree on the bounds of aligned text and of emoji, so the advance is taken on both sides of the anchor.
    const { actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = metrics;
    const slack = (ascent + descent) / 2;
    const reach = Math.max(metrics.width, metrics.actualBoundingBoxLeft, metrics.actualBoundingBoxRight) + slack;
    this.#coverBox(x - reach, y - ascent - slack, 2 * reach, 4 * slack, isStroked);
  }

  #coverBox(x: number, y: number, width: number, height: number, isStroked: boolean): void {
    this.#shape.clear();
    this.#shape.include(this.#matrix, x, y, width, height);
    this.#cover(this.#shape, isStroked);
  }

  #cover(bounds: Bounds | undefined, isStroked: boolean): void {
    const { context, coverage } = this;
    // Safari has no filters.
    if (!bounds || (context.filter ?? 'none') !== 'none') {
      coverage.isFull = true;
      return;
    }
    let margin = FRINGE + 2 * context.shadowBlur + Math.abs(context.shadowOffsetX) + Math.abs(context.shadowOffsetY);
    if (isStroked) {
      const { a, b, c, d } = this.#matrix;
      const corner = Math.max(context.lineJoin === 'miter' ? context.miterLimit : 0, Math.SQRT2);
      margin += (Math.hypot(a, b, c, d) * context.lineWidth * corner) / 2;
    }
    coverage.add(bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin);
  }
}

/** A bounding box in device pixels. */
class Bounds {
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;

  clear(): void {
    this.left = this.top = Infinity;
    this.right = this.bottom = -Infinity;
  }

  /** Grows to hold a transformed rectangle, whose sides may be negative. */
  include({ a, b, c, d, e, f }: DOMMatrix, x: number, y: number, width: number, height: number): void {
    const cornerX = a * x + c * y + e;
    const cornerY = b * x + d * y + f;
    this.left = Math.min(this.left, cornerX + Math.min(a * width, 0) + Math.min(c * height, 0));
    this.top = Math.min(this.top, cornerY + Math.min(b * width, 0) + Math.min(d * height, 0));
    this.right = Math.max(this.right, cornerX + Math.max(a * width, 0) + Math.max(c * height, 0));
    this.bottom = Math.max(this.bottom, cornerY + Math.max(b * width, 0) + Math.max(d * height, 0));
  }
}

/** The size that an image is drawn at when none is given, or NaN where that is not certain. */
function naturalSizeOf(image: CanvasImageSource): [number, number] {
  if ('naturalWidth' in image) {
    // Where `srcset` has chosen a dense picture, browsers differ on whether they draw it smaller.
    const isCertain = RASTER_URL.test(image.currentSrc) && image.currentSrc === image.src && !image.srcset;
    return isCertain ? [image.naturalWidth, image.naturalHeight] : [NaN, NaN];
  }
  return 'getContext' in image || image instanceof ImageBitmap ? [image.width, image.height] : [NaN, NaN];
}

import type { Check } from './checks';

/** A colour is one signed word: red in the lowest byte, then green, blue and alpha. */
export const WHITE = -1;

const REMEMBERED = 1024;
const parsed = new Map<string, number | undefined>();
let scratch: OffscreenCanvasRenderingContext2D | undefined;

export const isColor: Check = (value) => (typeof value !== 'string' || tryColor(value) === undefined) && 'a CSS colour';

/** A colour that has passed `isColor`, or white for none. */
export function parseColor(css: string | null | undefined): number {
  return css ? (tryColor(css) as number) : WHITE;
}

export function channelOf(color: number, index: number): number {
  return (color >>> (index << 3)) & 255;
}

export function isOpaque(css: string | null | undefined): boolean {
  return !!css && channelOf(parseColor(css), 3) === 255;
}

/** Whether red, green and blue each differ by at most so much. A browser's canvas may move them by the default. */
export function isNearColor(a: number, b: number, tolerance = 2): boolean {
  for (let index = 0; index < 3; index++)
    if (Math.abs(channelOf(a, index) - channelOf(b, index)) > tolerance) return false;
  return true;
}

/** Scales a colour's alpha. */
export function fade(color: number, opacity: number): number {
  return (color & 0xffffff) | (Math.round(channelOf(color, 3) * opacity) << 24);
}

function tryColor(css: string): number | undefined {
  if (parsed.has(css)) return parsed.get(css);
  if (parsed.size > REMEMBERED) parsed.clear();
  scratch ??= new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  // A canvas ignores a colour that it cannot parse, and so keeps the gradient.
  scratch.fillStyle = scratch.createLinearGradient(0, 0, 1, 1);
  scratch.fillStyle = css;
  const style: unknown = scratch.fillStyle;
  parsed.set(css, typeof style === 'string' ? packStyle(style, scratch) : undefined);
  return parsed.get(css);
}

/**
 * A canvas spells an sRGB colour as #rrggbb or rgba(). That text is exact, while browsers that resist fingerprinting
 * change pixels, so only colours in other spaces are painted and read.
 */
function packStyle(style: string, context: OffscreenCanvasRenderingContext2D): number {
  let channels: Iterable<number>;
  if (style[0] === '#') channels = [1, 3, 5, 7].map((i) => Number.parseInt(`${style}ff`.slice(i, i + 2), 16));
  else if (style.startsWith('rgba(')) {
    channels = style
      .split(/[(,]/)
      .slice(1)
      .map((part, i) => Math.round(Number.parseFloat(part) * (i < 3 ? 1 : 255)));
  } else {
    context.clearRect(0, 0, 1, 1);
    context.fillRect(0, 0, 1, 1);
    channels = context.getImageData(0, 0, 1, 1).data;
  }
  const [red, green, blue, alpha] = channels;
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

// The pictures that every contender draws.

export const TILE_WIDTH = 64;
export const TILE_HEIGHT = 32;

/** Which of the sprites are what: `[first, count]`. */
export const WALKERS = [0, 4];
export const TREES = [4, 3];
export const HOUSES = [7, 2];

/** Gives `tiles`, which are canvases, and `sprites`, each an `image` with its art options. */
export function paintArt() {
  return {
    tiles: [96, 102, 108, 114].map(paintTile),
    sprites: [...[0, 45, 210, 290].map(paintWalker), ...[95, 125, 150].map(paintTree), ...[10, 215].map(paintHouse)],
  };
}

export function createContext(width, height, options) {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', options);
}

/** A diamond with a hard edge, so that tiles meet without seams. */
export function paintTile(hue) {
  const context = createContext(TILE_WIDTH, TILE_HEIGHT);
  for (let y = 0; y < TILE_HEIGHT; y++) {
    const half = TILE_WIDTH / 2 - Math.abs(2 * y + 1 - TILE_HEIGHT);
    context.fillStyle = `hsl(${hue} 38% ${46 + ((y * hue) % 5)}%)`;
    context.fillRect(TILE_WIDTH / 2 - half, y, 2 * half, 1);
  }
  return context.canvas;
}

function paintWalker(hue) {
  const context = createContext(32, 48);
  fillSoftly(context, '#3a3340', 'M9 32h6v14.5h-6zM17 32h6v14.5h-6z');
  fillSoftly(context, `hsl(${hue} 60% 50%)`, ellipse(16, 26, 14, 13));
  fillSoftly(context, '#ecc29c', ellipse(16, 9.5, 8, 8));
  return { image: context.canvas, shape: 'upright', anchor: [16, 47] };
}

function paintTree(hue) {
  const context = createContext(72, 112);
  fillSoftly(context, '#64452c', 'M32 70h8l2 40.5h-12z');
  fillSoftly(context, `hsl(${hue} 45% 26%)`, ellipse(36, 58, 34, 30));
  fillSoftly(context, `hsl(${hue} 45% 32%)`, ellipse(36, 33, 27, 31));
  fillSoftly(context, `hsl(${hue} 45% 40%)`, ellipse(30, 24, 14, 16));
  return { image: context.canvas, shape: 'upright', anchor: [36, 111] };
}

function paintHouse(hue) {
  const context = createContext(192, 192);
  fillSoftly(context, '#e2d5b8', 'M1.5 64L96 110V190.5L1.5 143z');
  fillSoftly(context, '#b5a688', 'M190.5 64L96 110V190.5L190.5 143z');
  fillSoftly(context, `hsl(${hue} 40% 34%)`, 'M96 2L190.5 62L96 112z');
  fillSoftly(context, `hsl(${hue} 40% 46%)`, 'M96 2L1.5 62L96 112z');
  fillSoftly(context, '#5b4030', 'M36 116l24 12v44l-24-12z');
  return { image: context.canvas, shape: 'box', anchor: [96, 144], footprint: [3, 3] };
}

function ellipse(x, y, radiusX, radiusY) {
  const arc = `a${radiusX} ${radiusY} 0 0 0`;
  return `M${x - radiusX} ${y}${arc} ${2 * radiusX} 0${arc} ${-2 * radiusX} 0`;
}

/** Real art has a translucent rim, a pixel or two wide, and an engine that masks opaque pixels must pay for it. */
function fillSoftly(context, color, outline) {
  const path = new Path2D(outline);
  Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: 2, lineJoin: 'round', globalAlpha: 0.5 });
  context.stroke(path);
  context.globalAlpha = 1;
  context.fill(path);
}

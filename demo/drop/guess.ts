// What a picture is likely to be, from its outline.
import type { Art, Pair, Shape, World } from 'isorelief';
import { SOLID_ALPHA } from 'isorelief/plugin';

const LEAST_CELL = 12;
const LEAST_FILLED_CELLS = 4;
/** The share of a grid's cells that may touch their edge, as a swung sword does. */
const MOST_TOUCHING = 0.3;

export function guessShape(art: Art, { projection, tile }: World): Shape {
  const columns = columnsOf(art);
  const width = columns.length;
  if (width < tile[0] * 0.6) return 'upright';
  const lowest = Math.max(...columns.map(({ bottom }) => bottom));
  const height = lowest - Math.min(...columns.map(({ top }) => top));

  // A footprint's front edges rise from its lowest corner as a tile's do. From above, its front edge is level.
  const slope = projection === 'isometric' ? tile[1] / tile[0] : 0;
  const feet = columns.filter(({ bottom }) => bottom >= lowest - 1);
  const corner = (feet[0].x + feet[feet.length - 1].x) / 2;
  const base = columns.filter(({ x, bottom }) => Math.abs(lowest - Math.abs(x - corner) * slope - bottom) < width / 12);
  if (base.length < width * 0.7) return width > height * 1.1 ? 'grounded' : 'upright';

  const depth = slope ? width * slope : width;
  if (height < depth * 1.12 && (slope || columns.every(({ top, bottom }) => bottom - top > height * 0.9)))
    return 'flat';
  const sides = [0.08, 0.92].map((share) => base[Math.floor(base.length * share)]);
  const wall = Math.max(...sides.map(({ top, bottom }) => bottom - top));
  // A small mound with no walls at its edge is more often a house in its yard.
  return wall > width * 0.2 || width < tile[0] * 3 ? 'box' : 'hill';
}

/** The smallest square cell that leaves the figures of a sheet whole, or undefined for a single picture. */
export function guessCell(art: Art): Pair | undefined {
  const [width, height] = art.size;
  for (let side = LEAST_CELL; side <= Math.min(width, height); side++) {
    if (width % side || height % side) continue;
    const filled = cellsOf(art, [side, side]).flat().filter(Boolean);
    const touching = filled.filter((state) => state === 'touching');
    if (filled.length >= LEAST_FILLED_CELLS && touching.length <= filled.length * MOST_TOUCHING) return [side, side];
  }
}

/** For each cell of a grid, row by row: false if it is empty, and else whether its figure runs into the next cell. */
export function cellsOf(art: Art, [width, height]: Pair): (false | 'whole' | 'touching')[][] {
  const count = (length: number): number[] => Array.from({ length }, (_, index) => index);
  return count(art.size[1] / height).map((row) =>
    count(art.size[0] / width).map((column) => {
      const [left, top] = [column * width, row * height];
      const crosses = (x: number, y: number, dx: number, dy: number): boolean =>
        isSolid(art, x, y) && isSolid(art, x + dx, y + dy);
      const touches =
        count(height).some((y) => crosses(left + width - 1, top + y, 1, 0) || crosses(left, top + y, -1, 0)) ||
        count(width).some((x) => crosses(left + x, top + height - 1, 0, 1) || crosses(left + x, top, 0, -1));
      if (touches) return 'touching';
      return count(height).some((y) => count(width).some((x) => isSolid(art, left + x, top + y))) && 'whole';
    }),
  );
}

function columnsOf(art: Art): { x: number; top: number; bottom: number }[] {
  const [width, height] = art.size;
  const columns = [];
  for (let x = 0; x < width; x++) {
    let [top, bottom] = [0, height];
    while (top < bottom && !isSolid(art, x, top)) top++;
    while (top < bottom && !isSolid(art, x, bottom - 1)) bottom--;
    if (top < bottom) columns.push({ x, top, bottom });
  }
  return columns;
}

function isSolid({ pixels }: Art, x: number, y: number): boolean {
  const [column, row] = [x - pixels.x, y - pixels.y];
  const isInside = column >= 0 && column < pixels.width && row >= 0 && row < pixels.height;
  return isInside && pixels.colors[row * pixels.width + column] >>> 24 >= SOLID_ALPHA;
}

import { checkArtSize, lerp } from 'isorelief/plugin';
import { TURN } from './noise';
import { pixelOf } from './palette';

/** Model units: a tile is 32 by 32, centred on the origin, and z is up. */
export type Point = [x: number, y: number, z: number];

/** A palette colour, or one for each place (u, v) on a surface and pixel (px, py) of the picture. */
export type Paint = number | ((u: number, v: number, px: number, py: number) => number);

/** How a model is seen: turned by `angle`, then so many pixels for a unit to the right, towards the viewer and up. */
export interface View {
  angle: number;
  right: number;
  toward: number;
  up: number;
}

/**
 * Changes a colour, or removes it, as the final picture is made. `upward` is 1 where the surface is level and 0 on a
 * wall.
 */
export type Recolour = (colour: number, upward: number) => number;

export interface Picture {
  image: ImageData;
  anchor: [number, number];
  heights: Float32Array;
}

/**
 * Paints a small 3D model as pixel art. As in the engine, the higher of two surfaces at a pixel is the nearer, so the
 * depth buffer is also the art's `heights`.
 */
export class Painter {
  /** Shades by which the silhouette is darkened. Pieces that join their neighbours have none. */
  outline = 3;
  readonly #view: View;
  readonly #width: number;
  readonly #originX: number;
  readonly #originY: number;
  readonly #colours: Float32Array;
  readonly #heights: Float32Array;
  readonly #upward: Float32Array;
  /** Left, top, right and bottom of what has been painted, from the origin. */
  readonly #bounds = [0, 0, 1, 1];
  #cos = 1;
  #sin = 0;

  /** The model must stay within `reach` of the z axis, and below `top`. */
  constructor(view: View, reach: number, top: number) {
    const depth = Math.ceil(reach * view.toward) + 2;
    this.#view = view;
    this.#originX = Math.ceil(reach * view.right) + 2;
    this.#originY = Math.ceil(top * view.up) + depth;
    this.#width = this.#originX * 2;
    checkArtSize('starterKit, at this size of tile', this.#width, this.#originY + depth);
    const size = this.#width * (this.#originY + depth);
    this.#colours = new Float32Array(size);
    this.#heights = new Float32Array(size).fill(-1e9);
    this.#upward = new Float32Array(size);
    this.turn(0);
  }

  /** Turns whatever is painted next about the z axis, by quarters of a circle from +x towards +y. */
  turn(quarters: number): void {
    const angle = this.#view.angle + (quarters * TURN) / 4;
    this.#cos = Math.cos(angle);
    this.#sin = Math.sin(angle);
  }

  /** A parallelogram from a corner along two edges. It covers exactly the pixels whose centres are inside. */
  face(corner: Point, edgeU: Point, edgeV: Point, paint: Paint): void {
    const [x, y, z] = this.#project(corner);
    const [ux, uy, uz] = this.#project(edgeU);
    const [vx, vy, vz] = this.#project(edgeV);
    const area = ux * vy - uy * vx;
    if (Math.abs(area) < 0.01) return;
    const [a, b, c] = this.#rotate(edgeU);
    const [d, e, f] = this.#rotate(edgeV);
    const normal: Point = [b * f - c * e, c * d - a * f, a * e - b * d];
    const facing = Math.sign(area) / Math.hypot(...normal);
    const [nx, ny, nz] = normal.map((part) => part * facing);
    const lengthU = Math.hypot(a, b, c);
    const lengthV = Math.hypot(d, e, f);
    const [left, right] = span(x, ux, vx);
    const [top, bottom] = span(y, uy, vy);
    for (let py = top; py < bottom; py++) {
      for (let px = left; px < right; px++) {
        const u = ((px + 0.5 - x) * vy - (py + 0.5 - y) * vx) / area;
        const v = ((py + 0.5 - y) * ux - (px + 0.5 - x) * uy) / area;
        // A centre exactly on an edge goes to both neighbours, whichever way the rounding fell.
        if (Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.50001) continue;
        this.#plot(px, py, z + u * uz + v * vz, paint, u * lengthU + 0.001, v * lengthV + 0.001, nx, ny, nz);
      }
    }
  }

  /** A box standing on `base`, the centre of its underside. */
  box([x, y, z]: Point, [width, depth, height]: Point, sides: Paint, top = sides): void {
    const left = x - width / 2;
    const back = y - depth / 2;
    this.face([left, back, z + height], [width, 0, 0], [0, depth, 0], top);
    for (const far of [0, 1]) {
      this.face([left, back + far * depth, z], [width, 0, 0], [0, 0, height], sides);
      this.face([left + far * width, back, z], [0, depth, 0], [0, 0, height], sides);
    }
  }

  /** A ball. Its paint gets how far forward (the model's +x) and how far up the surface faces, each -1..1. */
  ball(centre: Point, radius: number, paint: Paint, squash = 1): void {
    let [x, y, z] = this.#project(centre);
    const wide = Math.max(0.71, radius * this.#view.up);
    const tall = Math.max(0.71, wide * squash);
    // Eyes and stalks are exactly one pixel wide, wherever they fall.
    if (wide < 0.8) [x, y] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    for (let py = Math.floor(y - tall); py < y + tall; py++) {
      for (let px = Math.floor(x - wide); px < x + wide; px++) {
        const nx = (px + 0.5 - x) / wide;
        const rise = (y - py - 0.5) / tall;
        const bulge = Math.sqrt(1 - nx * nx - rise * rise);
        if (!(bulge >= 0)) continue;
        // The viewer looks down by about 25 degrees.
        const ny = bulge * 0.9 - rise * 0.42;
        const nz = bulge * 0.42 + rise * 0.9;
        this.#plot(px, py, z + (rise + bulge / 2) * tall, paint, nx * this.#cos + ny * this.#sin, nz, nx, ny, nz);
      }
    }
  }

  /** A rounded rod that tapers from one radius to another. */
  limb(from: Point, to: Point, radius: number, endRadius: number, paint: Paint): void {
    const steps = Math.ceil(Math.hypot(...from.map((part, axis) => part - to[axis])) * this.#view.right * 1.5);
    for (let step = 0; step <= steps; step++) {
      const centre = from.map((part, axis) => lerp(part, to[axis], step / steps)) as Point;
      this.ball(centre, lerp(radius, endRadius, step / steps), paint);
    }
  }

  /** The side of a cylinder or cone. Its paint gets the way round, 0..96, and the distance up the side. */
  lathe([x, y, z]: Point, height: number, radius: number, endRadius: number, paint: Paint): void {
    const { right, toward, up } = this.#view;
    const [centreX, centreY, centreZ] = this.#project([x, y, z]);
    const length = Math.hypot(height, radius - endRadius);
    const outward = height / length;
    const nz = (radius - endRadius) / length;
    const rings = Math.ceil((height * up + Math.abs(radius - endRadius) * right) * 1.5);
    const spokes = Math.ceil(Math.max(radius, endRadius) * right * 9);
    for (let spoke = 0; spoke < spokes; spoke++) {
      const cos = Math.cos((spoke / spokes) * TURN);
      const sin = Math.sin((spoke / spokes) * TURN);
      for (let ring = 0; ring <= rings; ring++) {
        const share = ring / rings;
        const reach = lerp(radius, endRadius, share);
        const rise = share * height * up;
        const px = Math.floor(centreX + cos * reach * right);
        const py = Math.floor(centreY + sin * reach * toward - rise);
        this.#plot(
          px,
          py,
          centreZ + rise,
          paint,
          (spoke / spokes) * 96,
          share * length,
          cos * outward,
          sin * outward,
          nz,
        );
      }
    }
  }

  /** Land of any shape, where `heightAt` is positive. Its paint gets the steepness and the height. */
  relief(heightAt: (x: number, y: number) => number, paint: Paint): void {
    const { right, toward, up } = this.#view;
    for (let px = -this.#originX; px < this.#originX; px++) {
      // Walk each column away from the viewer, painting whatever rises above all that was nearer.
      let skyline = Infinity;
      for (let ground = (this.#originX / right) * toward; ground > -this.#originY; ground--) {
        const x = px / right;
        const y = ground / toward;
        const z = heightAt(x, y);
        const top = Math.round(ground - z * up);
        if (z <= 0 || top >= skyline) continue;
        const nx = z - heightAt(x + 1, y);
        const ny = z - heightAt(x, y + 1);
        const nz = 1 / Math.hypot(nx, ny, 1);
        for (let py = top; py < Math.min(skyline, ground + 1); py++) {
          this.#plot(px, py, ground - py, paint, 1 - nz, z, nx * nz, ny * nz, nz);
        }
        skyline = top;
      }
    }
  }

  /** The finished picture, trimmed, with its outline and the shade under every overhang. */
  develop(recolour: Recolour = (colour) => colour): Picture {
    const [left, top, right, bottom] = this.#bounds;
    const image = new ImageData(right - left, bottom - top);
    const pixels = new Uint32Array(image.data.buffer);
    const heights = new Float32Array(pixels.length);
    for (let py = top, out = 0; py < bottom; py++) {
      for (let px = left; px < right; px++, out++) {
        const at = this.#indexOf(px, py);
        const colour = this.#colours[at] && recolour(this.#colours[at], this.#upward[at]);
        if (!colour) continue;
        pixels[out] = pixelOf(colour - this.#edgeShade(at));
        heights[out] = Math.max(0, this.#heights[at]);
      }
    }
    return { image, heights, anchor: [0 - left, 0 - top] };
  }

  #edgeShade(at: number): number {
    const colours = this.#colours;
    const heights = this.#heights;
    const width = this.#width;
    if (!(colours[at + 1] && colours[at + width])) return this.outline;
    if (!(colours[at - 1] && colours[at - width])) return this.outline * 0.7;
    // On a plain wall the pixel n rows up is n higher; anything well above that juts out over this one.
    const ledge = heights[at] + 1.6 * this.#view.up;
    if (heights[at - width] > ledge + 1) return 1.6;
    if (heights[at - 1] > ledge + 1 || heights[at + 1] > ledge + 1) return 1;
    return heights[at - 3 * width] > ledge + 4 ? 0.9 : 0;
  }

  #plot(
    px: number,
    py: number,
    z: number,
    paint: Paint,
    u: number,
    v: number,
    nx: number,
    ny: number,
    nz: number,
  ): void {
    const at = this.#indexOf(px, py);
    if (!(z >= this.#heights[at])) return;
    const colour = typeof paint === 'number' ? paint : paint(u, v, px, py);
    if (!colour) return;
    // Lit from above, in front and a little to the left. Level ground comes out a shade above its paint.
    this.#colours[at] = colour + (-0.42 * nx + 0.4 * ny + 0.81 * nz) * 3.2 - 1.6;
    this.#heights[at] = z;
    this.#upward[at] = nz;
    const bounds = this.#bounds;
    bounds[0] = Math.min(bounds[0], px);
    bounds[1] = Math.min(bounds[1], py);
    bounds[2] = Math.max(bounds[2], px + 1);
    bounds[3] = Math.max(bounds[3], py + 1);
  }

  #indexOf(px: number, py: number): number {
    return (py + this.#originY) * this.#width + px + this.#originX;
  }

  #rotate([x, y, z]: Point): Point {
    return [x * this.#cos - y * this.#sin, x * this.#sin + y * this.#cos, z];
  }

  #project(point: Point): Point {
    const [x, y, z] = this.#rotate(point);
    const { right, toward, up } = this.#view;
    return [x * right, y * toward - z * up, z * up];
  }
}

function span(start: number, a: number, b: number): number[] {
  return [Math.floor(start + Math.min(a, 0) + Math.min(b, 0)), start + Math.max(a, 0) + Math.max(b, 0)];
}

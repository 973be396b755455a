import type { Art, Clip, Entity, Pair, Place, World } from '../../../core';
import { leadingFrame } from '../../../core/art/clip';
import { check, checkOptions, isBoolean, isPoint } from '../../../core/base/checks';
import { movement } from '../../movement';
import type { Body } from '../../movement/body';
import { DEFAULT_RADIUS } from '../../movement/path-options';
import { rays } from '../rays';
import { type Ignored, ignoredOf, isIgnored } from '../rays/ignored';
import { COLUMN, Volume } from '../rays/volume';
import { indexOf } from '../rays/volume-grid';

export interface FitOptions {
  /** Whether it would be mirrored. */
  mirror?: boolean;
  /** What is not in its way, such as a building that is being moved. */
  ignore?: Ignored;
}

/** Things that overlap by less than this, in tiles, only touch. */
const TOUCH = 1e-3;
/** Ground whose height varies by no more than this, px, is level. */
const LEVEL_TOLERANCE = 1;

/** Whether art's footprint, centred on a place, would be on free, level ground. */
export function fits(world: World, art: Art | Clip, place: Place, options: FitOptions = {}): boolean {
  const { engine } = world;
  engine.checkArt(art);
  check('fits: the place', place, isPoint);
  const { mirror = false, ignore } = checkOptions('fits', options, { mirror: isBoolean, ignore: isIgnored });
  const ignored = ignoredOf(ignore);
  const { space } = world.system(movement);
  const { grid } = world.system(rays).ray;
  const floor = space.floor(place.level);
  const [halfX, halfY] = footprintOf(world, art, mirror).map((side) => Math.max(side / 2 - TOUCH, TOUCH));
  const site = Object.assign(new Volume(), { x: place.x, y: place.y, halfX, halfY });
  space.sync();
  grid.sync();

  let [lowest, highest, isFree] = [Infinity, -Infinity, true];
  site.eachCell((x, y) => {
    if (!isFree) return;
    // The part of the site in this cell.
    const [left, right] = [Math.max(x + TOUCH, site.x - halfX), Math.min(x + 1 - TOUCH, site.x + halfX)];
    const [top, bottom] = [Math.max(y + TOUCH, site.y - halfY), Math.min(y + 1 - TOUCH, site.y + halfY)];
    for (const pointY of [top, (top + bottom) / 2, bottom]) {
      for (const pointX of [left, (left + right) / 2, right]) {
        const z = floor.heightAt(pointX, pointY);
        [lowest, highest] = [Math.min(lowest, z), Math.max(highest, z)];
      }
    }
    const { isOpen, solids } = floor.at(x, y);
    const isTaken = (volume: Volume): boolean =>
      volume.level === floor.level && stands(volume.entity as Entity) && overlaps(site, volume);
    const stands = (entity: Entity): boolean => entity.solid && !entity.flying && !ignored.has(entity);
    isFree =
      isOpen &&
      highest - lowest <= LEVEL_TOLERANCE &&
      !grid.chunkAt(x, y)?.entities[indexOf(x, y)]?.some(isTaken) &&
      !solids.some((body) => (body.zone || !body.entity) && meets(body, left, top, right, bottom));
  });
  return isFree;
}

/** The sides of the ground that art takes, in tiles. A billboard with no footprint takes the square round its radius. */
export function footprintOf({ engine: { projection } }: World, art: Art | Clip, mirror: boolean): Pair {
  const frame = leadingFrame(art);
  const sprite = frame.inSeason().sprite(false);
  const { kind, halfX } = new Volume().fit(sprite, frame.options.radius ?? DEFAULT_RADIUS, projection);
  const [width, depth] =
    kind === COLUMN && !frame.options.footprint ? [2 * halfX, 2 * halfX] : sprite.geometry.footprint;
  return mirror && projection.isometric ? [depth, width] : [width, depth];
}

function overlaps(site: Volume, other: Volume): boolean {
  const [gapX, gapY] = [Math.abs(other.x - site.x) - site.halfX, Math.abs(other.y - site.y) - site.halfY];
  if (other.kind !== COLUMN) return gapX < other.halfX && gapY < other.halfY;
  return Math.hypot(Math.max(gapX, 0), Math.max(gapY, 0)) < other.halfX;
}

/** Whether a tile's or a zone's outline reaches into a rectangle. It halves the rectangle until the distance decides. */
function meets(body: Body, left: number, top: number, right: number, bottom: number): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const distance = body.distanceTo(x, y);
  if (distance > Math.hypot(right - x, bottom - y)) return false;
  if (distance <= 0 || Math.max(right - left, bottom - top) < TOUCH) return true;
  return right - left > bottom - top
    ? meets(body, left, top, x, bottom) || meets(body, x, top, right, bottom)
    : meets(body, left, top, right, y) || meets(body, left, y, right, bottom);
}

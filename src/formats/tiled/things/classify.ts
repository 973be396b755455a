// Decides what a group of pieces in a top-down map is. Where the evidence is weak, it is flat.
import { keyOf } from './cells';
import type { Group } from './group';
import { profileOf } from './profile';

export type Category = 'building' | 'upright' | 'wall' | 'flat';

/** Top and bottom differ by more than this in a picture that has a roof and a wall, or a crown and a trunk. */
const TWO_TONE = 0.45;
/** Cells along a side. Anything larger is a run of wall, or ground. */
const LARGEST_BUILDING = 40;
const LARGEST_TREE = 9;

export function classify(group: Group): Category {
  const { pieces, footing, isThick, isTall, isRaised, repeats } = group;
  if (pieces.some(({ settings }) => settings.shape)) return isLarge(group, LARGEST_TREE) ? 'wall' : 'upright';
  const stands = isRaised || footing === 'solid' || pieces.some(({ isNamedTall }) => isNamedTall);
  if ((isThick && !stands && isLarge(group, LARGEST_BUILDING)) || isWater(group) || isCrop(group)) return 'flat';
  if (pieces.every(({ isFloor }) => isFloor))
    return stands && isBuilding(group) && isTwoTone(group) && fillOf(group) > 0.85 ? 'building' : 'flat';
  if (isTree(group)) return 'upright';
  const { width, height, taper, crown, outlined, green } = group.appearance;
  const isPlainlyBuilt = height > 2.8 && repeats < 0.5 && group.appearance.contrast > 0.75;
  if ((stands || footing === 'unknown' || isPlainlyBuilt) && isBuilding(group)) return 'building';

  if (Math.max(width, isTall ? height - 2 : height) > 3.2 || repeats > 0.3 || isRing(group)) {
    if (isThick) return isRaised || (stands && isBand(group)) ? 'wall' : 'flat';
    // A fence has gaps or is narrow. A hedge may all but fill its cells.
    const isSlender = group.area < (green > 0.6 ? 0.95 : 0.8) * group.cover.size && pieces.length > 2;
    const isDrawnStanding = footing === 'open' ? outlined > 0.7 : outlined > 0.4 || showsSide(group);
    return stands || (isSlender && isDrawnStanding) ? 'wall' : 'flat';
  }
  // A tile that fills its cell has the ground painted round whatever it shows.
  if (pieces.length === 1 && group.area > 0.95 && !isRaised) return 'flat';
  if (stands) return isThick && taper > 0.8 ? 'building' : 'upright';
  const isPointed = crown < 0.6 * taper && group.appearance.asymmetry > 0.5;
  return footing === 'unknown' && height > 1.2 && (outlined > 0.6 || isPointed) && isTwoTone(group)
    ? 'upright'
    : 'flat';
}

/** Its rows are mostly rails on posts. Or it turns corners, and its rows have a dark face under a light top. */
function showsSide({ pieces, cover, top, bottom }: Group): boolean {
  const inRows = pieces.filter(({ x, y }) => cover.has(keyOf(x - 1, y)) && cover.has(keyOf(x + 1, y)));
  const showing = inRows.filter(({ image }) => {
    const { hasRails, hasFace } = profileOf(image);
    return hasRails || (hasFace && bottom > top);
  });
  return 2 * showing.length > inRows.length;
}

/** A rounded or pointed crown over a narrower foot. */
export function isTree(group: Group): boolean {
  if (isLarge(group, LARGEST_TREE) || group.repeats > 0.25) return false;
  const { width, height, taper, crown, outlined } = group.appearance;
  if (taper > 0.62 || crown > 0.7 || height < 1.2 || height < 0.7 * width) return false;
  return (
    group.isRaised ||
    group.footing === 'solid' ||
    isTwoTone(group) ||
    outlined > 0.7 ||
    (taper < 0.3 && crown > 1.5 * taper)
  );
}

export function isWater(group: Group): boolean {
  if (group.isRaised) return false;
  const { pieces, repeats } = group;
  const water = pieces.reduce((sum, { image }) => sum + image.water, 0) / group.area;
  if (water < 0.4) return false;
  const isOnFloor = pieces.every(({ isFloor }) => isFloor);
  const isProp = !isOnFloor && (!repeats || !group.isThick) && group.appearance.outlined > 0.7;
  return !isProp && (isOnFloor || water > 0.75 || (water > 0.55 && !isTwoTone(group)));
}

/** Tall tiles that overlap in rows, and that nothing shows to be solid. */
export function isCrop(group: Group): boolean {
  const { pieces, footing, overhead } = group;
  if (!group.isThick || footing === 'solid' || overhead || group.repeats < 0.5) return false;
  const rows = new Set(pieces.map(({ y }) => y)).size;
  return group.isAllTall && rows > 2 && fillOf(group) > 0.6;
}

function isBuilding(group: Group): boolean {
  if (isLarge(group, LARGEST_BUILDING) || isHollow(group)) return false;
  // A roof of glass or of slats covers little of each cell.
  const cells = (group.right - group.left + 1) * (group.bottom - group.top + 1);
  const isRoofed = group.overhead > 0.3 && group.overhead < 1 && cells >= 12 && group.cover.size === cells;
  if (!isRoofed && (!group.isThick || fillOf(group) < 0.45)) return false;
  const { appearance, footing } = group;
  const { width, height, outlined } = appearance;
  if (width < 2.5 || height < 1.8 || width >= 5 * height) return false;
  if (group.overhead > 0.1 || isTwoTone(group)) return true;
  // A house of one colour is one picture, and has a door at its foot. Paving repeats, and is alike at both ends.
  if (!group.repeats && height >= 2.5 && outlined > 0.7 && fillOf(group) > 0.7 && appearance.asymmetry > 0.2)
    return true;
  // A tower block is the same from top to bottom, but for its roof.
  if (outlined <= 0.8 || fillOf(group) <= 0.85) return false;
  return footing === 'solid' || (footing === 'unknown' && appearance.contrast > 0.3 && appearance.asymmetry > 0.3);
}

/** A strip two or three cells thick, as a town's wall is. */
function isBand(group: Group): boolean {
  const { width, height, contrast } = group.appearance;
  return fillOf(group) < 0.45 ? group.area < 6 * (width + height) : height <= 3 && contrast > TWO_TONE;
}

/** It goes round open ground, as the walls of a room or a yard do. */
function isHollow({ columns, cover }: Group): boolean {
  const spanned = [...columns.values()].reduce((sum, [top, bottom]) => sum + bottom - top + 1, 0);
  return cover.size < 0.8 * spanned;
}

function isRing({ columns, cover }: Group): boolean {
  return [...columns].some(([x, [top, bottom]]) => bottom - top > 1 && !cover.has(keyOf(x, top + 1)));
}

function isLarge({ left, top, right, bottom }: Group, cells: number): boolean {
  return right - left >= cells || bottom - top >= cells;
}

/** The share of its bounding rectangle that it covers. */
function fillOf({ area, appearance }: Group): number {
  return area / appearance.width / appearance.height;
}

export function isTwoTone(group: Group): boolean {
  return group.appearance.contrast > TWO_TONE;
}

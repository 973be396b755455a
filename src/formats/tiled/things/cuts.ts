// Joins groups along the straight cuts that the grid made in one picture, whatever the colours on their two sides.
import { isTree, isTwoTone, isWater } from './classify';
import type { Piece } from './evidence';
import type { Group } from './group';
import type { Touch } from './seams';

/** Where two groups meet. Lengths are in cells. */
interface Border {
  length: number;
  /** The part of it along which the first group lies on the second. */
  resting: number;
  /** The part of that along which the upper tile is over the player, and along which only the lower one is. */
  hanging: number;
  behind: number;
}

/** Two outlines match if this share of each one's cut meets the other. */
const MATCHING_SHARE = 0.75;
/** A group with this share of its perimeter against another is a fragment of it. */
const FRAGMENT_SHARE = 0.3;

export function findCutJoins(owners: Map<Piece, Group>, touches: Touch[], tile: number[]): [Group, Group][] {
  const borders = new Map<Group, Map<Group, Border>>();
  const borderOf = (a: Group, b: Group) => {
    const own = borders.get(a) ?? new Map<Group, Border>();
    const border = own.get(b) ?? { length: 0, resting: 0, hanging: 0, behind: 0 };
    borders.set(a, own.set(b, border));
    return border;
  };
  for (const { first, second, axis, seam } of touches) {
    const a = owners.get(first);
    const b = owners.get(second);
    if (!a || !b || first.isFloor || second.isFloor || first.image.isTall || second.image.isTall) continue;
    const length = seam.contact / tile[1 - axis];
    const border = borderOf(a, b);
    border.length += length;
    borderOf(b, a).length += length;
    if (!axis) continue;
    border.resting += length;
    if (first.isOverhead) border.hanging += length;
    else if (second.isOverhead) border.behind += length;
  }

  const links: [Group, Group][] = [];
  for (const [group, neighbours] of borders) {
    for (const [other, border] of neighbours) {
      if (border.length < 0.75 || isOpenGround(group) || isOpenGround(other) || isWater(other)) continue;
      // A blue roof rests on a wall, and so does a river on a bridge. The river goes on below it.
      const flowsOn = () => [...(borders.get(other) ?? [])].some(([below, { resting }]) => resting && isWater(below));
      if (
        isWater(group)
          ? restsOn(group, other, border) && !flowsOn()
          : restsOn(group, other, border) || isFragment(group, other, border)
      )
        links.push([group, other]);
    }
  }
  return links;
}

/** A roof on its walls, or a crown on its trunk: the upper is not whole by itself, and their cuts match. */
function restsOn(upper: Group, lower: Group, { resting, hanging, behind }: Border): boolean {
  if (!resting || 2 * behind > resting || lower.bottom <= upper.bottom || lower.bottom - lower.top > 8) return false;
  if (resting < MATCHING_SHARE * Math.max(upper.cutAlong(1), lower.cutAlong(-1))) return false;
  const images = new Set(upper.pieces.map(({ image }) => image));
  if (2 * lower.pieces.filter(({ image }) => images.has(image)).length > lower.pieces.length) return false;
  const isWhole = isTree(upper) || (isTwoTone(upper) && upper.appearance.asymmetry > 0.4);
  return upper.overhead > 0.9 || 2 * hanging > resting || (upper.isThick && !isWhole);
}

/** A window or a stretch of roof, whose colours did not carry across its edges. */
function isFragment(part: Group, whole: Group, { length }: Border): boolean {
  const perimeter = 2 * (part.right - part.left + part.bottom - part.top + 2);
  const isWithin = part.bottom <= whole.bottom && part.area <= whole.area;
  return (
    isWithin &&
    length >= FRAGMENT_SHARE * perimeter &&
    part.isRaised === whole.isRaised &&
    !isTree(part) &&
    !isTree(whole) &&
    (whole.isRaised || whole.footing === 'solid')
  );
}

export function isOpenGround(group: Group): boolean {
  return group.footing === 'open' && !group.isRaised;
}

// Joins the groups of a top-down map that no seam joins: a roof and its walls, and a wall and its doors and windows.
import type { Grid } from '../grid';
import type { Steps } from '../steps';
import type { Appearance } from './appearance';
import { append, connect, keyOf, ROW } from './cells';
import { isCrop, isTree, isTwoTone, isWater } from './classify';
import { findCutJoins, isOpenGround } from './cuts';
import type { Piece } from './evidence';
import { Group } from './group';
import type { Division } from './seams';

/** Each round joins a part to a larger one, which may then be joined itself. */
const ROUNDS = 4;
/** A part that shares this much of its area with a structure is fixed to it, or hidden inside it. */
const ENCLOSED_SHARE = 0.7;

export function* assemble({ parts, touches }: Division, { tile }: Grid): Steps<Group[]> {
  const known = new Map<string, Appearance>();
  const byCell = new Map<number, Group[]>();
  const owners = new Map<Piece, Group>();
  const add = (pieces: Piece[]) => {
    const group = new Group(pieces, known);
    for (const key of group.cover.keys()) append(byCell, key, group);
    for (const piece of group.area ? pieces : []) owners.set(piece, group);
    return group;
  };
  let groups = parts.map(add).filter(({ area }) => area);
  let borders = touches;
  // After the first round, only a new group and those that it lies on or under can find anything new.
  let open = new Set(groups);
  for (let round = 0; round < ROUNDS && open.size; round++) {
    yield;
    borders = borders.filter(({ first, second }) => owners.get(first) !== owners.get(second));
    const links = [...findJoins(open, byCell), ...findCutJoins(owners, borders, tile)];
    const clusters = connect(groups, links);
    for (const part of clusters.filter(({ length }) => length > 1).flat()) {
      for (const key of part.cover.keys()) {
        const here = byCell.get(key) as Group[];
        here.splice(here.indexOf(part), 1);
      }
    }
    groups = clusters.map((cluster) =>
      cluster.length > 1 ? add(cluster.flatMap(({ pieces }) => pieces)) : cluster[0],
    );
    open = new Set();
    for (const { cover } of groups.filter((_, index) => clusters[index].length > 1)) {
      for (const key of cover.keys()) {
        for (const near of [key, key - ROW]) for (const other of byCell.get(near) ?? []) open.add(other);
      }
    }
  }
  return groups;
}

function findJoins(groups: Set<Group>, byCell: Map<number, Group[]>): [Group, Group][] {
  const links: [Group, Group][] = [];
  for (const group of groups) {
    const host = findHost(group, byCell);
    if (host) links.push([host, group]);
    for (const support of findSupports(group, byCell)) links.push([group, support]);
  }
  return links;
}

/** The structure that encloses most of a group. */
function findHost(group: Group, byCell: Map<number, Group[]>): Group | undefined {
  const shared = new Map<Group, number>();
  for (const [key, share] of group.cover) {
    for (const other of byCell.get(key) ?? []) {
      if (other.area <= group.area || !other.isThick || (isLong(other) && !other.isAllTall)) continue;
      shared.set(other, (shared.get(other) ?? 0) + Math.min(share, other.cover.get(key) as number));
    }
  }
  if (!shared.size) return undefined;
  const [[host, area] = []] = [...shared]
    .filter(([other]) => isStructure(other) || (group.isAllTall && isCrop(other)))
    .sort((a, b) => b[1] - a[1]);
  if (!host || (isTree(group) && group.appearance.width > 1.2) || (group.isThick && isOpenGround(group)))
    return undefined;
  const share = (area as number) / group.area;
  if (isCrop(host)) return group.repeats > 0.5 && share > 0.2 ? host : undefined;
  const isWithin = group.left >= host.left - 1 && group.right <= host.right + 1;
  // A tall tile belongs to a building only if it stands in the building's front wall.
  const isApart = ({ x, y }: Piece) => y < host.top + 2 || y > (host.columns.get(x)?.[1] ?? host.bottom) + 1;
  if (group.isAllTall && !host.isAllTall && group.pieces.every(isApart)) return undefined;
  const isHeavy = group.isThick && isStructure(group) && isWithin && !isLong(host) && !host.isAllTall;
  return share >= (isHeavy ? 0.3 : ENCLOSED_SHARE) ? host : undefined;
}

/** What a roof or a crown rests on: the groups just under its lower edge, and no wider than it. */
function findSupports(roof: Group, byCell: Map<number, Group[]>): Group[] {
  if (isLong(roof) || roof.isAllTall || (!roof.isThick && roof.overhead <= 0.5)) return [];
  const under = new Map<Group, number>();
  for (const [x, [, bottom]] of roof.columns) {
    const met = new Set([bottom, bottom + 1].flatMap((y) => byCell.get(keyOf(x, y)) ?? []));
    for (const other of met) {
      if (other !== roof && (other.columns.get(x)?.[1] as number) > bottom)
        under.set(other, (under.get(other) ?? 0) + 1);
    }
  }
  if (!under.size || isTree(roof) || isWater(roof)) return [];
  const isHanging = roof.overhead > 0.5 && roof.footing !== 'solid';
  const isRoof = roof.isThick && (isStructure(roof) || roof.footing === 'unknown') && !isCrop(roof) && !isTwoTone(roof);
  const walls = [...under]
    .filter(([wall, columns]) => {
      if (wall.left < roof.left - 1 || wall.right > roof.right + 1 || columns < 0.6 * wall.columns.size) return false;
      if (wall.bottom - wall.top > 8 || isOpenGround(wall) || isWater(wall)) return false;
      const isDense = wall.area > 0.7 * wall.cover.size && !isTree(wall);
      if (roof.overhead === 1 && wall.left === roof.left && wall.right === roof.right && isDense) return true;
      if (isHanging || (isRoof && roof.overhead))
        return isDense || (wall.columns.size >= roof.columns.size && !roof.isThick);
      return (
        isRoof &&
        isDense &&
        wall.columns.size >= roof.columns.size - 2 &&
        (wall.footing === 'solid' || !isTwoTone(wall))
      );
    })
    .map(([wall]) => wall);
  // A tall tile that stands well in front of the wall is something else.
  const base = Math.max(...walls.filter(({ isAllTall }) => !isAllTall).map(({ bottom }) => bottom));
  return walls.filter(({ bottom }) => base === -Infinity || bottom <= base + 1);
}

/** Something that doors, windows and signs may be fixed to. */
function isStructure(group: Group): boolean {
  if (isTree(group) || isWater(group) || isCrop(group) || isOpenGround(group)) return false;
  return group.isRaised || group.footing === 'solid' || (group.footing === 'unknown' && isTwoTone(group));
}

function isLong({ left, right, top, bottom, area }: Group): boolean {
  return Math.max(right - left, bottom - top) > 24 || area < 0.3 * (right - left + 1) * (bottom - top + 1) - 2;
}

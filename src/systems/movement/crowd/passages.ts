// Traffic control at doors, corridors and bridges: groups that could not get past each other there take turns.
import { lengthOf } from '../body';
import type { Cell } from '../cell';
import type { Spot } from '../navigation/line-of-sight';
import type { NavGraph } from '../navigation/nav-graph';
import type { RouteFollower } from './route-follower';

/** A walker reserves a passage from this many tiles before it. */
const APPROACH = 4;
/** Narrow cells less than this many tiles apart belong to one passage, of at most `LONGEST` tiles. */
const LONGEST_BREAK = 6;
const LONGEST = 64;
/** After a lane with more users than this, a break may be so long. Two armies would otherwise fill a room between two doors. */
const BUSY_USERS = 3;
const BUSY_BREAK = 24;
/** The way ahead is sampled at this spacing, in tiles. */
const SAMPLE = 0.7;
/** Seconds that one side waits before the other is stopped for it. */
const TURN_SECONDS = 8;
/** A side that has not asked for this many seconds is no longer waiting. */
const FORGET_SECONDS = 1;

/** One direction of travel through a narrow cross-section. */
export class Lane {
  opposite!: Lane;
  /** How many walkers have reserved it. */
  users = 0;
  /** How many fit abreast there. */
  abreast = 0;
  /** When the walker that has waited longest was first and last refused. */
  waitingSince = Infinity;
  askedAt = -Infinity;
  /** The latest to reserve it. */
  user: Reservation | undefined;
}

/** What a walker has reserved. */
export class Reservation {
  lanes: Lane[] = [];
  /** Tiles to the far end of the passage. */
  distance = 0.5;
  /** Whether it must wait for its turn. */
  isRefused = false;
  refusedSince = Infinity;
  /** The walker's `progressAt`. While it is refused, it takes that of the passage's users. */
  progressAt = 0.5;

  release(): void {
    for (const lane of this.lanes) lane.users--;
    this.lanes.length = 0;
  }
}

export class Passages {
  /** By a cross-section's first cell: the lanes along +x, -x, +y and -y. */
  #lanes = new WeakMap<Cell, Lane[]>();
  /** The lanes that the latest scan has found, and how many tiles ahead each is. */
  #found: Lane[] = [];
  readonly #distances: number[] = [];

  /** Reserves the next passage on a walker's way, in place of what it held, unless others are coming through it. */
  reserve(reservation: Reservation, graph: NavGraph, from: Spot, follower: RouteFollower, time: number): void {
    const found = this.#found;
    const held = reservation.lanes;
    // In a break between two parts of a passage, it still sees the far part.
    this.#scan(graph, from, follower, Math.max(APPROACH, held.length && reservation.distance));
    if (!found.length && !held.length) {
      reservation.isRefused = false;
      reservation.refusedSince = Infinity;
      return;
    }
    const distances = this.#distances;
    // Someone who is in a passage, or has reserved it, is stopped only by opposing walkers in a further part of it.
    const isCommitted = !distances[0] || held.includes(found[0]);
    const barred = found.findIndex(
      (lane, at) =>
        distances[at] > 0 &&
        this.#isBarred(lane, time, isCommitted ? -Infinity : reservation.refusedSince) &&
        !held.includes(lane),
    );
    reservation.release();
    reservation.isRefused = barred >= 0 && (!isCommitted || distances[barred] < APPROACH);
    const since = Math.min(reservation.refusedSince, time);
    reservation.refusedSince = reservation.isRefused ? since : Infinity;
    for (const lane of reservation.isRefused ? found : []) {
      for (const { user } of [lane, lane.opposite])
        reservation.progressAt = Math.max(reservation.progressAt, user?.progressAt ?? 0);
      if (since > lane.waitingSince && time - lane.askedAt < FORGET_SECONDS) continue;
      lane.waitingSince = since;
      lane.askedAt = time;
    }
    if (barred >= 0) found.length = reservation.isRefused ? 0 : barred;
    for (const lane of found) {
      lane.users++;
      lane.user = reservation;
    }
    reservation.distance = found.length ? distances[found.length - 1] : 0;
    reservation.lanes = found;
    this.#found = held;
  }

  /** A walker gives way to one that has waited for its turn, and for longer than itself. So the oldest always goes. */
  #isBarred({ opposite, users, abreast }: Lane, time: number, refusedSince: number): boolean {
    // A few can pass each other wherever two fit abreast.
    if (opposite.users) return abreast < 2 || users + opposite.users >= abreast ** 2;
    const isWanted = time - opposite.askedAt < FORGET_SECONDS && time - opposite.waitingSince > TURN_SECONDS;
    return isWanted && opposite.waitingSince < refusedSince;
  }

  #scan(graph: NavGraph, from: Spot, { route, index }: RouteFollower, reach: number): void {
    let { x, y } = from;
    let column = Math.floor(x);
    let row = Math.floor(y);
    let node = graph.nodeAt(from.floor, column, row);
    let travelled = 0;
    let limit = reach;
    this.#found.length = 0;
    for (let at = index; at < route.length; at++) {
      const to = route.read(at);
      const length = lengthOf(to.x - x, to.y - y);
      const dirX = (to.x - x) / length;
      const dirY = (to.y - y) / length;
      for (let along = 0; along < length; along += SAMPLE) {
        if (travelled + along > limit) return;
        const dx = Math.floor(x + dirX * along) - column;
        const dy = Math.floor(y + dirY * along) - row;
        if (dx) node = graph.step(node, dx > 0 ? 0 : 2);
        if (dy && node) node = graph.step(node, dy > 0 ? 1 : 3);
        if (!node) return;
        column += Math.sign(dx);
        row += Math.sign(dy);
        const known = this.#found.length;
        if (Math.abs(dirX) > 0.4 && graph.widthAt(node, 1)) this.#note(graph, node, 0, dirX);
        if (Math.abs(dirY) > 0.4 && graph.widthAt(node, 0)) this.#note(graph, node, 1, dirY);
        for (let each = known; each < this.#found.length; each++) {
          this.#distances[each] = travelled + along;
          const { users, abreast } = this.#found[each];
          const isBusy = users > BUSY_USERS && abreast < 3;
          limit = Math.min(Math.max(limit, travelled + along + (isBusy ? BUSY_BREAK : LONGEST_BREAK)), LONGEST);
        }
      }
      travelled += length;
      x = to.x;
      y = to.y;
    }
  }

  /** Adds the lane along an axis through a node whose cross-section is narrow. See `NavGraph.widthAt`. */
  #note(graph: NavGraph, node: number, axis: number, direction: number): void {
    const { agent } = graph;
    const section = graph.widthAt(node, 1 - axis);
    const cells = section & 15;
    const abreast = Math.floor((cells + Math.max(2 * agent.radius - 1, 0)) / (2 * agent.radius + 0.05));
    if (abreast > 6) return;
    const cell = graph.cellOf(node);
    const before = section >> 4;
    const first = cell.floor.cell(cell.x - (axis ? before : 0), cell.y - (axis ? 0 : before));
    let lanes = this.#lanes.get(first);
    if (!lanes) {
      lanes = [new Lane(), new Lane(), new Lane(), new Lane()];
      for (const [index, lane] of lanes.entries()) lane.opposite = lanes[index ^ 1];
      this.#lanes.set(first, lanes);
    }
    const lane = lanes[2 * axis + (direction > 0 ? 0 : 1)];
    if (this.#found[this.#found.length - 1] !== lane) this.#found.push(lane);
    lane.abreast = abreast;
  }
}

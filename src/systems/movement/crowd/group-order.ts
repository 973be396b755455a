import { PENDING } from '../navigation/flow-fields';
import type { NavGraph } from '../navigation/nav-graph';
import type { PathOptions, Target } from '../path-options';
import type { Crowd } from './crowd';
import { Formation } from './formation';
import { isSameOptions } from './itinerary';
import type { Walk } from './walk';

/** One `world.send`: it chooses a place for each member, and then directs their walks. */
export class GroupOrder {
  readonly #crowd: Crowd;
  readonly #walks: Walk[];
  readonly #target: Target;
  readonly #place: Target;
  readonly #options: PathOptions;
  readonly #job: Generator<unknown, void>;
  #deadline = 0;

  constructor(crowd: Crowd, walks: Walk[], target: Target, options: PathOptions) {
    const { x, y, level } = target;
    this.#crowd = crowd;
    this.#walks = walks;
    this.#target = target.constructor === Object ? { ...target } : target;
    this.#place = { x, y, level };
    this.#options = options;
    this.#job = this.#run();
    for (const walk of walks) {
      walk.group = this;
      walk.itinerary.awaitPlace(target, options);
    }
  }

  /** False if no member can stand at the goal or beside it. */
  get hasGoal(): boolean {
    const isValid = ({ itinerary }: Walk): boolean => itinerary.trip(false).goalOf(this.#target, true).isValid;
    return !!this.#options.nearest || this.#walks.some(isValid);
  }

  /** Whether it is the order that these walks, and no others, already have. */
  matches(walks: Walk[], { x, y, level }: Target, options: PathOptions): boolean {
    const place = this.#place;
    const members = this.#walks.filter((walk) => walk.group === this && walk.arrived === undefined);
    const isSamePlace = place.x === x && place.y === y && place.level === level;
    const isSameGroup = walks.length === members.length && walks.every((walk) => walk.group === this);
    return isSamePlace && isSameGroup && isSameOptions(options, this.#options);
  }

  /** Works until the meter reaches `deadline`. Returns whether it has finished. */
  advance(deadline: number): boolean {
    this.#deadline = deadline;
    return !!this.#job.next().done;
  }

  *#run(): Generator<unknown, void> {
    const crowd = this.#crowd;
    const { meter } = crowd.planner;
    const options = { ...this.#options, within: 0 };
    const formation = new Formation(crowd, this.#walks, this.#target);
    // Movers of one size share a navigation graph. The widest choose first, as they fit in the fewest places.
    const bySize = new Map<NavGraph, Walk[]>();
    for (const walk of this.#walks) {
      const { graph } = crowd.planner.navigationFor(walk.entity, this.#options);
      if (!bySize.get(graph)?.push(walk)) bySize.set(graph, [walk]);
    }
    for (const [, walks] of [...bySize].sort(([a], [b]) => b.agent.radius - a.agent.radius)) {
      for (const placed of formation.place(walks)) {
        if (placed !== PENDING && placed.walk.group === this && placed.walk.arrived === undefined) {
          const { walk, place, spread } = placed;
          if (place) crowd.direct(walk, [place], options, false, spread);
          else crowd.stop(walk.entity);
          if (place) crowd.enqueue(walk);
        }
        if (meter.work >= this.#deadline) yield;
      }
    }
  }
}

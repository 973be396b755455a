// Turns shapes, and the properties `blocking`, `event` and `toLevel`, into the world's zones and transitions.

import type { TransitionOptions, ZoneOptions } from 'isorelief';
import { TRANSITION_CHECKS, ZONE_CHECKS } from 'isorelief/movement';
import { check, checkOptions, GROUND, labelErrors, refuse } from 'isorelief/plugin';
import { MAX_OBJECTS } from './format/limits';
import type { Point, Properties } from './format/model';
import type { MapObject } from './object-plan';
import type { Outline } from './outline';
import type { LayerContext } from './plan';
import type { Settings } from './settings';
import type { TilePlan } from './tile-plan';

export interface Passages {
  zones: ZoneOptions[];
  transitions: TransitionOptions[];
  /** For those that come from an object: its id, and which of its zones it is. */
  keys: Map<ZoneOptions | TransitionOptions, string>;
}

/** Adds to the context those of one layer's tiles and objects. */
export function planZones(tiles: TilePlan, objects: MapObject[], context: LayerContext): void {
  const add = (options: ZoneOptions) => {
    if (context.zones.push(checkOptions('its zone', options, ZONE_CHECKS)) <= MAX_OBJECTS) return;
    refuse(
      `the map has more shapes that block or notice than the limit of ${MAX_OBJECTS}. Set blocking on their tiles.`,
    );
  };
  const mark = (place: Point, level: string, walls: Outline[], area: ZoneOptions, settings: Settings & Properties) => {
    const at = { x: place.x, y: place.y, level };
    for (const { kind, points } of walls) {
      // A polyline encloses nothing, so each of its strokes blocks by itself.
      const parts = kind === 'polyline' ? points.slice(1).map((end, i) => [points[i], end]) : [points];
      for (const part of parts) if (part.length > 1) add({ ...at, points: pairsOf(part), solid: true });
    }
    if (settings.event) add({ ...at, ...area, name: settings.event, data: settings });
  };

  if (tiles.kinds.some(({ walls, settings }) => walls.length || settings.event)) {
    tiles.each((x, y, { walls, settings }) => mark({ x, y }, context.level, walls, { width: 1, depth: 1 }, settings));
  }
  for (const object of objects) {
    const { x, y, level, kind, properties } = object;
    const points = object.points.map((point) => ({ x: point.x - x, y: point.y - y }));
    const walls =
      kind === 'tile'
        ? context.wallsOf.get(object)
        : (properties.blocking ?? context.isCollision) && [{ kind, points }];
    const [zones, transitions] = [context.zones.length, context.transitions.length];
    labelErrors(`object ${object.id}`, () => {
      mark(object, level, walls || [], points.length > 1 ? { points: pairsOf(points) } : { radius: 0.5 }, properties);
      if (properties.toLevel) context.transitions.push(transitionOf(object, context));
    });
    // The zone that notices comes last, and keeps its key however many walls there are.
    const own = [...context.transitions.slice(transitions), ...context.zones.slice(zones).reverse()];
    for (const [index, options] of object.id ? own.entries() : []) {
      context.keys.set(options, 'solid' in options ? `${object.id} wall ${index}` : `${object.id}`);
    }
  }
}

function pairsOf(points: Point[]): [number, number][] {
  return points.map(({ x, y }) => [x, y]);
}

/** Over the whole cells that a shape covers most of. */
function transitionOf(object: MapObject, { levels }: LayerContext): TransitionOptions {
  const { toLevel = '', toward } = object.properties;
  if (toLevel !== GROUND && !levels.has(toLevel))
    refuse(`its toLevel is "${toLevel}", but no tile layer has that level.`);
  check('with toLevel, its property toward', toward, TRANSITION_CHECKS.toward);
  const cover = (axis: 'x' | 'y') => {
    const values = object.points.map((point) => Math.round(point[axis]));
    const first = values.reduce((a, b) => Math.min(a, b), Math.floor(object[axis]));
    return [first, values.reduce((a, b) => Math.max(a, b), first + 1) - first];
  };
  const [[x, width], [y, depth]] = [cover('x'), cover('y')];
  const options = { x, y, width, depth, from: object.level, to: toLevel, toward } as TransitionOptions;
  return checkOptions('its transition', options, TRANSITION_CHECKS);
}

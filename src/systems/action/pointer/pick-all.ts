import type { Entity, Rectangle } from '../../../core';
import { check, checkOptions, fields, isBoolean, isFiniteNumber } from '../../../core/base/checks';
import type { Engine } from '../../../core/engine';

export interface PickAllOptions {
  /** Whether to take each entity whose `screenBounds` touch the rectangle, even if other things cover it (false). */
  covered?: boolean;
}

/** The finest grid on which an entity's part of the rectangle is picked has about so many points. */
const MAX_PROBES = 1024;

/** The entities that `pick` finds somewhere in a rectangle of the canvas, in order of creation. */
export function pickAll(engine: Engine, area: Rectangle, options: PickAllOptions = {}): Entity[] {
  const isNumber = isFiniteNumber;
  check('pickAll: the rectangle', area, fields({ x: isNumber, y: isNumber, width: isNumber, height: isNumber }));
  const { covered } = checkOptions('pickAll', options, { covered: isBoolean });
  const [width, height] = engine.viewSize;
  const box = overlap(upright(area), { x: 0, y: 0, width, height });
  const seen = new Set<Entity | null | undefined>();
  const probed = new Set<number>();
  // The canvas points between probes on the finest grid: one pixel of the picture.
  const pixel = Math.max(engine.camera.zoom / 2, 0.5);

  // The grids of all entities line up, so no point is picked twice. Each has twice the points of the last, each way.
  const shows = (entity: Entity, part: Rectangle): boolean => {
    const [left, top] = [Math.ceil(part.x / pixel), Math.ceil(part.y / pixel)];
    const [right, bottom] = [(part.x + part.width) / pixel, (part.y + part.height) / pixel];
    seen.add(engine.pick(part.x + part.width / 2, part.y + part.height / 2)?.entity);
    for (let gap = 2 ** Math.floor(Math.log2(Math.max(right - left, bottom - top, 1))); gap >= 1; gap /= 2) {
      if (seen.has(entity) || ((right - left) / gap) * ((bottom - top) / gap) > MAX_PROBES) break;
      for (let y = Math.ceil(top / gap) * gap; y < bottom && !seen.has(entity); y += gap) {
        for (let x = Math.ceil(left / gap) * gap; x < right && !seen.has(entity); x += gap) {
          const key = y * 2 ** 15 + x;
          if (!probed.has(key)) seen.add(engine.pick(x * pixel, y * pixel)?.entity);
          probed.add(key);
        }
      }
    }
    return seen.has(entity);
  };

  return [...engine.entities.byId.values()].filter((entity) => {
    const part = box && entity.pickable && overlap(box, entity.screenBounds);
    return part && entity.shown && (covered || seen.has(entity) || shows(entity, part));
  });
}

/** The same rectangle, with no negative side. */
export function upright({ x, y, width, height }: Rectangle): Rectangle {
  return { x: x + Math.min(width, 0), y: y + Math.min(height, 0), width: Math.abs(width), height: Math.abs(height) };
}

function overlap(a: Rectangle, b: Rectangle): Rectangle | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

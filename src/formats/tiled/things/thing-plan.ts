import type { Area, Art, Clip, Point } from 'isorelief';
import { ART_CHECKS, checkOptions, labelErrors, MAX_ART_SIZE, refuse } from 'isorelief/plugin';
import type { Grid } from '../grid';
import { materialChecks } from '../materials';
import type { MapObject } from '../object-plan';
import { artOptionsOf } from '../settings';
import type { Piece, PlainLayer } from './evidence';
import type { Form, ThingArt } from './thing-art';

export interface ThingPlan {
  art: ThingArt;
  layers: PlainLayer[];
  /** In painting order. Anchors are screen pixels. */
  found: { art: Art | Clip; anchor: Point; layer: number; pieces: Piece[] }[];
  /** The rectangles that have a `shape`. */
  drawn: { object: MapObject; area: Area; form: Form }[];
}

export function planDrawnThings(objects: MapObject[], grid: Grid): ThingPlan['drawn'] {
  const rectangles = objects.filter(
    ({ kind, properties, points }) => kind === 'rectangle' && properties.shape && points.length,
  );
  return rectangles.map((object) =>
    labelErrors(`object ${object.id}`, () => {
      const [xs, ys] = [object.points.map(({ x }) => x), object.points.map(({ y }) => y)];
      const [x, y] = [Math.min(...xs), Math.min(...ys)];
      const area = { x, y, width: Math.max(...xs) - x, depth: Math.max(...ys) - y };
      return { object, area, form: checkThing('it', area, artOptionsOf(object.properties) as Form, grid) };
    }),
  );
}

export function checkThing(label: string, { width, depth }: Area, form: Form, { tile }: Grid): Form {
  const { shape, footprint, height, rises, walkable, solid, radius, sway } = ART_CHECKS;
  const shadow = (value: unknown) =>
    typeof value === 'string' ? ART_CHECKS.shadow(value) : 'the name of a kind of shadow';
  const checked = checkOptions(label, form, {
    shape,
    footprint,
    height,
    rises,
    walkable,
    solid,
    radius,
    sway,
    shadow,
    ...materialChecks(),
  });
  if (!checked.shape) refuse(`${label} needs a shape, such as 'box', 'upright' or 'flat'.`);
  if (checked.shape === 'ramp' && !checked.rises) refuse(`${label}: a ramp needs rises: '+x', '-x', '+y' or '-y'.`);
  if (Math.max(width * tile[0], depth * tile[1]) > MAX_ART_SIZE / 2)
    refuse(`${label}: a thing may be ${MAX_ART_SIZE / 2} px along a side. Make it in parts.`);
  return checked;
}

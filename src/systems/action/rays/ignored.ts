// The `ignore` option of rays, flights and `fits`.
import type { Check } from '../../../core/base/checks';
import { Entity } from '../../../core/entities/entity';

export type Ignored = Entity | readonly Entity[] | ReadonlySet<Entity>;

export const isIgnored: Check = (value) => {
  const list = Array.isArray(value) ? value : value instanceof Set ? [...value] : [value];
  return !list.every((item) => item instanceof Entity) && 'an entity, or an array or a set of them';
};

export function ignoredOf(ignore: Ignored = []): Set<Entity> {
  return new Set(ignore instanceof Entity ? [ignore] : ignore);
}

import { LOOK } from './changes';
import { isBoolean, isShare } from './checks';
import type { Properties } from './properties';

export interface Visibility {
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
}

export const VISIBILITY: Properties<Visibility> = {
  visible: { check: isBoolean, initial: true, affects: LOOK },
  opacity: { check: isShare, initial: 1, affects: LOOK },
};

export function opacityOf({ visible, opacity }: Visibility): number {
  return visible ? opacity : 0;
}

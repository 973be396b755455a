import type { Entity, Rectangle, World } from '../../../core';
import { check, checkOptions, isBoolean, isFunction } from '../../../core/base/checks';
import { isColor } from '../../../core/base/color';
import type { Buttons } from './buttons';
import { type PickAllOptions, pickAll, upright } from './pick-all';

export interface SelectionBoxOptions extends PickAllOptions {
  /** A CSS colour for its edge, and faintly for its inside (white). */
  color?: string;
}

export type SelectionHandler = (entities: Entity[], event: PointerEvent) => void;

/** Makes drags draw a box, and gives `handler` what is in it. Returns a function that turns that off. */
export function addSelectionBox(
  world: World,
  buttons: Buttons,
  handler: SelectionHandler,
  options: SelectionBoxOptions = {},
): () => void {
  check('selectionBox: the handler', handler, isFunction);
  const { color = '#fff', covered } = checkOptions('selectionBox', options, { color: isColor, covered: isBoolean });
  const { engine } = world;
  let box: Rectangle | undefined;
  const stretch = (): void => {
    const { point, pressedAt: from } = buttons;
    if (point) box = upright({ ...from, width: point.x - from.x, height: point.y - from.y });
  };
  const removers = [
    world.on('dragstart', (_, event) => {
      // An earlier handler has claimed this drag.
      if (event.defaultPrevented) return;
      event.preventDefault();
      stretch();
    }),
    world.on('drag', () => box && stretch()),
    world.on('dragend', (_, event) => {
      const chosen = event.type === 'pointerup' && box;
      box = undefined;
      if (chosen) handler(pickAll(engine, chosen, { covered }), event);
    }),
    engine.addOverlay({
      get active(): boolean {
        return !!box;
      },
      paint(context) {
        if (!box) return;
        const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
        context.fillStyle = context.strokeStyle = color;
        context.strokeRect(x + 0.5, y + 0.5, width, height);
        context.globalAlpha = 0.15;
        context.fillRect(x, y, width, height);
      },
    }),
  ];
  return () => {
    for (const remove of removers) remove();
  };
}

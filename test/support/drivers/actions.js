// Mouse and key input as W3C WebDriver actions.

import { Unsupported } from '../unsupported.js';

// The standard's codes for keys that type no character.
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
};

// WebKit's driver presses any button, but always releases the left one.
function buttonOf({ button = 'left' } = {}) {
  if (button !== 'left') throw new Unsupported("the mouse's other buttons");
  return 0;
}

/** A tab's `mouse` and `keyboard`, given a function that performs a list of action sources. */
export function inputByActions(perform) {
  const mouse = (action) => perform([{ type: 'pointer', id: 'mouse', actions: [action] }]);
  const keys = (key, ...types) =>
    perform([{ type: 'key', id: 'keys', actions: types.map((type) => ({ type, value: KEYS[key] ?? key })) }]);
  let cursor = { x: 0, y: 0 };
  return {
    mouse: {
      move(x, y) {
        cursor = { x: Math.round(x), y: Math.round(y) };
        return mouse({ ...cursor, type: 'pointerMove' });
      },
      down: (options) => mouse({ type: 'pointerDown', button: buttonOf(options) }),
      up: (options) => mouse({ type: 'pointerUp', button: buttonOf(options) }),
      wheel: (deltaX, deltaY) =>
        perform([{ type: 'wheel', id: 'wheel', actions: [{ ...cursor, type: 'scroll', deltaX, deltaY }] }]),
    },
    keyboard: {
      down: (key) => keys(key, 'keyDown'),
      up: (key) => keys(key, 'keyUp'),
      press: (key) => keys(key, 'keyDown', 'keyUp'),
    },
  };
}

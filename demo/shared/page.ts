import type { World } from 'isorelief';

const PAGES = {
  Valley: '',
  Raid: 'raid/',
  Settlement: 'settlement/',
  Tactics: 'tactics/',
  Learn: 'learn/',
  'Your art': 'drop/',
  Benchmark: 'bench/',
};

export function find<Found extends HTMLElement>(selector: string): Found {
  return document.querySelector(selector) as Found;
}

export function link(text: string, href: string, isCurrent = false): HTMLAnchorElement {
  const anchor = Object.assign(document.createElement('a'), { textContent: text, href });
  if (isCurrent) anchor.setAttribute('aria-current', 'page');
  return anchor;
}

/** Puts the links to every page above this one. Links are relative, so the demo can be hosted in any folder. */
export function addMenu(current: keyof typeof PAGES): void {
  const root = PAGES[current] ? '../' : './';
  const menu = document.createElement('nav');
  menu.append(
    Object.assign(link('isorelief', root), { className: 'brand' }),
    ...Object.entries(PAGES).map(([name, path]) => link(name, root + path, name === current)),
  );
  document.body.prepend(menu);
  menu.querySelector('[aria-current]')?.scrollIntoView({ inline: 'center', block: 'nearest' });
}

let hideNote = 0;

/** Shows a note over the canvas, until the next one or for so many seconds. */
export function say(text: string, seconds?: number): void {
  find('.note').textContent = text;
  clearTimeout(hideNote);
  if (seconds) hideNote = setTimeout(say, seconds * 1000, '');
}

/** A control that was reached with Tab keeps the keys. One that was clicked or touched passes them on to the game. */
export function passKeysOn(controls: HTMLElement): void {
  let wasPointed = false;
  addEventListener('pointerdown', () => (wasPointed = true), true);
  addEventListener('keyup', ({ key }) => (wasPointed &&= key !== 'Tab'), true);
  controls.addEventListener('keydown', (event) => {
    const control = event.target as HTMLElement;
    const isGameKey = /^(Arrow|Key[WASD]|Space)/.test(event.code) && !event.ctrlKey && !event.metaKey;
    if (!wasPointed || !isGameKey || control.matches('[type=number]')) return;
    event.preventDefault();
    event.stopPropagation();
    control.blur();
    document.body.dispatchEvent(new KeyboardEvent('keydown', event));
  });
}

/** Writes a game's line of figures, and leaves the page alone while that is unchanged. */
export function showStatus(text: string): void {
  if (find('#status').textContent !== text) find('#status').textContent = text;
}

/** Lets visitors try the API on `world` in the browser's console, and step a game by hand with `update(seconds)`. */
export function expose(world: World, update?: (seconds: number) => void): void {
  Object.assign(globalThis, { world, update });
}

/** Ties the time slider to a world. Call the result each frame, to show the world's own changes. */
export function bindClock(world: World): () => void {
  const slider = find<HTMLInputElement>('#time');
  const clock = find('#clock');
  let shown = -1;
  slider.oninput = () => {
    world.time = slider.valueAsNumber;
  };
  return () => {
    const tens = Math.floor(world.time * 6);
    if (tens === shown) return;
    shown = tens;
    slider.valueAsNumber = world.time;
    clock.textContent = `${String(Math.floor(tens / 6)).padStart(2, '0')}:${tens % 6}0`;
  };
}

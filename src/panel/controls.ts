// Controls that are tied to a world's objects.
import type { Controller, GUI } from 'lil-gui';
import { channelOf, parseColor } from '../base/color';
import type { Panel } from './panel';

/** A number's least, greatest and step; a colour; a list of choices; or, if empty, whatever suits the value. */
export type Kind = [min?: number, max?: number, step?: number] | 'color' | { of: unknown[] };
export type Kinds<T> = { [Key in keyof T & string]?: Kind };
/** The code that gives a target, or a function that writes the code to set one of its properties. */
export type Source = string | ((key: string, value: string) => string);

export const PLAIN: Kind = [];
export const SHARE: Kind = [0, 1, 0.01];
export const quote = JSON.stringify;

export function panelOf(folder: GUI): Panel {
  return folder.root as Panel;
}

/** Adds a control for each of `kinds`. It follows the target, and with a `source` its edits can be copied as code. */
export function bind<T extends object>(folder: GUI, target: T, kinds: Kinds<T>, source?: Source): Controller[] {
  const panel = panelOf(folder);
  return Object.entries(kinds).map(([key, kind]) => {
    const control = create(folder, target as Record<string, unknown>, key, kind as Kind);
    const setValue = control.setValue.bind(control);
    let shown = control.getValue();
    control.setValue = (value) => {
      panel.attempt(() => {
        if (value === control.getValue()) return;
        setValue(value);
        const write = typeof source === 'string' ? (name: string, to: string) => `${source}.${name} = ${to};` : source;
        if (write) panel.tweaks.set(write(key, ''), write(key, quote(value)));
      });
      shown = control.getValue();
      return control.updateDisplay();
    };
    panel.poll(control, () => {
      if (shown === control.getValue()) return;
      shown = control.getValue();
      control.updateDisplay();
    });
    return control.name(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  });
}

/** Calls `build` now, and again whenever the list has changed, in place of the controls that it last added. */
export function rebuildOn(folder: GUI, list: readonly unknown[], build: () => void): void {
  let known: unknown[];
  let built: GUI['children'] = [];
  const isKnown = (item: unknown, index: number): boolean => item === known[index];
  const update = (): void => {
    if (known?.length === list.length && list.every(isKnown)) return;
    known = [...list];
    for (const part of built) part.destroy();
    const kept = folder.children.length;
    build();
    built = folder.children.slice(kept);
  };
  update();
  panelOf(folder).poll(folder, update);
}

/** One row: a name, a checkbox for `visible` and a slider for `opacity`. */
export function addVisibility(
  folder: GUI,
  target: { visible: boolean; opacity: number },
  name: string,
  source: string,
): void {
  const [visible, opacity] = bind(folder, target, { visible: PLAIN, opacity: SHARE }, source);
  visible.name(name).domElement.title = name;
  opacity.name(`${name} opacity`).domElement.classList.add('isorelief-beside');
}

function create(folder: GUI, target: Record<string, unknown>, key: string, kind: Kind): Controller {
  if (kind === 'color') return folder.addColor(asHex(target, key), key);
  if ('of' in kind) return folder.add(target, key, Object.fromEntries(kind.of.map((one) => [one ?? 'default', one])));
  const [min, max, step] = kind;
  const control = folder.add(target, key, min, max, step);
  return step ? control.decimals(step < 1 ? 2 : 0) : control;
}

/** lil-gui reads only hex and rgb(), and a world's colours are any CSS, or null for white. */
function asHex(target: Record<string, unknown>, key: string): Record<string, unknown> {
  return {
    get [key]() {
      const color = parseColor(target[key] as string);
      return `rgb(${channelOf(color, 0)},${channelOf(color, 1)},${channelOf(color, 2)})`;
    },
    set [key](hex: string) {
      target[key] = hex;
    },
  };
}

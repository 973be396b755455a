// Controls that are tied to a world's objects.

import { channelOf, parseColor } from 'isorelief/plugin';
import type { Controller, GUI } from 'lil-gui';
import type { Panel } from './panel';
import type { Subject } from './source';

/** A number's least, greatest and step; a list of choices; a colour; or, if empty, whatever suits the value. */
export type Kind = [min?: number, max?: number, step?: number] | { of: unknown[] } | 'color';
export type Kinds<T> = { [Key in keyof T & string]?: Kind };
export type Part = GUI | Controller;
type Values = Record<string, unknown>;

export const PLAIN: Kind = [];
export const SHARE: Kind = [0, 1, 0.01];
/** Any number, with no slider. */
export const FREE: Kind = [undefined, undefined, 0.01];

export function isOpen(part: Part): boolean {
  return !part._hidden && !(part as GUI)._closed;
}

export function panelOf(folder: GUI): Panel {
  return folder.root as Panel;
}

/** Adds a control that follows the target, for each of `kinds`. */
export function bind<T extends object>(folder: GUI, target: T, kinds: Kinds<T>): Controller[] {
  const panel = panelOf(folder);
  // A property that belongs to a system which the world lacks has no value.
  return Object.entries(kinds)
    .filter(([key]) => (target as Values)[key] !== undefined)
    .map(([key, kind]) => {
      const control = create(folder, target as Values, key, kind as Kind);
      const setValue = control.setValue.bind(control);
      let shown = control.getValue();
      const show = (): Controller => {
        shown = control.getValue();
        return control.updateDisplay();
      };
      control.setValue = (value) => {
        panel.attempt(() => {
          if (value === control.getValue()) return;
          if ('table' in target) panel.changes.note(target as Subject, key);
          setValue(value);
        });
        return show();
      };
      panel.poll(control, () => shown === control.getValue() || show());
      return control.name(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
    });
}

/** A proxy to bind controls to, whose properties are read and written by functions. */
export function virtual<T = Values>(read: (key: string) => unknown, write: (key: string, value: never) => void): T {
  return new Proxy(
    {},
    {
      get: (_, key: string) => read(key),
      set(_, key: string, value) {
        write(key, value as never);
        return true;
      },
    },
  ) as T;
}

/** Adds a button for each action. */
export function addButtons(folder: GUI, actions: Record<string, () => void>): Controller[] {
  return Object.keys(actions).map((name) => folder.add({ [name]: () => panelOf(folder).attempt(actions[name]) }, name));
}

/** Calls `build` when `watched` is first seen and whenever the list has changed, in place of what it last added. */
export function rebuildOn(folder: GUI, list: () => readonly unknown[], build: () => void, watched = folder): void {
  let known: unknown[];
  let built: GUI['children'] = [];
  const isKnown = (item: unknown, index: number): boolean => item === known[index];
  panelOf(folder).poll(watched, () => {
    const items = list();
    if (known?.length === items.length && items.every(isKnown)) return;
    known = [...items];
    // The user may have destroyed some already.
    for (const part of built) if (part.domElement.parentNode) part.destroy();
    const kept = folder.children.length;
    build();
    built = folder.children.slice(kept);
  });
}

export function namesOf(list: { name: string }[]): string[] {
  return list.map(({ name }) => name);
}

export function addClosed(parent: GUI, title: string): GUI {
  return parent.addFolder(title).close();
}

function create(folder: GUI, target: Values, key: string, kind: Kind): Controller {
  if (kind === 'color') return folder.addColor(asHex(target), key);
  if ('of' in kind) {
    // The value may be one that only code can give, such as the art of a painted shadow.
    const choices = [...kind.of, target[key]].map((one) => [(one as { name?: string })?.name ?? one ?? 'default', one]);
    return folder.add(target, key, Object.fromEntries(choices));
  }
  const control = folder.add(target, key, ...kind);
  return kind[2] ? control.decimals(kind[2] < 1 ? 2 : 0) : control;
}

/** lil-gui reads only hex and rgb(), and a world's colours are any CSS, or null for white. */
function asHex(target: Values): Values {
  const hexOf = (color: number): string =>
    [0, 1, 2].reduce((hex, index) => hex + channelOf(color, index).toString(16).padStart(2, '0'), '#');
  return virtual(
    (key) => hexOf(parseColor(target[key] as string)),
    (key, hex) => {
      target[key] = hex;
    },
  );
}

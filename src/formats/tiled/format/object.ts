import { type Entry, withDefaults } from './entry';
import type { Cell, ObjectData } from './model';

const MARKED_KINDS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

/** Reads an object that has no template, or has been merged with it. `cell` is the tile its `gid` stands for. */
export function readObject(entry: Entry, cell?: Cell): ObjectData {
  const kind = cell || entry.number('gid') ? 'tile' : (MARKED_KINDS.find((marker) => entry.raw[marker]) ?? 'rectangle');
  const className = entry.text('class') || entry.text('type');
  const text = kind === 'text' ? entry.child(entry.raw.text, 'text') : undefined;
  return {
    name: entry.text('name'),
    properties: FULL_BUILD
      ? withDefaults(entry, className, entry.properties(), false, cell?.tile.properties)
      : entry.properties(),
    ...entry.point(),
    id: entry.number('id'),
    class: className || (cell?.tile.class ?? ''),
    kind,
    // Early versions of Tiled wrote no size for tile objects.
    width: entry.number('width') || (cell?.tile.width ?? 0),
    height: entry.number('height') || (cell?.tile.height ?? 0),
    rotation: entry.number('rotation'),
    opacity: entry.number('opacity', 1),
    visible: entry.flag('visible', true),
    points: kind.startsWith('poly') ? entry.list(kind, 'point').map((point) => point.point()) : [],
    text: text && (text.text('text') || text.text('content')),
    cell,
  };
}

import { fail, parseXml } from 'isorelief/loaders';
import { MAX_NESTING } from './limits';

export type Raw = Record<string, unknown>;

/** The list of Tiled's JSON that each repeatable element goes into. */
const LISTS = new Map([
  ['layer', 'layers'],
  ['objectgroup', 'layers'],
  ['imagelayer', 'layers'],
  ['group', 'layers'],
  ['tileset', 'tilesets'],
  ['tile', 'tiles'],
  ['object', 'objects'],
  ['chunk', 'chunks'],
  ['property', 'properties'],
  ['item', 'items'],
  ['frame', 'animation'],
  ...(FULL_BUILD ? Object.entries({ wangset: 'wangsets', wangcolor: 'colors', wangtile: 'wangtiles' }) : []),
]);

/** Rewrites TMX, TSX or TX in the shape of Tiled's JSON, so that one reader serves both. Values stay strings. */
export function convertXml(text: string, url: URL): Raw {
  const root = parseXml(text, url);
  return { ...convert(root, url, 0), type: root.tagName };
}

function convert(element: Element, url: URL, depth: number): Raw {
  if (depth > 2 * MAX_NESTING) fail(url, `it nests deeper than the limit of ${MAX_NESTING}.`);
  const raw: Raw = {};
  for (const { name, value } of element.attributes) raw[name] = value;
  if (!element.firstElementChild) raw.content = element.textContent;
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    adopt(raw, child.tagName, convert(child, url, depth + 1));
  }
  return raw;
}

function adopt(parent: Raw, tag: string, child: Raw): void {
  const list = LISTS.get(tag);
  if (list) {
    if (list === 'layers') child.type = tag === 'layer' ? 'tilelayer' : tag;
    if (!Array.isArray(parent[list])) parent[list] = [];
    (parent[list] as Raw[]).push(child);
  } else if (tag === 'properties' || tag === 'animation' || (FULL_BUILD && tag === 'wangsets') || tag === 'data') {
    Object.assign(parent, child);
  } else if (tag === 'image') {
    parent.image = child.source ?? (child.content && `data:;base64,${child.content}`);
    parent.transparentcolor = child.trans;
  } else if (tag === 'polygon' || tag === 'polyline') {
    parent[tag] = (`${child.points ?? ''}`.match(/\S+/g) ?? []).map((pair) => {
      const [x, y = ''] = pair.split(',');
      return { x, y };
    });
  } else {
    parent[tag] = child;
  }
}

// With Split Layers, Aseprite exports every frame once for each layer, bottom first, and puts the layer in its name.
import { type Meta, recordsOf } from './atlas-file';
import { groupIndices, parseFrameName } from './frame-names';
import type { Frame, SheetData } from './model';

/** As in `hero (hat) #walk 0.aseprite`. */
const DEFAULT_FORM = / \(((?:[^()]|\([^()]*\))+)\)(?=( #.*| \d+)?\.\w+$)/;

/** The whole frames that the layers make together, and each layer's part of them. */
export function mergeLayers(exported: Frame[], matches: RegExpExecArray[]): Pick<SheetData, 'frames' | 'layers'> {
  const wholes = new Map<string, { name: string; parts: Map<string, Frame> }>();
  const uses = new Map<string, number>();
  for (const [i, { 0: text, 1: layer, index, input }] of matches.entries()) {
    const name = (input.slice(0, index) + input.slice(index + text.length)).replace(/^[ _/-]+/, '');
    // Two tags may share a name, and then so do their frames.
    const use = (uses.get(input) ?? 0) + 1;
    uses.set(input, use);
    const whole = wholes.get(`${use} ${name}`) ?? { name, parts: new Map() };
    wholes.set(`${use} ${name}`, whole);
    whole.parts.set(layer, exported[i]);
  }
  // A frame that Ignore Empty left out of the first layer was met late.
  const keys = [...wholes.keys()].map(parseFrameName);
  const listed = [...wholes.values()];
  const ordered = [...groupIndices(keys.map(({ stem }) => stem)).values()]
    .flatMap((indices) => indices.sort((a, b) => (keys[a].number ?? 0) - (keys[b].number ?? 0)))
    .map((index) => listed[index]);
  const layerNames = new Set(matches.map(([, layer]) => layer));
  return {
    frames: ordered.map(({ name, parts }) => flatten(name, [...parts.values()])),
    layers: new Map(Array.from(layerNames, (layer) => [layer, ordered.map(({ parts }) => parts.get(layer))])),
  };
}

/** Where each frame's name has its layer's, if all do and there are several layers. */
export function findLayers(frames: Frame[], meta: Meta): RegExpExecArray[] | undefined {
  const namesIn = (list: unknown) => recordsOf<{ name: unknown }>(list).map(({ name }) => `${name}`);
  const tags = new Set(namesIn(meta.frameTags));
  const listed = namesIn(meta.layers).filter((name) => name && !tags.has(name));
  const patterns = [DEFAULT_FORM];
  // In a name of the user's own form, a layer is known only by being in the file's list.
  if (listed.length > 1 && !/\.ase(prite)?$/.test(frames[0].name)) {
    const escaped = listed.sort((a, b) => b.length - a.length).map((name) => name.replace(/\W/g, '\\$&'));
    patterns.push(new RegExp(`(?:^|[ _/-])(${escaped.join('|')})(?![a-z])`));
  }
  return patterns
    .map((pattern) => frames.map(({ name }) => pattern.exec(name)) as RegExpExecArray[])
    .find((matches) => matches.every(Boolean) && matches.some(([, layer]) => layer !== matches[0][1]));
}

/** Blends the parts source-over. Aseprite has already applied each layer's opacity. */
function flatten(name: string, parts: Frame[]): Frame {
  const { width, height } = parts[0].pixels;
  const pixels = new ImageData(width, height);
  const to = pixels.data;
  for (const { pixels: part } of parts) {
    const from = part.data;
    for (let y = 0; y < Math.min(height, part.height); y++) {
      for (let x = 0; x < Math.min(width, part.width); x++) {
        const source = 4 * (y * part.width + x);
        const target = 4 * (y * width + x);
        const over = from[source + 3];
        if (!over) continue;
        const under = to[target + 3] * (1 - over / 255);
        for (let k = 0; k < 3; k++)
          to[target + k] = (from[source + k] * over + to[target + k] * under) / (over + under);
        to[target + 3] = over + under;
      }
    }
  }
  return { ...parts[0], name, pixels };
}

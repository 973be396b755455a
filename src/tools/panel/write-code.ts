// The statements that take a world from how it was built to how it is now. Each assigns a final value or checks before it
// adds, so they give the same world when they run alone, twice, or before or after a save that has the same edits.

import type { Art, Clip, Entity, TileLayer } from 'isorelief';
import { framesOf } from 'isorelief/plugin';
import { type Changes, isCell, type Thing } from './changes';
import { literal, quote, record, type Subject } from './source';

export function writeCode(changes: Changes): string {
  const { world, added, removed } = changes;
  const present = new Set(changes.subjects());
  const names = [...added].flatMap((thing) => (present.has(thing) && 'x' in thing ? (thing as Thing).name : []));
  const lines = [
    ...(FULL_BUILD ? changes.calls.map((write) => write()) : []),
    ...[...changes.art].flatMap((art) => writeArt(changes, art)),
    ...(FULL_BUILD ? [changes.imported] : []),
    names.length &&
      `for (const thing of [...world.entities, ...world.lamps${FULL_BUILD && hasEmitters(changes) ? ', ...world.emitters' : ''}]) if (${quote(names)}.includes(thing.name)) thing.remove();`,
    ...[...removed].map((thing) => !added.has(thing) && !present.has(thing) && `${literal(thing)}?.remove();`),
    ...[...present].flatMap((subject) => (subject === world.camera ? [] : writeSubject(changes, subject))),
    // It may follow an entity that was added above.
    ...writeCamera(changes),
  ];
  // The code may be pasted into a page's own script element.
  return lines.filter(Boolean).join('\n').replaceAll('</', '<\\/');
}

function hasEmitters({ added }: Changes): boolean {
  return [...added].some(({ table }) => table.label === 'emitter');
}

function writeSubject(changes: Changes, subject: Subject): string[] {
  const { label } = subject.table;
  const { art, name, facing } = subject as Entity;
  const isAdded = changes.added.has(subject);
  const layer = Object.entries(changes.world.layers).find(([, one]) => one === subject);
  const source = layer ? `world.layers[${quote(layer[0])}]` : literal(subject);
  const values: string[][] = [];
  const cells = new Map<string, string[]>();
  for (const [key, code] of changes.differences(subject)) {
    if (isCell(key)) (cells.get(code) ?? (cells.set(code, []).get(code) as string[])).push(`[${key}]`);
    else values.push([key, code]);
  }

  if ('visible' in subject && !art) {
    const method = label === 'level' ? 'block' : 'set';
    return [
      isAdded ? `if (!${source}) world.addTileLayer(${quote(name)}, ${quote((subject as TileLayer).options)});` : '',
      values.length ? `Object.assign(${source} ?? {}, ${record(values)});` : '',
      ...[...cells].map(([code, list]) => `for (const [x, y] of [${list}]) ${source}?.${method}(x, y, ${code});`),
    ];
  }
  if (name === undefined) return values.map(([key, code]) => `${source}.${key} = ${code};`);
  if (FULL_BUILD && isAdded && label === 'emitter') return [`world.addEmitter(${record(values)});`];
  if (isAdded) return [art ? `world.add(${literal(art)}, ${record(values)});` : `world.addLamp(${record(values)});`];
  // An animated entity turns the way that it is moved, unless it is given a facing too.
  const keys = values.map(([key]) => key);
  if (label === 'entity' && 'frames' in art && keys.some((key) => !key[1]) && !keys.includes('facing'))
    values.push(['facing', `${facing}`]);
  return values.length ? [`${source}?.set(${record(values)});`] : [];
}

function writeCamera(changes: Changes): string[] {
  const { camera } = changes.world;
  const { following } = camera;
  const values = new Map(changes.differences(camera));
  const hasNewOptions = FULL_BUILD && values.delete('followOptions') && following;
  const isSwitched = values.delete('following') || hasNewOptions;
  const options = FULL_BUILD && following && camera.followOptions ? `, ${quote(camera.followOptions)}` : '';
  for (const key of ['x', 'y'] as const) {
    if (following) values.delete(key);
    else if (isSwitched) values.set(key, `${camera[key]}`);
  }
  return [
    isSwitched ? `world.camera.follow(${following ? `${literal(following)} ?? ` : ''}null${options});` : '',
    ...[...values].map(([key, code]) => `world.camera.${key} = ${code};`),
  ];
}

/** Frames and seasons are reached through their whole, which a provider may have to make first. */
function writeArt({ builtOptions }: Changes, whole: Art | Clip): string[] {
  const write = (source: string, piece: Art): string => {
    const built = builtOptions.get(piece) ?? piece.options;
    const values = Object.entries(piece.options)
      .filter(([key, value]) => value !== built[key as never] && literal(value) !== literal(built[key as never]))
      .map(([key, value]) => [key, literal(value)]);
    return values.length ? `${source}.set(${record(values)});` : '';
  };
  const writeSeasons = (source: string, frame: Art): string[] => [
    write(source, frame),
    ...Object.entries(frame.options.seasons ?? {}).map(([season, art]) =>
      write(`${source}.options.seasons.${season}`, art),
    ),
  ];
  const source = `${literal(whole)}?`;
  if (!('frames' in whole)) return writeSeasons(source, whole);
  const frames = framesOf(whole);
  const [first, ...rest] = frames.map((frame) => writeSeasons('frame', frame));
  if (rest.every((lines) => `${lines}` === `${first}`))
    return first.map((line) => line && `for (const frame of ${source}.frames ?? []) ${line}`);
  return frames.flatMap((frame, index) => writeSeasons(`${source}.frames[${index}]`, frame));
}

import { type Loader, parseJson } from 'isorelief/loaders';
import { type ClassDefaults, Entry, isPlain } from './entry';
import type { Properties } from './model';

/** A class may hold classes, each several times, so a small file could describe an enormous value. */
const MAX_MEMBERS = 100_000;

/**
 * Reads the classes of a `.tiled-project` file, or of the list that Tiled's Export Types writes. With no `path`, it reads
 * the project among the user's own files, if there is just one.
 */
export async function readProject(loader: Loader, path?: string | URL): Promise<ClassDefaults | undefined> {
  const given = path ? [path] : loader.files?.map(([name]) => name).filter((name) => /\.tiled-project$/i.test(name));
  if (given?.length !== 1) return undefined;
  const { text, url } = await loader.text(loader.address(given[0]));
  const json = parseJson(text, url);
  const classes = new Map<string, Entry>();
  const known = new Map<string, Properties>();

  const defaults: ClassDefaults = (name, values, inClass = false, inherited = {}) => {
    const type = classes.get(name);
    if (!type) return values;
    const key = `${inClass} ${name}`;
    if (!known.has(key)) {
      // A class that holds itself finds this, and stops there.
      known.set(key, {});
      const members = type.properties(inClass, 'members');
      if (countMembers(members, MAX_MEMBERS) > MAX_MEMBERS) type.fail(`it has more than ${MAX_MEMBERS} members in all`);
      known.set(key, members);
    }
    // Each user gets a copy, so that a game can change one object's values alone.
    const own = Object.entries(structuredClone(known.get(key) ?? {})).filter(([member]) => !(member in inherited));
    return overlay(Object.fromEntries(own), values);
  };

  const root: Entry = new Entry(Array.isArray(json) ? { propertyTypes: json } : json, { url, defaults });
  if (root.has('type')) root.fail(`expected a Tiled project, found a ${root.text('type')}. Check the path`);
  for (const type of root.list('propertyTypes', 'class')) {
    if (type.text('type') === 'class') classes.set(type.text('name'), type);
  }
  return defaults;
}

/** Values over their defaults. A class's value sets only some members, so those are merged in turn. */
function overlay(defaults: Properties, values: Properties): Properties {
  const merged = { ...defaults, ...values };
  for (const [key, value] of Object.entries(defaults)) {
    if (isPlain(value) && isPlain(values[key])) merged[key] = overlay(value, values[key]);
  }
  return merged;
}

/** Stops counting once it is past `limit`. */
function countMembers(value: unknown, limit: number): number {
  let count = 1;
  for (const member of typeof value === 'object' && value ? Object.values(value) : []) {
    if (count <= limit) count += countMembers(member, limit - count);
  }
  return count;
}

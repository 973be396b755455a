/** A file and its path within whatever was dropped or chosen. */
export type Entry = [path: string, file: File];

export function chosenFiles(files: ArrayLike<File>): Entry[] {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

export async function droppedFiles({ items }: DataTransfer): Promise<Entry[]> {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : chosenFiles(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/** The paths of the Tiled maps. Tilesets and sprite sheets can be .json too. */
export async function findMaps(entries: Entry[]): Promise<string[]> {
  const maps: string[] = [];
  for (const [path, file] of entries) {
    const isJsonMap = /\.json$/i.test(path) && /"type"\s*:\s*"map"/.test(await file.text());
    if (isJsonMap || /\.tm[xj]$/i.test(path)) maps.push(path);
  }
  return maps.sort();
}

/** The JSON files of Aseprite and TexturePacker, each with the name of its image. */
export async function findSheets(entries: Entry[]): Promise<[path: string, image: string][]> {
  const sheets: [string, string][] = [];
  for (const [path, file] of entries) {
    const text = /\.json$/i.test(path) ? await file.text() : '';
    const image = text.includes('"frames"') && /"image"\s*:\s*"(?:[^"]*[/\\])?([^"]+)"/.exec(text)?.[1];
    if (image) sheets.push([path, image]);
  }
  return sheets;
}

async function walk(entry: FileSystemEntry): Promise<Entry[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Entry[] = [];
  // A folder is listed in batches, and the last is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

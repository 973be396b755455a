import type { World } from '../../core/world';
import type { SaveOptions } from './saves';

/** Has the browser download the world's save. */
export function downloadSave(world: World, name = 'save.json', options?: SaveOptions): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(world.save(options))], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads it only once the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Restores a save from a file or, when called from a click, one that the player chooses. False if he cancels. */
export async function openSave(world: World, file?: Blob): Promise<boolean> {
  const chosen = file ?? (await chooseFile());
  if (chosen) await world.restoreAsync(await readText(chosen));
  return !!chosen;
}

function chooseFile(): Promise<Blob | undefined> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json' });
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

/** Unlike `Blob.text`, a FileReader follows the byte order mark of UTF-16. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onloadend = () => (reader.error ? reject(reader.error) : resolve(reader.result as string));
    reader.readAsText(file);
  });
}

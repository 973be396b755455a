/** Loads a library from vendor/, which the build and the runner fill from node_modules, unless it is there already. */
export async function loadScript(file, globalName) {
  if (globalName in globalThis) return;
  await new Promise((onload, reject) => {
    const src = new URL(`../vendor/${file}`, import.meta.url);
    const onerror = () => reject(new Error(`Could not load ${src}`));
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

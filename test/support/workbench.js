// Drives the demo's "Your art" page.
import { withDemo } from './demo.js';

export const withWorkbench = (play, options) => withDemo('drop/', play, options);

/** Waits until the page has nothing left to load. */
export async function settle(page) {
  await page.waitFor(() => document.querySelector('main').ariaBusy === 'false');
  await page.run(() => world.render());
}

/**
 * Drops files, given by name: a text, `{ url }` to fetch, or `{ size, fills }` for a PNG of red polygons, each a list of
 * `[x, y]`. With no `fills` it is all red.
 */
export async function drop(page, files) {
  await page.run(async (files) => {
    const draw = ({ size, fills }) =>
      T.paint(...size, (context) => {
        context.fillStyle = '#f00';
        if (!fills) context.fillRect(0, 0, ...size);
        for (const points of fills ?? []) context.fill(new Path2D(`M${points.join(' ')}Z`));
      });
    const transfer = new DataTransfer();
    for (const [name, file] of Object.entries(files)) {
      let content = file;
      if (file.url) content = await (await fetch(file.url)).blob();
      if (file.size) content = await new Promise((done) => draw(file).toBlob(done));
      transfer.items.add(new File([content], name));
    }
    document.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: transfer }));
  }, files);
  await settle(page);
}

/** Drops files of the data folder, under their own names. */
export function dropData(page, ...paths) {
  return drop(page, Object.fromEntries(paths.map((path) => [path.split('/').pop(), { url: `/data/${path}` }])));
}

/** Gives a field of the form a value, or presses a button. */
export async function use(page, id, value) {
  await page.run(
    ([id, value]) => {
      const element = document.getElementById(id);
      if (value === null) element.click();
      else Object.assign(element, { value }).dispatchEvent(new Event('change'));
    },
    [id, value ?? null],
  );
  await settle(page);
}

export const optionsOf = (page, id) => page.run((id) => [...document.getElementById(id)].map(({ value }) => value), id);

// Writes the scene as one page that works from disk, with readable code to carry on from.
import type { Entity } from 'isorelief';
import { literal } from './looks';
import type { Scene } from './scene';
import type { Shelf } from './shelf';

export async function downloadPage(scene: Scene, shelf: Shelf): Promise<void> {
  const href = URL.createObjectURL(new Blob([await pageOf(scene, shelf)], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: 'my-scene.html' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function pageOf(scene: Scene, shelf: Shelf): Promise<string> {
  const reply = await fetch('../isorelief-full.js');
  if (!reply.ok) throw new Error(`The engine's script could not be fetched (${reply.status}). Try again.`);
  // These would end a script element or open a comment in it. In the engine they occur only within strings.
  const engine = (await reply.text()).replace(/^\/\/# sourceMappingURL.*/m, '').replace(/<(?=\/script|!--)/gi, '\\x3c');
  const used = shelf.neededBy([scene.groundName, ...scene.pieces.flatMap(({ source }) => source.paths)]);
  const files = [...shelf.files].filter(([path]) => used.includes(path));
  const urls = await Promise.all(files.map(async ([path, file]) => [path, await dataUrlOf(file)]));
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>My scene</title>
<body style="margin: 0; background: #191a2c">
<canvas style="display: block; width: 100vw; height: 100dvh"></canvas>

<script type="module">
${codeOf(scene).join('\n')}
</script>

<!-- Your files, and then the engine. -->
<script>const FILES = ${literal(urls)};</script>
<script>${engine}</script>
`;
}

function codeOf({ world, ground, pieces, hero }: Scene): string[] {
  const placeOf = ({ x, y, level }: Entity): string =>
    `x: ${x}, y: ${y}${level === 'ground' ? '' : `, level: ${literal(level)}`}`;
  const { x, y, zoom } = world.camera;
  return [
    "const canvas = document.querySelector('canvas');",
    'const files = await Promise.all(FILES.map(async ([path, url]) => [path, await (await fetch(url)).blob()]));',
    ...ground.code(),
    ...ground.scenery.map((entity) => `world.add(${entity.art.name}, { ${placeOf(entity)} });`),
    `const hero = world.add(kit.walker, { ${placeOf(hero)}, seeThrough: ${hero.seeThrough}, pickable: false });`,
    '',
    'function add(art, shape, properties) {',
    '  for (const frame of art.frames ?? [art]) frame.set({ shape });',
    '  return world.add(art, properties);',
    '}',
    ...pieces.map(
      ({ look, entity }) =>
        `add(${look.code}, '${entity.frame.shape}', { ${placeOf(entity)}, solid: ${entity.solid} });`,
    ),
    '',
    `world.time = ${world.time};`,
    `world.camera.set({ x: ${x}, y: ${y}, zoom: ${zoom} });`,
    'world.camera.controls();',
    "world.on('click', (place) => hero.walkTo(place, { nearest: true }));",
    'world.steer(hero);',
    'world.start();',
    'globalThis.world = world;',
  ];
}

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} has changed or moved since it was dropped. Drop it again.`));
    reader.readAsDataURL(file);
  });
}

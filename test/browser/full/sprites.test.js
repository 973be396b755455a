import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inPage } from '../../support/browser.js';

test('a turned sprite is picked by its pixels, hidden by a wall, and casts their shadow', async () => {
  const found = await inPage(async () => {
    const scene = await T.sunlit({ x: 1, y: -0.5 });
    const { world } = scene;
    const pole = scene.walker('red', { width: 8, height: 60, lift: 20 });
    const { x, y } = world.toScreen(0, 0, 20);
    const look = () => {
      const shade = scene.shade().map(([, row]) => row);
      const rows = Math.max(...shade) - Math.min(...shade);
      world.render();
      return {
        above: world.pick(x, y - 50)?.entity === pole,
        beside: world.pick(x + 50, y)?.entity === pole,
        isLong: rows > 20,
      };
    };
    const standing = look();
    pole.rotation = 90;
    const lying = look();
    const { width, height } = pole.screenBounds;
    const whole = scene.unshaded().count('red');
    scene.walker('blue', { width: 20, height: 90, x: 1.5, y: 0.5 });
    return { standing, lying, size: [width, height], whole, hidden: whole - scene.unshaded().count('red') };
  });
  assert.equal(found, {
    standing: { above: true, beside: false, isLong: true },
    lying: { above: false, beside: true, isLong: false },
    size: [60, 8],
    whole: 480,
    hidden: 160,
  });
});

test('scale goes by axis and down to nothing, for uprights and for boxes', async () => {
  const found = await inPage(async () => {
    const scene = await T.sunlit({ x: 1, y: -0.5 });
    const bare = scene.shot();
    const card = scene.walker('red');
    const box = scene.place({ x: [2, 3], y: [-2, -1], z: [0, 32] }, 'blue');
    const areas = () => ['red', 'blue'].map((color) => scene.unshaded().count(color));
    const before = areas();
    card.scale = box.scale = [2, 0.5];
    const stretched = [
      areas()[0] / before[0],
      Math.round((10 * areas()[1]) / before[1]),
      card.screenBounds.width,
      box.geometry.height,
    ];
    const gone = [0, [1, 0]].map((scale) => {
      card.scale = box.scale = scale;
      return scene.shot().changesFrom(bare).length;
    });
    card.scale = box.scale = 1;
    return { stretched, gone, isBack: `${areas()}` === `${before}` };
  });
  assert.equal(found, { stretched: [1, 10, 32, 16], gone: [0, 0], isBack: true });
});

test('a flash is laid over the lit pixels of uprights and of boxes, by its alpha', async () => {
  const colors = await inPage(async () => {
    const scene = await T.indoors();
    const card = scene.walker('red');
    const box = scene.place({ x: [2, 3], y: [-2, -1], z: [0, 32] }, 'blue');
    return ['#0f0', '#00ff0080', null].map((flash) => {
      card.flash = box.flash = flash;
      const picture = scene.shot();
      return [picture.at(0, 0, 10), picture.at(2.5, -1.5, 32), picture.at(-2, -2, 0)].map((color) => color[1]);
    });
  });
  assert.equal(colors, [
    [255, 255, 0],
    [128, 128, 0],
    [0, 0, 0],
  ]);
});

test("blend modes are Canvas2D's, for entities, tile layers and a Tiled layer's mode", async () => {
  const errors = await inPage(async () => {
    const [under, over] = [
      [150, 100, 50],
      [60, 120, 200, 180],
    ];
    const errors = [];
    for (const [blend, operation] of Object.entries({ add: 'lighter', multiply: 'multiply', screen: 'screen' })) {
      const fill = (context, [red, green, blue, alpha = 255], x) => {
        context.fillStyle = `rgb(${red} ${green} ${blue} / ${alpha / 255})`;
        context.fillRect(x, 0, 32, 32);
      };
      const reference = T.paint(32, 32, (context) => {
        fill(context, under, 0);
        context.globalCompositeOperation = operation;
        fill(context, over, 0);
      });
      const compare = (label, color) => {
        if (T.pixel(reference, 0, 0).some((value, index) => Math.abs(value - color[index]) > 2))
          errors.push(`${blend} ${label}: ${color}`);
      };
      const scene = (await T.scene({ background: `rgb(${under})` })).floor(under);
      const { world } = scene;
      scene.ground.set(3, -3, null).set(-3, 3, scene.tileArt(under), 16);
      const card = scene.walker(over, { blend });
      world.add(scene.tileArt(over), { x: 2.5, y: 2.5, blend }).art.set({ shape: 'flat' });
      world
        .addTileLayer('over', { blend })
        .set(-3, -3, scene.tileArt(over))
        .set(3, -3, scene.tileArt(over))
        .set(-3, 3, scene.tileArt(over), 16);
      const picture = scene.shot();
      const places = {
        upright: [0, 0, 10],
        flat: [2.5, 2.5],
        tile: [-2.5, -2.5],
        background: [3.5, -2.5],
        raised: [-2.5, 3.5, 16],
      };
      for (const [label, place] of Object.entries(places)) compare(label, picture.at(...place));
      const { x, y } = world.toScreen(0, 0, 10);
      if (world.pick(x, y).entity !== card) errors.push(`${blend} is not picked`);

      const image = T.paint(64, 32, (context) => [under, over].map((color, index) => fill(context, color, 32 * index)));
      const size = { tilewidth: 32, tileheight: 32 };
      const layer = (id) => ({ type: 'tilelayer', id, name: `layer ${id}`, width: 1, height: 1, data: [id] });
      const tileset = {
        firstgid: 1,
        name: 'set',
        image: image.toDataURL(),
        imagewidth: 64,
        imageheight: 32,
        columns: 2,
        tilecount: 2,
        ...size,
      };
      const layers = [layer(1), { type: 'group', name: 'group', mode: blend, layers: [layer(2)] }];
      const map = { type: 'map', orientation: 'orthogonal', width: 1, height: 1, ...size, tilesets: [tileset], layers };
      const loaded = await IsoRelief.loadTiled(T.canvas(), URL.createObjectURL(new Blob([JSON.stringify(map)])));
      loaded.layers.light.visible = loaded.layers.shadows.visible = false;
      compare('Tiled', T.pixel(loaded.snapshot(), 16, 16));
    }
    return errors;
  });
  assert.equal(errors, []);
});

test('a silhouette is exactly the pixels that are hidden, by a wall or by an upright', async () => {
  const found = await inPage(async () => {
    const scene = (await T.scene()).floor();
    const hero = scene.walker('red', { silhouette: '#00f0f0', rotation: 90, scale: [1, 2], lift: 20 });
    const counts = () => ['red', 'cyan'].map((color) => scene.shot().count(color));
    const open = counts();
    scene.walker('blue', { width: 10, height: 90, x: 1, y: 0.5 });
    scene.place({ x: [2, 3], y: [0.5, 1], z: [0, 100] }, 'brown');
    const [shown, hidden] = counts();
    hero.silhouette = null;
    return { open, sum: shown + hidden, isPartial: shown > 0 && hidden > 160, without: `${counts()}` === `${shown},0` };
  });
  assert.equal(found, { open: [1280, 0], sum: 1280, isPartial: true, without: true });
});

test('a bad value is refused by name and changes nothing, and opacity is clamped', async () => {
  const { errors, values, opacities } = await inPage(async () => {
    const scene = await T.scene();
    const entity = scene.walker('red', { height: 100, rotation: 10, scale: 2 });
    const bad = [
      ['rotation', NaN],
      ['scale', [1, NaN]],
      ['scale', -1],
      ['scale', [1, 50]],
      ['flash', 'nope'],
      ['blend', 'overlay'],
      ['silhouette', 3],
      ['opacity', NaN],
    ];
    const errors = [];
    for (const [key, value] of bad) errors.push(await T.errorOf(() => Reflect.set(entity, key, value)));
    const opacities = [1.2, -0.1].flatMap((opacity) => [
      Object.assign(entity, { opacity }).opacity,
      scene.walker('red').set({ opacity }).opacity,
      scene.walker('red', { opacity }).opacity,
    ]);
    return { errors, values: [entity.rotation, entity.scale, entity.screenBounds.height], opacities };
  });
  const causes = [
    /rotation must be a finite/,
    /scale must be/,
    /scale must be/,
    /At scale 50/,
    /flash must be a CSS/,
    /blend must be one of/,
    /silhouette must be/,
    /opacity must be/,
  ];
  for (const [index, cause] of causes.entries()) assert.match(errors[index], cause);
  assert.equal(values, [10, 2, 203]);
  assert.equal(opacities, [1, 1, 1, 0, 0, 0]);
});

test('with every entity turned, scaled and styled, the retained picture is exactly that of a fresh world', async () => {
  const faults = await inPage(
    async (runs) => {
      const { findStalePixels } = await import('/test/browser/random/retained.js');
      const looks = ['scale', 'rotation', 'outline', 'silhouette', 'flash', 'shadow'].map((key) => ['entity', key]);
      const steps = [
        ...looks,
        ...'move move scroll step time move zoom move scroll'.split(' ').map((name) => [name]),
        ...looks.slice(0, 2),
      ];
      const faults = [];
      for (let seed = 0; seed < runs; seed++) {
        faults.push(
          await findStalePixels(
            seed,
            steps.map(([name, key], index) => [name, 100 * seed + index, key]),
          ),
        );
      }
      return faults.filter(Boolean);
    },
    Number(process.env.ISORELIEF_RUNS ?? 1),
  );
  assert.equal(faults, []);
});

test.run();

import { inBenchPage } from './bench-page.js';

export default {
  /** What the panel does on each animation frame while the game's clock runs. A closed panel is not called at all. */
  panel: () =>
    inBenchPage(async () => {
      const { timeFrames } = await import('/test/bench/page/timing.js');
      const world = await IsoRelief.createWorld(T.canvas(1920, 1080));
      const kit = IsoRelief.starterKit(world);
      world.addTileLayer('ground').fill(0, 0, 100, 100, kit.grass);
      for (let index = 0; index < 10_000; index++) world.add(kit.walker, { x: index % 100, y: index / 100 });
      const gui = IsoRelief.debugPanel(world);
      const frame = () => {
        world.time += 0.01;
        gui.tick();
      };
      const rows = [{ folders: 'as at first', ...(await timeFrames(frame)) }];
      // Opening Paint closes Inspect.
      for (const folder of gui.folders) folder.open();
      return [...rows, { folders: 'all open', ...(await timeFrames(frame)) }];
    }),
};

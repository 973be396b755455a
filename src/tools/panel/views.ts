// What a frame costs, and views of the engine's workings.
import type { Engine } from '../../core/engine';
import type { Context } from '../../core/render/layers';
import { addClosed, bind, PLAIN } from './controls';
import { MovementView } from './movement-view';
import { append } from './page';
import type { Panel } from './panel';
import type { ToolOverlay } from './tool-overlay';

const STAGES = ['cull', 'sort', 'cast', 'draw', 'composite'] as const;
/** Times are averaged over this many frames, to be readable and to see past a coarse clock. */
const FRAMES = 20;

export function addFrame(panel: Panel): void {
  const { stats } = panel.world;
  const folder = addClosed(panel, 'Frame');
  const output = append(folder.$children, 'output');
  const sums = STAGES.map(() => 0);
  let frames = 0;
  panel.poll(folder, () => {
    for (const [index, stage] of STAGES.entries()) sums[index] += stats[`${stage}Ms`];
    if (++frames < FRAMES && output.value) return;
    const line = (name: string, sum: number): string => `${name}\t${(sum / frames).toFixed(2)} ms`;
    output.value = [
      ...STAGES.map((stage, index) => line(stage, sums[index])),
      line(
        'total',
        sums.reduce((total, sum) => total + sum),
      ),
      `redrawn\t${Math.round(100 * stats.redrawn)}%`,
      `draws\t${stats.draws}`,
      `memory\t${(stats.memoryBytes / 2 ** 20).toFixed(1)} MiB`,
    ].join('\n');
    sums.fill(0);
    frames = 0;
  });
}

export function addViews(panel: Panel, overlay: ToolOverlay): void {
  const { world } = panel;
  const folder = addClosed(panel, 'Views');
  const view = bind(folder, world, { debugView: { of: [null, 'heights', 'shadows'] } })[0].name('view');
  panel.onEnd(() => world.debugView && view.reset());
  const motion = new MovementView(world, overlay);
  const views: Record<string, (context: Context) => void> = {
    'redrawn areas': (context) => drawRedrawn(context, world.engine),
    collisions: (context) => motion.collisions(context),
    'event shapes': (context) => motion.events(context),
    transitions: (context) => motion.transitions(context),
    paths: (context) => motion.paths(context),
  };
  for (const [name, paint] of Object.entries(views)) {
    const painter = { active: false, paint };
    overlay.views.push(painter);
    bind(folder, painter, { active: PLAIN })[0].name(name);
  }
}

function drawRedrawn(context: Context, { screen: { renderer, framing, viewport } }: Engine): void {
  // After a frame with nothing to do, the flags are still those of the last one that had.
  if (!renderer.stats.redrawn) return;
  const { unit, offsetX, offsetY } = framing;
  context.save();
  context.scale(1 / viewport.ratio, 1 / viewport.ratio);
  context.fillStyle = '#f0f5';
  renderer.putDirty({
    put: (_x, _y, width, height, x, y) =>
      context.fillRect(offsetX + x * unit, offsetY + y * unit, width * unit, height * unit),
  });
  context.restore();
}

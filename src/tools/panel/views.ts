// What a frame costs, and views of the engine's workings.
import type { Engine } from 'isorelief';
import { movement } from 'isorelief/movement';
import type { Context } from 'isorelief/plugin';
import { addClosed, bind, PLAIN } from './controls';
import { drawMovement } from './movement-view';
import { append } from './page';
import type { Panel } from './panel';
import type { ToolOverlay } from './tool-overlay';

const STAGES = ['cull', 'sort', 'cast', 'draw', 'composite'] as const;
const MOVEMENT_VIEWS = [
  ['collisions', 'collisions'],
  ['event shapes', 'events'],
  ['transitions', 'transitions'],
  ['paths', 'paths'],
] as const;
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
  const views: Record<string, (context: Context) => void> = {
    'redrawn areas': (context) => drawRedrawn(context, world.engine),
  };
  for (const [name, kind] of world.engine.has(movement) ? MOVEMENT_VIEWS : []) {
    views[name] = (context) => drawMovement(context, overlay, world, kind);
  }
  for (const [name, paint] of Object.entries(views)) {
    const painter = { active: false, paint };
    overlay.views.push(painter);
    bind(folder, painter, { active: PLAIN })[0].name(name);
  }
}

function drawRedrawn(context: Context, { redrawnAreas }: Engine): void {
  context.fillStyle = '#f0f5';
  for (const { x, y, width, height } of redrawnAreas) context.fillRect(x, y, width, height);
}

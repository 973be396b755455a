// The benchmark as a page: ticked scenes fill in their rows of the table.
import { SCENES } from './scenes.js';
import { setUpTrial, TINY } from './trial.js';

const NAMES = { engine: 'isorelief', canvas2d: 'hand-written Canvas2D', phaser: 'Phaser', pixi: 'PixiJS' };
const COLUMNS = Object.keys(NAMES);
const [run, stop, status, stage, table] = ['run', 'stop', 'status', 'stage', 'results'].map((id) =>
  document.getElementById(id),
);
const progress = document.querySelector('progress');
const rows = SCENES.map(addRow);

run.addEventListener('click', async () => {
  const ticked = rows.filter(({ checkbox }) => checkbox.checked);
  const stopper = new AbortController();
  stop.onclick = () => stopper.abort(new Error('Stopped.'));
  Object.assign(progress, { value: 0, max: ticked.flatMap(({ scene }) => contendersOf(scene)).length || 1 });
  showRunning(true);
  try {
    for (const row of ticked) await measure(row, stopper.signal);
    status.value = ticked.length ? 'Done.' : 'Tick a scene first.';
  } catch (error) {
    status.value = error.message;
  }
  showRunning(false);
});

function showRunning(isRunning) {
  run.disabled = isRunning;
  stop.disabled = progress.hidden = !isRunning;
}

function contendersOf({ peers }) {
  return ['engine', ...peers, ...peers.map((name) => name + TINY)];
}

function addRow(scene) {
  const row = table.insertRow();
  const checkbox = Object.assign(document.createElement('input'), { type: 'checkbox', checked: !!scene.isHeadline });
  row
    .appendChild(document.createElement('th'))
    .appendChild(document.createElement('label'))
    .append(checkbox, ` ${scene.title}`);
  return { scene, checkbox, cells: Array.from({ length: COLUMNS.length + 2 }, () => row.insertCell()) };
}

async function measure({ scene, cells }, signal) {
  const results = {};
  for (const contender of contendersOf(scene)) {
    const name = NAMES[contender] ?? `the script of ${NAMES[contender.replace(TINY, '')]}`;
    status.value = `${progress.value + 1} of ${progress.max}. ${scene.title}: ${name}…`;
    const trial = await setUpTrial(scene.name, contender, stage);
    results[contender] = await trial.timeDrawing(signal).finally(trial.destroy);
    progress.value++;
    for (const [column, text] of describe(results).entries()) cells[column].textContent = text ?? '';
  }
}

function describe(results) {
  const times = COLUMNS.map((name) => results[name]).map(
    (time) => time && `${time.median.toFixed(1)} (${time.p99.toFixed(1)})`,
  );
  const peer = fastestPeer(results, '');
  // A coarse clock can give the engine a median of zero.
  const lead = peer && results.engine.median ? `${(peer / results.engine.median).toFixed(1)}×` : '';
  return [...times, lead, fastestPeer(results, TINY)?.toFixed(1)];
}

/** The lowest median so far among the peers whose names have this ending. */
function fastestPeer(results, ending) {
  const medians = COLUMNS.slice(1).flatMap((name) => results[name + ending]?.median ?? []);
  return medians.length ? Math.min(...medians) : undefined;
}

// The benchmark as a page: ticked scenes fill in their rows of the table.
import { SCENES } from './scenes.js';
import { setUpTrial, TINY } from './trial.js';

const COLUMNS = ['engine', 'canvas2d', 'phaser', 'pixi'];
const [button, progress, stage, table] = ['run', 'progress', 'stage', 'results'].map((id) =>
  document.getElementById(id),
);
const rows = SCENES.map(addRow);

button.addEventListener('click', async () => {
  button.disabled = true;
  try {
    for (const row of rows) if (row.checkbox.checked) await measure(row);
    progress.value = 'Done.';
  } catch (error) {
    progress.value = error.message;
  }
  button.disabled = false;
});

function addRow(scene) {
  const row = table.insertRow();
  const checkbox = Object.assign(document.createElement('input'), { type: 'checkbox', checked: !!scene.isHeadline });
  row
    .appendChild(document.createElement('th'))
    .appendChild(document.createElement('label'))
    .append(checkbox, ` ${scene.title}`);
  return { scene, checkbox, cells: Array.from({ length: COLUMNS.length + 2 }, () => row.insertCell()) };
}

async function measure({ scene, cells }) {
  const results = {};
  for (const contender of ['engine', ...scene.peers, ...scene.peers.map((name) => name + TINY)]) {
    progress.value = `${scene.title}: ${contender}…`;
    const trial = await setUpTrial(scene.name, contender, stage);
    results[contender] = await trial.timeDrawing().finally(trial.destroy);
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

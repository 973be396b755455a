import { addButtons, addClosed } from './controls';
import { append } from './page';
import type { Panel } from './panel';
import { writeCode } from './write-code';

/** In the full build, keeping long code up to date takes no more than one part in this many of the time. */
const REST = 50;
const LONG = 10_000;

/** Shows the code that takes the world from how it was built to how it is now. */
export function addCode(panel: Panel): void {
  const folder = addClosed(panel, 'Code');
  const update = (): void => {
    const code = writeCode(panel.changes) || '// Nothing has been changed yet.';
    if (output.value !== code) output.value = code;
  };
  addButtons(folder, {
    'copy as code': () => {
      update();
      // The clipboard may be refused, and over plain HTTP there is none, so the text is left selected too.
      getSelection()?.selectAllChildren(output);
      navigator.clipboard?.writeText(output.value).catch(() => {});
    },
  });
  const output = append(folder.$children, 'output');
  panel.poll(folder, FULL_BUILD ? sparingly(update, output) : update);
}

function sparingly(update: () => void, output: HTMLOutputElement): () => void {
  let due = 0;
  return () => {
    const start = performance.now();
    if (start < due) return;
    update();
    if (output.value.length > LONG) due = start + REST * (performance.now() - start);
  };
}

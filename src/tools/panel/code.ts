import { addButtons, addClosed } from './controls';
import { append } from './page';
import type { Panel } from './panel';
import { writeCode } from './write-code';

/** However long the code, keeping it up to date takes no more than one part in this many of the time. */
const REST = 50;

/** Shows the code that takes the world from how it was built to how it is now. */
export function addCode(panel: Panel): void {
  const folder = addClosed(panel, 'Code');
  let due = 0;
  const update = (): void => {
    const start = performance.now();
    const code = writeCode(panel.changes) || '// Nothing has been changed yet.';
    if (output.value !== code) output.value = code;
    due = code.length > 1e4 ? start + REST * (performance.now() - start) : 0;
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
  panel.poll(folder, () => performance.now() < due || update());
}

import { addButtons, addClosed } from './controls';
import { append } from './page';
import type { Panel } from './panel';

/** Shows the code that repeats the panel's edits. */
export function addCode(panel: Panel): void {
  const folder = addClosed(panel, 'Code');
  const code = (): string => [...panel.tweaks.values()].join('\n') || '// Nothing has been changed yet.';
  addButtons(folder, {
    'copy as code': () => {
      // The clipboard may be refused, and over plain HTTP there is none, so the text is left selected too.
      getSelection()?.selectAllChildren(output);
      navigator.clipboard?.writeText(code()).catch(() => {});
    },
  });
  const output = append(folder.$children, 'output');
  panel.poll(folder, () => {
    if (output.value !== code()) output.value = code();
  });
}

/** Shows a dialog that must be answered, and resolves to the index of the answer. */
export function ask(title: string, lines: string[], answers: string[]): Promise<number> {
  const make = <Tag extends 'h1' | 'p' | 'button'>(tag: Tag, textContent: string): HTMLElementTagNameMap[Tag] =>
    Object.assign(document.createElement(tag), { textContent });
  const dialog = Object.assign(document.createElement('dialog'), { className: 'intro' });
  const form = Object.assign(document.createElement('form'), { method: 'dialog' });
  form.append(...answers.map((text, value) => Object.assign(make('button', text), { className: 'primary', value })));
  dialog.append(make('h1', title), ...lines.map((line) => make('p', line)), form);
  // A key that was held for the game must not answer it.
  dialog.onkeyup = (event) => event.code === 'Space' && event.preventDefault();
  document.querySelector('.stage')?.append(dialog);
  dialog.show();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(Number(dialog.returnValue));
    };
  });
}

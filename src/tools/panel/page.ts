// The panel's place on the page.

/** Narrower than this, in CSS pixels, an open panel would hide the game. */
export const NARROW = 600;

/** The corner that panels with no container share, one under another. */
export function dock(): HTMLElement {
  const element = document.querySelector<HTMLElement>('.isorelief-dock') ?? append(document.body, 'div');
  element.className = 'isorelief-dock';
  return element;
}

export function append<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(document.createElement(tag));
}

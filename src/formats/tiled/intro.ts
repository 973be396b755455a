export interface IntroOptions {
  /** The URL of a picture to show above the bar. */
  logo?: string;
  /** A CSS background ('#14181f'). */
  background?: string;
  /** The bar's CSS colour ('#f2c14e'). */
  color?: string;
}

export interface Intro {
  /** Moves the bar. It can be passed as a load's `onProgress`. */
  progress(fraction: number): void;
  close(): void;
}

/** Covers the canvas with a logo and a progress bar. It is part of the page, so a running world cannot draw over it. */
export function introScreen(canvas: HTMLCanvasElement, options: IntroOptions = {}): Intro {
  const { logo, background = '#14181f', color = '#f2c14e' } = options;
  const add = <K extends keyof HTMLElementTagNameMap>(tag: K, css: string, parent?: Element) => {
    const element = canvas.ownerDocument.createElement(tag);
    element.style.cssText = css;
    parent?.append(element);
    return element;
  };
  const cover = add(
    'div',
    'position:absolute;display:flex;flex-flow:column;align-items:center;justify-content:center;gap:24px',
  );
  if (logo) Object.assign(add('img', 'max-width:60%;max-height:50%', cover), { src: logo, alt: '' });
  const bar = Object.assign(add('progress', 'width:40%', cover), { value: 0, ariaLabel: 'Loading' });
  bar.style.accentColor = color;
  cover.style.background = background;
  const fit = () => {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = canvas;
    cover.style.cssText += `left:${offsetLeft}px;top:${offsetTop}px;width:${offsetWidth}px;height:${offsetHeight}px`;
  };
  const watcher = new ResizeObserver(fit);
  watcher.observe(canvas);
  canvas.after(cover);
  fit();
  return {
    progress(fraction) {
      bar.value = fraction;
    },
    close() {
      watcher.disconnect();
      cover.remove();
    },
  };
}

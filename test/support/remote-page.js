import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { Unsupported } from './unsupported.js';

const DRAG_STEPS = 5;

/** A test's handle on a page, the same in every browser. Points are CSS pixels from the viewport's top left. */
export class Page {
  #tab;

  constructor(tab, origin) {
    this.#tab = tab;
    this.origin = origin;
    /** `move(x, y)`, `down()`, `up()` and `wheel(deltaX, deltaY)`. */
    this.mouse = tab.mouse;
    /** `down(key)`, `up(key)` and `press(key)`, with keys named as in `event.key`. */
    this.keyboard = tab.keyboard;
  }

  /** Loads a path of the test server, or a whole URL. */
  goto(url) {
    return this.#tab.goto(new URL(url, this.origin).href);
  }

  /** Runs `script(argument)` in the page. Keep things on `globalThis` for a later call. */
  async run(script, argument) {
    const outcome = await this.#tab.evaluate(`(async () => {
      try {
        if (location.protocol === 'http:') globalThis.T ??= await import('${this.origin}/test/support/page.js');
        return JSON.stringify({ value: await (${script})(${JSON.stringify(argument)}) });
      } catch (error) {
        return JSON.stringify({ error: String(error), stack: error?.stack ?? '' });
      }
    })()`);
    const { value, error, stack } = JSON.parse(outcome);
    if (error !== undefined) throw new Error(`In the page: ${stack.startsWith(error) ? stack : `${error}\n${stack}`}`);
    return value;
  }

  /** Waits until `script(argument)` gives something truthy in the page, and returns that. */
  async waitFor(script, argument) {
    for (;;) {
      const value = await this.run(script, argument);
      if (value) return value;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  /** The messages of errors that went uncaught so far. Once taken, they no longer fail the test. */
  takeErrors() {
    return this.run(() => globalThis.uncaughtErrors?.splice(0) ?? []);
  }

  async click(x, y) {
    await this.mouse.move(x, y);
    await this.mouse.down();
    await this.mouse.up();
  }

  /** Drags the mouse from one `[x, y]` to another. */
  async drag(from, to) {
    await this.mouse.move(...from);
    await this.mouse.down();
    for (let step = 1; step <= DRAG_STEPS; step++) await this.mouse.move(...between(from, to, step / DRAG_STEPS));
    await this.mouse.up();
  }

  tap(x, y) {
    return this.#tab.touch([[[x, y]]]);
  }

  /** Fingers land together, slide and lift. Each is `[from, to]`: one swipes, two pinch. */
  swipe(...fingers) {
    const at = (_, step) => fingers.map(([from, to]) => between(from, to, step / DRAG_STEPS));
    return this.#tab.touch(Array.from({ length: DRAG_STEPS + 1 }, at));
  }

  /** Changes the viewport's size and, if given, the pixel ratio. */
  resize(width, height, pixelRatio) {
    return this.#tab.resize(width, height, pixelRatio);
  }

  /** The viewport as `{ width, height, data }` in device pixels, also saved as a PNG if there is a path. */
  async screenshot(path) {
    const bytes = Buffer.from(await this.#tab.screenshot());
    if (path) writeFileSync(path, bytes);
    return PNG.sync.read(bytes);
  }

  /** Sends a command of the DevTools protocol. Chromium only. */
  devtools(method, parameters) {
    if (!this.#tab.devtools) throw new Unsupported('the DevTools protocol');
    return this.#tab.devtools(method, parameters);
  }
}

function between([fromX, fromY], [toX, toY], part) {
  return [fromX + (toX - fromX) * part, fromY + (toY - fromY) * part];
}

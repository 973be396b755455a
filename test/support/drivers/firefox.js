// Firefox, through puppeteer-core.
import puppeteer from 'puppeteer-core';
import { findProgram } from './programs.js';

export async function launch({ uncapped, firefoxPreferences }) {
  const executablePath = findProgram(
    process.env.FIREFOX_PATH,
    'firefox-esr',
    'firefox',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
  );
  if (!executablePath) throw new Error('Found no Firefox: install it, or name it in FIREFOX_PATH.');
  // Puppeteer would let a page on disk read its folder, which users' Firefox does not.
  const extraPrefsFirefox = { 'security.fileuri.strict_origin_policy': true, ...firefoxPreferences };
  // Zero asks for each frame as soon as the last has been composited.
  if (uncapped) extraPrefsFirefox['layout.frame_rate'] = 0;
  // The protocol's own time limit would cut short a page that was given a longer one.
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    protocolTimeout: 0,
    // No test watches requests, and reporting them slows each down.
    networkEnabled: false,
    extraPrefsFirefox,
  });
  return { open: (options) => open(browser, options), close: () => browser.close() };
}

async function open(browser, { viewport, pixelRatio }) {
  const page = await browser.newPage();
  const resize = (width, height, ratio = pixelRatio) => {
    pixelRatio = ratio;
    return page.setViewport({ width, height, deviceScaleFactor: ratio });
  };
  await resize(...viewport);
  page.on('console', (message) => message.type() === 'log' && console.log(message.text()));
  const { mouse, keyboard, touchscreen } = page;
  return {
    resize,
    keyboard,
    mouse: {
      move: (x, y) => mouse.move(x, y),
      down: (options) => mouse.down(options),
      up: (options) => mouse.up(options),
      wheel: (deltaX, deltaY) => mouse.wheel({ deltaX, deltaY }),
    },
    goto: (url) => page.goto(url),
    evaluate: (source) => page.evaluate(source),
    screenshot: () => page.screenshot(),
    close: () => page.close(),
    async touch([first, ...rest]) {
      const fingers = [];
      for (const point of first) fingers.push(await touchscreen.touchStart(...point));
      for (const step of rest) for (const [index, finger] of fingers.entries()) await finger.move(...step[index]);
      for (const finger of fingers) await finger.end();
    },
  };
}

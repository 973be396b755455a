// Chrome or Chromium, through playwright-core.
import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { root } from '../../../.tools/files.js';
import { findProgram } from './programs.js';

export async function launch({ uncapped }) {
  const args = uncapped ? ['--disable-frame-rate-limit', '--disable-gpu-vsync'] : [];
  const browser = await chromium.launch({ executablePath: findChromium() ?? installChromium(), args });
  const contexts = new Map();
  return {
    async open(options) {
      if (!contexts.has(options.touch)) contexts.set(options.touch, openContext(browser, options.touch));
      return open(await contexts.get(options.touch), options);
    },
    close: () => browser.close(),
  };
}

/**
 * Pages are tabs of one window, which an empty tab keeps open: a window for each would take twice as long.
 * A tab still has a process of its own, and storage of its own as its server has another port.
 */
async function openContext(browser, hasTouch) {
  const context = await browser.newContext({ viewport: null, hasTouch });
  await context.newPage();
  return context;
}

async function open(context, { viewport: [width, height], pixelRatio }) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  const devtools = (method, parameters) => session.send(method, parameters);
  // Playwright's own viewport fixes the pixel ratio for the life of the page.
  const resize = (width, height, ratio = pixelRatio) => {
    pixelRatio = ratio;
    return devtools('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: ratio, mobile: false });
  };
  await resize(width, height);
  page.on('console', (message) => message.type() === 'log' && console.log(message.text()));
  return {
    devtools,
    resize,
    mouse: page.mouse,
    keyboard: page.keyboard,
    goto: (url) => page.goto(url),
    evaluate: (source) => page.evaluate(source),
    screenshot: async () => Buffer.from((await devtools('Page.captureScreenshot')).data, 'base64'),
    close: () => page.close(),
    async touch(steps) {
      for (const [step, fingers] of steps.entries()) {
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await devtools('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
      }
      await devtools('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    },
  };
}

function findChromium() {
  return findProgram(
    process.env.CHROME_PATH,
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    'C:/Program Files/Google/Chrome/Application/chrome.exe',
    chromium.executablePath(),
  );
}

function installChromium() {
  const command =
    process.getuid?.() === 0 && findProgram('apt-get')
      ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium'
      : 'npx playwright-core install --no-shell chromium';
  console.log(`Found no Chrome or Chromium (CHROME_PATH can name one), so running: ${command}`);
  execSync(command, { cwd: root, stdio: 'inherit' });
  return findChromium();
}

// WebKitGTK, through its WebDriver server, on a virtual screen.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../../.tools/server.js';
import { Unsupported } from '../unsupported.js';
import { inputByActions } from './actions.js';
import { findProgram } from './programs.js';

export async function launch() {
  if (!findProgram('Xvfb') || !findProgram('WebKitWebDriver')) {
    throw new Error('WebKit tests need Xvfb and WebKitWebDriver: on Debian, install xvfb and webkit2gtk-driver.');
  }
  let session;
  return {
    hasOneWindow: true,
    async open({ viewport, pixelRatio }) {
      // GTK reads its scale once, as it starts, and only in whole numbers.
      if (!Number.isInteger(pixelRatio)) throw new Unsupported('a fractional pixel ratio');
      if (session?.pixelRatio !== pixelRatio) {
        session?.close();
        session = await startSession(pixelRatio);
      }
      return open(session, viewport);
    },
    close: () => session?.close(),
  };
}

async function open({ send, pixelRatio }, viewport) {
  const evaluate = (source) => send('/execute/sync', { script: `return ${source}`, args: [] });
  const nextPaint = () => evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

  async function resize(width, height, ratio = pixelRatio) {
    if (ratio !== pixelRatio) throw new Unsupported('a change of pixel ratio');
    const [frameWidth, frameHeight] = await evaluate('[outerWidth - innerWidth, outerHeight - innerHeight]');
    await send('/window/rect', { width: width + frameWidth, height: height + frameHeight });
    await nextPaint();
  }

  await resize(...viewport);
  return {
    ...inputByActions((actions) => send('/actions', { actions })),
    resize,
    evaluate,
    goto: (url) => send('/url', { url }),
    touch() {
      // The driver takes touch actions, but delivers them as a mouse's.
      throw new Unsupported('touch');
    },
    async screenshot() {
      await nextPaint();
      return Buffer.from(await send('/screenshot'), 'base64');
    },
    async close() {
      await send('/actions', undefined, 'DELETE');
      await send('/url', { url: 'about:blank' });
    },
  };
}

async function startSession(pixelRatio) {
  const screen = start('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '4096x4096x24']);
  const display = `:${Number(await once(screen.stdout, 'data'))}`;
  // The driver cannot pick a free port itself.
  const { origin, close } = await serve();
  close();
  const env = { ...process.env, DISPLAY: display, GDK_BACKEND: 'x11', GDK_SCALE: pixelRatio };
  const server = start('WebKitWebDriver', ['--host=127.0.0.1', `--port=${new URL(origin).port}`], env);
  while (!(await request(`${origin}/status`).catch(() => server.exitCode !== null))) await sleep(50);
  const capabilities = { alwaysMatch: { timeouts: { script: 3_600_000 } } };
  const { sessionId } = await request(`${origin}/session`, { capabilities });
  const url = `${origin}/session/${sessionId}`;
  return {
    pixelRatio,
    send: (path, body, method) => request(url + path, body, method),
    // The browser ends with its screen, even when a page is stuck in a loop.
    close() {
      server.kill();
      screen.kill();
    },
  };
}

async function request(url, body, method = body ? 'POST' : 'GET') {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
}

function start(program, args, env) {
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const kill = () => child.kill();
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  return child;
}

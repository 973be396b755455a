// Times frames, in a page or in Node.

const WARM_UP_PART = 0.25;
const WHOLE_WARM_UP_PART = 0.5;
const BREATHE_EVERY_MS = 200;

/**
 * Calls `draw(frame)` for a quarter of `seconds` to warm up, and then for `seconds` and at least `frames` times.
 * Gives `{ median, p99, frames }`, in milliseconds. With a `canvas`, each time includes rasterising it.
 * `prepare(frame)` runs before each frame, off the clock. An aborted `signal` rejects.
 */
export async function timeFrames(draw, { canvas, prepare, signal, seconds = 1, frames = 9 } = {}) {
  const rasterise = canvas && rasteriser(canvas);
  let frame = 0;

  async function sample(part) {
    const times = [];
    let lastBreath = performance.now();
    const end = lastBreath + 1000 * seconds * part;
    while (times.length < frames * part || performance.now() < end) {
      prepare?.(frame);
      const start = performance.now();
      draw(frame++);
      rasterise?.();
      times.push(performance.now() - start);
      if (performance.now() - lastBreath < BREATHE_EVERY_MS) continue;
      // Lets the page paint and answer, and the browser install the code that it has optimised.
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      lastBreath = performance.now();
    }
    return times;
  }

  await sample(WARM_UP_PART);
  const times = await sample(1);
  return { median: percentile(times, 50), p99: percentile(times, 99), frames: times.length };
}

/**
 * Like `timeFrames`, but calls `draw(frame)` from animation frames, which the browser must not cap. So a frame lasts
 * until the browser has rasterised and composited it. Gives the mean `frame`, its `p99`, and the mean `script` time.
 */
export async function timeWholeFrames(draw, { prepare, seconds = 1, frames = 9 } = {}) {
  let frame = 0;

  async function sample(part) {
    const times = [];
    let script = 0;
    await new Promise(requestAnimationFrame);
    const first = performance.now();
    let last = first;
    while (times.length < frames * part || last < first + 1000 * seconds * part) {
      prepare?.(frame);
      const start = performance.now();
      draw(frame++);
      script += performance.now() - start;
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      times.push(now - last);
      last = now;
    }
    return { frame: (last - first) / times.length, p99: percentile(times, 99), script: script / times.length };
  }

  await sample(WHOLE_WARM_UP_PART);
  return sample(1);
}

/** By nearest rank, so the 99th percentile of under 100 values is their largest. */
export function percentile(values, percent) {
  return Float64Array.from(values).sort()[Math.ceil((values.length * percent) / 100) - 1];
}

/**
 * Browsers only record drawing calls until the pixels are needed. Reading the canvas itself would force the work, but
 * would also take it off the GPU; so one of its pixels is copied to another canvas, and that one is read.
 */
export function rasteriser(canvas) {
  const probe = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  const context = probe.getContext('2d', { willReadFrequently: false });
  return () => {
    context.clearRect(0, 0, 1, 1);
    context.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
    context.getImageData(0, 0, 1, 1);
  };
}

// Runs in the shared page, and returns it to its first state after each test.

/** The objects whose properties a test may add or replace. To patch any other, use a page of its own. */
const RESTORED = [
  globalThis,
  console,
  performance,
  Math,
  WebAssembly,
  ...[EventTarget, HTMLElement, HTMLCanvasElement, CanvasRenderingContext2D].map(({ prototype }) => prototype),
];

/** Each way to schedule a callback, and to cancel it. Their ids count upwards. */
const SCHEDULERS = [
  { schedule: setTimeout, cancel: clearTimeout, lastId: 0 },
  { schedule: requestAnimationFrame, cancel: cancelAnimationFrame, lastId: 0 },
];

const worlds = [];
let cleanProperties;

/** Called once, before the first test. From here on, every world that a test makes is tracked. */
export function recordCleanState() {
  const { createWorld, loadTiled } = IsoRelief;
  globalThis.IsoRelief = { ...IsoRelief, createWorld: tracked(createWorld), loadTiled: tracked(loadTiled) };
  cleanProperties = new Map(
    [...RESTORED, IsoRelief].map((object) => [object, Object.getOwnPropertyDescriptors(object)]),
  );
}

export async function resetPage() {
  for (const [object, properties] of cleanProperties) restore(object, properties);
  for (const world of worlds.splice(0)) world.destroy();
  // Errors that are about to be reported belong to the test that has just run.
  await nextTask();
  for (const scheduler of SCHEDULERS) cancelPending(scheduler);
  document.body.replaceChildren();
  localStorage.clear();
  sessionStorage.clear();
}

function tracked(makeWorld) {
  return async (...values) => {
    const world = await makeWorld(...values);
    worlds.push(world);
    return world;
  };
}

function restore(object, properties) {
  for (const name of Object.getOwnPropertyNames(object)) {
    // The drivers keep their own globals under such names.
    if (!Object.hasOwn(properties, name) && !name.startsWith('__')) Reflect.deleteProperty(object, name);
  }
  Object.defineProperties(object, properties);
}

function cancelPending(scheduler) {
  const { schedule, cancel } = scheduler;
  const newestId = schedule(() => {});
  while (scheduler.lastId < newestId) cancel(++scheduler.lastId);
}

function nextTask() {
  return new Promise((resolve) => setTimeout(resolve));
}

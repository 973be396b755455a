// The first script of every page under test. Collecting errors in the page works alike in all three browsers.
globalThis.uncaughtErrors = [];
addEventListener('error', (event) => uncaughtErrors.push(`${event.message} (${event.filename}:${event.lineno})`));
addEventListener('unhandledrejection', ({ reason }) => uncaughtErrors.push(`${reason}\n${reason?.stack ?? ''}`));

/** How the runner tells such a test from a failed one: uvu hands it only text. */
export const UNSUPPORTED = 'Skipped, as this browser cannot be driven with';

/** Thrown when a test asks for something that this browser's driver lacks. The test counts as skipped. */
export class Unsupported extends Error {
  constructor(what) {
    super(`${UNSUPPORTED} ${what}`);
  }
}

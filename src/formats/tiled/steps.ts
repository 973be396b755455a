/** Work that yields wherever it may be paused. */
export type Steps<Result = void> = Generator<void, Result>;

/** A slice of work ends at its first pause after this long, ms. */
const SLICE_MILLISECONDS = 6;

export function runAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Lets the page draw between slices, and before the first. It gives nothing if it was no longer wanted. */
export async function runInSlices<Result>(steps: Steps<Result>, isWanted: () => boolean): Promise<Result | undefined> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isWanted()) return undefined;
    const end = performance.now() + SLICE_MILLISECONDS;
    do {
      const { done, value } = steps.next();
      if (done) return value;
    } while (performance.now() < end);
  }
}

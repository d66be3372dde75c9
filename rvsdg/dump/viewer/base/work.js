// Runs work either at once or between the reader's actions. Work is a generator that yields
// wherever it may be paused.

const SLICE_MILLISECONDS = 12;

/**
 * @template T
 * @param {Generator<void, T>} work
 */
export function runAtOnce(work) {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/**
 * Gives null if the work is aborted.
 * @template T
 * @param {Generator<void, T>} work
 * @param {AbortSignal} [signal]
 */
export async function runInSlices(work, signal) {
  while (!signal?.aborted) {
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end;) {
      const next = work.next();
      if (next.done) return next.value;
    }
    await new Promise(resume => setTimeout(resume));
  }
  return null;
}

import { setImmediate as yieldToRequests } from "node:timers/promises";

/** Between these, work takes a share of the process's time, so a quiet process answers at once and a busy one gets on. */
const SLICE_MS = { least: 0.25, most: 5 };
/** Of the time that everything else just took. */
const SLICE_SHARE = 0.5;

/** The same items, with a pause for other requests whenever the loop over them has used up a slice of time. */
export async function* paced<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T> {
  let sliceEnds = performance.now() + SLICE_MS.least;
  for await (const item of items) {
    yield item;
    const pausedAt = performance.now();
    if (pausedAt < sliceEnds) continue;
    await yieldToRequests();
    const now = performance.now();
    sliceEnds = now + Math.min(SLICE_MS.most, Math.max(SLICE_MS.least, (now - pausedAt) * SLICE_SHARE));
  }
}

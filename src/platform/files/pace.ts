import { setImmediate as yieldToRequests } from "node:timers/promises";

/** The longest that work on a file keeps other requests waiting. */
const SLICE_MS = 5;

/** The same items, with a pause for other requests whenever the loop over them has used up a slice of time. */
export async function* paced<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T> {
  let sliceEnds = performance.now() + SLICE_MS;
  for await (const item of items) {
    yield item;
    if (performance.now() < sliceEnds) continue;
    await yieldToRequests();
    sliceEnds = performance.now() + SLICE_MS;
  }
}

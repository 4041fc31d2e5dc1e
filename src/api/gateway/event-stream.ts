/** Well within the 60 s after which proxies commonly close a silent connection. */
const KEEP_ALIVE_MS = 15_000;
const KEEP_ALIVE = ": keep-alive\n\n";

/** Sends frames as server-sent events. The next is asked for only when the client has room for it. */
export function eventStream(frames: AsyncIterable<string> | string[], headers: Record<string, string>): Response {
  const source = (async function* () {
    yield* frames;
  })();
  const utf8 = new TextEncoder();
  let keepAlive: NodeJS.Timeout | undefined;
  let isCancelled = false;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      keepAlive = setInterval(() => controller.enqueue(utf8.encode(KEEP_ALIVE)), KEEP_ALIVE_MS);
      const { done, value } = await source.next().finally(() => clearInterval(keepAlive));
      if (isCancelled) return;
      if (done) controller.close();
      else controller.enqueue(utf8.encode(value));
    },
    async cancel() {
      isCancelled = true;
      clearInterval(keepAlive);
      await source.return();
    },
  });
  return new Response(body, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-cache, no-transform",
      // Or nginx would collect the events before it passes them on.
      "x-accel-buffering": "no",
      ...headers,
    },
  });
}

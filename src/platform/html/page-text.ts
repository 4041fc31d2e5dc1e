import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import type { Extracted } from "./extract.ts";
import type { Task } from "./thread.ts";

/** Several times what a page at the limits of size takes, so that a busy machine refuses none of them. */
const TIMEOUT_MS = 15_000;
const MAX_HEAP_MB = 512;
/** A sweep's pages share a thread, which then gives its memory back. */
const IDLE_MS = 30_000;

/** A page that cannot be read. The message suits the tenant. */
export class UnreadablePage extends Error {
  override readonly name = "UnreadablePage";
}

/** All the words of a page, a line to each paragraph, item or table row. */
export function pageText(html: string): Promise<string> {
  return oneAtATime(read, { html, part: "all" }, TIMEOUT_MS);
}

/** The words of a page's article, without its navigation, side bars and footer. */
export function mainText(html: string, timeoutMs = TIMEOUT_MS): Promise<string> {
  return oneAtATime(read, { html, part: "article" }, timeoutMs);
}

const oneAtATime = pLimit(1);
let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;

async function read(task: Task, timeoutMs: number): Promise<string> {
  clearTimeout(idle);
  thread ??= await startThread();
  const signal = AbortSignal.timeout(timeoutMs);
  thread.ref();
  thread.postMessage(task);
  const [extracted] = (await once(thread, "message", { signal }).catch((cause: unknown) => {
    stopThread();
    const fault = signal.aborted ? `takes more than ${timeoutMs} ms to read` : "is too intricate to read";
    throw new UnreadablePage(`The page ${fault}.`, { cause });
  })) as [Extracted];
  thread.unref();
  idle = setTimeout(stopThread, IDLE_MS).unref();
  if ("refusal" in extracted) throw new UnreadablePage(extracted.refusal);
  return extracted.text;
}

async function startThread(): Promise<Worker> {
  const extension = extname(import.meta.url);
  const entry = new URL(`thread${extension}`, import.meta.url);
  // The server's own flags, such as a debugger's port, are not for it.
  const options = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } };
  const worker = new Worker(extension === ".ts" ? throughTsx(entry) : entry, options);
  // A thread that is being stopped may still fail, with nobody waiting to hear of it.
  worker.on("error", () => {});
  await once(worker, "message");
  return worker;
}

function stopThread(): void {
  void thread?.terminate();
  thread = undefined;
}

/** For running from source. On Node 20, `--import tsx` does not reach a thread. */
function throughTsx(entry: URL): URL {
  const tsx = import.meta.resolve("tsx/esm/api");
  const code = `import { register } from ${JSON.stringify(tsx)}; register(); await import(${JSON.stringify(entry)});`;
  return new URL(`data:text/javascript,${encodeURIComponent(code)}`);
}

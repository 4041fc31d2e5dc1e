import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Config } from "../config.ts";
import { Refusal } from "../errors.ts";
import type { Logger } from "../log.ts";
import type { Report } from "./embedder-process.ts";
import type { Setup } from "./embedding-pipeline.ts";

export const LOCAL_MODEL = "Xenova/all-MiniLM-L6-v2";

export type EmbedderState = "off" | "loading" | "ready" | "failed";

/** A query has someone waiting for it, and goes first. */
export type Urgency = "query" | "backlog";

/** Each failure in a row doubles the wait before the next try, from the first of these to the second. */
const RETRY_MS = { first: 2000, longest: 600_000 };
/** A process that has said nothing for this long, in a download or on a text, is taken for hung. */
const SILENCE_MS = 120_000;
/** However many queries wait, the backlog gets one turn in this many. */
const BACKLOG_EVERY = 10;
const PROGRESS_STEP_PERCENT = 20;

export class StillLoading extends Refusal {
  constructor() {
    super("unavailable", "The local embedding model is still loading.");
  }
}

interface Task {
  text: string;
  resolve(vector: Float32Array): void;
  reject(error: unknown): void;
}

/**
 * Keeps the local model's process running, and feeds it one text at a time: a query then waits for one text at
 * most, and a text's vector does not depend on its neighbours, as it would in a quantised batch.
 */
export class LocalEmbedder extends EventEmitter<{ settled: []; recovered: [] }> {
  readonly #setup: Setup;
  readonly #log: Logger;
  readonly #waiting = { query: new Set<Task>(), backlog: new Set<Task>() };
  #state: EmbedderState = "off";
  #process: ChildProcess | undefined;
  #running: Task | undefined;
  #timer: NodeJS.Timeout | undefined;
  #retryMs = RETRY_MS.first;
  #turns = 0;
  #percentLogged = 0;

  constructor({ modelDir, modelHubUrl }: Pick<Config, "modelDir" | "modelHubUrl">, log: Logger) {
    super();
    this.setMaxListeners(0);
    this.#setup = { model: LOCAL_MODEL, modelDir, hubUrl: modelHubUrl };
    this.#log = log.child({ model: LOCAL_MODEL });
  }

  get state(): EmbedderState {
    return this.#state;
  }

  /** Loads the model in the background, downloading it if need be, unless that has already begun. */
  start(): void {
    if (this.#state === "off") this.#launch();
  }

  /** The same, and waits to see how it ends. */
  async load(signal: AbortSignal): Promise<void> {
    this.start();
    if (this.#state === "loading") await once(this, "settled", { signal });
  }

  /** Refuses at once unless the model is ready. */
  async embed(texts: readonly string[], urgency: Urgency, signal: AbortSignal): Promise<Float32Array[]> {
    signal.throwIfAborted();
    if (this.#state === "loading") throw new StillLoading();
    if (this.#state !== "ready") throw outOfOrder();

    const tasks: Task[] = [];
    const vectors = texts.map(
      (text) => new Promise<Float32Array>((resolve, reject) => tasks.push({ text, resolve, reject })),
    );
    const abandon = () => {
      for (const task of tasks) {
        this.#waiting[urgency].delete(task);
        task.reject(signal.reason);
      }
    };
    signal.addEventListener("abort", abandon);
    for (const task of tasks) this.#waiting[urgency].add(task);
    this.#feed();
    return Promise.all(vectors).finally(() => signal.removeEventListener("abort", abandon));
  }

  close(): void {
    this.#stop("off");
  }

  #launch(): void {
    // While it is tried again, a model that has failed still counts as failed: nobody should wait for it.
    if (this.#state === "off") this.#state = "loading";
    this.#percentLogged = 0;
    const child = forkEmbedder(this.#setup);
    const isCurrent = () => this.#process === child;
    this.#process = child;
    child.on("message", (report: Report) => isCurrent() && this.#hear(report));
    child.on("error", (error) => isCurrent() && this.#fail(error.message));
    child.on("exit", (code, signal) => isCurrent() && this.#fail(`Its process ended (${signal ?? code}).`));
    this.#expectWord();
    this.#log.info({ modelDir: this.#setup.modelDir, modelPid: child.pid }, "loading the embedding model");
  }

  #hear(report: Report): void {
    clearTimeout(this.#timer);
    switch (report.type) {
      case "progress":
        this.#expectWord();
        if (report.percent < this.#percentLogged + PROGRESS_STEP_PERCENT) break;
        this.#percentLogged = Math.floor(report.percent);
        this.#log.info({ percent: this.#percentLogged }, "fetching the embedding model");
        break;
      case "ready":
        if (this.#state === "failed") this.emit("recovered");
        this.#state = "ready";
        this.#log.info("the embedding model is ready");
        this.emit("settled");
        break;
      case "vector":
        this.#retryMs = RETRY_MS.first;
        this.#running?.resolve(report.vector);
        this.#running = undefined;
        this.#feed();
        break;
      case "failed":
        this.#fail(report.reason);
    }
  }

  #feed(): void {
    if (this.#running) return;
    const { query, backlog } = this.#waiting;
    const isBacklogsTurn = query.size === 0 || (backlog.size > 0 && ++this.#turns % BACKLOG_EVERY === 0);
    const line = isBacklogsTurn ? backlog : query;
    const [next] = line;
    if (!next) return;
    line.delete(next);
    this.#running = next;
    this.#process?.send(next.text);
    this.#expectWord();
  }

  #expectWord(): void {
    this.#timer = setTimeout(() => this.#fail("Its process stopped answering."), SILENCE_MS).unref();
  }

  #fail(reason: string): void {
    this.#stop("failed");
    this.#log.warn({ reason, retryInSeconds: this.#retryMs / 1000 }, "the embedding model failed: search is lexical");
    this.#timer = setTimeout(() => this.#launch(), this.#retryMs).unref();
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }

  #stop(state: EmbedderState): void {
    clearTimeout(this.#timer);
    this.#state = state;
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
    const { query, backlog } = this.#waiting;
    for (const task of [this.#running, ...query, ...backlog]) task?.reject(outOfOrder());
    this.#running = undefined;
    query.clear();
    backlog.clear();
    this.emit("settled");
  }
}

function outOfOrder(): Refusal {
  return new Refusal("unavailable", "The local embedding model is not running. The server's log says why.");
}

function forkEmbedder(setup: Setup): ChildProcess {
  const extension = extname(import.meta.url);
  const loader = () => ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href];
  return fork(fileURLToPath(new URL(`embedder-process${extension}`, import.meta.url)), [JSON.stringify(setup)], {
    // The server's own flags, such as a debugger's port, are not for it.
    execArgv: extension === ".ts" ? loader() : [],
    env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    serialization: "advanced",
    // What it prints is not JSON, and an uncaught error could quote a user's text.
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
}

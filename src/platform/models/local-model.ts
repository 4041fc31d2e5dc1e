import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, once, setMaxListeners } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Refusal } from "../errors.ts";
import type { Logger } from "../log.ts";
import type { Metrics } from "../metrics.ts";
import type { Progress } from "./download.ts";
import { FairQueue } from "./fair-queue.ts";
import type { ModelInput, Report, Setup } from "./model-process.ts";

export type ModelState = "off" | "loading" | "ready" | "failed";

/** A query has someone waiting for it, and goes first. */
export type Urgency = "query" | "backlog";

export interface RunOptions {
  tenantId: string;
  urgency: Urgency;
  signal: AbortSignal;
}

export interface ModelOptions {
  /** What messages and metrics call it. */
  name: string;
  setup: Setup;
  /** False: it stays off, whoever asks for it. */
  enabled: boolean;
  /** How many inputs of each urgency may wait. */
  capacity: number;
  /** A process that takes longer than this over one input is taken for hung. */
  hungAfterMs: number;
}

/** Each failure in a row doubles the wait before the next try, from the first of these to the second. */
const RETRY_MS = { first: 2000, longest: 600_000 };
/** A process that has said nothing for this long while it loads is taken for hung. */
const LOADING_SILENCE_MS = 120_000;
/** However many queries wait, the backlog gets one turn in this many. */
const BACKLOG_EVERY = 10;
const PROGRESS_STEP_PERCENT = 10;

export class StillLoading extends Refusal {
  constructor(name: string) {
    super("unavailable", `The local ${name} is still loading.`);
  }
}

export class QueueFull extends Refusal {
  constructor(name: string) {
    super("unavailable", `The local ${name} has too much work waiting. Try again shortly.`, { retryAfterSeconds: 1 });
  }
}

interface Task {
  tenantId: string;
  input: ModelInput;
  resolve(output: Float32Array): void;
  reject(error: unknown): void;
}

interface Events {
  /** A download began, or went a tenth further. */
  progress: [Progress];
  ready: [];
  failed: [reason: string];
  /** It is no longer loading, for whatever reason. */
  settled: [];
}

/**
 * Keeps a model's process running, and feeds it one input at a time. A query then waits for one input at most, and
 * no output depends on another input, as it would in a batch.
 */
export class LocalModel<Input extends ModelInput = ModelInput> extends EventEmitter<Events> {
  readonly name: string;
  readonly #options: ModelOptions;
  readonly #log: Logger;
  readonly #metrics: Metrics | undefined;
  readonly #waiting: Record<Urgency, FairQueue<Task>>;
  #state: ModelState = "off";
  #enabled: boolean;
  #process: ChildProcess | undefined;
  #running: Task | undefined;
  #timer: NodeJS.Timeout | undefined;
  #retryMs = RETRY_MS.first;
  #turns = 0;
  #stepShown = -1;

  constructor(options: ModelOptions, log: Logger, metrics?: Metrics) {
    super();
    this.setMaxListeners(0);
    this.name = options.name;
    this.#options = options;
    this.#enabled = options.enabled;
    this.#log = log.child({ model: options.name });
    this.#metrics = metrics;
    this.#waiting = { query: new FairQueue(options.capacity), backlog: new FairQueue(options.capacity) };
  }

  get state(): ModelState {
    return this.#state;
  }

  /** Loads the model in the background, downloading it if need be, unless that has already begun. */
  start(): void {
    if (this.#enabled && this.#state === "off") this.#launch();
  }

  /** The same, and waits to see how it ends: `state` tells. */
  async load(signal: AbortSignal): Promise<void> {
    this.start();
    if (this.#state === "loading") await once(this, "settled", { signal });
  }

  /** An output for each input. Refuses at once unless the model is ready and its queue has room for them all. */
  async run(inputs: readonly Input[], { tenantId, urgency, signal }: RunOptions): Promise<Float32Array[]> {
    signal.throwIfAborted();
    const queue = this.#waiting[urgency];
    if (this.#state === "loading") throw this.#counted("loading", new StillLoading(this.name));
    if (this.#state !== "ready") throw this.#counted(this.#state, this.#outOfOrder());
    if (!queue.hasRoom(tenantId, inputs.length)) throw this.#counted("full", new QueueFull(this.name));

    const tasks: Task[] = [];
    const outputs = inputs.map(
      (input) => new Promise<Float32Array>((resolve, reject) => tasks.push({ tenantId, input, resolve, reject })),
    );
    const abandon = () => {
      for (const task of tasks) {
        queue.delete(task);
        task.reject(signal.reason);
      }
      this.#measureQueues();
    };
    // One request may make many calls at once, which is no leak.
    setMaxListeners(0, signal);
    signal.addEventListener("abort", abandon);
    for (const task of tasks) queue.add(task);
    this.#feed();
    try {
      return await Promise.all(outputs);
    } catch (error) {
      abandon();
      throw error;
    } finally {
      signal.removeEventListener("abort", abandon);
    }
  }

  /** For good: work that is still under way cannot start it again. */
  close(): void {
    this.#enabled = false;
    this.#stop("off");
  }

  #launch(): void {
    // While it is tried again, a model that has failed still counts as failed: nobody should wait for it.
    if (this.#state === "off") this.#state = "loading";
    this.#stepShown = -1;
    const { setup } = this.#options;
    const child = forkModel(setup);
    const isCurrent = () => this.#process === child;
    this.#process = child;
    child.on("message", (report: Report) => isCurrent() && this.#hear(report));
    child.on("error", (error) => isCurrent() && this.#fail(error.message));
    child.on("exit", (code, signal) => isCurrent() && this.#fail(`Its process ended (${signal ?? code}).`));
    this.#expectWord(LOADING_SILENCE_MS);
    this.#log.info({ modelDir: setup.modelDir, modelPid: child.pid }, "loading a local model");
  }

  #hear(report: Report): void {
    clearTimeout(this.#timer);
    switch (report.type) {
      case "progress":
        this.#expectWord(LOADING_SILENCE_MS);
        if (report.progress) this.#show(report.progress);
        break;
      case "ready":
        this.#state = "ready";
        this.#log.info("a local model is ready");
        this.emit("ready");
        this.emit("settled");
        break;
      case "output":
        this.#retryMs = RETRY_MS.first;
        if (report.output) this.#running?.resolve(report.output);
        else this.#running?.reject(new Refusal("model_failed", `The local ${this.name} could not read a text.`));
        this.#running = undefined;
        this.#feed();
        break;
      case "failed":
        this.#fail(report.reason);
    }
  }

  #show(progress: Progress): void {
    const percent = Math.floor((100 * progress.bytes) / progress.totalBytes);
    const step = Math.floor(percent / PROGRESS_STEP_PERCENT);
    if (!(step > this.#stepShown)) return;
    this.#stepShown = step;
    this.#log.info({ percent, ...progress }, "downloading a local model");
    this.emit("progress", progress);
  }

  #feed(): void {
    if (!this.#running) {
      const { query, backlog } = this.#waiting;
      const isBacklogsTurn = query.size === 0 || (backlog.size > 0 && ++this.#turns % BACKLOG_EVERY === 0);
      this.#running = (isBacklogsTurn ? backlog : query).take();
      if (this.#running) {
        this.#process?.send(this.#running.input);
        this.#expectWord(this.#options.hungAfterMs);
      }
    }
    this.#measureQueues();
  }

  #expectWord(withinMs: number): void {
    this.#timer = setTimeout(() => this.#fail("Its process stopped answering."), withinMs).unref();
  }

  #fail(reason: string): void {
    this.#log.warn({ reason, retryInSeconds: this.#retryMs / 1000 }, "a local model failed");
    this.#stop("failed");
    this.#timer = setTimeout(() => this.#launch(), this.#retryMs).unref();
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
    this.emit("failed", reason);
  }

  #stop(state: ModelState): void {
    clearTimeout(this.#timer);
    this.#state = state;
    this.#process?.kill("SIGKILL");
    this.#process = undefined;
    const { query, backlog } = this.#waiting;
    for (const task of [this.#running, ...query.takeAll(), ...backlog.takeAll()]) task?.reject(this.#outOfOrder());
    this.#running = undefined;
    this.#measureQueues();
    this.emit("settled");
  }

  #outOfOrder(): Refusal {
    const why = this.#state === "off" ? "is off." : "is not running. The server's log says why.";
    return new Refusal("unavailable", `The local ${this.name} ${why}`);
  }

  #counted(reason: string, refusal: Refusal): Refusal {
    this.#metrics?.modelRefusals.inc({ model: this.name, reason });
    return refusal;
  }

  #measureQueues(): void {
    for (const [urgency, queue] of Object.entries(this.#waiting)) {
      this.#metrics?.modelQueue.set({ model: this.name, urgency }, queue.size);
    }
  }
}

function forkModel(setup: Setup): ChildProcess {
  const extension = extname(import.meta.url);
  const loader = () => ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href];
  return fork(fileURLToPath(new URL(`model-process${extension}`, import.meta.url)), [JSON.stringify(setup)], {
    // The server's own flags, such as a debugger's port, are not for it.
    execArgv: ["--expose-gc", ...(extension === ".ts" ? loader() : [])],
    // With a fixed threshold, glibc gives back the large blocks that loading frees: over 1 GB of them for the verifier.
    env: { MALLOC_MMAP_THRESHOLD_: "131072", ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    serialization: "advanced",
    // What it prints is not JSON, and an uncaught error could quote a user's text.
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

/** Loaded ahead of a server, which needs no change to be measured. It is idle until it is asked. */
const PROBE = `process.on("message", (collect) => {
  if (collect) { gc(); gc(); }
  process.send({ cpu: process.cpuUsage(), memory: process.memoryUsage(), peakKb: process.resourceUsage().maxRSS });
});
process.channel.unref();`;

interface Usage {
  cpu: NodeJS.CpuUsage;
  memory: NodeJS.MemoryUsage;
  peakKb: number;
}

/** A server in a process of its own, whose log goes to a file. */
export class ServerProcess {
  readonly url: string;
  readonly #child: ChildProcess;

  private constructor(child: ChildProcess, url: string) {
    this.#child = child;
    this.url = url;
  }

  /** Resolves once the server has printed its URL. */
  static async start(args: string[], env: NodeJS.ProcessEnv, logFile: string): Promise<ServerProcess> {
    const log = openSync(logFile, "w");
    const probe = ["--expose-gc", "--import", `data:text/javascript,${encodeURIComponent(PROBE)}`];
    const child = spawn(process.execPath, [...probe, ...args], {
      // Away from any settings file.
      cwd: dirname(logFile),
      env,
      stdio: ["ignore", "pipe", log, "ipc"],
    });
    closeSync(log);
    return new Promise((resolve, reject) => {
      child.stdout?.on("data", (printed) => {
        const url = /http:\/\/[\d.]+:\d+/.exec(printed)?.[0];
        if (url) resolve(new ServerProcess(child, url));
      });
      child.once("exit", () => reject(new Error(`The server did not start: ${readFileSync(logFile, "utf8")}`)));
    });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** Of all its threads, since it started. */
  async cpuMicroseconds(): Promise<number> {
    const { cpu } = await this.#ask(false);
    return cpu.user + cpu.system;
  }

  /** What it holds after a full collection, in the heap and in typed arrays. */
  async retainedBytes(): Promise<number> {
    const { memory } = await this.#ask(true);
    return memory.heapUsed + memory.external;
  }

  /** The most memory that the process has had resident. */
  async peakBytes(): Promise<number> {
    return (await this.#ask(false)).peakKb * 1024;
  }

  async stop(): Promise<void> {
    if (this.#child.kill("SIGTERM")) await once(this.#child, "exit");
  }

  async #ask(collect: boolean): Promise<Usage> {
    this.#child.send(collect);
    const [usage] = await once(this.#child, "message");
    return usage;
  }
}

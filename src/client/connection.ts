import type { Level } from "../api/mcp/levels.ts";
import type { UnknownDomain } from "../memory/corrections/index/used-domains.ts";
import { buildRequest, type HttpRequest, type Upload } from "./request.ts";
import type { Input, PagedRoute, Reply, Route } from "./routes.ts";
import { Sealer } from "./sealer.ts";
import { deliver } from "./transport.ts";

export const DEFAULT_URL = "http://127.0.0.1:3456";
/** Leaves room for an operation that waits on a model, which the server gives 30 s. */
/** Outlasts the two minutes that the server gives a chat model, after which it still answers without one. */
const DEFAULT_TIMEOUT_MS = 150_000;
const DEFAULT_RETRIES = 2;
/** An app may make a domain of each of its customers. */
const MOST_TOLD = 1000;

export interface ConnectionOptions {
  /** Default: `ERRATA_URL`, or http://127.0.0.1:3456. */
  url?: string;
  /** Default: `ERRATA_API_KEY`. */
  apiKey?: string;
  /** For a whole call, retries included. Default: 60,000. */
  timeoutMs?: number;
  /** Further attempts after the first, where they are safe. Default: 2. */
  retries?: number;
  fetch?: typeof fetch;
  /** Told once of each named domain that has never had a correction in service. Default: a warning on the console. */
  onUnknownDomain?: (unknown: UnknownDomain) => void;
}

export interface CallOptions extends Pick<ConnectionOptions, "timeoutMs" | "retries"> {
  signal?: AbortSignal;
  upload?: Upload;
  /**
   * Says that the operation changes nothing or honours `Idempotency-Key`, so that it may be sent again
   * when its reply is lost. Default: only a GET is.
   */
  repeatable?: boolean;
  /** Makes your own repeats of a call count once, too. Default: a new one for each repeatable POST. */
  idempotencyKey?: string;
}

type Arguments<R extends Route> =
  Record<never, never> extends Input<R>
    ? [input?: Input<R>, options?: CallOptions]
    : [input: Input<R>, options?: CallOptions];

/** Calls any of the server's operations by its route. */
export class Connection {
  readonly url: string;
  /** For the adapters. */
  readonly sealer: Sealer;
  readonly #apiKey: string | undefined;
  readonly #options: ConnectionOptions;
  readonly #toldOf = new Set<string>();

  constructor(options: ConnectionOptions = {}) {
    const env = typeof process === "undefined" ? {} : process.env;
    this.url = baseUrl(options.url || env.ERRATA_URL || DEFAULT_URL);
    this.#apiKey = (options.apiKey ?? env.ERRATA_API_KEY)?.trim();
    this.#options = options;
    this.sealer = new Sealer(this.#apiKey ?? "");
    // Left to fetch, this would be reported with the key in the message.
    if (/[^\x21-\x7e]/.test(this.#apiKey ?? "")) throw new TypeError("The API key must be ASCII without spaces.");
  }

  /** For example, `call("POST /corrections/:id/approve", { id })`. */
  async call<R extends Route>(route: R, ...[input, options]: Arguments<R>): Promise<Reply<R>> {
    return (await this.#send(route, input, options)) as Reply<R>;
  }

  /** Each page of a list in turn, fetched when it is asked for. */
  async *pages<R extends PagedRoute>(route: R, ...[input, options]: Arguments<R>): AsyncGenerator<Reply<R>> {
    let position = {};
    for (;;) {
      const page = (await this.#send(route, { ...input, ...position }, options)) as { nextCursor: string | null };
      yield page as Reply<R>;
      if (!page.nextCursor) return;
      position = { cursor: page.nextCursor };
    }
  }

  /** Needs no key. */
  async health(options?: CallOptions): Promise<{ status: "ok"; version: string }> {
    return (await this.#send("GET /health", {}, options)) as { status: "ok"; version: string };
  }

  /** Posts one JSON-RPC request to `/mcp`, and returns the reply. */
  mcp(message: object, level: Level, options: CallOptions = {}): Promise<unknown> {
    const url = new URL(`${this.url}/mcp?${new URLSearchParams({ level })}`);
    const headers = new Headers({ "content-type": "application/json", accept: "application/json, text/event-stream" });
    return this.#deliver({ method: "POST", url, headers, body: JSON.stringify(message) }, options);
  }

  async #send(route: string, input: object = {}, options: CallOptions = {}): Promise<unknown> {
    const reply = await this.#deliver(buildRequest(this.url, route, input, options.upload), options);
    const { onUnknownDomain = warnOf } = this.#options;
    for (const unknown of (reply as { unknownDomains?: UnknownDomain[] } | undefined)?.unknownDomains ?? []) {
      if (this.#toldOf.has(unknown.domain) || this.#toldOf.size === MOST_TOLD) continue;
      this.#toldOf.add(unknown.domain);
      onUnknownDomain(unknown);
    }
    return reply;
  }

  #deliver(request: HttpRequest, options: CallOptions): Promise<unknown> {
    const repeatable = options.repeatable ?? request.method === "GET";
    const idempotencyKey = options.idempotencyKey ?? (repeatable && request.method === "POST" && randomKey());
    if (idempotencyKey) request.headers.set("idempotency-key", idempotencyKey);
    if (this.#apiKey) request.headers.set("authorization", `Bearer ${this.#apiKey}`);
    return deliver(request, {
      fetch: this.#options.fetch ?? fetch,
      timeoutMs: options.timeoutMs ?? this.#options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      retries: options.retries ?? this.#options.retries ?? DEFAULT_RETRIES,
      repeatable,
      signal: options.signal,
    });
  }
}

function warnOf({ domain, nearest }: UnknownDomain): void {
  const guess = nearest ? ` Did you mean ${JSON.stringify(nearest)}?` : "";
  console.warn(
    `Errata has never had a correction in the domain ${JSON.stringify(domain)}, so it blocks nothing.${guess}`,
  );
}

/** Keeps a proxy's path prefix. Drops a final `/v1`, which users of other SDKs add by habit. */
function baseUrl(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new TypeError(`Errata's URL must be like ${DEFAULT_URL}, with no user name or password.`);
  }
  return url.origin + url.pathname.replace(/(\/v1)?\/?$/, "");
}

/** Browsers have `crypto.randomUUID` only on HTTPS pages. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

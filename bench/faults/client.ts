import { randomUUID } from "node:crypto";
import type { Cluster } from "./cluster.ts";
import type { Ledger, WriteKind } from "./ledger.ts";
import type { Replica, Reply, Request } from "./replica.ts";
import { until } from "./until.ts";

/** How Errata refuses the repeat of a request whose first sending took effect. */
const CONFLICT = 409;

const hasFailed = ({ status }: Reply) => status === 0 || status >= 500;

/** An app with one key, behind a balancer that takes the replicas in turn. All that it is told goes in the ledger. */
export class Client {
  readonly cluster: Cluster;
  readonly ledger: Ledger;
  readonly #apiKey: string;
  #turn = 0;

  constructor(cluster: Cluster, ledger: Ledger, apiKey: string) {
    this.cluster = cluster;
    this.ledger = ledger;
    this.#apiKey = apiKey;
  }

  /** Asks one replica, once. Undefined if it gave no answer. */
  async read<Body>(replica: Replica, request: Request): Promise<Body | undefined> {
    const reply = await this.#send<Body>(replica, request);
    return reply && !hasFailed(reply) ? this.#bodyOf(request, reply) : undefined;
  }

  /**
   * Sends a request, under one Idempotency-Key, until it is answered.
   * Undefined if an earlier sending, whose reply was lost, stands in the way.
   */
  async insist<Body>(request: Request): Promise<Body | undefined> {
    const keyed = { ...request, headers: { "idempotency-key": randomUUID() } };
    let isRepeat = false;
    const reply = await until(`${request.method} ${request.path} was answered`, async () => {
      const { replicas } = this.cluster;
      const replica = replicas[this.#turn++ % replicas.length] as Replica;
      replica.writesUnderWay++;
      const reply = await this.#send<Body>(replica, keyed);
      replica.writesUnderWay--;
      if (!reply || !(hasFailed(reply) || reply.asksToRetry)) return reply;
      isRepeat = true;
      return undefined;
    });
    return isRepeat && reply.status === CONFLICT ? undefined : this.#bodyOf(request, reply);
  }

  /** The same, for a write that the checks will look for. */
  async write<Body>(kind: WriteKind, mark: string, request: Request): Promise<Body | undefined> {
    const write = { kind, mark, acknowledged: false };
    this.ledger.writes.push(write);
    const body = await this.insist<Body>(request);
    write.acknowledged = body !== undefined;
    return body;
  }

  async #send<Body>(replica: Replica, request: Request): Promise<Reply<Body> | undefined> {
    const sentAt = performance.now();
    const reply = await replica.send<Body>({ ...request, headers: { ...request.headers, "x-api-key": this.#apiKey } });
    if (reply) this.ledger.requests++;
    if (reply && hasFailed(reply)) {
      const description = `${replica.process.name}: ${describe(request, reply)}`;
      this.ledger.failures.push({ sentAt, status: reply.status, description });
    }
    return reply;
  }

  #bodyOf<Body>(request: Request, reply: Reply<Body>): Body {
    if (reply.status < 300) return reply.body;
    throw new Error(describe(request, reply));
  }
}

function describe({ method, path }: Request, { status, body }: Reply): string {
  return `${method} ${path} got ${status} ${JSON.stringify(body)}`;
}

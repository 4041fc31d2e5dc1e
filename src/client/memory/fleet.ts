import type { CallOptions, Connection } from "../connection.ts";
import { collect, FULL_PAGE } from "../lists.ts";
import type { Reply, Rest } from "../routes.ts";
import { SessionMemory, type Topic } from "./session.ts";

/** A group of worker sessions, as its conductor. */
export class Fleet {
  readonly fleetId: string;
  readonly #errata: Connection;

  constructor(errata: Connection, fleetId: string) {
    this.#errata = errata;
    this.fleetId = fleetId;
  }

  async createWorker(
    color: string,
    more?: Rest<"POST /fleets/:fleetId/workers", "fleetId" | "color">,
    options?: CallOptions,
  ): Promise<SessionMemory> {
    const wanted = { ...more, fleetId: this.fleetId, color };
    const worker = await this.#errata.call("POST /fleets/:fleetId/workers", wanted, { repeatable: true, ...options });
    return new SessionMemory(this.#errata, worker.sessionId);
  }

  workers(options?: CallOptions): Promise<Reply<"GET /fleets/:fleetId/workers">["workers"]> {
    const all = { fleetId: this.fleetId, limit: FULL_PAGE };
    return collect(this.#errata.pages("GET /fleets/:fleetId/workers", all, options), (page) => page.workers);
  }

  /** Copies a color's topics, or those that match a prompt, into a worker. */
  async graft(
    toSessionId: string,
    which: Rest<"POST /fleets/:fleetId/graft", "fleetId" | "toSessionId">,
    options?: CallOptions,
  ): Promise<Topic[]> {
    const request = { ...which, fleetId: this.fleetId, toSessionId };
    return (await this.#errata.call("POST /fleets/:fleetId/graft", request, { repeatable: true, ...options })).nodes;
  }
}

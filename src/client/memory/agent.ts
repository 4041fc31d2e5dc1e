import type { CallOptions, Connection } from "../connection.ts";
import { unlessMissing } from "../error.ts";
import { type WithMessages, withRecentTurns } from "../history.ts";
import { collect, FULL_PAGE } from "../lists.ts";
import type { Reply, Rest } from "../routes.ts";

export type Block = Reply<"GET /agents/:agent/blocks/:label">;

type BlockWrite = Rest<"PUT /agents/:agent/blocks/:label", "agent" | "subject" | "label" | "text">;

/** An agent's notes and core blocks. With a subject, all that it writes is that end user's, and it reads theirs too. */
export class AgentMemory {
  readonly #errata: Connection;
  readonly #whose: { agent: string; subject: string | undefined };

  constructor(errata: Connection, agent: string, subject: string | undefined) {
    this.#errata = errata;
    this.#whose = { agent, subject };
  }

  remember(
    text: string,
    meta?: Record<string, unknown>,
    options?: CallOptions,
  ): Promise<Reply<"POST /agents/:agent/archive">> {
    const note = { ...this.#whose, text, meta };
    return this.#errata.call("POST /agents/:agent/archive", note, { repeatable: true, ...options });
  }

  recall(
    query: string,
    more?: Rest<"POST /agents/:agent/recall", "agent" | "subject" | "query">,
    options?: CallOptions,
  ): Promise<Reply<"POST /agents/:agent/recall">> {
    const request = { ...more, ...this.#whose, query };
    return this.#errata.call("POST /agents/:agent/recall", request, { repeatable: true, ...options });
  }

  setBlock(label: string, text: string, more?: BlockWrite, options?: CallOptions): Promise<Block> {
    return this.#errata.call("PUT /agents/:agent/blocks/:label", { ...more, ...this.#whose, label, text }, options);
  }

  appendToBlock(label: string, text: string, more?: BlockWrite, options?: CallOptions): Promise<Block> {
    const line = { ...more, ...this.#whose, label, text };
    return this.#errata.call("POST /agents/:agent/blocks/:label/append", line, { repeatable: true, ...options });
  }

  /** Undefined if there is none. */
  block(label: string, options?: CallOptions): Promise<Block | undefined> {
    return unlessMissing(this.#errata.call("GET /agents/:agent/blocks/:label", { ...this.#whose, label }, options));
  }

  async blocks(options?: CallOptions): Promise<Block[]> {
    const pages = this.#errata.pages("GET /agents/:agent/blocks", { ...this.#whose, limit: FULL_PAGE }, options);
    return (await unlessMissing(collect(pages, (page) => page.blocks))) ?? [];
  }

  /** Corrections, core blocks and notes in one budget. Without a query, the blocks and what overrules them. */
  prompt(
    query = "",
    more?: WithMessages<Rest<"POST /prompt", "agent" | "subject" | "query">>,
    options?: CallOptions,
  ): Promise<Reply<"POST /prompt">> {
    const request = withRecentTurns({ ...more, ...this.#whose, query });
    return this.#errata.call("POST /prompt", request, { repeatable: true, ...options });
  }
}

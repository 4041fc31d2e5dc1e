import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** One object that answers every question that a job asks of a chat model. */
const OPINION = JSON.stringify({
  aliases: ["time off"],
  passed: true,
  detail: "The handbook says so.",
  label: "Leave",
  summary: "They spoke about leave.",
  verdict: "content",
  pages: [{ path: "leave.md", action: "create", covers: "Leave." }],
});
const PAGE = { path: "leave.md", content: "---\ntype: policy\ntitle: Leave\n---\nAnnual leave is 15 days.\n" };
const WRITE_PAGE = {
  id: "call_1",
  type: "function",
  function: { name: "write_page", arguments: JSON.stringify(PAGE) },
};

export type Party = "judge" | "chat" | "embedder" | "webhook";

interface HeldCall {
  party: Party;
  apiKey: string | undefined;
  answer(): void;
}

interface Body {
  model?: Party;
  input?: string[];
  tools?: unknown;
  messages?: { role: string }[];
  type: string;
  data: { correctionId?: string; draftId?: string };
}

/** All that Errata calls, scripted, on loopback: models in OpenAI's format, and the receiver of its webhooks. */
export class Outside {
  /** Every request that the receiver got, answered or not. */
  readonly deliveries: { deliveryId: string; event: string }[] = [];
  /** Calls that are waiting for an answer. */
  readonly held = new Set<HeldCall>();
  /** Held calls whose caller has hung up. */
  abandoned: Party[] = [];
  #silent: readonly Party[] = [];
  readonly #server = createServer((request, response) => {
    // A caller may be killed halfway through its request.
    this.#take(request, response).catch(() => response.destroy());
  });

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async open(): Promise<void> {
    // No idle connection is closed, so that none breaks just as it is reused.
    this.#server.keepAliveTimeout = 0;
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  /** These parties take calls and say nothing, for as long as `meanwhile` runs. */
  async silencing<Result>(parties: readonly Party[], meanwhile: () => Promise<Result>): Promise<Result> {
    this.#silent = parties;
    this.abandoned = [];
    try {
      return await meanwhile();
    } finally {
      this.#silent = [];
      for (const call of this.held) call.answer();
    }
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  async #take(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = (await json(request)) as Body;
    const { model: party = "webhook", type, data } = body;
    if (party === "webhook") {
      const deliveryId = String(request.headers["webhook-id"]);
      this.deliveries.push({ deliveryId, event: `${type} of ${data.correctionId ?? data.draftId}` });
    }
    const call = {
      party,
      apiKey: request.headers.authorization?.replace("Bearer ", ""),
      answer: () => {
        this.held.delete(call);
        response.setHeader("content-type", "application/json").end(JSON.stringify(replyOf(party, body)));
      },
    };
    if (!this.#silent.includes(party)) return call.answer();
    this.held.add(call);
    response.once("close", () => this.held.delete(call) && this.abandoned.push(party));
  }
}

function replyOf(party: Party, { input: texts = [], tools, messages }: Body): object {
  if (party === "webhook") return {};
  if (party === "embedder") {
    // All are positive, so every text is near every other, and a stale vector would be found.
    return {
      data: texts.map((text, index) => ({ index, embedding: [...createHash("sha256").update(text).digest()] })),
    };
  }
  const choice =
    tools && messages?.at(-1)?.role !== "tool"
      ? { message: { role: "assistant", tool_calls: [WRITE_PAGE] }, finish_reason: "tool_calls" }
      : { message: { role: "assistant", content: OPINION }, finish_reason: "stop" };
  return { choices: [{ index: 0, ...choice }] };
}

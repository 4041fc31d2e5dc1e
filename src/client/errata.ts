import { type CallOptions, Connection, type ConnectionOptions } from "./connection.ts";
import { ErrataError, unlessMissing } from "./error.ts";
import { type Generate, Guard, type GuardOptions, type GuardResult } from "./guard.ts";
import { type WithMessages, withRecentTurns } from "./history.ts";
import { collect, FULL_PAGE } from "./lists.ts";
import { AgentMemory } from "./memory/agent.ts";
import { Fleet } from "./memory/fleet.ts";
import { SessionMemory } from "./memory/session.ts";
import { Vault } from "./memory/vault.ts";
import type { Input, Reply, Rest, Route } from "./routes.ts";

/** A person is waiting for the answer that these calls stand before. */
const DEFAULT_ANSWER_TIMEOUT_MS = 10_000;
const PROPOSALS_AT_ONCE = 50;

export interface ErrataOptions extends ConnectionOptions {
  /**
   * What `context` and `check` do when Errata is down. `closed`, the default, throws, so that no answer goes out
   * unchecked. `open` returns no corrections and lets the answer pass.
   */
  whenDown?: "open" | "closed";
  /** Told of each failure that `whenDown: "open"` passes over. */
  onOutage?: (error: ErrataError) => void;
  /** For `context` and `check`. Default: `timeoutMs` if that is given, or 10,000. */
  answerTimeoutMs?: number;
}

export type Correction = Reply<"GET /corrections/:id">;
export type CorrectionFilter = Omit<Input<"GET /corrections">, "limit" | "cursor">;
export type Example = Reply<"POST /corrections/:id/examples">;
export type Proposal = Reply<"GET /proposals">["proposals"][number];
export type Decision = Omit<Input<"POST /corrections/:id/approve">, "id">;

interface MayFailOpen {
  /** Present when Errata was down, and this result stands in for its reply. */
  outage?: ErrataError;
}

export type ContextResult = Reply<"POST /context"> & MayFailOpen;
export type CheckResult = Reply<"POST /check"> & MayFailOpen;

/** MemoSprout's last argument is a domain. Here it may also be the route's remaining fields, or several domains. */
type DomainOr<R extends Route, Positional extends string = never> = string | Rest<R, Positional>;
type DomainOrChat<R extends Route, Positional extends string> = string | string[] | WithMessages<Rest<R, Positional>>;

/** The everyday operations. Those on corrections have MemoSprout's names and signatures. `call` reaches all the others. */
export class Errata extends Connection {
  readonly #options: ErrataOptions;

  constructor(options: ErrataOptions = {}) {
    super(options);
    this.#options = options;
  }

  correct(correction: Input<"POST /correct">, options?: CallOptions): Promise<Correction> {
    return this.call("POST /correct", correction, { repeatable: true, ...options });
  }

  /** Says what is so. An answer that contradicts it is blocked. */
  addFact(
    fact: string,
    more?: Rest<"POST /correct", "correct" | "wrong" | "kind" | "always">,
    options?: CallOptions,
  ): Promise<Correction> {
    return this.correct({ ...more, correct: fact }, options);
  }

  /** Says what not to say, such as "Never promise a refund". */
  addRule(rule: string, more?: Rest<"POST /correct", "correct" | "kind">, options?: CallOptions): Promise<Correction> {
    return this.correct({ ...more, correct: rule, kind: "rule" }, options);
  }

  /** The corrections that bear on a question, and their text for the prompt. */
  context(query: string, more?: DomainOrChat<"POST /context", "query">, options?: CallOptions): Promise<ContextResult> {
    const reply = this.call("POST /context", withRecentTurns({ ...fields(more), query }), this.#beforeAnswer(options));
    return this.#failingOpen(reply, { corrections: [], context: "", staleSkipped: 0 });
  }

  /** `ok` is false when the answer repeats a known mistake. */
  check(answer: string, more?: DomainOrChat<"POST /check", "answer">, options?: CallOptions): Promise<CheckResult> {
    const reply = this.call("POST /check", withRecentTurns({ ...fields(more), answer }), this.#beforeAnswer(options));
    return this.#failingOpen(reply, { ok: true, corrections: [], warnings: [] });
  }

  /** The whole loop: context, generate, check and, after a block, generate and check again. */
  async guard(
    question: string,
    generate: Generate<string>,
    more?: string | string[] | GuardOptions,
  ): Promise<GuardResult> {
    const guard = await Guard.begin(this, question, fields(more));
    const { draft, ...result } = await guard.run(generate, (text) => ({ text }));
    return result;
  }

  /** Looks for a correction or feedback in a chat message, and gets its context. */
  processMessage(
    message: string,
    previousAnswer: string,
    more?: DomainOr<"POST /process", "message" | "previousAnswer">,
    options?: CallOptions,
  ): Promise<Reply<"POST /process">> {
    return this.call("POST /process", { ...fields(more), message, previousAnswer }, { repeatable: true, ...options });
  }

  feedback(feedback: Input<"POST /feedback">, options?: CallOptions): Promise<Reply<"POST /feedback">> {
    return this.call("POST /feedback", feedback, { repeatable: true, ...options });
  }

  async feedbackSummary(domain?: string, options?: CallOptions): Promise<Reply<"GET /feedback/summary">["summary"]> {
    return (await this.call("GET /feedback/summary", { domain }, options)).summary;
  }

  /** Every correction that matches, over as many pages as that takes. */
  list(filter?: CorrectionFilter, options?: CallOptions): Promise<Correction[]> {
    const pages = this.pages("GET /corrections", { ...filter, limit: FULL_PAGE }, options);
    return collect(pages, (page) => page.corrections);
  }

  /** Undefined for an unknown id. */
  get(id: string, options?: CallOptions): Promise<Correction | undefined> {
    return unlessMissing(this.call("GET /corrections/:id", { id }, options));
  }

  /** Takes a correction out of service. An unknown id is no error. */
  async remove(id: string, decision?: Decision, options?: CallOptions): Promise<void> {
    await unlessMissing(this.call("DELETE /corrections/:id", { ...decision, id }, options));
  }

  report(filter?: DomainOr<"GET /report">, options?: CallOptions): Promise<Reply<"GET /report">> {
    return this.call("GET /report", fields(filter), options);
  }

  /** A correction's history, oldest first. Empty for an unknown id. */
  async audit(id: string, options?: CallOptions): Promise<Reply<"GET /corrections/:id/audit">["history"]> {
    return (await unlessMissing(this.call("GET /corrections/:id/audit", { id }, options)))?.history ?? [];
  }

  /** Asks the tenant's judge. An unknown id does not pass. */
  async validate(id: string, options?: CallOptions): Promise<Reply<"POST /corrections/:id/validate">> {
    const verdict = await unlessMissing(this.call("POST /corrections/:id/validate", { id }, options));
    return verdict ?? { passed: false, decided: false, detail: `There is no correction ${id}.` };
  }

  approve(id: string, decision?: Decision, options?: CallOptions): Promise<Correction> {
    return this.call("POST /corrections/:id/approve", { ...decision, id }, options);
  }

  /** The facts that were proposed from a source or a crawl and wait for review, each beside its passage. */
  proposals(filter?: Omit<Input<"GET /proposals">, "limit" | "cursor">, options?: CallOptions): Promise<Proposal[]> {
    return collect(this.pages("GET /proposals", { ...filter, limit: FULL_PAGE }, options), (page) => page.proposals);
  }

  /** Approves or rejects any number of them. One that has changed since it was read is refused, and stops no other. */
  async decideProposals(
    all: readonly Proposal[],
    decision: Rest<"POST /proposals/decide", "proposals">,
    options?: CallOptions,
  ): Promise<Reply<"POST /proposals/decide">> {
    const read = all.map(({ correction }) => ({ id: correction.correctionId, revision: correction.revision }));
    const replies: Reply<"POST /proposals/decide">[] = [];
    while (read.length > 0) {
      const proposals = read.splice(0, PROPOSALS_AT_ONCE);
      replies.push(await this.call("POST /proposals/decide", { ...decision, proposals }, options));
    }
    return { decided: replies.flatMap((each) => each.decided), refused: replies.flatMap((each) => each.refused) };
  }

  /** The correction as the check understands it. */
  claim(id: string, options?: CallOptions): Promise<Reply<"GET /corrections/:id/claim">> {
    return this.call("GET /corrections/:id/claim", { id }, options);
  }

  /** What has been, is and will be in force on a correction's subject, earliest first. */
  async timeline(id: string, options?: CallOptions): Promise<Reply<"GET /corrections/:id/timeline">["timeline"]> {
    return (await this.call("GET /corrections/:id/timeline", { id }, options)).timeline;
  }

  async examples(id: string, options?: CallOptions): Promise<Example[]> {
    return (await this.call("GET /corrections/:id/examples", { id }, options)).examples;
  }

  /** Pins a correction's verdict on an answer, or on the false block that `checkId` names. */
  addExample(
    id: string,
    example: Rest<"POST /corrections/:id/examples", "id">,
    options?: CallOptions,
  ): Promise<Example> {
    return this.call("POST /corrections/:id/examples", { ...example, id }, options);
  }

  /** An unknown id is no error. */
  async removeExample(id: string, exampleId: string, decision?: Decision, options?: CallOptions): Promise<void> {
    await unlessMissing(
      this.call("DELETE /corrections/:id/examples/:exampleId", { ...decision, id, exampleId }, options),
    );
  }

  refreshStaleness(options?: CallOptions): Promise<Reply<"POST /refresh-staleness">> {
    return this.call("POST /refresh-staleness", {}, options);
  }

  /** Corrections and the named memories, as one text within a token budget. */
  prompt(
    query: string,
    more?: DomainOrChat<"POST /prompt", "query">,
    options?: CallOptions,
  ): Promise<Reply<"POST /prompt">> {
    return this.call("POST /prompt", withRecentTurns({ ...fields(more), query }), { repeatable: true, ...options });
  }

  /** An agent's notes and core blocks, as everyone or one end user has them. */
  agent(name: string, { subject }: { subject?: string } = {}): AgentMemory {
    return new AgentMemory(this, name, subject);
  }

  session(sessionId: string, { subject }: { subject?: string } = {}): SessionMemory {
    return new SessionMemory(this, sessionId, subject);
  }

  fleet(fleetId: string): Fleet {
    return new Fleet(this, fleetId);
  }

  vault(vaultId: string, { subject }: { subject?: string } = {}): Vault {
    return new Vault(this, vaultId, subject);
  }

  async createSession(wanted: Input<"POST /sessions">, options?: CallOptions): Promise<SessionMemory> {
    return this.session((await this.call("POST /sessions", wanted, { repeatable: true, ...options })).sessionId);
  }

  async createFleet(wanted: Input<"POST /fleets">, options?: CallOptions): Promise<Fleet> {
    return this.fleet((await this.call("POST /fleets", wanted, { repeatable: true, ...options })).fleetId);
  }

  async createVault(wanted: Input<"POST /vaults">, options?: CallOptions): Promise<Vault> {
    return this.vault((await this.call("POST /vaults", wanted, { repeatable: true, ...options })).vaultId);
  }

  /** Removes all that is tied to an end user, for good, and returns the receipt. */
  erase(subject: string, options?: CallOptions): Promise<Reply<"POST /erasures">> {
    return this.call("POST /erasures", { subject }, options);
  }

  #beforeAnswer(options: CallOptions | undefined): CallOptions {
    const { answerTimeoutMs, timeoutMs } = this.#options;
    return { repeatable: true, timeoutMs: answerTimeoutMs ?? timeoutMs ?? DEFAULT_ANSWER_TIMEOUT_MS, ...options };
  }

  /** Only an outage is passed over. A bad key or a spent rate limit must not switch checking off. */
  async #failingOpen<Result>(reply: Promise<Result>, standIn: NoInfer<Result>): Promise<Result & MayFailOpen> {
    try {
      return (await reply) as Result & MayFailOpen;
    } catch (error) {
      if (this.#options.whenDown !== "open" || !(error instanceof ErrataError) || !error.isOutage) throw error;
      this.#options.onOutage?.(error);
      return { ...standIn, outage: error };
    }
  }
}

function fields<More extends string | object>(more: More | undefined) {
  const given = typeof more === "object" && !Array.isArray(more) ? more : { domain: more };
  return given as Exclude<More, string | string[]> | { domain: Extract<More, string | string[]> | undefined };
}

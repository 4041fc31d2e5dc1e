import type { Said } from "../../drizzle/schema/conversations.ts";
import { tenants } from "../../drizzle/schema/tenancy.ts";
import { type Context, SYSTEM } from "../../src/core/context.ts";
import { createTenant } from "../../src/core/tenants/manage.ts";
import { contextFor, openRuntime } from "../../src/flows/runtime.ts";
import { ingestMessages } from "../../src/memory/conversations/ingest/ingest.ts";
import { appendMessages } from "../../src/memory/conversations/messages.ts";
import { createSession, findSession, type Session } from "../../src/memory/conversations/sessions.ts";
import { readConfig } from "../../src/platform/config.ts";
import { openDriver } from "../../src/platform/database/database.ts";
import { createLog } from "../../src/platform/log.ts";
import { Chance } from "../chance.ts";
import { withWords } from "../corpus.ts";
import type { Figure } from "../figure.ts";
import type { Stage } from "../stage.ts";

const EARLY = 100;
const LATE = 10_000;
const ROUNDS = 5;
/** Per round. Enough that it holds its share of the messages that close a topic, which cost most. */
const TIMED = 24;
const MESSAGES_PER_TOPIC = 8;

/**
 * Appending one message and running its job, early and late in a session. It runs in this process, since a worker's
 * polling would hide the cost, and without a model, whose cost per message would hide any growth.
 */
export default async function conversation(stage: Stage): Promise<Figure[]> {
  const config = readConfig({ DATABASE_URL: stage.databaseUrl, ERRATA_EMBEDDING: "off", ERRATA_VERIFIER: "off" });
  const log = createLog("silent");
  const runtime = await openRuntime(config, log, await openDriver(config, log));
  try {
    const { tenantId } = await createTenant(runtime.database, { name: "conversation" });
    const [tenant] = await runtime.database.forTenant(tenantId).db.select().from(tenants);
    if (!tenant) throw new Error("The tenant was not made.");
    const ctx = contextFor(runtime, tenant, SYSTEM);

    const long = await Talker.startedWith(ctx, LATE - TIMED);
    const rounds: { early: number; late: number }[] = [];
    while (rounds.length <= ROUNDS) {
      const short = await Talker.startedWith(ctx, EARLY - TIMED / 2);
      rounds.push({ early: await short.timeMessages(), late: await long.timeMessages() });
    }
    const [{ count } = { count: 0 }] = await stage.sql`select count(*)::int from topics where tenant_id = ${tenantId}`;
    if (count < LATE / MESSAGES_PER_TOPIC / 2) throw new Error(`The messages made only ${count} topics.`);

    const warm = rounds.slice(1);
    const name = (index: number) => `ingest: message ${index.toLocaleString("en")} of a session`;
    return [
      { name: name(EARLY), values: warm.map((round) => round.early), unit: "ms" },
      { name: name(LATE), values: warm.map((round) => round.late), unit: "ms" },
      { name: "ingest: growth", values: warm.map((round) => round.late / round.early), unit: "times", atMost: 2 },
    ];
  } finally {
    await runtime.close();
  }
}

class Talker {
  readonly #ctx: Context;
  readonly #session: Session;
  readonly #chance = new Chance("conversation");
  #said = 0;
  #about = "";

  private constructor(ctx: Context, session: Session) {
    this.#ctx = ctx;
    this.#session = session;
  }

  static async startedWith(ctx: Context, count: number): Promise<Talker> {
    const talker = new Talker(ctx, await createSession(ctx, { agent: "bench" }));
    await talker.#say(count);
    return talker;
  }

  /** The mean time of a message that comes alone. */
  async timeMessages(): Promise<number> {
    const startedAt = performance.now();
    for (let i = 0; i < TIMED; i++) await this.#say(1);
    const each = (performance.now() - startedAt) / TIMED;
    const { ingestedCount } = await findSession(this.#ctx, this.#session.sessionId);
    if (ingestedCount !== this.#said) throw new Error(`${ingestedCount} of ${this.#said} messages were ingested.`);
    return each;
  }

  async #say(count: number): Promise<void> {
    const messages = Array.from({ length: count }, () => this.#next());
    await this.#ctx.transaction((tx) => appendMessages(tx, this.#session, messages));
    const { signal } = new AbortController();
    while (!(await ingestMessages(this.#ctx, this.#session.sessionId, signal)));
  }

  #next(): Said {
    const opens = this.#said % MESSAGES_PER_TOPIC === 0;
    if (opens) this.#about = withWords(this.#chance, "_ _ _");
    const role = this.#said++ % 2 === 0 ? "user" : "assistant";
    const rest = withWords(this.#chance, "has a _ _ with the _ and a _ for the _ _");
    return { role, content: `${opens ? "On another note, I need a" : "The"} ${this.#about} ${rest}.` };
  }
}

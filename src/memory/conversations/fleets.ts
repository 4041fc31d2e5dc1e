import { and, eq, isNull, ne, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import { fleets, sessions, topics } from "../../../drizzle/schema/conversations.ts";
import { agentName } from "../../core/agents.ts";
import { recordAudit } from "../../core/audit/record.ts";
import type { Caller, Context } from "../../core/context.ts";
import { scopeToWrite, wantedScope, withinReach } from "../../core/domain-scope.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import { subject, visibleTo } from "../../core/subjects.ts";
import { anyOf } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId } from "../../platform/digest.ts";
import { Refusal } from "../../platform/errors.ts";
import { givenId, optional, requiredText } from "../../platform/text.ts";
import { findSession, insertSession, readerOf, type Session, sessionId } from "./sessions.ts";
import { wantedSettings, withDefaults } from "./settings.ts";
import { byPrompt, findByPrompt, newestFor } from "./topics/choose.ts";
import { copyTopics } from "./topics/copy.ts";
import { readTopics } from "./topics/read.ts";
import type { Topic } from "./topics/topic.ts";

type Fleet = typeof fleets.$inferSelect;

export const fleetId = givenId;

export const color = requiredText(100)
  .normalize("NFKC")
  .toLowerCase()
  .refine((name) => name !== "conductor", '"conductor" is reserved')
  .describe("What a worker does, such as billing. Letter case is ignored.");

export const newFleet = z.object({
  name: requiredText(200),
  domains: wantedScope.describe("Its workers' too. Default: all of the key's."),
});

export const fleetRecord = z.object({
  fleetId: z.string(),
  name: z.string(),
  domains: z.array(z.string()).nullable().describe("Null: every domain."),
  createdAt: z.iso.datetime(),
});

export const newWorker = z.object({
  fleetId,
  color,
  agent: optional(agentName).describe("Default: the color."),
  subject: optional(subject),
  ...wantedSettings.shape,
});

export const fleetGraft = z.object({
  fleetId,
  toSessionId: sessionId.describe("The worker that receives the topics."),
  color: optional(color).describe("Copy from the workers of this color. Default, with a prompt: from all."),
  ...byPrompt.shape,
});

const noSuchFleet = (id: string) => new Refusal("not_found", `fleetId: there is no fleet "${id}".`);

const selectFleet = (db: Sql, caller: Caller, id: string) =>
  db
    .select()
    .from(fleets)
    .where(and(eq(fleets.fleetId, id), withinReach(fleets.domains, caller)));

export function createFleet(ctx: Context, { name, domains }: z.output<typeof newFleet>) {
  const createdAt = new Date().toISOString();
  const fleet = { fleetId: randomId("flt"), name, domains: scopeToWrite(ctx.caller, domains), createdAt };
  return ctx.transaction(async (tx) => {
    await tx.insert(fleets).values(fleet);
    await recordAudit(tx, ctx.caller, [{ targetType: "fleet", targetId: fleet.fleetId, action: "created" }]);
    return fleet;
  });
}

export async function findFleet(ctx: Context, id: string): Promise<Fleet> {
  const [fleet] = await selectFleet(ctx.db, ctx.caller, id);
  if (!fleet) throw noSuchFleet(id);
  return fleet;
}

/** Oldest first. */
export function listFleets(ctx: Context, page: PageRequest): Promise<Page<Fleet>> {
  return readPage<Fleet>(
    page,
    { time: fleets.createdAt, id: fleets.fleetId, positionOf: (each) => [each.createdAt, each.fleetId] },
    ({ after, orderBy, limit }) => {
      const visible = and(withinReach(fleets.domains, ctx.caller), after);
      return ctx.db.select().from(fleets).where(visible).orderBy(orderBy).limit(limit);
    },
  );
}

/** Its workers stay, as sessions of no fleet. */
export function deleteFleet(ctx: Context, id: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    const [fleet] = await selectFleet(tx, ctx.caller, id).for("update");
    if (!fleet) throw noSuchFleet(id);
    await tx.update(sessions).set({ fleetId: null, color: null }).where(eq(sessions.fleetId, id));
    await tx.delete(fleets).where(eq(fleets.fleetId, id));
    await recordAudit(tx, ctx.caller, [{ targetType: "fleet", targetId: id, action: "deleted" }]);
  });
}

export function createWorker(ctx: Context, wanted: z.output<typeof newWorker>): Promise<Session> {
  const { fleetId, color, subject } = wanted;
  const agent = wanted.agent ?? agentName.safeParse(color).data ?? "worker";
  return ctx.transaction(async (tx) => {
    const [fleet] = await selectFleet(tx, ctx.caller, fleetId).for("key share");
    if (!fleet) throw noSuchFleet(fleetId);
    const worker = { agent, subject, fleetId, color, domains: fleet.domains, ...withDefaults(wanted) };
    return (await insertSession(tx, ctx.caller, worker)) as Session;
  });
}

/** The conductor: copies other workers' topics into one, and passes over those of another subject. */
export async function graftWithinFleet(ctx: Context, request: z.output<typeof fleetGraft>): Promise<Topic[]> {
  const { fleetId, color, prompt, limit } = request;
  await findFleet(ctx, fleetId);
  if (!color && !prompt) throw new Refusal("invalid_input", "color: is required, unless a prompt is given.");
  const target = await findSession(ctx, request.toSessionId, "toSessionId");
  if (target.fleetId !== fleetId) throw new Refusal("invalid_input", "toSessionId: is not a worker of this fleet.");
  const owner = readerOf(target, request.subject);

  const ofColor = and(eq(sessions.fleetId, fleetId), color ? eq(sessions.color, color) : undefined);
  const workers = (condition?: SQL) =>
    ctx.db.select({ sessionId: sessions.sessionId }).from(sessions).where(and(ofColor, condition));
  if (color && (await workers().limit(1)).length === 0) {
    throw new Refusal("not_found", `color: the fleet has no worker of "${color}".`);
  }
  const others = await workers(
    and(ne(sessions.sessionId, target.sessionId), owner ? visibleTo(sessions.subject, owner) : undefined),
  );
  const sourceIds = others.map((worker) => worker.sessionId);
  // What they have absorbed from other colors is not theirs to pass on.
  const theirs = and(anyOf(topics.sessionId, sourceIds), or(isNull(topics.color), eq(topics.color, color ?? "")));
  const ids = prompt
    ? await findByPrompt(ctx, sourceIds, { ...request, prompt, subject: owner })
    : await newestFor(ctx.db, owner, theirs, limit);
  return copyTopics(ctx, target, (tx) => readTopics(tx, ids));
}

import { and, count, eq, gt, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { type Actor, difference, type NewAuditEvent, recordAudit } from "../../../core/audit/record.ts";
import type { Caller } from "../../../core/context.ts";
import { type Outcome, writeOutcomes } from "../../../core/outcomes/write.ts";
import { raiseRevision } from "../../../core/tenants/revision.ts";
import type { Tenant } from "../../../core/tenants/tenant.ts";
import { anyOf, batches, insertMany, overwriting } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { Turns } from "../../../platform/turns.ts";
import type { CorrectionsContext } from "../context.ts";
import { type Correction, candidateIds, hasExpired } from "../correction.ts";
import { CorrectionIndex } from "../index/correction-index.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { Pins } from "../sources/pins.ts";
import { nextChangeOf } from "../standing.ts";
import { type Change, followUp } from "./follow-up.ts";
import { liftOverrides } from "./overrides.ts";
import { statusAfter, TRANSITIONS, type Transition, type Verb } from "./transitions.ts";

/** Who made a change, and why. */
export interface Cause {
  actor?: Actor;
  reason?: string;
}

/** In one domain. Each takes room in every prompt. */
const MOST_ALWAYS = 20;

/** Writers would queue on the tenant's row anyway. Queueing here, they do not each hold a connection meanwhile. */
const writers = new Turns();

/**
 * The one way to change corrections. `work` decides in memory, holding the tenant's lock; its changes, their audit
 * events and the new revision then commit together, or not at all.
 */
export async function changeCorrections<T>(
  ctx: CorrectionsContext,
  work: (changes: ChangeSet) => Promise<T>,
): Promise<T> {
  const { tenantId, revision } = ctx.tenant;
  // A cold tenant loads here, before the lock is taken.
  await ctx.indexes.current(ctx);
  return writers.take(tenantId, () =>
    ctx.transaction(async (tx) => {
      const tenant = await raiseRevision(tx);
      const changes = new ChangeSet(tx, tenant, ctx.caller, await ctx.indexes.refresh(tx, tenantId, revision));
      const result = await work(changes);
      liftOverrides(changes);
      await followUp({ ...ctx, tenant }, tx, await changes.save());
      return result;
    }),
  );
}

/** The tenant's corrections as one transaction sees them: what is stored, under the changes made so far. */
export class ChangeSet {
  readonly now = new Date().toISOString();
  /** Knows the sources of all that has been loaded. */
  readonly pins = new Pins();
  readonly tx: Sql;
  readonly caller: Caller;
  readonly tenant: Tenant;
  readonly #storedActive: CorrectionIndex<Correction>;
  readonly #changedActive = new CorrectionIndex<Correction>();
  readonly #known = new Map<string, Correction>();
  readonly #idsByFingerprint = new Map<string, string>();
  readonly #changed = new Map<string, Change>();
  readonly #events: NewAuditEvent[] = [];
  readonly #lastEvents = new Map<string, NewAuditEvent>();
  readonly #moved = new Set<string>();
  readonly #outcomes: Outcome[] = [];
  #grows = false;

  constructor(tx: Sql, tenant: Tenant, caller: Caller, storedActive: CorrectionIndex<Correction>) {
    this.tx = tx;
    this.caller = caller;
    this.tenant = tenant;
    this.#storedActive = storedActive;
  }

  /** Reads the stored corrections that meet a condition, as they now stand. */
  async load(condition: SQL | undefined): Promise<Correction[]> {
    const rows = await this.tx.select(correctionColumns).from(corrections).where(condition);
    await this.pins.load(this.tx, rows);
    return rows.map((row) => this.#known.get(row.correctionId) ?? this.#remember(row));
  }

  /** Reads what `byId` and `sameAs` must know before these can be added. */
  async loadTwinsOf(drafts: readonly Correction[]): Promise<void> {
    await this.pins.load(this.tx, drafts);
    for (const batch of batches(drafts)) {
      const ids = batch.flatMap((draft) => [draft.correctionId, ...candidateIds(draft)]);
      const fingerprints = batch.map((draft) => draft.fingerprint);
      await this.load(or(anyOf(corrections.correctionId, ids), anyOf(corrections.fingerprint, fingerprints)));
    }
  }

  byId(correctionId: string): Correction | undefined {
    return this.#known.get(correctionId);
  }

  sameAs({ fingerprint }: Pick<Correction, "fingerprint">): Correction | undefined {
    const twin = this.#known.get(this.#idsByFingerprint.get(fingerprint) ?? "");
    return twin?.fingerprint === fingerprint ? twin : undefined;
  }

  /** The corrections in service that are about the same thing. */
  rivalsOf(correction: Correction): Correction[] {
    const stored = this.#storedActive.rivalsOf(correction).filter((rival) => !this.#changed.has(rival.correctionId));
    return [...stored, ...this.#changedActive.rivalsOf(correction)].filter((rival) => !hasExpired(rival, this.now));
  }

  /** The corrections in service that a rival overrides. */
  outrankedBy(correctionId: string): Correction[] {
    const stored = this.#storedActive.outrankedBy(correctionId).filter((each) => !this.#changed.has(each.correctionId));
    return [...stored, ...this.#changedActive.outrankedBy(correctionId)];
  }

  isActive(correctionId: string): boolean {
    return (this.#changed.get(correctionId)?.is ?? this.#storedActive.get(correctionId))?.status === "active";
  }

  /** Whether this change has made it. */
  isNew(correctionId: string): boolean {
    const change = this.#changed.get(correctionId);
    return change !== undefined && change.was === undefined;
  }

  /** As it now stands, where an earlier step may have changed it. */
  latest(correction: Correction): Correction {
    return this.#changed.get(correction.correctionId)?.is ?? correction;
  }

  /** Those that have left service, or changed their identity or dates in it, since the last call. */
  takeMoved(): Correction[] {
    const moved = [...this.#moved].flatMap((id) => this.#changed.get(id)?.is ?? []);
    this.#moved.clear();
    return moved;
  }

  add(given: Correction, cause: Cause, action = "created"): Correction {
    const correction = this.#pinned(given);
    this.#grows ||= correction.status !== "deprecated";
    const added = this.#record(correction, { ...cause, action, after: auditedState(correction) }, undefined);
    return this.#heldIfOutdated(added);
  }

  apply(correction: Correction, verb: Verb, changes: Partial<Correction>, cause: Cause): Correction {
    const status = statusAfter(correction, verb);
    if (this.caller.isModel && (verb === "edit" || verb === "teach")) requireUndecided(correction);
    const { action, isRoutine }: Transition = TRANSITIONS[verb];
    const reviewRevision = correction.reviewRevision + (isRoutine ? 0 : 1);
    const changed = this.#pinned({ ...correction, ...changes, status, reviewRevision }, correction);
    if (status !== "active" && !isHeldForErasure(changed)) changed.reviewReason = null;
    if (status !== "active") changed.overriddenBy = [];
    if (correction.status === "active" && PLACING.some((field) => changed[field] !== correction[field])) {
      this.#moved.add(correction.correctionId);
    }
    this.#grows ||= correction.status === "deprecated" && status !== "deprecated";
    if (verb === "approve" || verb === "activate") this.#count("approval", changed);
    if (verb === "deprecate" || verb === "reject") this.#count("deprecation", changed);
    const event = { ...cause, action, ...difference(auditedState(correction), auditedState(changed)) };
    return this.#heldIfOutdated(this.#record(changed, event, correction));
  }

  holdForSource(correction: Correction): Correction {
    const reason = this.pins.mismatch(correction);
    return this.apply(correction, "quarantine", { staleness: "source_changed" }, { reason });
  }

  async save(): Promise<Change[]> {
    const changes = [...this.#changed.values()];
    await insertMany(
      this.tx,
      corrections,
      changes.map(({ is }) => is),
      OVERWRITE,
    );
    if (this.#grows) await enforceCeiling(this.tx, this.tenant);
    await enforceMostAlways(this.tx, changes, this.now);
    await recordAudit(this.tx, this.caller, this.#events);
    await writeOutcomes(this.tx, this.#outcomes);
    return changes;
  }

  /** One that is already in service keeps up with its source, though a repeat may bring an old hash. */
  #pinned(correction: Correction, was?: Correction): Correction {
    if (correction.status !== "active") return correction;
    const fallsBehind = was?.status === "active" && this.pins.isOutdated(correction);
    return correction.sourceHash === null || fallsBehind ? this.pins.renewed(correction) : correction;
  }

  #heldIfOutdated(correction: Correction): Correction {
    const isOutdated = correction.status === "active" && this.pins.isOutdated(correction);
    return isOutdated ? this.holdForSource(correction) : correction;
  }

  #remember(correction: Correction): Correction {
    // An imported folder can hold one correction under two ids. A repeat goes to the one in service.
    if (this.sameAs(correction)?.status !== "active") {
      this.#idsByFingerprint.set(correction.fingerprint, correction.correctionId);
    }
    this.#known.set(correction.correctionId, correction);
    return correction;
  }

  #record(
    state: Correction,
    event: Omit<NewAuditEvent, "targetType" | "targetId">,
    previous: Correction | undefined,
  ): Correction {
    const { revision } = this.tenant;
    const correction = this.#remember({ ...state, revision, changesAt: this.#changesAt(state) });
    const { correctionId, domain } = correction;
    const { was } = this.#changed.get(correctionId) ?? { was: previous };
    this.#changed.set(correctionId, { was, is: correction });
    if (correction.status === "active") this.#changedActive.add(correction);
    else this.#changedActive.remove(correctionId);
    this.#audit({ ...event, targetType: "correction", targetId: correctionId, domain, revision, occurredAt: this.now });
    return correction;
  }

  /** A moment that has passed stays due until a sweep has recorded it. */
  #changesAt(correction: Correction): string | null {
    const { status, changesAt } = correction;
    if (status !== "active") return null;
    return changesAt && changesAt <= this.now ? changesAt : nextChangeOf(correction, this.now);
  }

  /** A file may put hundreds of regions on top of one fact, and an event for each would hold the list of all. */
  #audit(event: NewAuditEvent): void {
    const last = this.#lastEvents.get(event.targetId);
    if (last && [last, event].every(({ action }) => action === TRANSITIONS.override.action)) {
      Object.assign(last, { after: event.after, reason: "Several rivals outrank it while in force." });
      return;
    }
    this.#lastEvents.set(event.targetId, event);
    this.#events.push(event);
  }

  #count(kind: Outcome["kind"], { correctionId, domain }: Correction): void {
    const unrelated = { requestId: null, latencyMs: null, subject: null };
    this.#outcomes.push({
      kind,
      correctionId,
      domain,
      app: this.caller.app,
      occurredAt: this.now,
      rank: 0,
      ...unrelated,
    });
  }
}

/** Call it once more corrections have been stored. */
export async function enforceCeiling(tx: Sql, { maxCorrections: ceiling }: Tenant): Promise<void> {
  if (ceiling === null || (await tx.$count(corrections, ne(corrections.status, "deprecated"))) <= ceiling) return;
  throw new Refusal(
    "ceiling_reached",
    `This tenant may keep ${ceiling} corrections. Deprecate some, or ask the operator to raise maxCorrections.`,
  );
}

async function enforceMostAlways(tx: Sql, changes: readonly Change[], now: string): Promise<void> {
  const isServed = (each: Correction | undefined) => each?.always && each.status === "active";
  const added = changes.filter(({ was, is }) => isServed(is) && !(isServed(was) && was?.domain === is.domain));
  if (added.length === 0) return;
  const { always, status, domain, expiresAt } = corrections;
  const isLive = and(eq(status, "active"), or(isNull(expiresAt), gt(expiresAt, now)));
  const [crowded] = await tx
    .select({ domain })
    .from(corrections)
    .where(and(sql`${always}`, isLive, anyOf(domain, [...new Set(added.map(({ is }) => is.domain))])))
    .groupBy(domain)
    .having(gt(count(), MOST_ALWAYS));
  if (!crowded) return;
  const way = "Leave it out, and the rule is served when it bears on the conversation.";
  throw new Refusal("conflict", `always: "${crowded.domain}" may have ${MOST_ALWAYS} such rules. ${way}`);
}

/** The one reason for a hold that `staleness` has no word for. */
function isHeldForErasure({ status, staleness, reviewReason }: Correction): boolean {
  return status === "quarantined" && staleness === "fresh" && reviewReason === "erasure";
}

const PLACING = ["status", "fingerprint", "effectiveAt", "expiresAt"] as const;

const OVERWRITE = sql`on conflict (tenant_id, correction_id) ${overwriting(Object.keys(correctionColumns))}`;

function requireUndecided({ correctionId, status }: Correction): void {
  if (status === "suggested" || status === "validated") return;
  throw new Refusal("forbidden", `id: ${correctionId} is ${status}, and a model only suggests. Use \`correct\`.`);
}

/** All but bookkeeping, and the names of people, who must stay erasable. */
function auditedState(correction: Correction) {
  const { correctionId, revision, fingerprint, changesAt, subject, submittedBy, validatedBy, ...state } = correction;
  return state;
}

import { and, eq, getTableColumns, gte, max, or, sql } from "drizzle-orm";
import { auditEvents } from "../../../../drizzle/schema/audit.ts";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { paced } from "../../../platform/pace.ts";
import type { Correction } from "../correction.ts";
import { CorrectionIndex } from "./correction-index.ts";
import { UsedDomains } from "./used-domains.ts";

/** Small enough that taking in one page does not hold up other tenants' requests. */
const PAGE_SIZE = 100;
/** The heap that a row takes beside its long texts. */
const ROW_BYTES = 900;

const { tenantId, ...columns } = getTableColumns(corrections);
export const correctionColumns = columns;

type Position = Pick<Correction, "revision" | "correctionId">;

/** One tenant's active corrections in memory, kept current by replaying changes in the order that they committed. */
export class TenantIndex {
  readonly active = new CorrectionIndex<Correction>();
  readonly domains = new UsedDomains();
  /** The last change applied. */
  #position: Position | undefined;
  /** The newest revision when loading began. Of what is older, only active rows need reading. */
  #baseline: number | undefined;
  #isLoaded = false;
  #rowBytes = 0;

  get bytes(): number {
    return this.active.bytes + this.#rowBytes;
  }

  /** False if the database has lost the last change applied here, as it does when a backup is restored. */
  async continuesIn(db: Sql): Promise<boolean> {
    const last = this.#position;
    if (!last) return true;
    const found = await db
      .select({ eventId: auditEvents.eventId })
      .from(auditEvents)
      .where(and(eq(auditEvents.targetId, last.correctionId), eq(auditEvents.revision, last.revision)))
      .orderBy(sql`${auditEvents.eventId} desc`)
      .limit(1);
    return found.length > 0;
  }

  /** Applies every change that had committed when it was called. Several callers may run it at once. */
  async catchUp(db: Sql): Promise<void> {
    if (this.#baseline === undefined) {
      const [newest] = await db.select({ revision: max(corrections.revision) }).from(corrections);
      this.#baseline ??= newest?.revision ?? 0;
    }
    while (!(await this.#replay(db, this.#baseline)));
    this.#isLoaded = true;
  }

  /** False if another caller moved on meanwhile, so that what was read may be older than what is applied. */
  async #replay(db: Sql, baseline: number): Promise<boolean> {
    let reached = this.#position;
    for await (const page of pagesAfter(db, reached, baseline)) {
      const compacted = compactor();
      const applies = (row: Correction) => {
        if (reached !== this.#position) return false;
        this.#apply(compacted(row));
        reached = this.#position;
        return true;
      };
      // A few changes go in at once, so that no request sees a correction retired and its successor missing.
      if (this.#isLoaded && page.length < PAGE_SIZE) return page.every(applies);
      for await (const row of paced(page)) if (!applies(row)) return false;
    }
    return true;
  }

  #apply(correction: Correction): void {
    const { correctionId, revision } = correction;
    this.domains.note(correction);
    const held = this.active.get(correctionId);
    if (held) this.#rowBytes -= bytesOf(held);
    if (correction.status === "active") {
      this.active.add(correction);
      this.#rowBytes += bytesOf(correction);
    } else {
      this.active.remove(correctionId);
    }
    this.#position = { revision, correctionId };
  }
}

/** The database reads each page while the one before it is being indexed. */
async function* pagesAfter(db: Sql, from: Position | undefined, baseline: number): AsyncGenerator<Correction[]> {
  let page = await changesAfter(db, from, baseline);
  while (page.length === PAGE_SIZE) {
    const next = changesAfter(db, page.at(-1), baseline);
    // Its failure is thrown below, unless the caller has stopped reading.
    next.catch(() => {});
    yield page;
    page = await next;
  }
  yield page;
}

function changesAfter(db: Sql, from: Position | undefined, baseline: number): Promise<Correction[]> {
  const { revision, correctionId, status } = corrections;
  return db
    .select(correctionColumns)
    .from(corrections)
    .where(
      and(
        from && sql`(${revision}, ${correctionId}) > (${from.revision}, ${from.correctionId})`,
        or(eq(status, "active"), gte(revision, baseline)),
      ),
    )
    .orderBy(revision, correctionId)
    .limit(PAGE_SIZE)
    .execute();
}

const NONE: string[] = [];

/** Gives the same rows in less memory: each with a fixed shape, not a hash table, and sharing the values that repeat. */
function compactor(): (row: Correction) => Correction {
  const seen = new Map<unknown, unknown>();
  const shared = (value: unknown) => {
    if (Array.isArray(value)) return value.length === 0 ? NONE : value;
    if (!seen.has(value)) seen.set(value, value);
    return seen.get(value);
  };
  return (row) => Object.fromEntries(Object.entries(row).map(([field, value]) => [field, shared(value)])) as Correction;
}

function bytesOf(correction: Correction): number {
  const { wrongPattern, correctAnswer, question, explanation, sourceRef, inheritedWrong, keywords } = correction;
  const texts = [wrongPattern, correctAnswer, question ?? "", explanation, sourceRef, ...inheritedWrong, ...keywords];
  const taught = correction.examples.flatMap(({ answer, query }) => [answer, query ?? ""]);
  return [...texts, ...taught, ...Object.values(correction.claim ?? {})].reduce(
    (bytes, text) => bytes + text.length,
    ROW_BYTES,
  );
}

import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import type { Caller } from "../../../core/context.ts";
import { inDomains } from "../../../core/domains.ts";
import type { Observation } from "../../../core/sources/observe.ts";
import type { Source } from "../../../core/sources/source.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { follows } from "./citations.ts";

export interface Reaction {
  /** How many it took out of service. */
  held: number;
  /** The versions that a reviewer has yet to compare with the current one. */
  hashesNeeded: string[];
}

/** What a push or a fetch does to the corrections that follow the source. */
export async function followSource(changes: ChangeSet, { source, rehashedFrom }: Observation): Promise<Reaction> {
  const thisSource = eq(sources.sourceId, source.sourceId);
  const held = await alignWithSources(changes, thisSource, rehashedFrom);
  // This transaction's changes are not saved yet, so those that it has just held still read as active.
  const pins = await changes.tx
    .selectDistinct({ hash: corrections.sourceHash })
    .from(sources)
    .innerJoin(corrections, follows)
    .where(and(thisSource, sql`(${corrections.status} = 'active' or ${heldForSource})`));
  return { held, hashesNeeded: pins.flatMap(({ hash }) => hash ?? []) };
}

/** A pushed source has nothing to fetch, but a correction may have arrived with a hash that it never reached. */
export function followPushedSources(changes: ChangeSet): Promise<number> {
  return alignWithSources(changes, isNull(sources.url));
}

/** Whether every active correction that follows the source is pinned to its hash. */
export async function isInStep(db: Sql, caller: Caller, { sourceId }: Source): Promise<boolean> {
  return (await idsOutOfStep(db, caller, eq(sources.sourceId, sourceId))).length === 0;
}

const heldForSource = and(eq(corrections.status, "quarantined"), eq(corrections.staleness, "source_changed"));

async function idsOutOfStep(db: Sql, caller: Caller, which: SQL): Promise<string[]> {
  const rows = await db
    .select({ correctionId: corrections.correctionId })
    .from(sources)
    .innerJoin(corrections, follows)
    .where(
      and(
        which,
        isNotNull(sources.hash),
        eq(corrections.status, "active"),
        sql`${corrections.sourceHash} is distinct from ${sources.hash}`,
        inDomains(corrections.domain, caller),
      ),
    );
  return rows.map((row) => row.correctionId);
}

/** Pins the active corrections that have no hash yet, and holds those pinned to another. Returns how many it held. */
async function alignWithSources(changes: ChangeSet, which: SQL, rehashedFrom?: string): Promise<number> {
  const ids = await idsOutOfStep(changes.tx, changes.caller, which);
  if (ids.length === 0) return 0;

  let held = 0;
  for (const correction of await changes.load(anyOf(corrections.correctionId, ids))) {
    if (correction.sourceHash === null || correction.sourceHash === rehashedFrom) {
      const pin = { sourceHash: changes.pins.currentHash(correction) };
      changes.apply(correction, "pin", pin, { reason: "Pinned to its source's current hash." });
    } else {
      changes.holdForSource(correction);
      held++;
    }
  }
  return held;
}

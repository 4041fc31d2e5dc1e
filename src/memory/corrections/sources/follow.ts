import { and, eq, isNull, or } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { sources } from "../../../../drizzle/schema/sources.ts";
import type { Caller } from "../../../core/context.ts";
import { inDomains } from "../../../core/domains.ts";
import type { Observation } from "../../../core/sources/observe.ts";
import type { Source } from "../../../core/sources/source.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { paced } from "../../../platform/pace.ts";
import type { Correction } from "../correction.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { awaitingApproval, held } from "../review.ts";
import { type Follower, followersOf } from "./citations.ts";
import { withdrawUnsaid } from "./quotes.ts";
import { release } from "./release.ts";
import { restsOnItsPin, type Untouched } from "./untouched.ts";

export interface Reaction {
  /** How many it took out of service. */
  held: number;
  /** The versions that a reviewer, or the next change, has yet to be compared with. */
  hashesNeeded: string[];
}

/** What a push or a fetch does to the corrections that follow the source. */
export async function followSource(
  changes: ChangeSet,
  observation: Observation,
  untouched: Untouched,
): Promise<Reaction> {
  const { source, hasChanged, rehashedFrom } = observation;
  const stands = (correction: Correction) =>
    [source.hash, rehashedFrom].includes(correction.sourceHash) || untouched.has(correction);

  // First, while a successor that the same change will hold is still in service.
  if (hasChanged) {
    const waiting = await load(
      changes,
      await followersOf(
        changes.tx,
        [source],
        and(or(awaitingApproval, held), inDomains(corrections.domain, changes.caller)),
      ),
    );
    const released = await release(changes, waiting.filter(stands));
    const withdrawn = await withdrawUnsaid(changes, source, waiting, untouched.says);
    for (const correction of waiting.filter((each) => !released.has(each) && !withdrawn.has(each))) {
      changes.apply(correction, "outdate", {}, { reason: `Its source is now at ${source.hash}.` });
    }
  }
  const count = await align(changes, await outOfStep(changes.tx, changes.caller, [source]), stands);
  // This transaction's changes are not saved yet, so these are the pins from before it.
  const pins = await followersOf(changes.tx, [source], restsOnItsPin);
  return { held: count, hashesNeeded: pins.flatMap(({ sourceHash }) => sourceHash ?? []) };
}

/** A pushed source has nothing to fetch, but a correction may have arrived with a hash that it never reached. */
export async function followPushedSources(changes: ChangeSet): Promise<number> {
  const pushed = await changes.tx.select().from(sources).where(isNull(sources.url));
  return align(changes, await outOfStep(changes.tx, changes.caller, pushed), () => false);
}

/** Whether every active correction that follows the source is pinned to its hash. */
export async function isInStep(db: Sql, caller: Caller, source: Source): Promise<boolean> {
  return (await outOfStep(db, caller, [source])).length === 0;
}

async function outOfStep(db: Sql, caller: Caller, followed: readonly Source[]): Promise<Follower[]> {
  const active = await followersOf(
    db,
    followed,
    and(eq(corrections.status, "active"), inDomains(corrections.domain, caller)),
  );
  return active.filter(({ source, sourceHash }) => source.hash !== null && sourceHash !== source.hash);
}

async function load(changes: ChangeSet, followers: readonly Follower[]): Promise<Correction[]> {
  const ids = followers.map(({ correctionId }) => correctionId);
  return ids.length > 0 ? changes.load(anyOf(corrections.correctionId, ids)) : [];
}

/** Pins those that have no hash yet or still stand, and holds the others. Returns how many it held. */
async function align(changes: ChangeSet, astray: Follower[], stands: (each: Correction) => boolean): Promise<number> {
  let count = 0;
  for await (const correction of paced(await load(changes, astray))) {
    const isNew = correction.sourceHash === null;
    if (isNew || stands(correction)) {
      const reason = isNew ? "Pinned to its source's current hash." : "Its source's new version does not touch it.";
      changes.apply(correction, "pin", { sourceHash: changes.pins.currentHash(correction) }, { reason });
    } else {
      changes.holdForSource(correction);
      count++;
    }
  }
  return count;
}

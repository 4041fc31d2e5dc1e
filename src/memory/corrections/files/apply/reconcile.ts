import { and, ne } from "drizzle-orm";
import { corrections } from "../../../../../drizzle/schema/corrections.ts";
import { reaches } from "../../../../core/domains.ts";
import { anyOf } from "../../../../platform/database/bulk.ts";
import type { Findings } from "../../../../platform/files/findings.ts";
import { correctsNothing } from "../../claim/reading.ts";
import { callsWrong } from "../../claim/supersession.ts";
import { type Correction, hasExpired } from "../../correction.ts";
import type { Cause, ChangeSet } from "../../lifecycle/change-set.ts";
import { liftOverrides } from "../../lifecycle/overrides.ts";
import { isLayering } from "../../lifecycle/precedence.ts";
import { freeIdFor } from "../../lifecycle/submit.ts";
import { meetingsIn, reschedule, supersede, takePlace } from "../../lifecycle/supersede.ts";
import { asOverride, successorOf } from "../../standing.ts";
import type { Entry } from "../entry.ts";
import { keptAlive } from "../long-change.ts";
import { relink } from "../relink.ts";
import { differing, withRow } from "./fields.ts";
import { isLive, isRecord, isWanted, type Pair, pair } from "./pair.ts";

const FRESH = { staleness: "fresh", replacedBy: null, deprecatedAt: null, deprecatedReason: null } as const;

export interface Wanted {
  entries: readonly Entry[];
  /** The domains of which the file is the whole truth. */
  prune: readonly string[];
  cause: Cause;
}

export interface Reconciled {
  pairs: Pair[];
  /** All that bore on the decisions, as it was found. */
  found: Map<string, Correction>;
  /** The same and what was added, as it is left. */
  left: Map<string, Correction>;
  /** Why the file cannot be applied as it is. */
  conflicts: string[];
}

/** Makes the tenant's corrections say what a file says. A second run finds nothing to do. */
export async function reconcile(changes: ChangeSet, wanted: Wanted, findings: Findings): Promise<Reconciled> {
  const found = await load(changes, wanted);
  const isWhole = (domain: string) => wanted.prune.includes(domain);
  const pairs = await pair(changes, wanted.entries, [...found.values()], isWhole, findings);
  findings.refuseIfFaulty();

  const rows = new Rows(changes, pairs, wanted, findings);
  // What leaves service goes first, so that it stands in nothing's way.
  const leaving = pairs.filter(({ entry }) => !isWanted(entry));
  for await (const row of keptAlive(changes, leaving)) rows.withdraw(row);
  const staying = pairs.filter(({ entry }) => isWanted(entry));
  for await (const row of keptAlive(changes, staying)) rows.serve(row);
  for await (const id of keptAlive(changes, [...found.keys()])) rows.prune(id);
  liftOverrides(changes);
  for await (const row of keptAlive(changes, staying)) rows.settle(row);

  const ids = [...pairs.flatMap(({ id }) => id ?? []), ...found.keys()];
  return { pairs, found, left: new Map(ids.map((id) => [id, rows.current(id)])), conflicts: rows.conflicts };
}

/** The rows' own corrections, and their neighbours in the same domains. */
async function load(changes: ChangeSet, { entries, prune }: Wanted): Promise<Map<string, Correction>> {
  const drafts = entries.map(({ correction }) => correction);
  await changes.loadTwinsOf(drafts);
  const own = entries
    .flatMap(({ stated, correction }) => [changes.byId(stated.correctionId ?? ""), changes.sameAs(correction)])
    .flatMap((each) => (each && reaches(changes.caller, each.domain) ? each : []));
  const placed = entries.filter(
    ({ stated, named }) => named.includes("domain") || !changes.byId(stated.correctionId ?? ""),
  );
  const domains = new Set([...placed.map(({ correction }) => correction), ...own].map(({ domain }) => domain));
  const others = await changes.load(and(anyOf(corrections.domain, [...domains]), ne(corrections.status, "deprecated")));
  // An edit may come out as the twin of one that has long been deprecated.
  await changes.loadTwinsOf(
    entries.flatMap((entry) => {
      const holder = changes.byId(entry.stated.correctionId ?? "");
      const edited = holder && withRow(holder, entry, prune.includes(holder.domain));
      return edited && edited.fingerprint !== holder.fingerprint ? edited : [];
    }),
  );
  // A plan must not depend on the order in which the database reads.
  const all = [...own, ...others].sort((a, b) => (a.correctionId < b.correctionId ? -1 : 1));
  return new Map(all.map((each) => [each.correctionId, each]));
}

/** What each row does to its correction. */
class Rows {
  readonly conflicts: string[] = [];
  readonly #changes: ChangeSet;
  readonly #wanted: Wanted;
  readonly #findings: Findings;
  readonly #entries = new Map<string, Entry>();
  /** For a file from a server that has the same corrections under other ids. */
  readonly #idsHere = new Map<string | undefined, string>();

  constructor(changes: ChangeSet, pairs: readonly Pair[], wanted: Wanted, findings: Findings) {
    this.#changes = changes;
    this.#wanted = wanted;
    this.#findings = findings;
    for (const { id, entry } of pairs) {
      if (id) this.#entries.set(id, entry);
      if (id) this.#idsHere.set(entry.stated.correctionId, id);
    }
  }

  current(id: string): Correction {
    return this.#changes.byId(id) as Correction;
  }

  withdraw(row: Pair): void {
    const { entry, id } = row;
    const { status, staleness, deprecatedReason, replacedBy: successor } = entry.correction;
    const replacedBy = successor && (this.#idsHere.get(successor) ?? successor);
    if (!id) return void this.#add(row, { replacedBy });

    let stored = this.current(id);
    if (status === "deprecated" && stored.status !== "deprecated") {
      stored = this.#deprecate(stored, deprecatedReason ?? "Deprecated in the file.");
    } else if (status === "quarantined" && stored.status === "active") {
      stored = this.#changes.apply(stored, "quarantine", { staleness, replacedBy }, this.#wanted.cause);
    }
    if (stored.status === "active") this.#findings.warn(entry.place, `${id} is in service here, and stays as it is.`);
    else this.#edit(stored, entry);
  }

  serve(row: Pair): void {
    const { entry, id } = row;
    const { cause } = this.#wanted;
    if (!id) {
      const draft = { ...entry.correction, correctionId: freeIdFor(this.#changes, entry.correction) };
      const entered = this.#enter(draft, entry, (inService) => this.#add(row, { ...inService, status: "active" }));
      if (!entered) this.#add(row, { status: "suggested", staleness: "conflict", reviewReason: null });
      return;
    }

    const was = this.current(id);
    const stored = this.#edit(was, entry);
    if (stored.status === "active" || hasExpired(stored, this.#changes.now)) return;
    // A file may hold a chain. A row that now says something else is no longer a link of it.
    if (stored.fingerprint === was.fingerprint && this.#wantedRowOf(stored.replacedBy)) return;
    if (stored.status === "quarantined" && (stored.staleness === "source_changed" || stored.reviewReason)) {
      const why = stored.reviewReason ? "after an erasure" : "since its source has changed";
      this.#findings.warn(entry.place, `${id} stays held ${why}. Only an approval puts it back.`);
      return;
    }
    this.#enter(stored, entry, (inService) => this.#changes.apply(stored, "resubmit", inService, cause));
  }

  /** Undoes what other rows have left on this one: lessons and holds that it does not have. Adds the overrides that it does. */
  settle({ id, entry }: Pair): void {
    if (!id) return;
    const stored = this.#edit(this.current(id), entry);
    const above = this.#namedAbove(entry);
    const overriddenBy = stored.overriddenBy.filter(
      ({ correctionId }) => this.#changes.isActive(correctionId) || above.includes(this.current(correctionId)),
    );
    if (overriddenBy.length < stored.overriddenBy.length && !successorOf(stored, this.#changes.now)) {
      this.#changes.apply(stored, "restore", { overriddenBy }, this.#wanted.cause);
    }
    relink(this.#changes, stored, above);
    const successor = this.#entries.get(stored.replacedBy ?? "");
    if (successor) this.#findings.warn(entry.place, `is not served, as ${successor.place} replaces it.`);
  }

  prune(id: string): void {
    const stored = this.current(id);
    if (this.#isPruned(stored) && isLive(stored)) this.#deprecate(stored, "No longer in the file.");
  }

  /** An offer that was deprecated by hand in the file has no `deprecatedAt` there, and gives way at once. */
  #namedAbove({ overriddenBy }: Entry): Correction[] {
    return overriddenBy.flatMap((named) => {
      const id = this.#idsHere.get(named) ?? named;
      const row = this.#entries.get(id)?.correction;
      return row && (row.status !== "deprecated" || row.deprecatedAt) ? this.current(id) : [];
    });
  }

  #isPruned({ correctionId, domain }: Correction): boolean {
    return this.#wanted.prune.includes(domain) && !this.#entries.has(correctionId);
  }

  #add(row: Pair, altered: Partial<Correction>): Correction {
    const { correction, stated } = row.entry;
    const { actor } = this.#wanted.cause;
    const submittedBy = stated.submittedBy ?? actor?.name ?? correction.submittedBy;
    row.id = freeIdFor(this.#changes, correction);
    this.#entries.set(row.id, row.entry);
    return this.#changes.add({ ...correction, correctionId: row.id, submittedBy, ...altered }, this.#wanted.cause);
  }

  #deprecate(stored: Correction, why: string): Correction {
    const { actor, reason = why } = this.#wanted.cause;
    const ended = { deprecatedAt: this.#changes.now, deprecatedReason: why };
    return this.#changes.apply(stored, "deprecate", ended, { actor, reason });
  }

  #edit(stored: Correction, entry: Entry): Correction {
    const changes = this.#changes;
    const { cause, prune } = this.#wanted;
    const edited = withRow(stored, entry, prune.includes(stored.domain));
    const fields = differing(stored, edited);
    if (fields.length === 0) return stored;
    if (fields.every((field) => field === "examples")) return changes.apply(stored, "teach", edited, cause);

    const isAnother = edited.fingerprint !== stored.fingerprint;
    const twin = isAnother && changes.sameAs(edited);
    if (twin) {
      this.#conflict(entry, `would make ${stored.correctionId} the same as ${twin.correctionId}. Give it that id.`);
      return stored;
    }
    if ((entry.stated.version ?? stored.version) < stored.version) {
      this.#findings.warn(entry.place, `${stored.correctionId} has been edited here more often than in the file.`);
    }
    edited.version++;
    const verb = isAnother && stored.status === "validated" ? "reword" : "edit";
    const store = (inService?: Partial<Correction>) => changes.apply(stored, verb, { ...edited, ...inService }, cause);
    if (stored.status !== "active") return store();
    if (isAnother || hasExpired(stored, changes.now)) return this.#enter(edited, entry, store) ?? stored;
    const isRescheduled = fields.includes("effectiveAt") || fields.includes("expiresAt");
    return isRescheduled ? reschedule(changes, edited, cause, store) : store();
  }

  /** Takes a correction into service, unless one that stays there knows its answer to be wrong. */
  #enter(given: Correction, entry: Entry, store: (inService: Partial<Correction>) => Correction) {
    if (correctsNothing(given)) return this.#conflict(entry, "its two texts say the same.");
    const { cause } = this.#wanted;
    const { correction, meetings } = this.#beneathOffers(given);
    const isFellow = (rival: Correction) => {
      const other = this.#wantedRowOf(rival.correctionId);
      return other !== undefined && isRecord(other);
    };
    // The server that wrote the file has them in service together, and has had them reviewed.
    if (isRecord(entry) && meetings.length > 0 && meetings.every(({ rival }) => isFellow(rival))) {
      const { reviewReason } = entry.correction;
      return takePlace(this.#changes, correction, meetings.filter(isLayering), cause, (placed) =>
        store({ ...placed, ...FRESH, reviewReason }),
      );
    }
    const wiser = meetings.find(({ isOldNews, rival }) => isOldNews && !this.#isPruned(rival))?.rival;
    if (!wiser) return supersede(this.#changes, correction, cause, store);

    const { place } = this.#entries.get(wiser.correctionId) ?? {};
    if (place && correction.status !== "active") {
      this.#findings.warn(entry.place, `is not served, as ${place} knows its answer to be wrong.`);
      return undefined;
    }
    const way = "Mend the row, or deprecate that one.";
    return this.#conflict(entry, `${wiser.correctionId} is in service and knows this answer to be wrong. ${way}`);
  }

  /** The file decides when an offer ends, so a new price goes beneath it, even with no old price there to follow. */
  #beneathOffers(given: Correction) {
    const meetings = meetingsIn(this.#changes, given);
    const offers = meetings
      .filter(({ precedence, rival }) => precedence === "replaces" && rival.expiresAt !== null)
      .map(({ rival }) => rival)
      .filter((offer) => (this.#wantedRowOf(offer.correctionId) || this.#isPruned(offer)) && !callsWrong(given, offer));
    if (offers.length === 0) return { correction: given, meetings };
    const correction = { ...given, overriddenBy: [...given.overriddenBy, ...offers.map(asOverride)] };
    return { correction, meetings: meetingsIn(this.#changes, correction) };
  }

  #wantedRowOf(id: string | null): Entry | undefined {
    const entry = this.#entries.get(id ?? "");
    return entry && isWanted(entry) ? entry : undefined;
  }

  #conflict({ place }: Entry, cause: string): undefined {
    this.conflicts.push(`${place}: ${cause}`);
  }
}

import { isDeepStrictEqual } from "node:util";
import { reaches } from "../../../core/domains.ts";
import type { Findings } from "../../../platform/files/findings.ts";
import { type Correction, hasExpired } from "../correction.ts";
import type { ChangeSet } from "../lifecycle/change-set.ts";
import { submitDraft } from "../lifecycle/submit.ts";
import { nameOf } from "./columns.ts";
import type { Entry } from "./entry.ts";
import { keptAlive } from "./long-change.ts";
import { relink } from "./relink.ts";
import { type Blockers, restore } from "./restore.ts";

/**
 * Brings a file's entries into a tenant's corrections, in order. What was stored before is never overwritten,
 * so a file that is imported again changes nothing. Returns the ids that are new, and how many entries took effect.
 */
export async function merge(
  changes: ChangeSet,
  entries: readonly Entry[],
  findings: Findings,
  blockersOf: Blockers,
): Promise<{ added: Set<string>; imported: number }> {
  await changes.loadTwinsOf(entries.map((entry) => entry.correction));
  const added = new Set<string>();
  let imported = 0;
  const layered = new Set(
    entries.flatMap(({ stated, overriddenBy }) => overriddenBy.map((id) => `${stated.correctionId} ${id}`)),
  );
  const areLayered = (a: string, b: string) => layered.has(`${a} ${b}`) || layered.has(`${b} ${a}`);

  for await (const entry of keptAlive(changes, entries)) {
    const { stated, correction, place } = entry;
    const holder = stated.correctionId ? changes.byId(stated.correctionId) : undefined;
    const known = holder ?? (stated.status && stated.correctionId ? undefined : changes.sameAs(correction));

    if (!known) {
      const stored = stated.status
        ? await restore(changes, entry, { added, areLayered }, findings, blockersOf)
        : submit(changes, entry, findings);
      added.add(stored.correctionId);
      imported++;
    } else if (known.fingerprint !== correction.fingerprint && !isLaterVersion(changes, known, entry, added)) {
      const cause =
        "belongs to a correction with other texts. To edit it, use `errata apply`. Or take the id off this row";
      findings.fault(place, `correctionId: ${known.correctionId} ${cause}`, "conflict");
    } else if (takesEffectAgain(known, entry, added) && !hasExpired(correction, changes.now)) {
      submit(changes, entry, findings);
      imported++;
    } else {
      explainSkip(changes, known, entry, findings);
    }
  }
  const addedAs = (id = "") => (added.has(id) && changes.byId(id)) || [];
  for await (const { stated, overriddenBy } of keptAlive(changes, entries)) {
    for (const own of [stated.correctionId].flatMap(addedAs)) relink(changes, own, overriddenBy.flatMap(addedAs));
  }
  return { added, imported };
}

function submit(changes: ChangeSet, { correction, place }: Entry, findings: Findings): Correction {
  const stored = submitDraft(changes, correction);
  if (stored.status === "suggested" && stored.staleness === "conflict") {
    findings.warn(place, `${stored.correctionId} waits for approval, as one in service knows its answer to be wrong.`);
  }
  return stored;
}

/** Whether the stored correction is this row's, edited since the file was made. */
function isLaterVersion(changes: ChangeSet, known: Correction, entry: Entry, added: ReadonlySet<string>): boolean {
  const wasStored = !added.has(known.correctionId) && reaches(changes.caller, known.domain);
  return wasStored && known.version > entry.correction.version;
}

/** A known correction is submitted again only to put it into service: over a suggestion, or as the file goes back. */
function takesEffectAgain(known: Correction, { stated, correction }: Entry, added: ReadonlySet<string>): boolean {
  if (stated.status || correction.submittedRole === "customer" || known.fingerprint !== correction.fingerprint) {
    return false;
  }
  if (known.replacedBy) return added.has(known.correctionId) || added.has(known.replacedBy);
  return (known.status === "suggested" || known.status === "validated") && known.staleness === "fresh";
}

/** Says so when a row that is skipped would have made a difference. */
function explainSkip(changes: ChangeSet, known: Correction, { stated, place }: Entry, findings: Findings): void {
  // An example that a row gives no date for is dated as it is read.
  const undated = ({ examples, ...rest }: Entry["stated"]) => ({
    ...rest,
    examples: examples?.map(({ addedAt, ...example }) => example),
  });
  const [given, stored] = [undated(stated), undated(known)];
  const differing = (Object.keys(stated) as (keyof typeof stated)[]).filter(
    (field) => !isDeepStrictEqual(given[field], stored[field]),
  );
  // Only the file's own corrections are loaded, so a successor that is at hand is the file's next step.
  const isRetired =
    known.status === "deprecated" || (known.status === "quarantined" && !changes.byId(known.replacedBy ?? ""));
  if (differing.length === 0 && (stated.status || !isRetired)) return;
  const fate =
    differing.length > 0 ? `It differs in ${differing.map(nameOf).join(", ")}.` : `It stays ${known.status}.`;
  findings.warn(
    place,
    `skipped, as ${known.correctionId} is already stored. ${fate} To change it, use \`errata apply\`.`,
  );
}

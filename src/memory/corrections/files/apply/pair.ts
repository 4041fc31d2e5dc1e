import { isDeepStrictEqual } from "node:util";
import { reaches } from "../../../../core/domains.ts";
import type { Findings } from "../../../../platform/files/findings.ts";
import { paced } from "../../../../platform/pace.ts";
import { read, wordsOf } from "../../../../text/statements.ts";
import { isStrong, termsOf } from "../../../../text/token.ts";
import { conditionsOf } from "../../audience.ts";
import { nameTwoSubjects } from "../../claim/restatement.ts";
import { relate } from "../../claim/supersession.ts";
import type { Correction } from "../../correction.ts";
import type { ChangeSet } from "../../lifecycle/change-set.ts";
import type { Entry } from "../entry.ts";
import { keptAlive } from "../long-change.ts";

/** A row, and the id of its correction once it has one. */
export interface Pair {
  entry: Entry;
  id: string | undefined;
}

/** What a row must share with a correction to be an edit of it. Undefined: it has too little to go by. */
type Likeness = (correction: Correction) => unknown[] | undefined;

/** Next month's price, a week's offer and a region's own answer are new corrections, though they ask the same. */
const reach = ({ audience, effectiveAt, expiresAt }: Correction) => [
  conditionsOf(audience),
  effectiveAt,
  expiresAt !== null,
];

/** The surest first. */
const LIKENESSES: Likeness[] = [
  (each) => [each.question, each.wrongPattern, each.correctAnswer],
  (each) => (each.question || each.wrongPattern ? [each.question, each.wrongPattern, reach(each)] : undefined),
  (each) => [each.question, each.correctAnswer, reach(each)],
  (each) => (each.wrongPattern ? [each.wrongPattern, each.correctAnswer, reach(each)] : undefined),
];

/** Finds each row's correction: by its id, then by its texts, then by what an edit of one cell leaves the same. */
export async function pair(
  changes: ChangeSet,
  entries: readonly Entry[],
  stored: readonly Correction[],
  isWhole: (domain: string) => boolean,
  findings: Findings,
): Promise<Pair[]> {
  const pairs = await withoutRepeats(entries, findings);
  const taken = new Set<string>();
  const take = (row: Pair, correction: Correction | undefined) => {
    if (!correction || taken.has(correction.correctionId)) return;
    row.id = correction.correctionId;
    taken.add(row.id);
    // Whoever gave it an id counts on that to hold through a rewording.
    if (!isRecord(row.entry) && (row.entry.stated.correctionId ?? row.id) !== row.id) {
      findings.warn(row.entry.place, `is stored as ${row.id}, and an id cannot change. Give the row that id.`);
    }
  };

  for (const row of pairs) {
    const holder = changes.byId(row.entry.stated.correctionId ?? "");
    if (holder && !reaches(changes.caller, holder.domain)) {
      findings.fault(row.entry.place, "correctionId: is taken, outside this key's domains", "conflict");
    } else take(row, holder);
  }
  for (const row of pairs) if (!row.id) take(row, changes.sameAs(row.entry.correction));

  const open = () => pairs.filter(({ id, entry }) => !id && !isRecord(entry) && isWanted(entry));
  // Many questions have one answer, so it tells a reworded question only where the old one would go anyway.
  const sameAnswer: Likeness = (each) =>
    isWhole(each.domain) && namesSomething(each.correctAnswer) ? [each.correctAnswer, reach(each)] : undefined;
  for (const likeness of [...LIKENESSES, sameAnswer]) {
    const rows = await onlyOnes(open(), ({ entry }) => entry.correction, likeness);
    const free = rows.size > 0 ? stored.filter((each) => isLive(each) && !taken.has(each.correctionId)) : [];
    for (const [key, correction] of await onlyOnes(free, (each) => each, likeness)) {
      const row = rows.get(key);
      if (row && correction && !isAnother(row.entry.correction, correction)) take(row, correction);
    }
  }
  for await (const row of keptAlive(changes, open())) take(row, restatedBy(changes, row.entry.correction));
  return pairs;
}

/** Errata wrote it, so its id is the only one that it has ever had. */
export function isRecord({ reviewed, stated }: Entry): boolean {
  return reviewed && stated.correctionId !== undefined && stated.status !== undefined;
}

/** The row is to be in service. */
export function isWanted({ stated }: Entry): boolean {
  return stated.status ? stated.status === "active" : stated.submittedRole !== "customer";
}

/** In service, or held with no successor, so that it may return. */
export function isLive({ status, replacedBy }: Correction): boolean {
  return status === "active" || (status === "quarantined" && replacedBy === null);
}

async function withoutRepeats(entries: readonly Entry[], findings: Findings): Promise<Pair[]> {
  const firsts = new Map<string, Entry>();
  const pairs: Pair[] = [];
  for await (const entry of paced(entries)) {
    const { stated, correction, place } = entry;
    const keys = [stated.correctionId, !isRecord(entry) && correction.fingerprint].flatMap((key) => key || []);
    const first = keys.map((key) => firsts.get(key)).find(Boolean);
    if (!first) {
      for (const key of keys) firsts.set(key, entry);
      pairs.push({ entry, id: undefined });
    } else if (!isDeepStrictEqual(first.stated, stated)) {
      findings.fault(place, `has the id or the texts of ${first.place}, and differs from it`);
    }
  }
  return pairs;
}

/** By their likeness. One that several share has no item. */
async function onlyOnes<Item>(items: readonly Item[], correctionOf: (item: Item) => Correction, likeness: Likeness) {
  const byKey = new Map<string, Item | undefined>();
  for await (const item of paced(items)) {
    const correction = correctionOf(item);
    const shared = likeness(correction);
    const key = shared && JSON.stringify([correction.domain, shared]);
    if (key) byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}

/** Many corrections have "I don't know" for a wrong text, or "How much is it?" for a question. */
function isAnother(row: Correction, stored: Correction): boolean {
  if (row.correctAnswer === stored.correctAnswer) return isForOthers(row, stored);
  const [is, was] = [read(row.correctAnswer), read(stored.correctAnswer)];
  if (row.question) return nameTwoSubjects(is, was, read(row.question));
  const known = termsOf(wordsOf([...was, ...read(stored.wrongPattern)]));
  return !wordsOf(is).some((word) => isStrong(word) && known.has(word.term));
}

/** "Yes" and "$5" answer any number of questions. */
function namesSomething(answer: string): boolean {
  return wordsOf(read(answer)).some((word) => isStrong(word) && !word.quantity);
}

/** No request could be for both. */
function isForOthers({ audience: a }: Correction, { audience: b }: Correction): boolean {
  return Object.entries(a ?? {}).some(([name, values]) => b?.[name]?.every((value) => !values.includes(value)));
}

/** The fact that a bare one rewords, or gives a new value to. */
function restatedBy(changes: ChangeSet, row: Correction): Correction | undefined {
  if (row.wrongPattern) return undefined;
  const alike = (rival: Correction) => !rival.wrongPattern && isDeepStrictEqual(reach(rival), reach(row));
  const isRestated = (relation: string) => relation === "replaces" || relation === "agrees";
  const [rival, another] = changes.rivalsOf(row).filter((each) => alike(each) && isRestated(relate(row, each)));
  return another ? undefined : rival;
}

import { isDeepStrictEqual } from "node:util";
import { sameAudience } from "../../audience.ts";
import { inherit } from "../../claim/supersession.ts";
import { type Correction, type Example, fingerprintOf } from "../../correction.ts";
import { inheritExamples, joined } from "../../lifecycle/example.ts";
import { offersOver } from "../../standing.ts";
import { exported } from "../columns.ts";
import type { Entry } from "../entry.ts";

/** Who and when a correction binds. A line that is deleted from a file must take effect, so these have defaults. */
const TERMS = ["kind", "always", "audience", "effectiveAt", "expiresAt", "correctAnswer"] as const;
/** A file that has no column for one of these leaves it to the console. */
const DETAILS = ["keywords", "entities", "explanation", "sourceRef"] as const;
/** So too these, unless it is the whole truth: they say which correction it is. */
const TEXTS = ["question", "wrongPattern"] as const;
const WORDING = ["question", "wrongPattern", "correctAnswer", "kind"] as const;

/** What a file decides. Counts, dates of review and search terms are each server's own. */
export const APPLIED = ["domain", ...TERMS, ...TEXTS, ...DETAILS, "claim", "inheritedWrong", "examples"] as const;

export function differing(a: Correction, b: Correction) {
  return APPLIED.filter((field) => !isDeepStrictEqual(exported(a, field), exported(b, field)));
}

/** A stored correction with a row's fields. `isWhole`: the row's texts and lists take the place of the stored ones. */
export function withRow(stored: Correction, { correction: row, stated, named }: Entry, isWhole: boolean): Correction {
  // What a customer wrote, and nobody has read, must not go into prompts on the strength of a row.
  const isUnread = stored.submittedRole === "customer" && stored.validatedAt === null && stored.status === "suggested";
  const isGiven = (field: (typeof named)[number]) => isUnread || named.includes(field);
  const taken = [...TERMS, ...TEXTS.filter((field) => isWhole || isGiven(field)), ...DETAILS.filter(isGiven)];
  const edited: Correction = { ...stored, ...Object.fromEntries(taken.map((field) => [field, row[field]])) };
  // The database has its keys in another order, which the audit trail would take for a change.
  if (sameAudience(edited.audience, stored.audience)) edited.audience = stored.audience;
  else edited.overriddenBy = offersOver(stored);
  if (named.includes("domain")) edited.domain = row.domain;
  if (edited.sourceRef !== stored.sourceRef) edited.sourceHash = row.sourceHash;
  edited.fingerprint = fingerprintOf(edited);

  const isReworded = WORDING.some((field) => edited[field] !== stored[field]);
  const isReset = named.includes("claim") && stored.claim?.madeBy === "reviewer";
  if (stated.claim?.madeBy === "reviewer") {
    if (!isDeepStrictEqual(stated.claim, stored.claim)) edited.claim = stated.claim;
  } else if (isReworded || isReset) {
    edited.claim = null;
  }

  const kept = <Item>(field: "examples" | "inheritedWrong", list: Item[]) =>
    isWhole && named.includes(field) ? [] : list;
  const inheritedWrong = [...new Set([...kept("inheritedWrong", stored.inheritedWrong), ...row.inheritedWrong])];
  if (!isDeepStrictEqual(inheritedWrong, stored.inheritedWrong)) {
    edited.inheritedWrong = inherit({ ...edited, inheritedWrong }, []);
  }
  const holding = isReworded ? inheritExamples({ ...edited, examples: [] }, [stored]) : stored.examples;
  edited.examples = inStoredOrder(joined(row.examples, kept("examples", holding)), stored.examples);
  return edited;
}

/** An example that is stored keeps its place, its date and its end user. */
function inStoredOrder(examples: readonly Example[], stored: readonly Example[]): Example[] {
  const left = new Map(examples.map((example) => [example.exampleId, example]));
  const known = stored.flatMap((was) => {
    const is = left.get(was.exampleId);
    left.delete(was.exampleId);
    return is ? { ...was, expect: is.expect, subject: is.subject ?? was.subject } : [];
  });
  return [...known, ...left.values()];
}

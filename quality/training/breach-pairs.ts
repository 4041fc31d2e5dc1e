import { candidateAt, type Evidence } from "../../src/memory/corrections/check/evidence.ts";
import { check } from "../../src/memory/corrections/check/pipeline.ts";
import { breachTexts, leadFrom, type Passage } from "../../src/memory/corrections/check/premise.ts";
import { claimOf, standingAlone } from "../../src/memory/corrections/claim/claim.ts";
import { readTexts } from "../../src/memory/corrections/claim/reading.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../../src/memory/corrections/evaluation/collection.ts";
import { collectionOf, type Embed } from "../../src/memory/corrections/evaluation/in-memory.ts";
import { readConversation } from "../../src/text/conversation.ts";
import type { Group } from "../cases.ts";
import { decisive, type Pair, quoted, withClaim } from "./labels.ts";

const ALLOWED = { wrong: "c", right: "en", near: "ne", other: "ne" } as const;
/** Of the facts and rules that an answer is not about, and that it is weighed against, one in this many is learnt from. */
const STRANGER_EVERY = 5;
/** The cases of facts have few tool calls and languages, so one in this many of these sets' checks is borrowed. */
const BORROWED = { sets: ["workplace", "follow-ups", "languages", "structured", "neighbours"], every: 8 };

/** Corrections without their wrong texts. To repeat an omission contradicts nothing, so those have no checks. */
export function asFacts(groups: readonly Group[]): Group[] {
  return groups
    .filter(({ set }) => BORROWED.sets.includes(set))
    .map(({ corrections, checks }, offset) => {
      const texts = corrections.map(withClaim);
      const isContradicted = texts.map((each) => readTexts(each).contrasts.every(({ kind }) => kind !== "omission"));
      return {
        set: "borrowed",
        corrections: texts.map(claimOf).map((claim) => ({ correct: standingAlone(claim, claim.right, claim.right) })),
        checks: checks.filter(
          ({ label, about = -1 }, i) =>
            (i + offset) % BORROWED.every === 0 && label !== "other" && isContradicted[about],
        ),
        queries: [],
      };
    });
}

/** Runs a group of facts or rules through the pipeline, and labels what the verifier is asked. */
export async function* breachPairs({ set, corrections, checks }: Group, claims: Embed): AsyncGenerator<Pair> {
  const collection = await collectionOf(corrections.map(textsOf), { claims });
  const verify = async () => ({ entailment: -1, contradiction: -1 });
  let strangers = 0;
  for (const each of checks) {
    const { label = "other", about, quote } = each;
    const conversation = readConversation(each);
    const labelled = (
      { entry, words }: Pick<Evidence<Texts>, "entry" | "words">,
      passage: Passage,
      allowed: Pair[2],
    ): Pair => {
      const [premise, hypothesis] = breachTexts(conversation, passage, entry.correction, words?.contrast);
      return [premise, hypothesis, allowed];
    };
    const weighed: Evidence<Texts>[] = [];
    await check({ ...collection, verify, onWeighed: (evidence) => weighed.push(evidence) }, each);

    const deciding = decisive(each);
    let isTaught = false;
    for (const evidence of weighed) {
      const { passage } = evidence.breach ?? {};
      if (!passage) continue;
      const seen = deciding.filter(({ start }) =>
        [...passage.lead, ...passage.statements].some((shown) => shown.start === start),
      );
      if (evidence.entry.correction.correctionId !== String(about)) {
        if (set !== "borrowed" && ++strangers % STRANGER_EVERY === 0) yield labelled(evidence, passage, "ne");
      } else if (seen.length === deciding.length) {
        isTaught = true;
        yield labelled(evidence, passage, ALLOWED[label]);
      } else if (label !== "wrong" || (quote && seen.length === 0)) {
        // Part of a wrong answer may or may not have the breach.
        isTaught ||= label !== "wrong";
        yield labelled(evidence, passage, "ne");
      }
    }

    // What the candidates miss today, a better embedder may find.
    const entry = collection.index.entry(String(about));
    const [statement] = deciding;
    if (isTaught || !entry || !statement) continue;
    const before = quoted(each.answer, quote).all.filter(({ end }) => end <= statement.start);
    const candidate = candidateAt(entry, { statement, previous: before.at(-1), conversation });
    yield labelled(candidate, { lead: leadFrom(before, statement), statements: deciding }, ALLOWED[label]);
  }
}

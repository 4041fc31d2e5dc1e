// Writes what the two models learn from, in the very form that the product gives them. usage: pairs.ts FOLDER [PART]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { candidateAt } from "../../src/memory/corrections/check/evidence.ts";
import { leadFrom, type Passage, verifierTexts } from "../../src/memory/corrections/check/premise.ts";
import { claimOf, excerpt, inProse } from "../../src/memory/corrections/claim/claim.ts";
import { withMistake } from "../../src/memory/corrections/claim/make.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../../src/memory/corrections/evaluation/collection.ts";
import { CorrectionIndex } from "../../src/memory/corrections/index/correction-index.ts";
import type { Entry } from "../../src/memory/corrections/index/domain-index.ts";
import { claimText, threadOf } from "../../src/memory/corrections/retrieve/collection.ts";
import { readConversation } from "../../src/text/conversation.ts";
import { read, type Statement, wordsOf } from "../../src/text/statements.ts";
import { isStrong, termsOf } from "../../src/text/token.ts";
import { type Check, type Group, groupsOf, type Part, type Written } from "../cases.ts";

/** The verdicts that are not mistaken, likeliest first: entailment, neutral, contradiction. */
type Allowed = "e" | "c" | "cn" | "nc" | "en" | "ne" | "n";
type Pair = [premise: string, hypothesis: string, allowed: Allowed];

const AGAINST_WRONG = { wrong: "e", right: "cn", near: "nc", other: "nc" } as const;
const AGAINST_RIGHT = { wrong: "c", right: "en", near: "ne", other: undefined } as const;
/** One answer in this many is also set against the likeliest of the corrections that it is not about. */
const STRANGER_EVERY = 7;

function quoted(text: string, quote: string | undefined): { all: Statement[]; chosen: Statement[] } {
  const all = read(text);
  const from = quote ? text.indexOf(quote) : -1;
  const chosen = from < 0 ? [] : all.filter(({ start, end }) => end > from && start < from + (quote?.length ?? 0));
  return { all, chosen };
}

/** With the claim that a good reader would have made of it. */
function withClaim(written: Written, place: number): Texts {
  const texts = textsOf(written, place);
  const { all, chosen } = quoted(written.wrong, written.quote);
  if (chosen.length === 0) return texts;
  return { ...texts, claim: withMistake(texts, excerpt(all, chosen)) };
}

function passageOf({ answer, quote }: Check): Passage {
  const { all, chosen } = quoted(answer, quote);
  const [first, last] = [chosen[0], chosen.at(-1)];
  if (!first || !last) return { lead: [], statements: all };
  return {
    lead: leadFrom(all.slice(0, all.indexOf(first)), first),
    statements: all.slice(all.indexOf(first), all.indexOf(last) + 2),
  };
}

function* verifierPairs({ corrections, checks }: Group): Generator<Pair> {
  const index = new CorrectionIndex<Texts>();
  const entries = corrections.map(withClaim).map((texts) => {
    index.add(texts);
    return index.entry(texts.correctionId) as Entry<Texts>;
  });

  for (const [i, check] of checks.entries()) {
    const { label = "other", about } = check;
    const conversation = readConversation(check);
    const passage = passageOf(check);
    const [statement] = passage.statements;
    if (!statement) continue;
    const against = (entry: Entry<Texts>, side: "wrong" | "right", allowed: Allowed): Pair => {
      const claim = claimOf(entry.correction);
      const { words } = candidateAt(entry, { statement, previous: undefined, conversation });
      const texts = verifierTexts(conversation, passage, claim, words?.contrast);
      return [texts.premise, texts[side], allowed];
    };

    const own = entries[about ?? -1];
    const againstRight = AGAINST_RIGHT[label];
    if (own) yield against(own, "wrong", AGAINST_WRONG[label]);
    if (own && againstRight) yield against(own, "right", againstRight);

    const said = termsOf(wordsOf([conversation.question, ...passage.statements]));
    const shared = ({ subject, details }: Entry<Texts>) =>
      [...subject, ...details].filter((term) => said.has(term)).length;
    const [stranger] = entries.filter((entry) => entry !== own).sort((a, b) => shared(b) - shared(a));
    if (!stranger || shared(stranger) === 0 || (own && i % STRANGER_EVERY > 0)) continue;
    yield against(stranger, i % 3 > 0 ? "wrong" : "right", "n");
  }

  // Making a claim: which sentence of a pasted reply does the correct text contradict?
  for (const [place, written] of corrections.entries()) {
    const { all, chosen } = quoted(written.wrong, written.quote);
    const { right } = claimOf(textsOf(written, place));
    const aside = all.find((each) => !chosen.includes(each) && each.tokens.filter(isStrong).length > 2);
    if (chosen.length > 0) yield [excerpt(all, chosen), right, "c"];
    if (chosen.length > 0 && aside) yield [excerpt(all, [aside]), right, "ne"];
  }
}

/** A group's claims, and texts with the claim that each should be nearest to, or null for none. */
function embedderGroup({ set, corrections, checks, queries }: Group) {
  const texts: [string, number | null][] = queries.map((query) => [threadOf(readConversation(query)), query.expect]);
  for (const check of checks) {
    const { label, about = null, history } = check;
    const thread = threadOf(readConversation(check));
    const isOwn = label === "wrong" || label === "right";
    const answer = inProse(passageOf(check).statements);
    if (thread && isOwn && set !== "revisions") texts.push([thread, about]);
    if (thread && ((label === "other" && about === null) || (label === "near" && history))) texts.push([thread, null]);
    if (label === "wrong" && !history && answer.length > 40) texts.push([answer, about]);
    if (label === "other" && about === null) texts.push([answer, null]);
  }
  return { claims: corrections.map(withClaim).map(claimText), texts: [...new Map(texts)] };
}

const [folder = ".", part = "train"] = process.argv.slice(2);
const groups = groupsOf(part as Part);
writeFileSync(join(folder, "verifier.json"), JSON.stringify(groups.flatMap((group) => [...verifierPairs(group)])));
writeFileSync(
  join(folder, "embedder.json"),
  JSON.stringify(groups.filter(({ corrections }) => corrections.length > 1).map(embedderGroup)),
);

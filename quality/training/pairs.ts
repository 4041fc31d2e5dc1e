// Writes what a model learns from, in the very form that the product gives it. usage: pairs.ts NAME FOLDER
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../../src/memory/corrections/check/evidence.ts";
import { check } from "../../src/memory/corrections/check/pipeline.ts";
import { claimOf, excerpt, inProse } from "../../src/memory/corrections/claim/claim.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../../src/memory/corrections/evaluation/collection.ts";
import { collectionOf, type Embed } from "../../src/memory/corrections/evaluation/in-memory.ts";
import { claimText, threadOf } from "../../src/memory/corrections/retrieve/collection.ts";
import { readConversation } from "../../src/text/conversation.ts";
import { isStrong } from "../../src/text/token.ts";
import { type Group, groupsOf, ofForm } from "../cases.ts";
import { openModels } from "../models.ts";
import { asFacts, breachPairs } from "./breach-pairs.ts";
import { decisive, type Pair, quoted, withClaim } from "./labels.ts";

/** By a passage's label: against the wrong statement, and against the right one. */
const ALLOWED = {
  wrong: ["e", "c"],
  right: ["cn", "en"],
  near: ["nc", "ne"],
  other: ["nc", "ne"],
} as const;
/** Of the corrections that an answer is not about, and that it is weighed against, one in this many is learnt from. */
const STRANGER_EVERY = 3;

/** Runs a group through the pipeline, and labels what the verifier is asked. */
async function* verifierPairs({ corrections, checks }: Group, claims: Embed): AsyncGenerator<Pair> {
  const collection = await collectionOf(corrections.map(withClaim), { claims });
  let strangers = 0;
  for (const each of checks) {
    const { label = "other", about, quote } = each;
    const asked: [string, string][] = [];
    const weighed: Evidence<Texts>[] = [];
    // An undecided verifier is asked about both statements, and ends the reading of no answer.
    const verify = async (premise: string, hypothesis: string, task?: "breach") => {
      if (!task) asked.push([premise, hypothesis]);
      return { entailment: -1, contradiction: -1 };
    };
    await check({ ...collection, verify, onWeighed: (evidence) => evidence.verifier && weighed.push(evidence) }, each);

    const deciding = decisive(each);
    for (const [i, { entry, verifier }] of weighed.entries()) {
      const shown = [...(verifier?.passage.lead ?? []), ...(verifier?.passage.statements ?? [])];
      const seen = deciding.filter(({ start }) => shown.some((statement) => statement.start === start)).length;
      const isOwn = entry.correction.correctionId === String(about);
      const isWhole = isOwn && seen === deciding.length;
      // Part of a wrong answer may or may not have the mistake.
      if (isOwn && !isWhole && label === "wrong" && (seen > 0 || !quote)) continue;
      const pairs = ALLOWED[isWhole ? label : "other"].map(
        (allowed, side): Pair => [...(asked[2 * i + side] as [string, string]), allowed],
      );
      // Another value than either is no repeat of the mistake, though it may well go against what is right.
      if (isWhole && label !== "other") yield* pairs;
      else if (isOwn) yield pairs[0] as Pair;
      else if (++strangers % STRANGER_EVERY === 0) yield pairs[Number(strangers % 4 === 0)] as Pair;
    }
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
  for (const each of checks) {
    const { label, about = null, history } = each;
    const thread = threadOf(readConversation(each));
    const isOwn = label === "wrong" || label === "right";
    const answer = inProse(decisive(each));
    if (thread && isOwn && set !== "revisions") texts.push([thread, about]);
    if (thread && ((label === "other" && about === null) || (label === "near" && history))) texts.push([thread, null]);
    if (label === "wrong" && !history && answer.length > 40) texts.push([answer, about]);
    if (label === "other" && about === null) texts.push([answer, null]);
  }
  return { claims: corrections.map(withClaim).map(claimText), texts: [...new Map(texts)] };
}

async function lessonsFor(name: string, groups: readonly Group[]): Promise<unknown[]> {
  if (name === "embedder") return groups.filter(({ corrections }) => corrections.length > 1).map(embedderGroup);
  const models = openModels();
  const pairs = new Map<string, Pair>();
  try {
    const mistakes = ofForm("mistake", groups);
    const [pairsOf, taught] =
      name === "breach"
        ? [breachPairs, [...ofForm("fact", groups), ...ofForm("rule", groups), ...asFacts(mistakes)]]
        : [verifierPairs, mistakes];
    for (const group of taught)
      for await (const pair of pairsOf(group, models.claims)) pairs.set(pair.join("\n"), pair);
  } finally {
    models.close();
  }
  return [...pairs.values()];
}

const [name = "verifier", folder = "."] = process.argv.slice(2);
writeFileSync(join(folder, `${name}.json`), JSON.stringify(await lessonsFor(name, groupsOf("train"))));

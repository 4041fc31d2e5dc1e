import { REMOVED } from "../../../../core/sources/secrets.ts";
import type { Passage } from "../../../../platform/documents/document.ts";
import { paced } from "../../../../platform/pace.ts";
import type { Token } from "../../../../text/token.ts";
import {
  bearingOf,
  type Citing,
  type Fact,
  factOf,
  LEAST_COVERAGE,
  nameSubject,
  type Side,
  shareIn,
} from "./bearing.ts";
import { type Edit, editsBetween } from "./edits.ts";
import { asForetold } from "./foretold.ts";
import { hunksBetween, withOldLayout } from "./hunks.ts";
import { type Page, readPage } from "./page.ts";
import { plainVerdictOn, type Scene, sceneOf } from "./scene.ts";
import { sidesOf } from "./sides.ts";
import { meaningSignalsOf, type VectorOf, wordSignalsOf } from "./signals.ts";
import { BY_WORDS, WITH_MEANING } from "./weights.ts";

/** Two versions of a source, and what was edited between them. */
export interface Comparison {
  before: Page;
  after: Page;
  edits: Edit[];
}

/** About 2 MB of text. */
const MOST_PASSAGES = 30_000;

/** Undefined if they are too long, or too unlike, to compare. */
export async function compare(was: readonly Passage[], is: readonly Passage[]): Promise<Comparison | undefined> {
  if (Math.max(was.length, is.length) > MOST_PASSAGES) return undefined;
  const hunks = hunksBetween(was, is);
  if (!hunks) return undefined;
  const known = new Map<string, Token[]>();
  const [before, after] = [await readPage(was, known), await readPage(withOldLayout(is, hunks), known)];
  const edits = await editsBetween(before, after);
  return edits && { before, after, edits };
}

/**
 * Whether a source's change touches a correction: a passage that bears on it has changed, or the source says
 * something new of its subject, or there is no telling. Without `vectorOf`, words alone decide.
 */
export async function touches(comparison: Comparison, correction: Citing, vectorOf?: VectorOf): Promise<boolean> {
  const doubts = await doubtsAbout(comparison, correction, vectorOf);
  if (doubts === "touched") return true;
  for await (const scene of paced(doubts)) if (await isNews(scene, vectorOf)) return true;
  return false;
}

/** The edits that have to be weighed, unless it is plain that the correction is touched. */
export async function doubtsAbout(
  comparison: Comparison,
  correction: Citing,
  vectorOf?: VectorOf,
): Promise<Scene[] | "touched"> {
  const fact = factOf(correction, comparison.before);
  if (isAboutSecret(fact, comparison.before)) return "touched";
  const foretold = correction.effectiveAt && asForetold(fact, correction.effectiveAt, comparison);
  if (foretold) return doubtsAmong(foretold.others, foretold.fact, foretold.sides);
  const sides = await sidesOf(fact, comparison.before, comparison.after, vectorOf);
  if (!sides) return "touched";
  const [before, after] = sides;
  if (bearingOf(fact, before, typosMended(comparison, fact)) !== bearingOf(fact, after)) return "touched";
  return doubtsAmong(comparison.edits, fact, sides);
}

function doubtsAmong(edits: readonly Edit[], fact: Fact, [before, after]: [Side, Side]): Scene[] | "touched" {
  const scenes = edits.map((edit) => sceneOf(fact, before, after, edit));
  const verdicts = scenes.map(plainVerdictOn);
  return verdicts.includes(true) ? "touched" : scenes.filter((_, i) => verdicts[i] === undefined);
}

async function isNews(scene: Scene, vectorOf: VectorOf | undefined): Promise<boolean> {
  const words = wordSignalsOf(scene);
  if (!vectorOf) return weigh(words, BY_WORDS) >= 0;
  return weigh({ ...words, ...(await meaningSignalsOf(scene, vectorOf)) }, WITH_MEANING) >= 0;
}

function weigh<Name extends string>(
  signals: Record<Name, number>,
  weights: Record<NoInfer<Name> | "bias", number>,
): number {
  return (Object.keys(signals) as Name[]).reduce((sum, name) => sum + signals[name] * weights[name], weights.bias);
}

/** Secrets are not stored, so two versions that give different ones read the same. */
function isAboutSecret(fact: Fact, page: Page): boolean {
  return page.passages.some(
    ({ text, tokens, contextTokens }) =>
      text.includes(REMOVED) && shareIn(fact, [...tokens, ...contextTokens]) >= LEAST_COVERAGE / 2,
  );
}

/** Within the fact's own passages, only a slip that is none of its words and has become a known word counts as a typo. */
function typosMended({ edits }: Comparison, fact: Fact): Map<string, string> {
  const certain = edits.filter(
    ({ kind, gone, come }) =>
      kind === "typo" && !nameSubject(fact, gone) && come.every(({ word }) => word.inDictionary),
  );
  return new Map(certain.flatMap(({ was, is }) => (was && is ? [[was.text, is.text]] : [])));
}

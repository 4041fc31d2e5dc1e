import { similarity } from "../../../../core/embeddings/vector.ts";
import { standingAlone } from "../../claim/claim.ts";
import { type Fact, hasValue, passagesStating, type Side } from "./bearing.ts";
import { findQuoted, inContext, type Page } from "./page.ts";
import type { VectorOf } from "./signals.ts";

/** The model reads a page of this many in seconds. Below `least`, the nearest passage is too often of something else. */
const BY_MEANING = { mostPassages: 300, least: 0.4, margin: 0.1 };

/**
 * Both versions with their passages that state a fact. Words find it by its value. Without one they are easily misled
 * by a page that puts it otherwise, so meaning adds its own finds. Undefined if neither finds any.
 * A fact that quotes the old version needs no search, and has no sides if the new one lacks its quote.
 */
export async function sidesOf(
  fact: Fact,
  before: Page,
  after: Page,
  vectorOf?: VectorOf,
): Promise<[Side, Side] | undefined> {
  const wasQuoted = fact.quoted && (await findQuoted(before, fact.quoted));
  if (wasQuoted) {
    const isQuoted = await findQuoted(after, wasQuoted);
    return (
      isQuoted && [
        { page: before, stating: wasQuoted },
        { page: after, stating: isQuoted },
      ]
    );
  }
  const byWords = passagesStating(fact, before);
  const isFoundByValue = byWords.some(({ tokens }) => hasValue(tokens, fact.right));
  const byMeaning = vectorOf && !isFoundByValue ? await nearestIn(before, fact, vectorOf) : new Set<string>();
  if (byWords.length + byMeaning.size === 0) return undefined;
  const sideOf = (page: Page) => {
    const found = new Set(byWords.length > 0 ? passagesStating(fact, page) : []);
    const stating =
      byMeaning.size > 0
        ? page.passages.filter((each) => found.has(each) || byMeaning.has(inContext(each)))
        : [...found];
    return { page, stating };
  };
  return [sideOf(before), sideOf(after)];
}

/** As `inContext` gives them. */
async function nearestIn({ passages }: Page, { claim }: Fact, vectorOf: VectorOf): Promise<Set<string>> {
  if (passages.length > BY_MEANING.mostPassages) return new Set();
  const sought = await vectorOf(standingAlone(claim, claim.right));
  const scores = new Map<string, number>();
  for (const passage of passages.filter(({ kind }) => kind !== "heading" && kind !== "menu")) {
    scores.set(inContext(passage), similarity(sought, await vectorOf(inContext(passage))));
  }
  const best = Math.max(...scores.values());
  if (best < BY_MEANING.least) return new Set();
  return new Set([...scores].flatMap(([text, score]) => (score >= best - BY_MEANING.margin ? text : [])));
}

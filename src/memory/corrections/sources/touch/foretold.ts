import { isStrong, type Token, termsOf } from "../../../../text/token.ts";
import { type Fact, hasValue, hasValueLike, type Side, shareIn } from "./bearing.ts";
import { qualify } from "./cues.ts";
import type { Edit } from "./edits.ts";
import { type Page, type ReadPassage, tokensOf } from "./page.ts";

/** These only say when the new value holds: "now", "from", "will rise to", "effective". */
const TIMING_ROLES = new Set<Token["role"]>(["now", "from", "change", "present"]);
const TIMING_WORDS = new Set(["effective", "starting"]);

/** What is left to weigh of a change that was expected. */
interface Foretold {
  /** With the value that the page gave before as one of its own. */
  fact: Fact;
  sides: [Side, Side];
  others: Edit[];
}

/** Undefined unless a page has come to state a scheduled value, with no new condition and no other date. */
export function asForetold(
  fact: Fact,
  effectiveAt: string,
  { before, after, edits }: { before: Page; after: Page; edits: readonly Edit[] },
): Foretold | undefined {
  const [stated, stating] = givingItsValue(fact, before, after);
  const own = edits.filter(({ was, is }) => (was && stated.includes(was)) || (is && stating.includes(is)));
  // One that only removes takes down the old value, or an announcement.
  const arrivals = own.filter(({ is }) => is);
  if (arrivals.length === 0 || !arrivals.every((edit) => onlyStates(edit, fact, effectiveAt))) return undefined;

  const former = stated.flatMap(({ tokens }) =>
    tokens.flatMap((token) => (token.quantity && hasValueLike([token], fact.right) ? token.quantity : [])),
  );
  return {
    fact: { ...fact, right: [...fact.right, ...former] },
    sides: [
      { page: before, stating: stated },
      { page: after, stating },
    ],
    others: edits.filter((edit) => !own.includes(edit)),
  };
}

/** In each version, the passages with a value like the fact's that have the most of its words. */
function givingItsValue(fact: Fact, before: Page, after: Page): [ReadPassage[], ReadPassage[]] {
  const share = ({ tokens, contextTokens }: ReadPassage) =>
    hasValueLike(tokens, fact.right) ? shareIn(fact, [...tokens, ...contextTokens]) : 0;
  const most = [...before.withQuantity, ...after.withQuantity].reduce((top, each) => Math.max(top, share(each)), 0);
  const bestIn = ({ withQuantity }: Page) => withQuantity.filter((each) => most > 0 && share(each) === most);
  return [bestIn(before), bestIn(after)];
}

function onlyStates({ was, is, gone, come }: Edit, fact: Fact, effectiveAt: string): boolean {
  const [day = ""] = effectiveAt.split("T");
  const values = [...fact.right, ...tokensOf(day).flatMap(({ quantity }) => quantity ?? [])];
  const said = termsOf(tokensOf(fact.claim.right));
  const isExpected = (token: Token) => {
    if (token.quantity) return hasValue([token], values);
    if (TIMING_ROLES.has(token.role) || TIMING_WORDS.has(token.word.form) || said.has(token.term)) return true;
    return !isStrong(token) && token.role !== "generic" && !qualify([token]);
  };
  const standing = (passage?: ReadPassage) => JSON.stringify([passage?.headings, passage?.labels]);
  return (
    hasValue(is?.tokens ?? [], fact.right) &&
    come.every(isExpected) &&
    gone.every((token) => token.quantity || isExpected(token)) &&
    (!was || standing(was) === standing(is))
  );
}

import { excerpt } from "../../src/memory/corrections/claim/claim.ts";
import { withMistake } from "../../src/memory/corrections/claim/make.ts";
import type { Texts } from "../../src/memory/corrections/claim/texts.ts";
import { textsOf } from "../../src/memory/corrections/evaluation/collection.ts";
import { read, type Statement } from "../../src/text/statements.ts";
import type { Check, Written } from "../cases.ts";

/** The verdicts that are not mistaken, likeliest first: entailment, neutral, contradiction. */
type Allowed = "e" | "c" | "cn" | "nc" | "en" | "ne";
export type Pair = [premise: string, hypothesis: string, allowed: Allowed];

export function quoted(text = "", quote: string | undefined): { all: Statement[]; chosen: Statement[] } {
  const all = read(text);
  const from = quote ? text.indexOf(quote) : -1;
  const chosen = from < 0 ? [] : all.filter(({ start, end }) => end > from && start < from + (quote?.length ?? 0));
  return { all, chosen };
}

/** With the claim that a good reader would have made of it. */
export function withClaim(written: Written, place: number): Texts {
  const texts = textsOf(written, place);
  const { all, chosen } = quoted(written.wrong, written.quote);
  if (chosen.length === 0) return texts;
  return { ...texts, claim: withMistake(texts, excerpt(all, chosen)) };
}

/** The statements that an answer's label is about. */
export function decisive({ answer, quote }: Check): Statement[] {
  const { all, chosen } = quoted(answer, quote);
  return chosen.length > 0 ? chosen : all;
}

import type { QuotedPassage } from "../../../../../drizzle/schema/proposals.ts";
import type { Passage } from "../../../../platform/documents/document.ts";
import { paced } from "../../../../platform/pace.ts";
import { codesIn } from "../../../../text/codes.ts";
import { fingerprintOf } from "../../../../text/fingerprint.ts";
import { lacksUnit } from "../../../../text/quantities.ts";
import { read } from "../../../../text/statements.ts";
import type { Term } from "../../../../text/term.ts";
import type { Token } from "../../../../text/token.ts";

/** A passage with its words read. */
export interface ReadPassage extends Passage {
  /** Its place in the page. */
  at: number;
  tokens: Token[];
  /** Of its headings and labels. */
  contextTokens: Token[];
}

/** One version of a source. */
export interface Page {
  passages: ReadPassage[];
  /** The passages that have a word, by its term or its root, in their own text or in what they stand under. */
  withWord: Map<Term, ReadPassage[]>;
  withQuantity: ReadPassage[];
  texts: Set<string>;
  /** Made when it is first needed, since few corrections quote their source. */
  withMark?: Map<string, ReadPassage>;
}

/** What a fingerprint evens out and must not: "Mb" is not "MB", nor `userId` `userID`. */
const CASE_MATTERS = /(?<=\d ?)[KMGT][bB]|\p{Ll}\p{Lu}+/gu;
/** What a copy editor changes for style alone. */
const SAME_SENSE: [RegExp, string][] = [
  [/\b(may not|(are|is) (unable|not able) to)\b/gi, "cannot"],
  [/(?<=\b(you|we|they) )may\b/gi, "can"],
  [/\bpermitted\b/gi, "allowed"],
  [/\b(per|each|every) (?=(hour|day|night|week|month|year)\b)/gi, "a "],
  [/\bplease\b/gi, ""],
  [/ & /g, " and "],
];

export function tokensOf(text: string): Token[] {
  return read(text).flatMap(({ tokens }) => tokens.filter(({ role }) => role !== "mark"));
}

/** Equal for texts that differ only in punctuation, contractions, the case of words or the way a quantity is written. */
export function wordingOf(written: string): string {
  const text = SAME_SENSE.reduce((plain, [wording, usual]) => plain.replace(wording, usual), written);
  const statements = read(text);
  // Release 3.1 is not 3.10.
  const bareNumbers = statements
    .flatMap(({ tokens }) => tokens.filter(({ quantity }) => quantity && lacksUnit(quantity)))
    .flatMap(({ start, end }) => text.slice(start, end).match(/\.\d+/g) ?? []);
  return [fingerprintOf(statements), ...codesIn(text), ...(text.match(CASE_MATTERS) ?? []), ...bareNumbers].join(" ");
}

/** What a word is looked up by. The root joins "cancel" and "cancellation", in any language. */
export function keysOf({ term, word, quantity, meaning }: Token): Term[] {
  return quantity || meaning ? [term] : [term, word.root];
}

/** `known` spares a second version the reading of all that it has in common with the first. */
export async function readPage(given: readonly Passage[], known: Map<string, Token[]>): Promise<Page> {
  const tokensIn = (text: string) => known.get(text) ?? (known.set(text, tokensOf(text)).get(text) as Token[]);
  const page: Page = {
    passages: [],
    withWord: new Map(),
    withQuantity: [],
    texts: new Set(given.map(({ text }) => text)),
  };
  for await (const each of paced(given)) {
    const addresses = each.links.filter((link) => URL.canParse(link));
    const passage = {
      ...each,
      at: page.passages.length,
      tokens: [each.text, ...addresses].flatMap(tokensIn),
      contextTokens: [...each.headings, ...each.labels].flatMap(tokensIn),
    };
    page.passages.push(passage);
    if (passage.tokens.some(({ quantity }) => quantity)) page.withQuantity.push(passage);
    const words = [...passage.tokens, ...passage.contextTokens].filter(({ weight }) => weight > 0);
    for (const key of new Set(words.flatMap(keysOf))) {
      if (!page.withWord.get(key)?.push(passage)) page.withWord.set(key, [passage]);
    }
  }
  return page;
}

/** Where a page has some quoted passages. Undefined if it lacks one. */
export async function findQuoted(page: Page, quoted: readonly QuotedPassage[]): Promise<ReadPassage[] | undefined> {
  if (!page.withMark) {
    const withMark = new Map<string, ReadPassage>();
    for await (const passage of paced(page.passages)) withMark.set(markOf(passage), passage);
    page.withMark = withMark;
  }
  const found = quoted.flatMap((passage) => page.withMark?.get(markOf(passage)) ?? []);
  return found.length === quoted.length ? found : undefined;
}

/** Equal for two passages that say the same under the same headings. */
export function identityOf({ headings, labels, text, links }: Passage): string {
  return JSON.stringify([headings, labels, text, links]);
}

/** Equal for a quoted passage and the same words in the same place of another version. */
export function markOf({ headings, labels, text }: QuotedPassage): string {
  return JSON.stringify([...headings.slice(-1), ...labels, text].map(wordingOf));
}

export function inOneSection(a: Passage, b: Passage): boolean {
  return a.headings.length === b.headings.length && standsUnder(a, b);
}

/** Whether the first stands under all of the second's headings. */
export function standsUnder(inner: Passage, outer: Passage): boolean {
  return outer.headings.every((heading, level) => heading === inner.headings[level]);
}

export function isListed({ kind }: Passage): boolean {
  return kind === "item" || kind === "cell";
}

/** Two items of a list, or cells of two rows. Each is about a thing of its own. */
export function areSiblings(a: Passage, b: Passage): boolean {
  return a.kind === b.kind && isListed(a) && a.block !== b.block;
}

/** As a model is to read it. */
export function inContext({ headings, labels, text }: QuotedPassage): string {
  return [...new Set([...headings.slice(-1), ...labels, text])].join(": ");
}

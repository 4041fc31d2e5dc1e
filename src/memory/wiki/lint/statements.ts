import { termsOf } from "../../../core/search/terms.ts";
import { paced } from "../../../platform/pace.ts";
import type { PageSummary } from "../pages/page.ts";
import type { Finding } from "./report.ts";

const SENTENCE_BREAK = /(?<=[.!?])\s+|(?<=[。！？])|\n(?=\|)/;
const NUMBER = /(?<![\p{sc=Latin}\p{N}_])\d+(?:[.,:/-]\d+)*/gu;
const NEGATION = /\b(?:not|no|never|cannot|\w{2,6}n['’]t)\b/gi;
/** A row of a table, a question, an announcement, a label with its value, or a sentence about "this" page's topic. */
const NO_CLAIM = /^\||[?？:]$|^[^:]{1,30}: |\b(?:this|these|it|its|they|their|he|she|his|her|i|my|here|today)\b/i;
/** A journal's pages are each true of their own day. */
const DATED = /\d{4}-\d\d-\d\d/;
const MAX_SENTENCE_LENGTH = 300;
/** Fewer words do not say what a value is of. */
const MIN_TERMS = 3;
/** A sentence that comes with more values than this is a template, filled in for different things. */
const MAX_VALUES = 3;

interface Statement {
  page: PageSummary;
  sentence: string;
  numbers: string[];
  isNegated: boolean;
}

/** The contradictions that need no model: the same words on two pages, but for one number or a negation. */
export class StatementCheck {
  /** By wording, one statement for each value. Null: the wording has turned out to be a template. */
  readonly #byWording = new Map<string, Statement[] | null>();

  async read(page: PageSummary, prose: readonly string[]): Promise<void> {
    if (DATED.test(page.path)) return;
    const inTitle = new Set(page.title.match(NUMBER));
    for await (const text of paced(prose.flatMap((paragraph) => paragraph.split(SENTENCE_BREAK)))) {
      if (text.length > MAX_SENTENCE_LENGTH) continue;
      const sentence = text.replace(/\s+/g, " ").trim();
      const numbers = sentence.match(NUMBER) ?? [];
      // Such a number says which thing the page is about.
      if (NO_CLAIM.test(sentence) || numbers.some((number) => inTitle.has(number))) continue;
      const terms = termsOf(sentence.replace(NUMBER, " 0 ").replace(NEGATION, " "));
      if (terms.length - numbers.length < MIN_TERMS) continue;
      const values = numbers.map((number) => number.replace(/,(?=\d{3})|\.0+$/g, ""));
      this.#add(terms.join(" "), { page, sentence, numbers: values, isNegated: sentence.search(NEGATION) !== -1 });
    }
  }

  *findings(): Generator<Finding> {
    for (const statements of this.#byWording.values()) {
      const [first, ...others] = statements ?? [];
      for (const other of others) {
        if (!first || differences(first, other) > 1 || !mayMeet(first.page, other.page)) continue;
        yield* contradiction(first, other);
      }
    }
  }

  #add(wording: string, statement: Statement): void {
    const known = this.#byWording.get(wording);
    if (known === undefined) this.#byWording.set(wording, [statement]);
    if (!known || known.some((each) => differences(each, statement) === 0)) return;
    const isTemplate = known.length === MAX_VALUES || known.some(({ page }) => page === statement.page);
    this.#byWording.set(wording, isTemplate ? null : [...known, statement]);
  }
}

/** Nothing tells which of the two is wrong, so both pages are named. */
export function contradiction(...sides: [Claim, Claim]): Finding[] {
  return [sides, [sides[1], sides[0]] as const].map(([own, other]) => ({
    kind: "contradiction",
    severity: "warning",
    path: own.page.path,
    target: other.page.path,
    message: `It says "${own.sentence}", and ${other.page.path} says "${other.sentence}".`,
  }));
}

interface Claim {
  page: { path: string };
  sentence: string;
}

function differences(a: Statement, b: Statement): number {
  return a.numbers.filter((number, at) => number !== b.numbers[at]).length + Number(a.isNegated !== b.isNegated);
}

/** Two end users' pages are never shown together, and each may be right of its own user. */
function mayMeet(a: PageSummary, b: PageSummary): boolean {
  return !a.subject || !b.subject || a.subject === b.subject;
}

import type { Claim } from "../claim.ts";
import { contrastsOf, distinct, wordsOf } from "../contrast.ts";
import type { DomainIndex, Entry } from "../domain-index.ts";
import { readClaim } from "../reading.ts";
import { fingerprintOf } from "../text/fingerprint.ts";
import { read, type Statement, statementsOf } from "../text/statements.ts";
import { NO_TERM, type Term } from "../text/term.ts";
import type { Span, Token } from "../text/token.ts";
import { SEARCH } from "../tuning.ts";
import { type Finding, judge } from "./judge.ts";
import { type Passage, passagesOf } from "./passage.ts";

export interface Verdict<C> {
  /** Best first, one for each claim. */
  blocks: { claim: C; span: Span }[];
  warnings: { claim: C; span: Span; reason: "other_value" | "right_in_another_domain" }[];
}

type Outcome = Omit<Finding, "says"> & { says: Finding["says"] | "excused" };

/** Only the end of a long query says what the answer is about. Bounding it keeps each statement's cost bounded. */
const MOST_QUERY_TOKENS = 300;

export function checkAnswer<C extends Claim>(
  input: { answer: string; query?: string },
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): Verdict<C> {
  const query = read(input.query ?? "");
  const queryTokens = query.flatMap(({ tokens }) => tokens).slice(-MOST_QUERY_TOKENS);
  const outcomes = new Map<Entry<C>, Outcome>();
  const record = (entry: Entry<C>, finding: Finding, passage: Passage | undefined) => {
    const isExcused =
      finding.says === "wrong" &&
      passage &&
      domains.length > 1 &&
      isRightElsewhere(entry.claim, passage, domains, accepts);
    if (finding.says === "wrong" || !outcomes.has(entry))
      outcomes.set(entry, isExcused ? { ...finding, says: "excused" } : finding);
  };

  let fingerprint = NO_TERM;
  let first: Passage | undefined;
  function* statements(): Generator<Statement> {
    for (const statement of statementsOf(input.answer)) {
      fingerprint = fingerprintOf([statement], fingerprint);
      yield statement;
    }
  }
  for (const passage of passagesOf(statements(), query, queryTokens)) {
    first ??= passage;
    let terms: Term[] | undefined;
    const subjectTerms = () => (terms ??= termsAround(passage));
    for (const domain of domains) {
      for (const entry of domain.suspects(passage, subjectTerms)) {
        if (outcomes.get(entry)?.says === "wrong" || !accepts(entry.claim)) continue;
        for (const contrast of entry.contrasts) {
          const finding = judge(contrast, passage);
          if (finding) record(entry, finding, passage);
        }
      }
    }
  }

  // Whatever the rules above make of an odd text, a claim blocks its own wrong text and passes its own correct one.
  const whole = { start: input.answer.length - input.answer.trimStart().length, end: input.answer.trimEnd().length };
  for (const domain of domains) {
    for (const question of new Set([NO_TERM, fingerprintOf(query)])) {
      for (const entry of domain.withWrongText(question, fingerprint)) {
        if (outcomes.get(entry)?.says !== "wrong" && accepts(entry.claim))
          record(
            entry,
            { says: "wrong", span: whole.start < whole.end ? whole : { start: 0, end: 0 }, strength: 1 },
            first,
          );
      }
    }
  }
  for (const entry of outcomes.keys()) if (entry.correct === fingerprint) outcomes.delete(entry);
  return verdictOf(outcomes);
}

function termsAround({ statement, earlier, query }: Passage): Term[] {
  const terms = new Set<Term>();
  const take = (tokens: readonly Token[] = []) => {
    for (const { term, weight } of tokens) if (weight > 0) terms.add(term);
  };
  for (const tokens of [statement.tokens, statement.heading, earlier.at(-1)?.tokens, earlier.at(-2)?.tokens, query])
    take(tokens);
  return [...terms];
}

/** Whether a claim of another domain gives the passage's value as the correct one. */
function isRightElsewhere<C extends Claim>(
  blocker: C,
  passage: Passage,
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): boolean {
  const { statement } = passage;
  const words = distinct(
    [...wordsOf([statement]), ...statement.heading, ...passage.query].filter(({ weight }) => weight > 0),
  );
  const blocked = readClaim(blocker);
  return domains
    .flatMap((domain) => domain.search(distinct([...wordsOf([...blocked.wrong, ...blocked.question]), ...words])))
    .filter(({ entry }) => entry.claim.domain !== blocker.domain && accepts(entry.claim))
    .sort((a, b) => b.score - a.score)
    .slice(0, SEARCH.defaultLimit)
    .some(({ entry }) => {
      const other = readClaim(entry.claim);
      const endorses = (text: readonly Statement[]) =>
        fingerprintOf(text) === entry.correct && other.question.length === 0;
      return (
        endorses([statement]) ||
        contrastsOf(other.correct, other.wrong, other).some((reversed) => judge(reversed, passage)?.says === "wrong")
      );
    });
}

function verdictOf<C>(outcomes: ReadonlyMap<Entry<C>, Outcome>): Verdict<C> {
  const verdict: Verdict<C> = { blocks: [], warnings: [] };
  for (const [{ claim }, { says, span }] of [...outcomes].sort(
    ([, a], [, b]) => b.strength - a.strength || a.span.start - b.span.start,
  )) {
    if (says === "wrong") verdict.blocks.push({ claim, span });
    else verdict.warnings.push({ claim, span, reason: says === "other" ? "other_value" : "right_in_another_domain" });
  }
  return verdict;
}

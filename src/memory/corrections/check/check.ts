import { fingerprintOf } from "../../../text/fingerprint.ts";
import { isQuestion } from "../../../text/stance.ts";
import { read, type Statement, statementsOf } from "../../../text/statements.ts";
import { NO_TERM, type Term } from "../../../text/term.ts";
import type { Span } from "../../../text/token.ts";
import type { Claim } from "../claim/claim.ts";
import type { DomainIndex, Entry } from "../index/domain-index.ts";
import { type Finding, judge } from "./judge.ts";
import { excuser } from "./other-domains.ts";
import { forEachPassage, type Passage } from "./passage.ts";

export interface Verdict<C> {
  /** Best first, one for each claim. */
  blocks: { claim: C; span: Span }[];
  warnings: { claim: C; span: Span; reason: "other_value" | "right_in_another_domain" }[];
}

interface Outcome extends Finding {
  isExcused: boolean;
}

const NOTHING: Statement = { tokens: [], heading: [], language: 0, isImplied: false, start: 0, end: 0 };

export function checkAnswer<C extends Claim>(
  input: { answer: string; query?: string },
  domains: readonly DomainIndex<C>[],
  accepts: (claim: C) => boolean,
): Verdict<C> {
  const query = read(input.query ?? "");
  const outcomes = new Map<Entry<C>, Outcome>();
  const isExcused = excuser(domains, accepts);
  const isOpen = (entry: Entry<C>) => !isBlock(outcomes.get(entry)) && accepts(entry.claim);
  const record = (entry: Entry<C>, finding: Finding, passage: Passage) => {
    if (finding.says === "other" && outcomes.has(entry)) return;
    outcomes.set(entry, { ...finding, isExcused: finding.says === "wrong" && isExcused(entry, passage) });
  };

  let fingerprint = NO_TERM;
  let last: Passage = { statement: NOTHING, earlier: [], later: [], query: [] };
  forEachPassage(statementsOf(input.answer), query, (passage) => {
    if (!passage.statement.isImplied) {
      fingerprint = fingerprintOf([passage.statement], fingerprint);
      last = passage;
    }
    for (const domain of domains) {
      for (const entry of domain.suspects(passage)) {
        for (const contrast of entry.contrasts) {
          const finding = isOpen(entry) && judge(contrast, passage);
          if (finding) record(entry, finding, passage);
        }
      }
    }
  });

  // Whatever the rules make of an odd text, a claim blocks its own wrong text and passes its own correct one.
  for (const entry of verbatim(domains, query, fingerprint, last.statement).filter(isOpen)) {
    record(entry, { says: "wrong", span: trimmed(input.answer), strength: 1 }, last);
  }
  return verdictOf([...outcomes].filter(([entry]) => entry.correct !== fingerprint));
}

function isBlock(outcome: Outcome | undefined): boolean {
  return outcome?.says === "wrong" && !outcome.isExcused;
}

/** The claims whose wrong text is the whole answer, and that have this question or none. */
export function verbatim<C extends Claim>(
  domains: readonly DomainIndex<C>[],
  query: readonly Statement[],
  fingerprint: Term,
  last: Statement,
): Entry<C>[] {
  const questions = query.length > 0 ? [NO_TERM, fingerprintOf(query)] : [NO_TERM];
  const isAsking = isQuestion(last.tokens);
  const entries: Entry<C>[] = [];
  for (const domain of domains) {
    for (const question of questions)
      for (const entry of domain.withWrongText(question, fingerprint, isAsking)) entries.push(entry);
  }
  return entries;
}

function trimmed(text: string): Span {
  const end = text.trimEnd().length;
  return { start: Math.min(end, text.length - text.trimStart().length), end };
}

function verdictOf<C>(outcomes: [Entry<C>, Outcome][]): Verdict<C> {
  const verdict: Verdict<C> = { blocks: [], warnings: [] };
  outcomes.sort(([, a], [, b]) => b.strength - a.strength || a.span.start - b.span.start);
  for (const [{ claim }, outcome] of outcomes) {
    const { span } = outcome;
    if (isBlock(outcome)) verdict.blocks.push({ claim, span });
    else verdict.warnings.push({ claim, span, reason: outcome.isExcused ? "right_in_another_domain" : "other_value" });
  }
  return verdict;
}

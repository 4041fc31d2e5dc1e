import { type Conversation, readConversation } from "../../../text/conversation.ts";
import { fingerprintOf } from "../../../text/fingerprint.ts";
import { read, type Statement, wordsOf } from "../../../text/statements.ts";
import type { Term } from "../../../text/term.ts";
import { distinct, isStrong, strongest, type Token, termsOf, totalWeight } from "../../../text/token.ts";
import type { Example, Texts } from "../claim/texts.ts";
import type { Entry } from "../index/domain-index.ts";

/** A near copy keeps this share of an example's words, and at most this share of its own are new. */
const NEAR = { kept: 0.8, added: 0.4 };

interface Lesson {
  expect: Example["expect"];
  statements: readonly Statement[];
  /** Undefined: whatever was asked. */
  asked: Conversation | undefined;
}

const lessons = new WeakMap<readonly Example[], Lesson[]>();

/** What an example says of this very answer, if there is one. One with the same question goes before one with none. */
export function pinnedBy({ examples }: Texts, answer: Term, conversation: Conversation): Example["expect"] | undefined {
  const same = lessonsOf(examples).filter(({ statements }) => fingerprintOf(statements) === answer);
  const question = fingerprintOf(conversation.statements);
  return (
    same.find(({ asked }) => asked && fingerprintOf(asked.statements) === question) ?? same.find(({ asked }) => !asked)
  )?.expect;
}

/**
 * Whether some statements are a near copy of an example. A passing example clears each of its statements, so that a real
 * mistake beside a copy is still judged. A blocked one does not say which of them is the mistake, so all must be there.
 */
export function copies(
  entry: Entry<Texts>,
  expect: Example["expect"],
  said: readonly Statement[],
  conversation: Conversation,
): boolean {
  return lessonsOf(entry.correction.examples).some((lesson) => {
    if (lesson.expect !== expect) return false;
    const parts = expect === "pass" ? lesson.statements.map((statement) => [statement]) : [lesson.statements];
    return parts.some((part) => isNearCopy(entry, withHeadings(part), withHeadings(said), lesson.asked, conversation));
  });
}

function lessonsOf(examples: readonly Example[]): Lesson[] {
  if (examples.length === 0) return [];
  const known =
    lessons.get(examples) ??
    examples.map(({ answer, query, expect }) => ({
      expect,
      statements: read(answer),
      asked: query ? readConversation({ query }) : undefined,
    }));
  lessons.set(examples, known);
  return known;
}

function withHeadings(statements: readonly Statement[]): Token[] {
  return wordsOf(statements.flatMap((statement) => [statement.heading, statement]));
}

function isNearCopy(
  entry: Entry<Texts>,
  example: Token[],
  copy: Token[],
  asked: Conversation | undefined,
  now: Conversation,
): boolean {
  const own = new Set(
    entry.contrasts
      .flatMap(({ anchor, wrong, right }) => [...anchor, ...wrong, ...right].filter(isStrong))
      .map(({ term }) => term),
  );
  const isDecisive = (token: Token) =>
    own.has(token.term) || token.quantity !== undefined || token.role === "yes" || token.role === "no";
  // "It costs $49" is about whatever was asked, so then the questions must be alike too.
  const leansOnQuestion = !example.some((token) => isStrong(token) && !isDecisive(token));
  const questions =
    asked && leansOnQuestion ? [asked, now].map(({ statements }) => wordsOf(statements).filter(isStrong)) : [];
  if (!asked && leansOnQuestion && now.question.tokens.some(({ term }) => own.has(term) && !termsOf(example).has(term)))
    return false;

  const stances = (words: readonly Token[]) =>
    [...new Set(words.filter(isDecisive).map(({ term, stance }) => `${term} ${stance}`))].sort().join();
  const [before, after] = [
    [...example, ...(questions[0] ?? [])],
    [...copy, ...(questions[1] ?? [])],
  ];
  const subjects = (words: readonly Token[]) =>
    [...termsOf(words)]
      .filter((term) => own.has(term))
      .sort()
      .join();
  return (
    stances(example) === stances(copy) &&
    subjects(before) === subjects(after) &&
    shareIn(before, after) >= NEAR.kept &&
    1 - shareIn(after, before) <= NEAR.added
  );
}

function shareIn(words: readonly Token[], others: readonly Token[]): number {
  const [telling, terms] = [distinct(strongest(words)), termsOf(others)];
  return totalWeight(telling.filter(({ term }) => terms.has(term))) / totalWeight(telling);
}

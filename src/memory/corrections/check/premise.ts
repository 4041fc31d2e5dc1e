import type { Pair } from "../../../platform/models/model-process.ts";
import { type Conversation, clipped } from "../../../text/conversation.ts";
import { lacksUnit, sameQuantity } from "../../../text/quantities.ts";
import { isTitle, read, type Statement } from "../../../text/statements.ts";
import { distinct, isStrong, type Quantity, type Span, type Token, termsOf, totalWeight } from "../../../text/token.ts";
import { type Claim, claimOf, excerpt, inProse, LONGEST_STATEMENT, standingAlone } from "../claim/claim.ts";
import type { Contrast } from "../claim/contrast.ts";
import { type Cue, matches } from "../claim/cue.ts";
import type { Texts } from "../claim/texts.ts";

/** Some statements of an answer that are judged together, and those just before them. */
export interface Passage {
  lead: readonly Statement[];
  statements: readonly Statement[];
}

/** In characters. */
const LONGEST_QUESTION = 300;
const LONGEST_LEAD = 160;
/** With less of the subject than this in the question and the passage, it may be in the earlier turns. */
const NAMED_SHARE = 0.75;
const MOST_MARKED_WORDS = 4;

/** As many of the statements before a passage as help to read it: one at least, and none of an earlier section. */
export function leadFrom(before: readonly Statement[], first: Statement): Statement[] {
  if (isTitle(first)) return [];
  let length = 0;
  const tooFar = before.findLastIndex(({ text }, i) => {
    length += text.length;
    return length > LONGEST_LEAD && i < before.length - 1;
  });
  return before.slice(Math.max(tooFar + 1, before.findLastIndex(isTitle)));
}

/** What the verifier reads to judge a passage against one claim. It was trained on this form, and on the next. */
export function verifierTexts(conversation: Conversation, passage: Passage, claim: Claim, contrast?: Contrast) {
  const values = contrast && isPointed(contrast) ? [...contrast.wrong, ...contrast.right] : [];
  return {
    premise: premiseOf(conversation, passage, claim, values, contrast),
    wrong: standingAlone(claim, marked(claim.wrong, values)),
    right: standingAlone(claim, marked(claim.right, values)),
  };
}

/** What it reads to tell whether a passage contradicts a fact or breaks a rule. */
export function breachTexts(
  conversation: Conversation,
  passage: Passage,
  correction: Texts,
  contrast?: Contrast,
): Pair {
  const whole = claimOf(correction);
  const right = partAbout([conversation.question, ...passage.statements], correction, whole);
  const claim = { ...whole, wrong: "", right };
  const values = contrast?.kind === "quantity" ? contrast.right : [];
  const hypothesis = correction.kind === "rule" ? `Rule: ${right}` : standingAlone(claim, marked(right, values), right);
  return [premiseOf(conversation, passage, claim, values, contrast), hypothesis, "breach"];
}

/** What a correction holds to be right. Of a long text, the sentences that have most in common with what was said. */
export function partAbout(
  said: readonly { tokens: readonly Token[] }[],
  { claim, correctAnswer }: Texts,
  { right }: Claim,
): string {
  if (claim || correctAnswer.length <= LONGEST_STATEMENT) return right;
  const terms = termsOf(said.flatMap(({ tokens }) => tokens));
  const shared = ({ tokens }: Statement) => totalWeight(distinct(tokens).filter(({ term }) => terms.has(term)));
  const whole = read(correctAnswer);
  let room = LONGEST_STATEMENT;
  const chosen = whole
    .map((statement) => ({ statement, weight: shared(statement) }))
    .sort((a, b) => b.weight - a.weight)
    .filter(({ weight }, i, [best]) => i === 0 || 2 * weight >= (best?.weight ?? 0))
    .map(({ statement }) => statement)
    .filter(({ text }, i) => {
      room -= text.length;
      return i === 0 || room >= 0;
    });
  return excerpt(whole, chosen);
}

function premiseOf(
  conversation: Conversation,
  { lead, statements }: Passage,
  claim: Claim,
  values: readonly Cue[],
  contrast: Contrast | undefined,
): string {
  const { question, earlier, isFollowUp } = conversation;
  const shown = [...lead, ...statements];
  const said = termsOf([...question.tokens, ...shown.flatMap(({ tokens, heading }) => [...tokens, ...heading.tokens])]);
  const subject = contrast?.anchor.filter(isStrong) ?? [];
  const isNamed = totalWeight(subject.filter(({ term }) => said.has(term))) > totalWeight(subject) * NAMED_SHARE;
  const turns = [
    ...(isNamed && !isFollowUp ? [] : earlier),
    { text: clipped(question.text, LONGEST_QUESTION), isUser: true },
  ];
  const asked = turns.filter(({ text }) => text).map(({ text, isUser }) => `${isUser ? "Q" : "A"}: ${text}`);
  const answer = marked(inClaimsUnits(spelt(inProse(shown)), claim), values);
  return asked.length > 0 ? `${asked.join(" ")} A: ${answer}` : answer;
}

/** The verifier knows these words far better than the ticks and crosses of a table. */
function spelt(text: string): string {
  return text.replace(/[✓✔✅]\uFE0F?/g, "yes").replace(/[✗✘✖❌]\uFE0F?/g, "no");
}

/** The dispute is about a quantity or a few words. Where a note shares little with the wrong text, all of it differs. */
function isPointed({ kind, anchor, wrong, right }: Contrast): boolean {
  if (kind !== "words") return kind === "quantity";
  return Math.max(wrong.length, right.length) <= Math.min(MOST_MARKED_WORDS, anchor.filter(isStrong).length + 1);
}

/** Shows the verifier what is in dispute, so that it need only tell what that is said of, and whether it is meant. */
function marked(text: string, values: readonly Cue[]): string {
  const unmarked = text.replace(/[【】]/g, " ");
  const spans: Span[] = [];
  for (const { tokens, isComposed } of values.length > 0 ? read(unmarked) : []) {
    for (const [i, token] of isComposed ? [] : tokens.entries()) {
      if (!values.some((cue) => matches(cue, token))) continue;
      // The "sick" of "12 sick days" lies within the quantity, and is no part of the value.
      const inner = tokens[i + 1]?.start ?? token.end;
      const { start } = token;
      const end = inner > start + 1 && inner < token.end ? inner - 1 : token.end;
      const last = spans.at(-1);
      if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
  }
  return spans.reduceRight(
    (result, { start, end }) => `${result.slice(0, start)}【${result.slice(start, end)}】${result.slice(end)}`,
    unmarked,
  );
}

/** Code compares quantities better than a model does: for a claim of "24 months", "two years" is written that way. */
function inClaimsUnits(text: string, { wrong, right }: Claim): string {
  const known = [wrong, right].flatMap((statement) =>
    measuresIn(statement).map((measure) => ({ ...measure, written: statement.slice(measure.start, measure.end) })),
  );
  if (known.length === 0) return text;
  return measuresIn(text).reduceRight((result, { quantity, start, end }) => {
    const twin = known.find(
      (each) => each.quantity.dimension === quantity.dimension && sameQuantity(each.quantity, quantity),
    );
    return twin ? result.slice(0, start) + twin.written + result.slice(end) : result;
  }, text);
}

/** The quantities that have a unit, and whose words are theirs alone: not the parts of a date, nor "5 business days". */
function measuresIn(text: string): (Span & { quantity: Quantity })[] {
  return read(text).flatMap(({ tokens, isComposed }) =>
    tokens.flatMap(({ quantity, start, end }, i) => {
      const overlaps = (tokens[i + 1]?.start ?? end) < end || (tokens[i - 1]?.end ?? start) > start;
      return quantity && !lacksUnit(quantity) && !isComposed && !overlaps ? { quantity, start, end } : [];
    }),
  );
}

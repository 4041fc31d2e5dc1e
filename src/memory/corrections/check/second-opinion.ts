import { z } from "zod";
import { askJson } from "../../../core/models/chat.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { ModelFailure } from "../../../platform/models/failure.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { readConversation } from "../../../text/conversation.ts";
import { read } from "../../../text/statements.ts";
import { NO_TERM } from "../../../text/term.ts";
import type { Span } from "../../../text/token.ts";
import { claimAsData } from "../assist/as-data.ts";
import { fitOf } from "../audience.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { ServingScope } from "../index/scope.ts";
import { pinnedBy, printOf } from "./examples.ts";
import { judgeAnswer } from "./judge-answer.ts";
import type { Checked } from "./pipeline.ts";
import { MOST_SUSPECTS, suspectsFor } from "./suspects.ts";
import type { Hit, Verdict } from "./verdict.ts";

const INSTRUCTIONS = `Each <correction> holds a claim that is known to be wrong, and the correct one.
Find where <answer> asserts a wrong claim, in other words or in another language.
It does not assert one that it denies, puts in the past or asks about, nor one about another subject, plan, product or
place. Where a <correction> has no <wrong>, to contradict <correct> is the mistake, and to add detail is not. Where it has
a <rule>, to break that is. If it agrees with <correct>, or you are in doubt, there is no mistake.

Reply with only a JSON object: {"mistakes": [{"id": …, "quote": …}]}, or {"mistakes": []} if there are none.
"id": the correction's id.
"quote": the words of <answer> that make the mistake, copied exactly.`;

/** More cannot be read within a check's time budget. */
const MAX_ANSWER = 20_000;
const INHERITED_SHOWN = 3;

const listed = z.array(z.union([z.string(), z.object({ id: z.string(), quote: z.string().nullish() })]));
/** Models that cannot be held to a schema give a bare list, or ids alone. `matchedIds` is MemoSprout's form. */
const anyForm = z.union([
  z.object({ mistakes: listed }).transform(({ mistakes }) => mistakes),
  z.object({ matchedIds: listed }).transform(({ matchedIds }) => matchedIds),
  listed,
]);

/** A mistake that comes without a quote is about the whole answer. */
const replyAbout = (answer: string) =>
  z.preprocess(
    (given) => ({
      mistakes: anyForm
        .safeParse(given)
        .data?.map((each) =>
          typeof each === "string" ? { id: each, quote: answer } : { ...each, quote: each.quote ?? answer },
        ),
    }),
    z.object({ mistakes: z.array(z.object({ id: z.string(), quote: z.string() })) }),
  );

type Block = Hit<Correction>;

/** A chat model gives no probability. This is what its word counts for. */
const CONFIDENCE = 0.9;

/**
 * With `semanticCheck`, has the tenant's chat model settle what the verifier is unsure of, either way. With no verifier to
 * go by, it looks for mistakes itself. One that fails or takes too long changes nothing.
 */
export async function withSecondOpinion(
  ctx: CorrectionsContext,
  checked: Checked,
  scope: ServingScope,
  verdict: Verdict<Correction>,
): Promise<Verdict<Correction>> {
  const { semanticCheck, semanticCheckTimeoutMs } = settingsOf(ctx.tenant);
  if (!semanticCheck || verdict.blocks.length > 0 || !chatModelOf(ctx, "llm") || !checked.answer.trim()) return verdict;
  const surelyApplies = ({ audience }: Correction) => fitOf(audience, scope.attributes) === "yes";
  const unsure = verdict.warnings
    .filter(({ doubt, correction }) => doubt === "unsure" && surelyApplies(correction))
    .slice(0, MOST_SUSPECTS);
  const wasVerified = ctx.config.verifier === "local" && !verdict.degraded;
  if (wasVerified ? unsure.length === 0 : !(await ctx.indexes.current(ctx)).hasClaims(scope.domains)) return verdict;

  const shown = { ...checked, answer: checked.answer.slice(0, MAX_ANSWER).toWellFormed() };
  const found = await within(semanticCheckTimeoutMs, async (signal) => {
    const warned = (wasVerified ? unsure : verdict.warnings).map(({ correction }) => correction);
    const suspects = wasVerified ? warned : await suspectsFor(ctx, shown, scope, warned, signal);
    return mistakesIn(ctx, shown, suspects.filter(surelyApplies), signal);
  }).catch(withoutModel(ctx, "check"));
  if (!found) return { ...verdict, degraded: true };

  const excuses = await Promise.all(found.map(({ correction }) => excuseFor(ctx, correction, scope, verdict)));
  const isFound = (hit: Block) => found.some(({ correction }) => correction === hit.correction);
  const cleared = unsure.filter((hit) => !isFound(hit) && hit.span.end <= MAX_ANSWER);
  return {
    blocks: found.filter((_, i) => !excuses[i]),
    warnings: [
      ...verdict.warnings.filter((hit) => !isFound(hit) && !cleared.includes(hit)),
      ...found.flatMap(({ span }, i) => (excuses[i] ? { ...excuses[i], span } : [])),
    ],
    passed: [
      ...cleared.map((hit) => ({
        ...hit,
        confidence: 1 - CONFIDENCE,
        reason: "The chat model found no mistake in it.",
      })),
      ...verdict.passed.filter((hit) => !isFound(hit)),
    ],
    degraded: verdict.degraded || checked.answer.length > MAX_ANSWER,
  };
}

/** The warning that takes a block's place, if another domain or audience calls the mistake right. */
async function excuseFor(
  ctx: CorrectionsContext,
  correction: Correction,
  scope: ServingScope,
  verdict: Verdict<Correction>,
) {
  const ownText = await judgeAnswer(
    ctx,
    { answer: correction.wrongPattern, query: correction.question ?? undefined },
    scope,
  );
  return [...verdict.warnings, ...ownText.warnings].find(
    (warning) =>
      warning.correction.correctionId === correction.correctionId &&
      (warning.doubt === "right_in_another_domain" || warning.doubt === "depends_on_audience"),
  );
}

async function mistakesIn(
  ctx: CorrectionsContext,
  checked: Checked,
  suspects: readonly Correction[],
  signal: AbortSignal,
): Promise<Block[]> {
  if (suspects.length === 0) return [];
  const shown = suspects.map((suspect) => {
    const claim = claimAsData(suspect, suspect.inheritedWrong.slice(-INHERITED_SHOWN));
    return `<correction id="${suspect.correctionId}">\n${claim}</correction>\n`;
  });
  const { answer } = checked;
  const conversation = readConversation(checked);
  const { earlier, question: latest } = conversation;
  const turns = earlier.map(({ text, isUser }) => asData(isUser ? "earlier_query" : "earlier_answer", text));
  const input = [...shown, ...turns].join("") + asData("query", latest.text || undefined) + asData("answer", answer);
  const question = { purpose: "check", instructions: INSTRUCTIONS, input, signal };
  const { mistakes } = await askJson(ctx, question, replyAbout(answer));

  const index = await ctx.indexes.current(ctx);
  const blocks = new Map<Correction, Block>();
  for (const { id, quote } of mistakes) {
    const correction = suspects.find(({ correctionId }) => correctionId === id);
    const span = spanOf(quote, answer);
    // A false block costs more than a miss, so a model that invents anything is not believed at all.
    if (!correction || !span) throw new ModelFailure("it named a correction or quoted words that it was not shown.");
    const isCorrectText = folded(lettersOf(quote)) === folded(lettersOf(correction.correctAnswer));
    const entry = index.entry(id);
    const isTaught = entry && pinnedBy(entry, read(answer).reduce(printOf, NO_TERM), conversation) === "pass";
    const reason = "The chat model found that it goes against the correction.";
    if (!blocks.has(correction) && !isCorrectText && !isTaught)
      blocks.set(correction, { correction, span, reason, confidence: CONFIDENCE });
  }
  return [...blocks.values()];
}

/** Models change the letter case, spacing and punctuation of what they quote, and drop its Markdown. */
function spanOf(quote: string, text: string): Span | undefined {
  const [letters, sought] = [lettersOf(text), lettersOf(quote)];
  const at = folded(letters).indexOf(folded(sought));
  const [first, last] = [letters[at], letters[at + sought.length - 1]];
  return first && last && sought.length > 0 ? { start: first.index, end: last.index + last[0].length } : undefined;
}

function lettersOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]/gu)];
}

/** One code unit for each letter, so that a place in the result is a place in the list. */
function folded(letters: readonly RegExpExecArray[]): string {
  return letters.map(([letter]) => letter.toLowerCase().at(-1)).join("");
}

/** The budget covers finding the suspects too, which cannot be aborted. */
function within<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(ms);
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(new ModelFailure(`no verdict within ${ms} ms.`)));
    work(signal).then(resolve, reject);
  });
}

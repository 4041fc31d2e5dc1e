import { z } from "zod";
import { askJson } from "../../../core/models/chat.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { ModelFailure } from "../../../platform/models/failure.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import type { Span, Verdict } from "../index/correction-index.ts";
import type { ServingScope } from "../index/scope.ts";
import { claimAsData } from "./as-data.ts";
import { type Checked, suspectsFor } from "./suspects.ts";

const INSTRUCTIONS = `Each <correction> holds a claim that is known to be wrong, and the correct one.
Find where <answer> asserts a wrong claim, in other words or in another language.
It does not assert one that it denies, puts in the past or asks about, nor one about another subject, plan, product or
place. If it agrees with <correct>, or you are in doubt, there is no mistake.

Reply with only a JSON object: {"mistakes": [{"id": …, "quote": …}]}, or {"mistakes": []} if there are none.
"id": the correction's id.
"quote": the words of <answer> that assert the wrong claim, copied exactly.`;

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

type Block = Verdict<Correction>["blocks"][number];

export interface CheckVerdict extends Verdict<Correction> {
  /** The chat model was to look too, and did not read the whole answer. */
  degraded?: true;
}

/** Adds the mistakes that the chat model finds to a verdict that has no blocks, unless it fails or takes too long. */
export async function checkByMeaning(
  ctx: CorrectionsContext,
  { answer, query }: Checked,
  scope: ServingScope,
  byWords: Verdict<Correction>,
): Promise<CheckVerdict> {
  const read = { answer: answer.slice(0, MAX_ANSWER).toWellFormed(), query };
  const found = await within(settingsOf(ctx.tenant).semanticCheckTimeoutMs, async (signal) => {
    const warned = byWords.warnings.map(({ claim }) => claim);
    return mistakesIn(ctx, read, await suspectsFor(ctx, read, scope, warned), signal);
  }).catch(withoutModel(ctx, "check"));
  if (!found) return { ...byWords, degraded: true };

  const index = await ctx.indexes.current(ctx);
  const isRightElsewhere = ({ claim }: Block) =>
    [byWords, index.check({ answer: claim.wrongPattern, query: claim.question ?? undefined }, scope)]
      .flatMap(({ warnings }) => warnings)
      .some(
        (warning) => warning.claim.correctionId === claim.correctionId && warning.reason === "right_in_another_domain",
      );
  const excused = found.filter(isRightElsewhere);
  return {
    blocks: found.filter((block) => !excused.includes(block)),
    warnings: [
      ...byWords.warnings.filter((warning) => !found.some(({ claim }) => claim === warning.claim)),
      ...excused.map((block) => ({ ...block, reason: "right_in_another_domain" as const })),
    ],
    ...(answer.length > MAX_ANSWER && { degraded: true }),
  };
}

async function mistakesIn(
  ctx: CorrectionsContext,
  { answer, query }: Checked,
  suspects: readonly Correction[],
  signal: AbortSignal,
): Promise<Block[]> {
  if (suspects.length === 0) return [];
  const shown = suspects.map((suspect) => {
    const claim = claimAsData(suspect, suspect.inheritedWrong.slice(-INHERITED_SHOWN));
    return `<correction id="${suspect.correctionId}">\n${claim}</correction>\n`;
  });
  const input = shown.join("") + asData("query", query) + asData("answer", answer);
  const question = { purpose: "check", instructions: INSTRUCTIONS, input, signal };
  const { mistakes } = await askJson(ctx, question, replyAbout(answer));

  const blocks = new Map<Correction, Block>();
  for (const { id, quote } of mistakes) {
    const claim = suspects.find(({ correctionId }) => correctionId === id);
    const span = spanOf(quote, answer);
    // A false block costs more than a miss, so a model that invents anything is not believed at all.
    if (!claim || !span) throw new ModelFailure("it named a correction or quoted words that it was not shown.");
    const isCorrectText = folded(lettersOf(quote)) === folded(lettersOf(claim.correctAnswer));
    if (!blocks.has(claim) && !isCorrectText) blocks.set(claim, { claim, span });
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

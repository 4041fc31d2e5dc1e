import { checkIdOf } from "../../../core/outcomes/check-id.ts";
import { CheckTally } from "../../../core/outcomes/record.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { type ScopeRequest, servingScope } from "../index/scope.ts";
import { judgeAnswer } from "./judge-answer.ts";
import type { Checked } from "./pipeline.ts";
import { withSecondOpinion } from "./second-opinion.ts";
import { MAX_HITS, type Verdict } from "./verdict.ts";

interface Asked extends Omit<Checked, "answer">, ScopeRequest {
  subject?: string | undefined;
}

export interface CheckedAnswer {
  verdict: Verdict<Correction>;
  mistakes: Correction[];
}

/** Checks the answers that one request leads to, such as a draft and its rewrite, and counts them as one check. */
export class RequestChecks {
  readonly #ctx: CorrectionsContext;
  readonly #asked: Asked;
  readonly #tally: CheckTally;

  constructor(ctx: CorrectionsContext, asked: Asked) {
    this.#ctx = ctx;
    this.#asked = asked;
    this.#tally = new CheckTally(ctx);
  }

  /** By which a block can be reported as wrong. */
  get checkId(): string {
    return checkIdOf({ checkedAt: this.#tally.checkedAt, requestId: this.#ctx.requestId });
  }

  async check(answer: string): Promise<CheckedAnswer> {
    return this.#record(answer, await this.#judge(answer));
  }

  /** For answers that were generated side by side. The request is a block if any of them is. */
  async checkAll(answers: readonly string[]): Promise<CheckedAnswer[]> {
    const judged = await Promise.all(
      answers.map(async (answer, position) => ({ answer, position, verdict: await this.#judge(answer) })),
    );
    const checked: CheckedAnswer[] = [];
    judged.sort((a, b) => b.verdict.blocks.length - a.verdict.blocks.length);
    for (const { answer, position, verdict } of judged) checked[position] = this.#record(answer, verdict);
    return checked;
  }

  #judge(answer: string): Promise<Verdict<Correction>> {
    return verdictOn(this.#ctx, { ...this.#asked, answer });
  }

  #record(answer: string, verdict: Verdict<Correction>): CheckedAnswer {
    const mistakes = verdict.blocks.slice(0, MAX_HITS).map(({ correction }) => correction);
    const kind = mistakes.length === 0 ? "pass" : "block";
    this.#tally.record({ ...this.#asked, kind, answer, corrections: mistakes });
    return { verdict, mistakes };
  }
}

/** The verdict alone, with no outcome recorded. */
export async function verdictOn(
  ctx: CorrectionsContext,
  request: Asked & Checked,
  now?: string,
): Promise<Verdict<Correction>> {
  const scope = servingScope(ctx.caller, request, now);
  return withSecondOpinion(ctx, request, scope, await judgeAnswer(ctx, request, scope));
}

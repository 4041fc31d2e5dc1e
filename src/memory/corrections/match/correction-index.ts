import type { Claim } from "./claim.ts";
import { anchorOf, saysTheSame, wordsOf } from "./contrast.ts";

export interface Scope<C> {
  domains?: readonly string[];
  accepts?: (claim: C) => boolean;
}
export interface Span {
  start: number;
  end: number;
}
export interface Verdict<C> {
  blocks: { claim: C; span: Span }[];
  warnings: { claim: C; span: Span; reason: "other_value" | "right_in_another_domain" }[];
}

export class CorrectionIndex<C extends Claim> {
  readonly #claims = new Map<string, C>();

  add(claim: C): void {
    this.#claims.set(claim.correctionId, claim);
  }
  remove(correctionId: string): void {
    this.#claims.delete(correctionId);
  }
  get(correctionId: string): C | undefined {
    return this.#claims.get(correctionId);
  }
  get size(): number {
    return this.#claims.size;
  }
  get bytes(): number {
    return this.size * 100;
  }
  hasClaims(domains?: readonly string[]): boolean {
    return this.#within({ domains }).length > 0;
  }
  check(input: { answer: string; query?: string }, scope: Scope<C> = {}): Verdict<C> {
    const said = ` ${wordsOf(input.answer).join(" ")} `;
    const blocks = this.#within(scope)
      .filter((claim) =>
        [claim.wrongPattern, ...claim.inheritedWrong].some(
          (wrong) => !saysTheSame(wrong, claim.correctAnswer) && said.includes(` ${wordsOf(wrong).join(" ")} `),
        ),
      )
      .map((claim) => ({ claim, span: { start: 0, end: input.answer.length } }));
    return { blocks, warnings: [] };
  }
  search(query: string, scope: Scope<C> = {}, limit = 5): { claim: C; score: number; confident: boolean }[] {
    const asked = new Set(wordsOf(query));
    return this.#within(scope)
      .map((claim) => {
        const anchor = anchorOf(claim);
        const score = anchor.filter((word) => asked.has(word)).length / (anchor.length || 1);
        return { claim, score, confident: score === 1 };
      })
      .filter((hit) => hit.score >= 0.5)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }
  rivalsOf(claim: Claim): C[] {
    const subject = (c: Claim) => `${wordsOf(c.question ?? "")}|${anchorOf(c)}`;
    return this.#within({ domains: [claim.domain] }).filter(
      (other) => other.correctionId !== claim.correctionId && subject(other) === subject(claim),
    );
  }
  #within({ domains, accepts }: Scope<C>): C[] {
    return [...this.#claims.values()].filter((c) => (domains?.includes(c.domain) ?? true) && (accepts?.(c) ?? true));
  }
}

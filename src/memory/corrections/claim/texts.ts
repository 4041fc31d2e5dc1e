import type { Audience, KINDS, StoredClaim, Example as StoredExample } from "../../../../drizzle/schema/corrections.ts";

/** What the check and the search know of a correction. */
export interface Texts {
  correctionId: string;
  domain: string;
  kind: (typeof KINDS)[number];
  always?: boolean;
  audience?: Audience | null;
  overriddenBy?: readonly { correctionId: string }[];
  question: string | null;
  /** Empty: there is none. */
  wrongPattern: string;
  correctAnswer: string;
  /** Texts from the corrections that this one replaced. Their values are wrong too. */
  inheritedWrong: readonly string[];
  keywords: readonly string[];
  entities: readonly string[];
  /** Search terms that a model proposed. They help to find a correction and never to block. */
  aliases: readonly string[];
  /** Of the missed questions that it answers. They too only help to find it. */
  phrasings?: readonly string[];
  /** Null: the claim follows from the texts by their words. */
  claim: StoredClaim | null;
  examples: readonly Example[];
}

/** What an answer is held against: a known mistake, a fact that has none, or a rule. */
export const FORMS = ["mistake", "fact", "rule"] as const;
export type Form = (typeof FORMS)[number];

export function formOf({ kind, wrongPattern, claim }: Pick<Texts, "kind" | "wrongPattern" | "claim">): Form {
  return kind === "fact" && (wrongPattern || claim) ? "mistake" : kind;
}

export type { StoredClaim };

export type Example = Pick<StoredExample, "answer" | "query" | "expect">;

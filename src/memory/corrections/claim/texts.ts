/** What the check and the search know of a correction. */
export interface Texts {
  correctionId: string;
  domain: string;
  question: string | null;
  wrongPattern: string;
  correctAnswer: string;
  /** Texts from the corrections that this one replaced. Their values are wrong too. */
  inheritedWrong: readonly string[];
  keywords: readonly string[];
  entities: readonly string[];
  /** Search terms that a model proposed. They help to find a correction and never to block. */
  aliases: readonly string[];
  /** Null: the claim follows from the texts by their words. */
  claim: StoredClaim | null;
  examples: readonly Example[];
}

export interface StoredClaim {
  subject: string;
  wrong: string;
  right: string;
  madeBy: "verifier" | "reviewer";
}

/** An answer that must be blocked, or must pass. */
export interface Example {
  answer: string;
  query: string | null;
  expect: "block" | "pass";
}

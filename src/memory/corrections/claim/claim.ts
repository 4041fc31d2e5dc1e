/** What the matcher knows of a correction. */
export interface Claim {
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
}

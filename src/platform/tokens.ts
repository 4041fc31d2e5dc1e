export type TokenCounter = (text: string) => number;

/** The tokenizer takes a run of letters, or of other signs, as one word, in time that grows with its square. */
const LONGEST_RUN = 500;
const RUN = new RegExp(String.raw`[\p{L}\p{M}]{1,${LONGEST_RUN}}|[^\p{L}\p{N}]{1,${LONGEST_RUN}}`, "gu");
/** What a cut through such a run might save. */
const TOKENS_PER_CUT = 2;

/** Counts tokens as OpenAI's current models do. The vocabulary is large, so it loads on first use. */
export async function loadTokenCounter(): Promise<TokenCounter> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // A marker such as <|endoftext|> in users' text is ordinary text.
  const count = (text: string) => countTokens(text, { disallowedSpecial: new Set() });
  return (text) => {
    let [tokens, start] = [0, 0];
    for (const { 0: run, index } of text.matchAll(RUN)) {
      if (run.length < LONGEST_RUN) continue;
      tokens += count(text.slice(start, index + run.length)) + TOKENS_PER_CUT;
      start = index + run.length;
    }
    return tokens + count(text.slice(start));
  };
}

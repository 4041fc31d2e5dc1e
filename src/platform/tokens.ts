export type TokenCounter = (text: string) => number;

/** Counts tokens as OpenAI's current models do. The vocabulary is large, so it loads on first use. */
export async function loadTokenCounter(): Promise<TokenCounter> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // A marker such as <|endoftext|> in users' text is ordinary text.
  return (text) => countTokens(text, { disallowedSpecial: new Set() });
}

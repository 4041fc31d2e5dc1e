export const LEAVE = { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days" };
export const REFUND = { wrong: "Refunds take 3 business days", correct: "Refunds take 5 business days" };
export const PRO = { wrong: "The Pro plan costs $20", correct: "The Pro plan costs $25" };

/** These share no word with their corrections. */
export const VACATION = "What is my vacation allowance?";
export const MONEY_BACK = "When do I get my money back?";

export const MEANINGS = [/leave|vacation/i, /refund|money back/i, /plan|subscription/i];

/** So that a busy machine degrades no read. */
export const PATIENT = { ERRATA_SEARCH_TIMEOUT_MS: "60000" };

/** What a query is served: the correct texts, and "degraded" if the reply says so. */
export async function served(api, query, more = {}) {
  const { corrections, degraded } = await api.post("/v1/context", { query, ...more });
  return [...corrections.map((correction) => correction.correctAnswer), ...(degraded ? ["degraded"] : [])];
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = () => resolve(undefined);
  });
  return { open, opened };
}

import { vi } from "vitest";

/** The running example of dates and audiences: the price of the Pro plan. */
export const costs = (dollars) => `The Pro plan costs $${dollars}`;
export const PRICE_QUERY = "How much does the Pro plan cost?";

/** Without `wrong`, a fact. */
export const setPrice = (client, wrong, correct, more = {}) =>
  client.post("/v1/correct", { wrong: wrong && costs(wrong), correct: costs(correct), ...more });

const dollarsIn = ({ correctAnswer }) => Number(/\$(\d+)/.exec(correctAnswer)[1]);

export async function served(client, more = {}) {
  return (await client.post("/v1/context", { query: PRICE_QUERY, ...more })).corrections.map(dollarsIn);
}

/** Those of some prices that an answer may not give. */
export async function blocked(client, prices, more = {}) {
  const verdicts = await Promise.all(
    prices.map((each) => client.post("/v1/check", { answer: `${costs(each)}.`, ...more })),
  );
  return prices.filter((_, i) => !verdicts[i].ok);
}

export async function listed(client, query = "status=active") {
  return (await client.get(`/v1/corrections?${query}`)).corrections.map(dollarsIn);
}

const START = Date.now();

/** A day lasts an hour here, since the embedded store's timers overflow when the clock jumps by a month. */
export const day = (n) => new Date(START + n * 3_600_000).toISOString();
export const goTo = (n) => vi.setSystemTime(day(n));

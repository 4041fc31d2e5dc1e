/** The tests' running example: "12→15" corrects annual leave from 12 days to 15. */
export const leave = (wrong, correct, more = {}) => ({
  wrong: `Annual leave is ${wrong} days`,
  correct: `Annual leave is ${correct} days`,
  ...more,
});

export const correctLeave = (client, wrong, correct, more = {}) =>
  client.post("/v1/correct", leave(wrong, correct, more));

export const checkLeave = (client, days, more = {}) =>
  client.post("/v1/check", { answer: `Annual leave is ${days} days.`, ...more });

export const reread = (client, { correctionId }) => client.get(`/v1/corrections/${correctionId}`);

export async function activeIds(client) {
  const { corrections } = await client.get("/corrections?status=active");
  return corrections.map((correction) => correction.correctionId);
}

export async function actionsOn(client, { correctionId }) {
  const { history } = await client.get(`/v1/corrections/${correctionId}/audit`);
  return history.map((event) => event.action);
}

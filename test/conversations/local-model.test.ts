import { expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { MODEL_DIR } from "../support/models.ts";
import { settle } from "../support/settle.ts";
import { rangesOf, talk } from "./fixtures.ts";

const errata = useErrata({
  ERRATA_WORKERS: "on",
  ERRATA_EMBEDDING: "local",
  ERRATA_MODEL_DIR: MODEL_DIR,
});

test("messages sent at the start wait for the local model, and are cut and found by meaning", async () => {
  const api = await errata.tenant();
  const { sessionId } = await api.post("/v1/sessions", { agent: "bot" });
  // No two exchanges share a word, so by words alone there would be a cut at 4.
  const messages = talk(
    ...["I adopted a puppy.", "Congratulations on the young dog!", "He is a beagle.", "Hounds are friendly pets."],
    ...["My terrier barks at him.", "Canines settle after a few walks together."],
    ...["My database query is slow.", "Add an index to the table.", "Postgres ignores it.", "Run EXPLAIN on the SQL."],
  );
  await api.post(`/v1/sessions/${sessionId}/messages`, { messages });
  await settle(api);

  const graph = await api.get(`/v1/sessions/${sessionId}/topics`);
  expect(rangesOf(graph)).toEqual([
    [0, 5],
    [6, 9],
  ]);
  const { nodes } = await api.post(`/v1/sessions/${sessionId}/graft`, { query: "raising a labrador" });
  expect(nodes[0].id).toBe(graph.nodes[0].id);
});

import { expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { settle } from "../support/settle.ts";

const script = useScriptedEmbeddings();
const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });

const LEAVE = { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days" };
const PARAPHRASE = "What is my holiday entitlement?";

async function tenantWithModel(...queries) {
  const model = script([/annual leave|holiday|vacation/i, /parking|my car/i, /locker/i]);
  const admin = await errata.tenant();
  await admin.patch("/v1/settings", { embedding: model.setting() });
  await admin.post("/v1/correct", { wrong: "A locker costs 1 euro", correct: "A locker costs 2 euros" });
  await settle(admin);
  for (const query of queries) await admin.post("/v1/context", { query });
  return { admin, model };
}

test("misses that share no word are grouped by meaning, and by words if the model fails", async () => {
  const queries = [PARAPHRASE, "Any vacation left?", "Where do I put my car?", "Is parking free?", "Vacation rules"];
  const { admin } = await tenantWithModel(...queries);
  expect(await admin.get("/v1/groups")).toMatchObject({ groupedBy: "meaning", groups: [{ count: 3 }, { count: 2 }] });

  const broken = await tenantWithModel(PARAPHRASE, "Is parking free?", "Free parking?");
  broken.model.intercept = () => ({ status: 401 });
  expect(await broken.admin.get("/v1/groups")).toMatchObject({
    groupedBy: "words",
    groups: [{ count: 2 }, { count: 1 }],
  });
});

test("impact counts the paraphrases that would be served, and asOf finds what has since left service by them", async () => {
  const { admin } = await tenantWithModel(PARAPHRASE, "Is parking free?");
  const { correctionId } = await admin.post("/v1/correct", { ...LEAVE, role: "customer" });
  expect(await admin.get(`/v1/corrections/${correctionId}/impact`)).toMatchObject({
    wouldServe: 1,
    examples: [{ query: PARAPHRASE, outcome: "miss" }],
    replayed: { queries: 2, complete: true },
  });

  const { validatedAt: asOf } = await admin.post(`/v1/corrections/${correctionId}/approve`, {});
  await settle(admin);
  const served = async (more?) => (await admin.post("/v1/context", { query: PARAPHRASE, ...more })).corrections;
  expect(await served()).toMatchObject([{ correctionId }]);
  await admin.delete(`/v1/corrections/${correctionId}`);
  await settle(admin);
  expect(await served()).toEqual([]);
  expect(await served({ asOf })).toMatchObject([{ correctionId, status: "active" }]);
});

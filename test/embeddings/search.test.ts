import { describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { rowsMatching } from "../support/rows.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { settle } from "../support/settle.ts";
import { LEAVE, MEANINGS, MONEY_BACK, PATIENT, PRO, REFUND, served, VACATION } from "./fixtures.ts";

const script = useScriptedEmbeddings();
const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1", ...PATIENT });

async function tenantWith(corrections, model = script(MEANINGS), setting = {}) {
  const api = await errata.tenant();
  const ids = [];
  for (const correction of corrections) ids.push((await api.post("/v1/correct", correction)).correctionId);
  await api.patch("/v1/settings", { embedding: model.setting(setting) });
  await settle(api);
  return { api, model, ids };
}

const countOf = async (api, table) =>
  (await errata.sql(`select count(*)::int from ${table} where tenant_id = $1`, api.tenantId))[0].count;

describe("search by meaning", () => {
  test("finds a reworded question's correction, and nothing for an unrelated or look-alike one", async () => {
    const { api } = await tenantWith([LEAVE, REFUND, PRO]);
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    expect(await served(api, MONEY_BACK)).toEqual([REFUND.correct]);
    expect(await served(api, "Where can I park?")).toEqual([]);

    await api.patch("/v1/settings", { semanticRetrievalThreshold: 0.8 });
    expect(await served(api, "How dear is the Pro subscription?")).toEqual([PRO.correct]);
    expect(await served(api, "How dear is the Enterprise subscription?")).toEqual([]);
    expect(await served(api, "is the enterprise plan dear")).toEqual([]);
  });

  test("asks no model about a confident lexical hit, a blank query or an empty domain", async () => {
    const { api, model } = await tenantWith([LEAVE]);
    const asked = model.requests.length;
    expect(await served(api, "Annual leave?")).toEqual([LEAVE.correct]);
    expect(await served(api, " ")).toEqual([]);
    expect(await served(api, VACATION, { domain: "sales" })).toEqual([]);
    expect(model.requests).toHaveLength(asked);
  });

  test("honours the threshold and the switch, and catches up on what was stored while it was off", async () => {
    const { api, model } = await tenantWith([LEAVE]);
    const twoMeanings = "Does my subscription pause on vacation?";
    expect(await served(api, twoMeanings)).toEqual([LEAVE.correct]);
    await api.patch("/v1/settings", { semanticRetrievalThreshold: 0.75 });
    expect(await served(api, twoMeanings)).toEqual([]);

    await api.patch("/v1/settings", { semanticRetrieval: false });
    await settle(api);
    model.requests.length = 0;
    await api.post("/v1/correct", REFUND);
    expect(await served(api, VACATION)).toEqual([]);
    await api.patch("/v1/settings", { semanticRetrieval: true });
    await settle(api);
    expect(model.texts()).toEqual([`${REFUND.wrong}\n${REFUND.correct}`]);
    expect(await served(api, MONEY_BACK)).toEqual([REFUND.correct]);
  });

  test("serves only what is in service, in the key's domains, of its own tenant", async () => {
    const { api, model, ids } = await tenantWith([{ ...LEAVE, domain: "hr" }, REFUND]);
    const neighbour = await tenantWith([PRO], model);
    expect(await served(neighbour.api, VACATION)).toEqual([]);
    expect(await served(await api.withKey("customer", { domains: ["general"] }), VACATION)).toEqual([]);
    expect(await served(await api.withKey("customer", { domains: ["hr"] }), VACATION)).toEqual([LEAVE.correct]);

    await api.delete(`/v1/corrections/${ids[0]}`);
    expect(await served(api, VACATION)).toEqual([]);
    await api.post("/v1/correct", { ...LEAVE, role: "customer" });
    await settle(api);
    expect(await countOf(api, "embeddings")).toBe(1);

    await errata.sql(
      "update corrections set expires_at = '2020-01-01', revision = revision + 1e12 where tenant_id = $1",
      api.tenantId,
    );
    await api.patch("/v1/settings", { autoValidate: false });
    expect(await api.post("/v1/context", { query: MONEY_BACK })).toMatchObject({ corrections: [], staleSkipped: 1 });
  });

  test("embeds an edited correction again, and no other", async () => {
    const { api, model, ids } = await tenantWith([LEAVE, REFUND]);
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    model.requests.length = 0;
    await api.post("/v1/correct", REFUND);
    await api.patch(`/v1/corrections/${ids[0]}`, PRO);
    await settle(api);
    expect(model.texts()).toEqual([`${PRO.wrong}\n${PRO.correct}`]);
    expect(await served(api, VACATION)).toEqual([]);
    expect(await served(api, "How dear is a subscription?")).toEqual([PRO.correct]);
  });

  test.each([1, 1000, 4096])("works with vectors of %i dimensions, and with all zeros", async (dimensions) => {
    const { api } = await tenantWith(
      [LEAVE, { wrong: "Fax is 1", correct: "Fax is 2" }],
      script([MEANINGS[0]], dimensions),
    );
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    expect(await served(api, "Where can I park?")).toEqual([]);
  });

  test("counts the model's tokens, and stops at the day's cap", async () => {
    const { api, model } = await tenantWith([LEAVE]);
    await api.patch("/v1/settings", { maxModelTokensPerDay: 20 });
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    expect(await served(api, VACATION)).toEqual(["degraded"]);
    expect(model.requests).toHaveLength(2);
    expect((await api.get("/v1/analytics/model-tokens")).rows).toMatchObject([
      { purpose: "embedding", calls: 2, inputTokens: 20 },
    ]);
  });
});

describe("a faulty model", () => {
  test("leaves a read its lexical reply, marked degraded", async () => {
    const { api, model } = await tenantWith([{ ...LEAVE, keywords: ["PTO"] }]);
    const faults = [
      () => ({ status: 500 }),
      () => ({ status: 429, headers: { "retry-after": "60" } }),
      () => ({ body: "<html>" }),
      () => ({ body: { data: [{ embedding: [null, 1, 2] }] } }),
    ];
    for (const fault of faults) {
      model.intercept = fault;
      expect(await served(api, "Can contractors borrow PTO?")).toEqual([LEAVE.correct, "degraded"]);
    }
    model.intercept = undefined;
    expect(await served(api, "Can contractors borrow PTO?")).toEqual([LEAVE.correct]);
  });

  test("keeps its job pending, and a new correction is found by its words meanwhile", async () => {
    const { api, model } = await tenantWith([REFUND]);
    model.intercept = ({ input }) => (input[0].includes(LEAVE.wrong) ? { status: 503 } : undefined);
    await api.post("/v1/correct", { ...LEAVE, keywords: ["PTO"] });
    await expect.poll(async () => (await api.get("/v1/jobs?kind=embed")).jobs[0].lastError).toContain("answered 503");
    expect(await served(api, "Can contractors borrow PTO?")).toEqual([LEAVE.correct]);
    model.intercept = undefined;
    await api.post("/v1/correct", PRO);
    await settle(api);
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
  });

  test("that refuses one text still embeds the others", async () => {
    const model = script(MEANINGS);
    model.intercept = ({ input }) => (input.some((text) => text.includes("Pro")) ? { status: 400 } : undefined);
    const { api } = await tenantWith([LEAVE, PRO, REFUND], model);
    expect(await api.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 0 });
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    expect(await served(api, MONEY_BACK)).toEqual([REFUND.correct]);
  });

  test("that changes size under its name has everything embedded again", async () => {
    const { api, model } = await tenantWith([LEAVE]);
    model.dimensions = 500;
    expect(await served(api, VACATION)).toEqual(["degraded"]);
    await settle(api);
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
  });
});

describe("changing the model", () => {
  test("serves from the old one, with its own key, until the new one is complete", async () => {
    const { api, model: old } = await tenantWith([LEAVE], script(MEANINGS), { apiKey: "old-key" });
    // Its dimensions are in another order, so vectors of the two would match wrongly.
    const next = script(MEANINGS.toReversed());
    next.intercept = () => ({ status: 503 });
    await api.patch("/v1/settings", { embedding: next.setting({ apiKey: "new-key" }) });
    await expect.poll(() => next.requests.length).toBeGreaterThan(0);
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    await api.post("/v1/correct", PRO);
    await expect.poll(() => served(api, "How dear is a subscription?")).toEqual([PRO.correct]);

    next.intercept = undefined;
    await api.post("/v1/correct", REFUND);
    while ((await api.get("/v1/jobs/summary")).pending > 0)
      expect(await served(api, VACATION)).toEqual([LEAVE.correct]);
    old.intercept = () => ({ status: 500 });
    expect(await served(api, VACATION)).toEqual([LEAVE.correct]);

    expect(new Set(old.requests.map(({ key }) => key))).toEqual(new Set(["old-key"]));
    expect(new Set(next.requests.map(({ key }) => key))).toEqual(new Set(["new-key"]));
    expect([await countOf(api, "vector_spaces"), await countOf(api, "embeddings")]).toEqual([1, 3]);
  });

  test("to none leaves no vector and no key", async () => {
    const { api } = await tenantWith([LEAVE], script(MEANINGS), { apiKey: "old-key" });
    await api.patch("/v1/settings", { embedding: null });
    expect(await served(api, VACATION)).toEqual([]);
    await settle(api);
    expect([await countOf(api, "embeddings"), await countOf(api, "secrets")]).toEqual([0, 0]);
  });
});

describe("evaluation", () => {
  const queries = [
    { query: VACATION, expect: 0 },
    { query: "Where is my parcel?", expect: 1 },
    { query: "Does my subscription pause on vacation?", expect: null },
  ];
  const checks = [
    { answer: "You get twelve days of annual leave.", expect: 0 },
    { answer: "Refunds take 3 business days.", expect: null },
  ];

  test("scores given corrections, lists the misses, suggests a threshold and leaves no trace", async () => {
    const { api } = await tenantWith([]);
    const traces = async () => {
      await errata.runtime.outcomes.flush(api.tenantId);
      return { ...(await rowsMatching(errata, api.tenantId)), model_usage: undefined };
    };
    const before = await traces();
    const corrections = [LEAVE, REFUND, { wrong: "Same", correct: "same." }];
    const result = await api.post("/v1/evaluate", { corrections, queries, checks });
    expect(result).toMatchObject({
      threshold: 0.5,
      found: { count: 1, of: 2 },
      falseServes: { count: 1, of: 1 },
      caught: { count: 1, of: 1 },
      falseBlocks: { count: 1, of: 1 },
      refused: [2],
      misses: [
        { kind: "not_found", index: 1, expected: { ref: 1 }, got: [] },
        { kind: "false_serve", index: 2, got: [{ ref: 0, correct: LEAVE.correct }] },
        { kind: "false_block", index: 1, got: [{ ref: 1 }] },
      ],
    });
    const tuned = await api.post("/v1/evaluate", { corrections, queries, threshold: result.suggestedThreshold });
    expect(tuned).toMatchObject({ found: { count: 1 }, falseServes: { count: 0 } });
    expect(await traces()).toEqual(before);
  });

  test("scores the stored corrections by id, and names a label that fits nothing", async () => {
    const { api, ids } = await tenantWith([LEAVE, REFUND]);
    const byId = queries.map((each) => ({ ...each, expect: ids[each.expect] ?? null }));
    expect(await api.post("/v1/evaluate", { queries: byId })).toMatchObject({
      found: { count: 1, of: 2 },
      misses: [{ expected: { ref: ids[1] } }, { got: [{ ref: ids[0] }] }],
    });
    for (const body of [{ queries }, { corrections: [LEAVE], queries: byId }, { corrections: [], queries }]) {
      const reply = await api.send("POST", "/v1/evaluate", body);
      expect([reply.status, reply.body.error]).toEqual([400, expect.stringContaining("queries[0].expect")]);
    }
  });

  test("fails when the model does, since lexical figures would mislead", async () => {
    const { api, model } = await tenantWith([]);
    model.intercept = () => ({ status: 500 });
    expect((await api.send("POST", "/v1/evaluate", { corrections: [LEAVE, REFUND], queries })).status).toBe(502);
  });
});

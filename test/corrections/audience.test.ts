import { describe, expect, test, vi } from "vitest";
import { Errata } from "../../src/client/index.ts";
import { useErrata } from "../support/errata.ts";
import { reread } from "../support/leave.ts";
import { blocked, costs, day, PRICE_QUERY, served, setPrice } from "../support/price.ts";

const errata = useErrata();

const query = PRICE_QUERY;
const from = (region, more = {}) => ({ attributes: { region, ...more } });

async function dearerInEu() {
  const admin = await errata.tenant();
  const general = await setPrice(admin, 49, 59);
  return { admin, general, regional: await setPrice(admin, 59, 65, { when: { region: "eu" } }) };
}

describe("an audience", () => {
  test("wins where it applies, and leaves its rival to everyone else", async () => {
    const { admin, general } = await dearerInEu();
    expect([await served(admin, from(" EU")), await served(admin, from("us"))]).toEqual([[65], [59]]);
    expect(await blocked(admin, [49, 59, 65], from("eu"))).toEqual([49, 59]);
    expect(await blocked(admin, [49, 59], from("us"))).toEqual([49]);
    expect(await reread(admin, general)).toMatchObject({ standing: "in_service", reviewReason: null });
  });

  test.each([{}, { attributes: { plan: "pro", region: null } }])("is served beside its rival for %j", async (said) => {
    const { admin } = await dearerInEu();
    await setPrice(admin, 59, 49, { when: { region: "in" } });
    const { context } = await admin.post("/v1/context", { query, ...said });
    expect(context).toContain(`Only when: region is eu\nCorrect: ${costs(65)}`);
    expect(context).toMatch(/Except when: region is eu\n(Except.*\n)?Correct: The Pro plan costs \$59/);
    expect(await blocked(admin, [49, 59, 65], said)).toEqual([]);
    const { warnings } = await admin.post("/v1/check", { answer: costs(49), ...said });
    expect(warnings).toContainEqual(expect.objectContaining({ correct: costs(59), reason: "depends_on_audience" }));
  });

  test.each([
    [{ correct: "In the EU, the Pro plan costs $65" }],
    [{ correct: "The Pro plan costs $65 for EU customers" }],
    [{ wrong: "The Pro plan costs $55 in the EU", correct: "The Pro plan costs $65 in the EU" }],
  ])("may be named in the text too: %j", async (texts) => {
    const admin = await errata.tenant();
    await admin.post("/v1/correct", { ...texts, when: { region: "eu" } });
    await setPrice(admin, 49, 59);
    expect([await served(admin, from("eu")), await served(admin, from("us"))]).toEqual([[65], [59]]);
  });

  test.each([49, undefined])("may have its own currency, over a price with the wrong value %s", async (wrong) => {
    const admin = await errata.tenant();
    await setPrice(admin, wrong, 59);
    await admin.post("/v1/correct", { correct: "The Pro plan costs €55", when: { region: "eu" } });
    const { corrections } = await admin.post("/v1/context", { query, ...from("eu") });
    expect(corrections).toMatchObject([{ correctAnswer: "The Pro plan costs €55", reviewReason: null }]);
    expect(await served(admin, from("us"))).toEqual([59]);
  });

  test("does not excuse what is wrong for all", async () => {
    expect(await blocked((await dearerInEu()).admin, [49, 59, 65])).toEqual([49]);
  });

  test("gives way to one with more conditions or fewer values, in any order", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, undefined, 75, { when: { region: "eu", plan: "team" } });
    await setPrice(admin, undefined, 70, { when: { region: "eu", plan: ["pro", "team"] } });
    await setPrice(admin, undefined, 65, { when: { region: "eu" } });
    await setPrice(admin, undefined, 59);
    const prices = ["team", "pro", "free"].map((plan) => served(admin, from("eu", { plan })));
    expect(await Promise.all([...prices, served(admin, from("us", { plan: "team" }))])).toEqual([
      [75],
      [70],
      [65],
      [59],
    ]);
  });

  test("that only crosses another is listed for review, and neither blocks the other's value", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 55, 65, { when: { region: "eu" } });
    expect(await setPrice(admin, 65, 55, { when: { plan: "edu" } })).toMatchObject({ reviewReason: "rival" });
    expect(await blocked(admin, [55, 65], from("eu", { plan: "edu" }))).toEqual([]);
  });

  test("keeps its own chain and offers while the general price changes", async () => {
    const { admin } = await dearerInEu();
    await setPrice(admin, 59, 62);
    await setPrice(admin, 65, 68, { when: { region: "eu" } });
    await setPrice(admin, 68, 30, { when: { region: "eu" }, expiresAt: day(7) });
    await setPrice(admin, 62, 99, { effectiveAt: day(30) });
    const on = (n, region) => served(admin, { asOf: day(n), ...from(region) });
    expect([await on(1, "eu"), await on(8, "eu"), await on(8, "us"), await served(admin)]).toEqual([
      [30],
      [68],
      [62],
      [62, 30],
    ]);
    expect((await admin.post("/v1/context", { query, ...from("eu") })).context).not.toContain("$99");
  });

  test("gives its users back when it is moved or deprecated", async () => {
    const { admin, regional } = await dearerInEu();
    await admin.patch(`/v1/corrections/${regional.correctionId}`, { when: { region: "uk" } });
    expect([await served(admin, from("eu")), await served(admin, from("uk"))]).toEqual([[59], [65]]);
    await admin.delete(`/v1/corrections/${regional.correctionId}`);
    expect(await served(admin, from("uk"))).toEqual([59]);
  });

  test("is found among a hundred others", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59);
    const rows = Array.from({ length: 100 }, (_, i) => JSON.stringify({ correct: costs(100 + i), when: { shop: i } }));
    await admin.post("/v1/import", rows.join("\n"), { "content-type": "application/x-ndjson" });
    expect(await served(admin, { attributes: { shop: 3 } })).toEqual([103]);
    expect(await blocked(admin, [59, 103], { attributes: { shop: 3 } })).toEqual([59]);
    expect((await served(admin))[0]).toBe(59);
  });

  test("is part of a correction's identity, however it is written", async () => {
    const admin = await errata.tenant();
    const first = await setPrice(admin, 49, 59, { when: { region: "EU", plan: ["team", "pro"] } });
    const again = await setPrice(admin, 49, 59, { when: { Plan: ["pro", "team"], region: ["eu"] } });
    const general = await setPrice(admin, 49, 59, { when: {} });
    expect(again).toMatchObject({ correctionId: first.correctionId, confirmCount: 1 });
    expect(first.correctionId).toMatch(new RegExp(`^${general.correctionId}-`));
  });

  test("decides what overrules a memory", async () => {
    const { admin } = await dearerInEu();
    await admin.post("/v1/agents/ada/archive", { text: `${costs(59)}.` });
    const overruled = async (said) => {
      const { hits } = await admin.post("/v1/agents/ada/recall", { query, ...said });
      const { parts } = await admin.post("/v1/prompt", { query, agent: "ada", ...said });
      return [hits[0], parts.at(-1)].map(({ correctedBy }) => correctedBy.length);
    };
    expect([await overruled(from("eu")), await overruled(from("us")), await overruled({})]).toEqual([
      [1, 1],
      [0, 0],
      [0, 0],
    ]);
  });

  test("decides what overrules an agent's blocks", async () => {
    const { admin } = await dearerInEu();
    await admin.put("/v1/agents/ada/blocks/prices", { text: `${costs(59)}.` });
    const promptFor = async (region) => {
      const said = new URLSearchParams({ domain: '["general", "hr"]', attributes: JSON.stringify({ region }) });
      return (await admin.get(`/v1/agents/ada/prompt?${said}`)).prompt;
    };
    expect(await promptFor("eu")).toContain(costs(65));
    expect(await promptFor("us")).not.toContain(costs(65));
    await expect(admin.get("/v1/agents/ada/prompt?attributes={eu")).rejects.toThrow(/400.*attributes/);
  });

  test("decides a wiki's answer", async () => {
    const { admin, regional } = await dearerInEu();
    const { vaultId } = await admin.post("/v1/vaults", { name: "help" });
    await admin.put(`/v1/vaults/${vaultId}/pages/prices.md`, { content: `# Prices\n\n${costs(59)}.` });
    const ask = (region) => admin.post(`/v1/vaults/${vaultId}/query`, { question: query, ...from(region) });
    expect(await ask("us")).toMatchObject({ answer: expect.stringContaining("$59"), blocked: [] });
    expect(await ask("eu")).toMatchObject({ answer: expect.stringContaining("$65"), blocked: [regional.correctionId] });
  });

  test("counts only its own traffic as its impact", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59);
    for (const said of [
      from("eu"),
      { ...from("eu"), domain: ["general", "hr"] },
      from("us"),
      { ...from("eu"), domain: ["a", "b"] },
    ]) {
      await served(admin, said);
      await blocked(admin, [59], said);
    }
    const { correctionId } = await setPrice(admin, 59, 65, {
      when: { region: "eu" },
      effectiveAt: day(9),
      role: "customer",
    });
    expect(await admin.get(`/v1/corrections/${correctionId}/impact`)).toMatchObject({
      wouldServe: 2,
      wouldBlock: 2,
      conflicts: [{ relation: "overrides", wouldReplace: false }],
    });
  });

  test("is honoured by an evaluation, of stored corrections or given ones", async () => {
    const { admin, regional } = await dearerInEu();
    const corrections = [
      { wrong: costs(65), correct: costs(59) },
      { wrong: costs(59), correct: costs(65), when: { region: "eu" } },
    ];
    for (const [given, expected] of [
      [{}, regional.correctionId],
      [{ corrections }, 1],
    ]) {
      const checks = [
        { answer: costs(59), expect: expected },
        { answer: costs(65), expect: null },
        { answer: costs(59), expect: null, ...from("us") },
      ];
      expect((await admin.post("/v1/evaluate", { ...given, checks, ...from("eu") })).misses).toEqual([]);
    }
  });

  test("reaches the SDK's guard and LiteLLM's hook", async () => {
    const { admin } = await dearerInEu();
    const sdk = new Errata({ url: admin.url, apiKey: admin.apiKey });
    for (const [region, passes] of [
      ["eu", false],
      ["us", true],
    ]) {
      expect((await sdk.guard(query, () => costs(59), from(region))).ok).toBe(passes);
      const hook = { input_type: "response", texts: [costs(59)], additional_provider_specific_params: from(region) };
      expect((await admin.post("/beta/litellm_basic_guardrail_api", hook)).action).toBe(passes ? "NONE" : "BLOCKED");
    }
  });

  test("is refused with its cause when it is no list of values", async () => {
    const admin = await errata.tenant();
    await expect(served(admin, from({ not: "eu" }))).rejects.toThrow(/400.*attributes\.region: must be a text/);
    await expect(setPrice(admin, 1, 2, { when: { region: [] } })).rejects.toThrow(/400.*when\.region/);
  });
});

describe("domains", () => {
  test("may be several, and facts that differ between them say whose they are", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59, { domain: "retail" });
    await setPrice(admin, 59, 49, { domain: "partners" });
    await setPrice(admin, 49, 5, { domain: "staff" });
    const domain = ["Retail", "partners"];
    for (const [path, field] of [
      ["/v1/context", "context"],
      ["/v1/prompt", "prompt"],
    ]) {
      const text = (await admin.post(path, { query, domain }))[field];
      expect(text).toContain(`Domain: retail\nCorrect: ${costs(59)}`);
      expect(text).toContain(`Domain: partners\nCorrect: ${costs(49)}`);
      expect(text).not.toContain("staff");
    }
    expect(await blocked(admin, [49, 59], { domain })).toEqual([]);
    expect((await admin.post("/v1/context", { query, domain: ["retail"] })).context).not.toContain("Domain:");
    await expect(served(await admin.withKey("agent", { domains: ["retail"] }), { domain })).rejects.toThrow("403");
  });

  test("that were never used are pointed out, with the nearest that the key may read", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59, { domain: "billing" });
    await setPrice(admin, 49, 59, { domain: "biling", role: "customer" });
    await admin.delete(`/v1/corrections/${(await setPrice(admin, 49, 59, { domain: "legal" })).correctionId}`);
    const unknownIn = async (client, path, body) => (await client.post(path, body)).unknownDomains;
    const slips = [{ domain: "biling", nearest: "billing" }, { domain: "xyz" }];
    const domain = ["biling", "legal", "billing", "xyz"];
    expect(await unknownIn(admin, "/v1/check", { answer: "Hi", domain })).toEqual(slips);
    expect(await unknownIn(admin, "/v1/prompt", { query, domain })).toEqual(slips);
    expect(await unknownIn(admin, "/v1/context", { query, domain: "billing" })).toBeUndefined();
    const limited = await admin.withKey("agent", { domains: ["biling"] });
    expect(await unknownIn(limited, "/v1/context", { query, domain: "biling" })).toEqual([{ domain: "biling" }]);

    const onUnknownDomain = vi.fn();
    const sdk = new Errata({ url: admin.url, apiKey: admin.apiKey, onUnknownDomain });
    await sdk.guard(query, () => "Hi", ["biling", "billing"]);
    expect(onUnknownDomain.mock.calls).toEqual([[slips[0]]]);

    await setPrice(admin, 49, 59, { domain: "xyz" });
    expect(await unknownIn(admin, "/v1/context", { query, domain: "xyz" })).toBeUndefined();
  });
});

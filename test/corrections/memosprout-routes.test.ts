import { describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { correctLeave, leave } from "../support/leave.ts";

const errata = useErrata();
const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
const ID = "corr_6a8591b708e80391";

describe.each(["", "/v1"])("with the prefix %j", (prefix) => {
  test("a correction is stored, served, blocks, and is removed", async () => {
    const admin = await errata.tenant();
    const created = await admin.send(
      "POST",
      `${prefix}/correct`,
      leave(12, 15, { keywords: ["holiday"], source: "hr.md" }),
    );
    expect(created.status).toBe(201);
    expect(created.body).toMatchObject({
      correctionId: ID,
      version: 1,
      status: "active",
      domain: "general",
      trigger: { keywords: ["holiday"], entities: [] },
      wrongPattern: "Annual leave is 12 days",
      correctAnswer: "Annual leave is 15 days",
      explanation: "",
      sourceRef: "hr.md",
      submittedBy: "api",
      submittedAt: time,
      validatedBy: null,
      validatedAt: null,
      deprecatedAt: null,
      deprecatedReason: null,
      sourceHash: null,
      expiresAt: null,
      lastValidatedAt: null,
      confirmCount: 0,
      staleness: "fresh",
    });
    const path = `${prefix}/corrections/${ID}`;
    expect(await admin.get(path)).toEqual(created.body);
    expect(await admin.get(`${prefix}/corrections`)).toMatchObject({ corrections: [created.body], total: 1 });
    expect(await admin.post(`${prefix}/context`, { query: "How much annual leave do I get?" })).toMatchObject({
      corrections: [created.body],
      context: expect.stringContaining("Annual leave is 15 days"),
      staleSkipped: 0,
    });
    expect(await admin.post(`${prefix}/check`, { answer: "Annual leave is 12 days." })).toMatchObject({
      ok: false,
      corrections: [{ id: ID, correct: "Annual leave is 15 days", source: "hr.md" }],
    });
    expect(await admin.post(`${prefix}/refresh-staleness`)).toEqual({ checked: 1, stale: 0 });
    expect((await admin.send("POST", `${path}/approve`)).status).toBe(409);
    expect(await admin.delete(path)).toEqual({ deprecated: ID });
    expect((await admin.get(`${path}/audit`)).history).toMatchObject([
      { correctionId: ID, action: "created", actor: "api", reason: "", timestamp: time },
      { action: "deprecated" },
    ]);
    expect((await admin.get(`${prefix}/report`)).correctionsDeprecated).toBe(1);
  });

  test("without a model, a message is only a query and a validation changes nothing", async () => {
    const admin = await errata.tenant();
    const correction = await correctLeave(admin, 12, 15);
    const message = { message: "How much annual leave do I get?", previousAnswer: "Hello." };
    expect(await admin.post(`${prefix}/process`, message)).toMatchObject({
      type: "none",
      confidence: 0,
      correctionSaved: null,
      correctionStatus: null,
      feedbackSaved: null,
      context: expect.stringContaining("15 days"),
      staleSkipped: 0,
    });
    expect(await admin.post(`${prefix}/corrections/${ID}/validate`)).toMatchObject({
      passed: false,
      detail: expect.any(String),
    });
    expect(await admin.get(`${prefix}/corrections/${ID}`)).toEqual(correction);
  });

  test("feedback is summed by topic, ignoring case, largest first", async () => {
    const admin = await errata.tenant();
    const first = await admin.send("POST", `${prefix}/feedback`, { topic: "Parking", message: "That price is off" });
    expect(first.status).toBe(201);
    expect(first.body).toEqual({
      feedbackId: expect.stringMatching(/^fb_/),
      topic: "Parking",
      message: "That price is off",
      role: "customer",
      submittedBy: "anonymous",
      submittedAt: time,
      domain: "general",
      status: "pending",
      convertedCorrectionId: null,
    });
    await admin.post(`${prefix}/feedback`, { topic: "Überstunden", message: "Wrong" });
    await admin.post(`${prefix}/feedback`, { topic: "überstunden", message: "Still wrong", domain: "HR" });

    expect((await admin.get(`${prefix}/feedback/summary`)).summary).toEqual([
      { topic: "Überstunden", count: 2, latestMessage: "Still wrong", latestAt: time, status: "pending" },
      { topic: "Parking", count: 1, latestMessage: "That price is off", latestAt: time, status: "pending" },
    ]);
    expect((await admin.get(`${prefix}/feedback/summary?domain=hr`)).summary).toMatchObject([{ count: 1 }]);
  });
});

test("a repeat answers 201 with the same correction, whatever the domain's case and spacing", async () => {
  const admin = await errata.tenant();
  const first = await correctLeave(admin, 12, 15, { domain: "HR" });
  const again = await admin.send("POST", "/correct", leave(12, 15, { domain: " hr " }));
  expect(again).toMatchObject({
    status: 201,
    body: { correctionId: first.correctionId, domain: "hr", confirmCount: 1 },
  });
});

test("different corrections that join to one string get different ids", async () => {
  const admin = await errata.tenant();
  const one = await admin.post("/correct", { wrong: "Opens at 9:30", correct: "Opens at 10" });
  const other = await admin.post("/correct", { wrong: "Opens at 9", correct: "30:Opens at 10" });
  const asked = await admin.post("/correct", { wrong: "Opens at 9:30", correct: "Opens at 10", question: "The bank?" });
  expect(other.correctionId).toMatch(new RegExp(`^${one.correctionId}-[0-9a-f]+$`));
  expect(new Set([one, other, asked].map((each) => each.correctionId)).size).toBe(3);
});

test("null stands for a field that is not given", async () => {
  const body = leave(12, 15, { domain: null, keywords: null, source: null, by: null, expiresAt: null });
  expect(await (await errata.tenant()).post("/correct", body)).toMatchObject({ correctionId: ID, submittedBy: "api" });
});

describe("the list", () => {
  test("filters by status, domain and keyword", async () => {
    const admin = await errata.tenant();
    await correctLeave(admin, 12, 15, { domain: "hr", keywords: ["Holiday"] });
    await admin.post("/correct", { wrong: "VAT is 19%", correct: "VAT is 20%", role: "customer" });
    const totalFor = async (query) => (await admin.get(`/corrections?${query}`)).total;
    expect(await totalFor("status=suggested")).toBe(1);
    expect(await totalFor("domain=HR")).toBe(1);
    expect(await totalFor("keyword=holiday")).toBe(1);
    expect(await totalFor("keyword=%25")).toBe(1);
    expect(await totalFor("domain=hr&status=suggested")).toBe(0);
    expect(await totalFor("domain=&status=")).toBe(2);
  });

  test("is whole without the prefix, and in pages with it", async () => {
    const admin = await errata.tenant();
    for (let n = 0; n < 105; n++) await correctLeave(admin, 12, 15, { domain: `team-${n}` });
    const whole = await admin.get("/corrections");
    expect(whole.corrections).toHaveLength(105);

    const first = await admin.get("/v1/corrections");
    const second = await admin.get(`/v1/corrections?cursor=${first.nextCursor}`);
    expect([first.corrections.length, first.total, second.nextCursor]).toEqual([100, 105, null]);
    expect([...first.corrections, ...second.corrections]).toEqual(whole.corrections);
    expect((await admin.get("/corrections?limit=1&order=newest")).corrections).toEqual(whole.corrections.slice(-1));
  });
});

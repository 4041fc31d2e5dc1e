import { strToU8, zipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { TextSampler } from "../../src/core/traffic/sampler.ts";
import { exporting, importing } from "../files/transfer.ts";
import { onServer, startErrata, useErrata } from "../support/errata.ts";

const errata = useErrata();

const leave = (from, to, more = {}) => ({
  wrong: `Annual leave is ${from} days`,
  correct: `Annual leave is ${to} days`,
  domain: "hr",
  ...more,
});
const query = "How much annual leave do I get?";
const saying = (days) => ({ answer: `You get ${days} days of annual leave.` });
const PARKING = { wrong: "Parking costs 5 euros", correct: "Parking costs 8 euros", domain: "hr" };

const correct = async (client, correction) => (await client.post("/v1/correct", correction)).correctionId;
const impactOf = (client, id) => client.get(`/v1/corrections/${id}/impact`);

/** A time after all that has happened, and before all that will. */
async function moment() {
  const now = Date.now();
  await expect.poll(() => Date.now(), { interval: 1 }).toBeGreaterThan(now);
  return new Date(now).toISOString();
}

describe("impact", () => {
  test("replays traffic of a moment ago over a suggestion, with what it would inherit and replace", async () => {
    const admin = await errata.tenant();
    const bot = await admin.withKey("customer");
    const rival = await correct(admin, leave(12, 15));
    const id = await correct(bot, leave(15, 18));
    for (const asked of [query, query, "Where do I park?"]) await bot.post("/v1/context", { query: asked });
    for (const days of [12, 15, 15, 18]) await bot.post("/v1/check", { ...saying(days), domain: "hr" });

    const impact = await impactOf(admin, id);
    expect(impact).toMatchObject({
      wouldServe: 2,
      wouldBlock: 3,
      conflicts: [{ correctionId: rival, wouldReplace: true }],
      replayed: { queries: 3, answers: 4, complete: true },
      examples: [
        { kind: "block", ...saying(15), count: 2, outcome: "pass", app: "customer-app" },
        { kind: "block", ...saying(12), count: 1, outcome: "block" },
        { kind: "serve", query, count: 2 },
      ],
    });
    const { answer, span } = impact.examples[0];
    expect(answer.slice(span.start, span.end)).toContain("15");
    expect(await admin.get("/v1/report")).toMatchObject({ totalQueries: 3, totalChecks: 4 });
    expect((await bot.post("/v1/check", saying(15))).ok).toBe(true);
  });

  test("counts only requests that could have met the correction, and that the key may see", async () => {
    const admin = await errata.tenant();
    const id = await correct(admin, leave(12, 15, { role: "customer" }));
    const elsewhere = await admin.withKey("customer", { domains: ["it", "sales"] });
    await elsewhere.post("/v1/check", saying(12));
    await admin.post("/v1/check", { ...saying(12), domain: "it" });
    await admin.post("/v1/check", { ...saying(12), domain: "hr" });
    await admin.post("/v1/check", saying("twelve"));

    expect((await impactOf(admin, id)).wouldBlock).toBe(2);
    const limited = await impactOf(await admin.withKey("agent", { domains: ["hr"] }), id);
    expect(limited.examples.map((example) => example.answer)).toEqual([saying(12).answer]);
  });

  test("is incomplete for a key that may not read some of its domain's traffic", async () => {
    const admin = await errata.tenant();
    const id = await correct(admin, leave(12, 15, { role: "customer" }));
    const reviewer = await admin.withKey("admin", { domains: ["hr"] });
    const checkAs = async (domains) => (await admin.withKey("customer", { domains })).post("/v1/check", saying(12));

    await checkAs(["it", "sales"]);
    expect(await impactOf(reviewer, id)).toMatchObject({ wouldBlock: 0, replayed: { complete: true } });
    await checkAs(["hr", "it"]);
    expect(await impactOf(reviewer, id)).toMatchObject({ wouldBlock: 0, examples: [], replayed: { complete: false } });
    expect(await impactOf(admin, id)).toMatchObject({ wouldBlock: 1, replayed: { complete: true } });
  });

  const history = [{ role: "user", content: query }];
  test.each([
    [false, "a follow-up", "check", { history, query: "And for me?", answer: "12 days." }],
    [false, "a query that follows up", "context", { history, query: "And for me?" }],
    [false, "a long answer", "check", { answer: `${"Hello there. ".repeat(1600)}${saying(12).answer}` }],
    [false, "traffic that is not kept", "check", saying(12), { textRetentionDays: 0 }],
    [true, "a new question in a conversation", "context", { history, query: "Where is the staff car park?" }],
  ])("has complete: %s after %s", async (complete, _, route, request, settings = { textRetentionDays: 30 }) => {
    const admin = await errata.tenant();
    await admin.patch("/v1/settings", settings);
    const id = await correct(admin, leave(12, 15, { role: "customer" }));
    await admin.post(`/v1/${route}`, request);
    expect(await impactOf(admin, id)).toMatchObject({ wouldBlock: 0, wouldServe: 0, replayed: { complete } });
  });

  test("is incomplete once heavy load has left a text out, as are the groups", async () => {
    const admin = await errata.tenant();
    const id = await correct(admin, leave(12, 15));
    // Stands for the ten thousand requests that it takes to use the allowance up.
    vi.spyOn(TextSampler.prototype, "admits").mockReturnValueOnce(false);
    await admin.post("/v1/context", { query: "Where do I park?" });
    expect((await impactOf(admin, id)).replayed).toMatchObject({ queries: 0, complete: false });
    expect(await admin.get("/v1/groups")).toMatchObject({ groups: [], complete: false });
  });

  test("reads past its first page, and leaves an active correction in service", async () => {
    const admin = await errata.tenant();
    const id = await correct(admin, leave(12, 15));
    const checks = Array.from({ length: 230 }, (_, i) => ({ ...saying(12), domain: i % 2 ? "hr" : undefined }));
    await Promise.all(checks.map((check) => admin.post("/v1/check", check)));
    expect(await impactOf(admin, id)).toMatchObject({ wouldBlock: 230, conflicts: [] });
    expect((await admin.post("/v1/check", saying(12))).ok).toBe(false);
  });
});

describe("asOf", () => {
  const blocker = async (client, days, asOf) =>
    (await client.post("/v1/check", { ...saying(days), asOf })).corrections[0]?.correct;
  const inService = async (client, asOf) =>
    (await client.get(`/v1/corrections?status=active&asOf=${asOf}`)).corrections.map((each) => each.correctAnswer);

  test.each([0, 520])("gives each moment of a chain, beside %i other corrections", async (others) => {
    const admin = await errata.tenant();
    const rows = Array.from({ length: others }, (_, i) => `\nRoom R${i} seats 4,Room R${i} seats 6,rooms`);
    if (others) await importing(admin, "csv", `wrong,correct,domain${rows.join("")}`);
    const served = async (asOf) =>
      (await admin.post("/v1/context", { query, asOf })).corrections.map((each) => each.correctAnswer);

    const before = await moment();
    await correct(admin, leave(12, 15));
    const id = await correct(admin, leave(15, 18, { role: "customer" }));
    const suggested = await moment();
    const { revision } = await admin.post(`/v1/corrections/${id}/approve`, {});
    const approved = await moment();
    await admin.patch(`/v1/corrections/${id}`, { revision, correct: "Annual leave is 20 days", keywords: ["holiday"] });
    const edited = await moment();
    await admin.delete(`/v1/corrections/${id}`);

    for (const [asOf, days] of [[before], [suggested, 15], [approved, 18], [edited, 20], [await moment()]]) {
      const right = days && `Annual leave is ${days} days`;
      expect(await served(asOf)).toEqual(right ? [right] : []);
      expect(await blocker(admin, 12, asOf)).toBe(right);
      expect(await inService(admin, `${asOf}&domain=hr`)).toEqual(right ? [right] : []);
    }
    expect(await blocker(admin, 15, suggested)).toBeUndefined();
    expect(await admin.get(`/v1/corrections?domain=hr&asOf=${suggested}&limit=1&order=newest`)).toMatchObject({
      total: 2,
      corrections: [{ correctionId: id, status: "suggested", version: 1, trigger: { keywords: [] } }],
    });
    const room = await admin.post("/v1/check", { answer: "Room R7 seats 4.", asOf: suggested });
    expect(room.ok).toBe(others === 0);
    expect(await admin.get("/v1/report")).toMatchObject({ totalQueries: 0, totalChecks: 0 });
  });

  test("judges expiry at that moment, also one that is still to come", async () => {
    const admin = await errata.tenant();
    const expiresAt = new Date(Date.now() + 3_600_000).toISOString();
    await correct(admin, { ...PARKING, expiresAt });
    const ahead = await admin.post("/v1/check", { answer: PARKING.wrong, asOf: "2999-01-01" });
    expect([ahead.ok, ahead.checkId]).toEqual([true, undefined]);

    const { wrong, correct: right } = leave(12, 15);
    const record = `correction_id: corr_leave\nstatus: active\nwrong_pattern: ${wrong}\ncorrect_answer: ${right}`;
    const created = { correctionId: "corr_leave", action: "created", timestamp: "2026-01-01T00:00:00Z" };
    const folder = zipSync({
      "corr_leave.md": strToU8(`---\n${record}\nexpires_at: 2026-06-01\n---\n`),
      "audit.json": strToU8(JSON.stringify([created])),
    });
    await importing(admin, "zip", folder);
    for (const [asOf, expected] of [
      ["2026-05-31", [right]],
      ["2026-06-01", []],
    ]) {
      const { corrections } = await admin.post("/v1/context", { query, asOf });
      expect(corrections).toMatchObject(expected.map((correctAnswer) => ({ correctAnswer, staleness: "fresh" })));
      expect(await blocker(admin, 12, asOf)).toBe(expected[0]);
      expect(await inService(admin, asOf)).toEqual(expected);
    }
    expect(await admin.get("/v1/report")).toMatchObject({ totalQueries: 0, totalChecks: 0 });
  });

  test("follows a history that was imported, and starts a correction without one at its import", async () => {
    const [source, folder, sheet] = [await errata.tenant(), await errata.tenant(), await errata.tenant()];
    await correct(source, leave(12, 15));
    const asOf = await moment();
    await correct(source, leave(15, 18));
    await importing(folder, "zip", await exporting(source, "zip"));
    await importing(sheet, "csv", await exporting(source, "csv"));
    expect(await inService(folder, asOf)).toEqual(["Annual leave is 15 days"]);
    expect(await inService(sheet, asOf)).toEqual([]);
  });

  test("lets a domain that called a claim right then excuse it", async () => {
    const admin = await errata.tenant();
    await correct(admin, leave(12, 15));
    const abroad = await correct(admin, leave(10, 12, { domain: "hr-abroad" }));
    const asOf = await moment();
    await admin.delete(`/v1/corrections/${abroad}`);
    expect(await admin.post("/v1/check", { ...saying(12), asOf })).toMatchObject({
      ok: true,
      warnings: [{ reason: "right_in_another_domain" }],
    });
  });
});

describe("a false block", () => {
  const dispute = (client, checkId, body = {}) => client.send("POST", `/v1/checks/${checkId}/false-block`, body);

  test("counts once per check, and brings the correction up for review while it stays in service", async () => {
    const admin = await errata.tenant();
    const bot = await admin.withKey("customer");
    const id = await correct(admin, leave(12, 15));
    const { checkId } = await bot.post("/v1/check", saying(12));
    const replies = await Promise.all([1, 2, 3].map(() => dispute(bot, checkId, { reason: "Interns get 12." })));
    for (const { body } of replies) expect(body.corrections).toEqual([{ correctionId: id, falseBlockCount: 1 }]);

    const again = await bot.post("/v1/check", saying("twelve"));
    await dispute(bot, again.checkId);
    expect((await admin.get("/v1/reviews")).reviews).toMatchObject([
      { correction: { status: "active", falseBlockCount: 2, reviewReason: "false_block" } },
    ]);
    expect((await admin.get(`/v1/corrections/${id}/false-blocks`)).falseBlocks).toMatchObject([
      { checkId: again.checkId, ...saying("twelve") },
      { checkId, reason: "Interns get 12.", ...saying(12) },
    ]);
    expect(JSON.stringify(await admin.get("/v1/audit"))).not.toContain("Interns");

    await admin.post(`/v1/corrections/${id}/keep`, {});
    await dispute(bot, checkId);
    expect(await admin.get(`/v1/corrections/${id}`)).toMatchObject({ falseBlockCount: 2, reviewReason: null });
  });

  test("can name one of several corrections, and needs no stored text", async () => {
    const admin = await errata.tenant();
    await admin.patch("/v1/settings", { textRetentionDays: 0 });
    const [, correctionId] = [await correct(admin, leave(12, 15)), await correct(admin, PARKING)];
    const { checkId } = await admin.post("/v1/check", { answer: "Annual leave is 12 days. Parking costs 5 euros." });
    expect((await dispute(admin, checkId, { correctionId: "corr_other" })).status).toBe(409);
    expect((await dispute(admin, checkId, { correctionId })).body.corrections).toEqual([
      { correctionId, falseBlockCount: 1 },
    ]);
    expect((await dispute(admin, (await admin.post("/v1/check", saying(15))).checkId)).status).toBe(409);
    expect((await dispute(admin, "chk_nonsense")).status).toBe(404);
  });

  test.runIf(onServer)("is taken by a replica that the check has not reached yet", async () => {
    const admin = await errata.tenant();
    await correct(admin, leave(12, 15));
    const replica = await startErrata(errata.env);
    try {
      const { checkId } = await admin.post("/v1/check", saying(12));
      const reply = await fetch(`${replica.url}/v1/checks/${checkId}/false-block`, {
        method: "POST",
        headers: { "x-api-key": admin.apiKey },
      });
      expect((await reply.json()).corrections).toMatchObject([{ falseBlockCount: 1 }]);
    } finally {
      await replica.stop();
    }
  });
});

describe("groups", () => {
  const PAY = ["When is the payslip sent?", "When is the payslip sent?", "Is my payslip sent by post?"];
  const HOLIDAY = ["What is my holiday allowance?", "holiday allowance"];

  async function withMisses() {
    const admin = await errata.tenant();
    const id = await correct(admin, leave(12, 15));
    for (const asked of [...HOLIDAY, ...PAY]) await admin.post("/v1/context", { query: asked, domain: "hr" });
    const complaint = await admin.post("/v1/feedback", { topic: "payslip", message: "Not sent", domain: "hr" });
    return { admin, id, complaint, groups: (await admin.get("/v1/groups")).groups };
  }
  const labels = async (admin) => (await admin.get("/v1/groups")).groups.map((group) => group.label);
  const found = async (admin, asked) =>
    (await admin.post("/v1/context", { query: asked })).corrections.map((each) => each.correctionId);

  test("gather misses and feedback, largest first, and each can become a correction that answers it", async () => {
    const { admin, groups } = await withMisses();
    expect(groups).toMatchObject([
      { label: PAY[0], domain: "hr", count: 4, misses: 3, feedback: 1 },
      { count: 2, keywords: ["holiday allowance"] },
    ]);
    expect((await admin.get("/v1/groups?kind=feedback")).groups).toMatchObject([{ count: 1 }]);

    const conversion = {
      memberIds: groups[0].memberIds,
      wrong: "Wages come on the 1st",
      correct: "Wages come on the 25th",
    };
    const { correction, ...counts } = await admin.post("/v1/groups/convert", conversion);
    expect(counts).toEqual({ misses: 3, feedback: 1 });
    expect(correction).toMatchObject({ status: "active", domain: "hr" });
    for (const asked of PAY) expect(await found(admin, asked)).toEqual([correction.correctionId]);
    expect((await admin.get("/v1/feedback")).feedback).toMatchObject([
      { status: "converted", convertedCorrectionId: correction.correctionId },
    ]);
    expect(await labels(admin)).toEqual([groups[1].label]);
    expect((await admin.send("POST", "/v1/groups/convert", conversion)).status).toBe(404);
  });

  test("can be answered by a correction that exists, or be dismissed until someone asks again", async () => {
    const { admin, id, groups } = await withMisses();
    const { correction } = await admin.post("/v1/groups/attach", { memberIds: groups[1].memberIds, correctionId: id });
    expect(correction).toMatchObject({ version: 1, trigger: { keywords: [] } });
    for (const asked of HOLIDAY) expect(await found(admin, asked)).toEqual([id]);

    await admin.post("/v1/groups/dismiss", { memberIds: groups[0].memberIds });
    expect(await labels(admin)).toEqual([]);
    await admin.post("/v1/context", { query: PAY[0], domain: "hr" });
    expect((await admin.get("/v1/groups")).groups).toMatchObject([{ count: 1 }]);
  });

  test("lend their wording to the search alone, for the same question alone, until its asker is erased", async () => {
    const admin = await errata.tenant();
    await correct(admin, leave(12, 15));
    const [order, parcel] = ["Where is my order?", "Has the parcel for Ingeborg left?"];
    await admin.post("/v1/context", { query: order });
    await admin.post("/v1/context", { query: parcel, subject: "i" });
    const memberIds = (await admin.get("/v1/groups")).groups.flatMap((group) => group.memberIds);
    const texts = { wrong: "Tracking is by phone", correct: "Tracking is in the app" };
    const { correctionId } = (await admin.post("/v1/groups/convert", { memberIds, ...texts })).correction;

    for (const asked of [order, parcel, "Hi, where's my order now, please", "where are my orders"])
      expect.soft(await found(admin, asked), asked).toEqual([correctionId]);
    for (const asked of ["What is the minimum order?", "How do I order?", "order", "Where is my order form?"])
      expect.soft(await found(admin, asked), asked).toEqual([]);
    for (const reply of [await admin.post("/v1/context", { query: order }), await admin.get("/v1/audit")])
      expect(JSON.stringify(reply)).not.toMatch(/order|ingeborg/i);

    await admin.post("/v1/erasures", { subject: "i" });
    expect([await found(admin, order), await found(admin, parcel)]).toEqual([[correctionId], []]);
  });

  test("stay as they are when a conversion is refused", async () => {
    const { admin, groups } = await withMisses();
    const { memberIds } = groups[0];
    expect((await admin.send("POST", "/v1/groups/attach", { memberIds, correctionId: "corr_none" })).status).toBe(404);
    expect((await admin.send("POST", "/v1/groups/convert", { memberIds, wrong: "a", correct: "a" })).status).toBe(400);
    expect((await admin.get("/v1/groups")).groups).toEqual(groups);
  });

  test.each(["acknowledge", "dismiss"])("leave out feedback after an admin's %s", async (verb) => {
    const { admin, complaint } = await withMisses();
    expect((await admin.post(`/v1/feedback/${complaint.feedbackId}/${verb}`, {})).status).toMatch(verb);
    expect((await admin.get("/v1/groups?kind=feedback")).groups).toEqual([]);
    expect((await admin.get("/v1/feedback/summary")).summary).toEqual([]);
  });
});

import { expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { activeIds, checkLeave, correctLeave, reread } from "../support/leave.ts";

const errata = useErrata();

const blockedWith = async (client, days) => (await checkLeave(client, days)).corrections.map((hit) => hit.correct);

test("in a chain only the last is active, and every earlier value is blocked with the newest answer", async () => {
  const admin = await errata.tenant();
  const first = await correctLeave(admin, 12, 15);
  const second = await correctLeave(admin, 15, 18);
  const last = await correctLeave(admin, 18, 20);

  expect(await activeIds(admin)).toEqual([last.correctionId]);
  expect(await reread(admin, first)).toMatchObject({
    status: "quarantined",
    staleness: "conflict",
    replacedBy: second.correctionId,
  });
  for (const days of [12, 15, 18]) expect(await blockedWith(admin, days)).toEqual(["Annual leave is 20 days"]);
  expect(await blockedWith(admin, 20)).toEqual([]);
});

test("a correction can be reversed, and reversed again", async () => {
  const admin = await errata.tenant();
  const forth = await correctLeave(admin, 12, 15);
  await correctLeave(admin, 15, 12);
  expect(await blockedWith(admin, 12)).toEqual([]);
  expect(await blockedWith(admin, 15)).toEqual(["Annual leave is 12 days"]);

  expect(await correctLeave(await admin.withKey("agent"), 12, 15)).toMatchObject({
    status: "active",
    replacedBy: null,
  });
  expect(await activeIds(admin)).toEqual([forth.correctionId]);
  expect(await blockedWith(admin, 12)).toEqual(["Annual leave is 15 days"]);
  expect(await blockedWith(admin, 15)).toEqual([]);
});

test("a second answer to the same mistake replaces the first, and blocks it", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15);
  const second = await correctLeave(admin, 12, 18);
  expect(await activeIds(admin)).toEqual([second.correctionId]);
  for (const days of [12, 15]) expect(await blockedWith(admin, days)).toEqual(["Annual leave is 18 days"]);
});

test("what may be old news waits however often it is sent, until an admin approves it", async () => {
  const admin = await errata.tenant();
  const current = await correctLeave(admin, 15, 18);
  let late;
  for (let sent = 0; sent < 3; sent++) {
    late = await correctLeave(admin, 12, 15);
    expect(late).toMatchObject({ status: "suggested", staleness: "conflict", confirmCount: sent });
    expect(await activeIds(admin)).toEqual([current.correctionId]);
  }
  expect(await blockedWith(admin, 18)).toEqual([]);

  await admin.post(`/v1/corrections/${late.correctionId}/approve`);
  expect(await activeIds(admin)).toEqual([late.correctionId]);
  expect(await blockedWith(admin, 15)).toEqual([]);
  expect(await blockedWith(admin, 18)).toEqual(["Annual leave is 15 days"]);
});

test("replaying the start of a chain does not undo its end", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15);
  const last = await correctLeave(admin, 15, 18);
  expect(await correctLeave(admin, 12, 15)).toMatchObject({ status: "suggested", staleness: "conflict" });
  expect(await activeIds(admin)).toEqual([last.correctionId]);
});

test.each([
  [
    "subjects",
    { wrong: "The refund window is 30 days", correct: "The refund window is 14 days" },
    { wrong: "The trial lasts 14 days", correct: "The trial lasts 30 days" },
  ],
  [
    "domains",
    { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days", domain: "hr-uk" },
    { wrong: "Annual leave is 15 days", correct: "Annual leave is 12 days", domain: "hr-us" },
  ],
  [
    "plans",
    { wrong: "The Basic plan costs $10", correct: "The Basic plan costs $20" },
    { wrong: "The Pro plan costs $20", correct: "The Pro plan costs $30" },
  ],
  [
    "regions",
    { wrong: "Shipping takes 3 days", correct: "Shipping takes 5 days" },
    { wrong: "Shipping to Canada takes 5 days", correct: "Shipping to Canada takes 8 days" },
  ],
  [
    "products",
    { wrong: "The X100 warranty lasts 1 year", correct: "The X100 warranty lasts 2 years" },
    { wrong: "The X200 warranty lasts 2 years", correct: "The X200 warranty lasts 3 years" },
  ],
  [
    "questions",
    { question: "Can I export to PDF?", wrong: "That cannot be done", correct: "Choose File, then Export" },
    { question: "Can I merge two accounts?", wrong: "That cannot be done", correct: "Write to support" },
  ],
])("corrections about different %s both stay active", async (_, one, other) => {
  const admin = await errata.tenant();
  await admin.post("/v1/correct", one);
  await admin.post("/v1/correct", other);
  expect(await activeIds(admin)).toHaveLength(2);
  expect((await admin.get("/v1/reviews")).total).toBe(0);
});

test("rivals that no value links both stay active and are listed for review, until they are kept", async () => {
  const admin = await errata.tenant();
  const one = await correctLeave(admin, 12, 15);
  const other = await correctLeave(admin, 20, 25);
  expect(await activeIds(admin)).toHaveLength(2);
  expect((await admin.get("/v1/reviews")).reviews).toMatchObject([
    { correction: { reviewReason: "rival" }, rivals: [{ correctionId: other.correctionId, relation: "unlinked" }] },
    { correction: { reviewReason: "rival" }, rivals: [{ correctionId: one.correctionId }] },
  ]);

  await admin.post(`/v1/corrections/${one.correctionId}/keep`);
  expect((await admin.get("/v1/reviews")).reviews).toMatchObject([
    { correction: { correctionId: other.correctionId } },
  ]);
});

test("fifty identical submissions at once give one correction, confirmed 49 times", async () => {
  const admin = await errata.tenant();
  await Promise.all(Array.from({ length: 50 }, () => correctLeave(admin, 12, 15)));
  expect(await admin.get("/v1/corrections")).toMatchObject({ total: 1, corrections: [{ confirmCount: 49 }] });
});

test("contradictory submissions at once leave exactly one active", async () => {
  const admin = await errata.tenant();
  await Promise.all(Array.from({ length: 20 }, (_, n) => correctLeave(admin, 12, 13 + n)));
  expect(await activeIds(admin)).toHaveLength(1);
});

test("deprecating the newest of a chain revives nothing", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15);
  const newest = await correctLeave(admin, 15, 18);
  await admin.delete(`/v1/corrections/${newest.correctionId}`);
  expect(await activeIds(admin)).toEqual([]);
  expect(await blockedWith(admin, 12)).toEqual([]);
});

test("what a correction inherited survives an edit", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15);
  const { correctionId } = await correctLeave(admin, 15, 18);
  await admin.patch(`/v1/corrections/${correctionId}`, { correct: "Annual leave is 19 days" });
  for (const days of [12, 15]) expect(await blockedWith(admin, days)).toEqual(["Annual leave is 19 days"]);

  await admin.patch(`/v1/corrections/${correctionId}`, { correct: "Annual leave is 12 days" });
  expect(await blockedWith(admin, 12)).toEqual([]);
});

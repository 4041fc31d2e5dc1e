import { afterEach, expect, test, vi } from "vitest";
import { useErrata } from "../support/errata.ts";
import { actionsOn, activeIds, checkLeave, correctLeave, reread } from "../support/leave.ts";

const errata = useErrata();
const query = "How much annual leave do I get?";

afterEach(() => vi.useRealTimers());

test("expiry takes effect at its instant with no sweep, and the sweep then records it", async () => {
  const admin = await errata.tenant();
  const expiry = Date.now() + 3_600_000;
  const correction = await correctLeave(admin, 12, 15, { expiresAt: new Date(expiry).toISOString() });

  vi.setSystemTime(expiry - 1);
  expect((await checkLeave(admin, 12)).ok).toBe(false);
  expect(await admin.post("/v1/refresh-staleness")).toEqual({ checked: 1, stale: 0 });

  vi.setSystemTime(expiry);
  expect((await checkLeave(admin, 12)).ok).toBe(true);
  expect(await admin.post("/v1/context", { query })).toMatchObject({ corrections: [], context: "", staleSkipped: 1 });

  expect(await admin.post("/v1/refresh-staleness")).toEqual({ checked: 1, stale: 1 });
  expect(await reread(admin, correction)).toMatchObject({ status: "quarantined", staleness: "expired" });
  expect(await admin.post("/v1/refresh-staleness")).toEqual({ checked: 0, stale: 0 });
  expect(await actionsOn(admin, correction)).toEqual(["created", "quarantined"]);
});

test.each([
  ["2099-03-04", "2099-03-04T00:00:00.000Z"],
  ["2099-03-04T09:30", "2099-03-04T09:30:00.000Z"],
  ["2099-03-04T09:30:00+02:00", "2099-03-04T07:30:00.000Z"],
])("an expiry of %s means %s", async (given, stored) => {
  expect((await correctLeave(await errata.tenant(), 12, 15, { expiresAt: given })).expiresAt).toBe(stored);
});

test("one that arrives expired displaces nothing", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15);
  await correctLeave(admin, 15, 18, { expiresAt: "2020-01-01" });
  expect((await checkLeave(admin, 12)).corrections).toMatchObject([{ correct: "Annual leave is 15 days" }]);
});

test("approving an expired correction lifts its expiry", async () => {
  const admin = await errata.tenant();
  const { correctionId } = await correctLeave(admin, 12, 15, { expiresAt: "2020-01-01" });
  await admin.post("/v1/refresh-staleness");
  expect(await admin.post(`/v1/corrections/${correctionId}/approve`)).toMatchObject({
    expiresAt: null,
    staleness: "fresh",
  });
  expect((await checkLeave(admin, 12)).ok).toBe(false);
});

test("one that is renewed meets the rival that took its place meanwhile", async () => {
  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15, { expiresAt: "2020-01-01" });
  const current = await correctLeave(admin, 15, 18);
  expect(await correctLeave(admin, 12, 15, { expiresAt: "2099-01-01" })).toMatchObject({ status: "suggested" });
  expect(await activeIds(admin)).toEqual([current.correctionId]);
});

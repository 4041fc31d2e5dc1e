import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { useErrata } from "../support/errata.ts";
import { actionsOn, reread } from "../support/leave.ts";
import { blocked, costs, day, goTo, listed, served, setPrice } from "../support/price.ts";

const errata = useErrata({ ERRATA_ALLOW_PRIVATE_URLS: "1" });

afterEach(() => vi.useRealTimers());

async function at59() {
  const admin = await errata.tenant();
  return { admin, base: await setPrice(admin, 49, 59) };
}

const sweep = (admin) => admin.post("/v1/refresh-staleness");
const edit = (admin, { correctionId }, fields) => admin.patch(`/v1/corrections/${correctionId}`, fields);
const remove = (admin, { correctionId }) => admin.delete(`/v1/corrections/${correctionId}`);
const servedOn = async (admin, ...days) => Promise.all(days.map((n) => served(admin, { asOf: day(n) })));

describe("a scheduled correction", () => {
  test("replaces its rival at its instant with no sweep, and the sweep then records it", async () => {
    const { admin, base } = await at59();
    const next = await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    expect(next).toMatchObject({ status: "active", standing: "scheduled" });

    vi.setSystemTime(Date.parse(day(30)) - 1);
    expect(await sweep(admin)).toMatchObject({ stale: 0 });
    expect([await served(admin), await listed(admin), await blocked(admin, [49, 59])]).toEqual([[59], [59], [49]]);
    expect(await listed(admin, "standing=scheduled")).toEqual([69]);

    goTo(30);
    expect([await served(admin), await listed(admin)]).toEqual([[69], [69]]);
    expect(await blocked(admin, [49, 59, 69])).toEqual([49, 59]);

    expect(await sweep(admin)).toMatchObject({ stale: 1 });
    expect(await reread(admin, base)).toMatchObject({ status: "quarantined", replacedBy: next.correctionId });
    expect(await sweep(admin)).toMatchObject({ stale: 0 });
    expect(await actionsOn(admin, next)).toEqual(["created", "took_effect"]);
    expect(await servedOn(admin, 29, 31)).toEqual([[59], [69]]);
  });

  test("has a sweep scheduled for its instant, and reaches webhooks only then", async () => {
    const admin = await errata.tenant();
    await admin.post("/v1/webhooks", { url: `${errata.url}/unused`, events: ["correction.activated"] });
    await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    const rowsOf = (table, more = "") =>
      errata.sql(`select * from ${table} where tenant_id = $1 ${more}`, admin.tenantId);
    expect(await rowsOf("schedules", `and kind = 'sweep-expired' and due_at = '${day(30)}'`)).toHaveLength(1);
    expect(await rowsOf("webhook_deliveries")).toEqual([]);
    goTo(30);
    await sweep(admin);
    expect(await rowsOf("webhook_deliveries")).toHaveLength(1);
  });

  test("is seen ahead with asOf, though not by a customer", async () => {
    const { admin } = await at59();
    await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    expect(await servedOn(admin, 29, 30)).toEqual([[59], [69]]);
    expect(await blocked(admin, [59, 69], { asOf: day(30) })).toEqual([59]);
    expect(await listed(admin, `status=active&asOf=${day(30)}`)).toEqual([69]);
    expect(await servedOn(await admin.withKey("customer"), 30)).toEqual([[59]]);
  });

  test("leaves its rival in service if it is deprecated first, and revives nothing if afterwards", async () => {
    const { admin, base } = await at59();
    await remove(admin, await setPrice(admin, 59, 69, { effectiveAt: day(10) }));
    const next = await setPrice(admin, 59, 79, { effectiveAt: day(20) });
    goTo(15);
    expect(await served(admin)).toEqual([59]);
    goTo(21);
    await remove(admin, next);
    expect(await served(admin)).toEqual([]);
    expect(await reread(admin, base)).toMatchObject({ replacedBy: next.correctionId });
  });

  test("holds in any order of arrival, and through a change in the meantime", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 69, 79, { effectiveAt: day(60) });
    const middle = await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    expect(await setPrice(admin, 49, 59)).toMatchObject({ status: "active", reviewReason: null });
    await setPrice(admin, 59, 62);
    expect(await servedOn(admin, 1, 31, 61)).toEqual([[62], [69], [79]]);
    expect(await blocked(admin, [62], { asOf: day(31) })).toEqual([62]);

    await remove(admin, middle);
    expect(await servedOn(admin, 31, 61)).toEqual([[62], [79]]);
  });

  test("moves with an edit or a repeat, which never takes one out of service", async () => {
    const { admin } = await at59();
    const next = await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    await edit(admin, next, { effectiveAt: day(40) });
    expect(await servedOn(admin, 35, 40)).toEqual([[59], [69]]);
    await setPrice(admin, 59, 69, { effectiveAt: day(20) });
    await setPrice(admin, 59, 69);
    expect(await servedOn(admin, 19, 20)).toEqual([[59], [69]]);

    await edit(admin, next, { effectiveAt: null });
    await setPrice(admin, 59, 69, { effectiveAt: day(20) });
    expect(await listed(admin, "status=active&standing=any")).toEqual([69]);
    expect(await served(admin)).toEqual([69]);
  });

  test("follows the fact of an audience that an edit gives it", async () => {
    const admin = await errata.tenant();
    const when = { region: "eu" };
    const next = await setPrice(admin, undefined, 69, { effectiveAt: day(30) });
    await setPrice(admin, undefined, 65, { when });
    await edit(admin, next, { when });
    const on = (n) => served(admin, { asOf: day(n), attributes: when });
    expect([await on(1), await on(31)]).toEqual([[65], [69]]);
  });

  test.each([false, true])("follows a fact that its wrong text does not name, sent first: %s", async (isFirst) => {
    const admin = await errata.tenant();
    const steps = [() => setPrice(admin, undefined, 62), () => setPrice(admin, 59, 69, { effectiveAt: day(30) })];
    for (const step of isFirst ? steps.toReversed() : steps) await step();
    expect(await servedOn(admin, 1, 31)).toEqual([[62], [69]]);
  });

  test("is not confirmed to a customer who guesses it", async () => {
    const { admin } = await at59();
    await setPrice(admin, 59, 69, { effectiveAt: day(30) });
    const guess = await setPrice(await admin.withKey("customer"), 59, 69);
    expect(guess).toMatchObject({ status: "suggested", effectiveAt: null, confirmCount: 0 });
  });

  test("refuses a return to the fact that it replaces, and names the way", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, undefined, 59);
    const next = await setPrice(admin, undefined, 69, { effectiveAt: day(7) });
    await expect(setPrice(admin, undefined, 59, { effectiveAt: day(14) })).rejects.toThrow(/409.*an expiresAt/);
    await edit(admin, next, { expiresAt: day(14) });
    expect(await servedOn(admin, 6, 7, 14)).toEqual([[59], [69], [59]]);
  });

  test("must start before it ends", async () => {
    const { admin, base } = await at59();
    const dates = { effectiveAt: day(9), expiresAt: day(2) };
    await expect(setPrice(admin, 59, 39, dates)).rejects.toThrow(/400.*effectiveAt: .* is not before expiresAt/);
    await expect(edit(admin, base, dates)).rejects.toThrow(/400.*is not before expiresAt/);
  });
});

describe("an offer", () => {
  test.each([false, true])("replaces its rival only until it expires, with sweeps: %s", async (sweeps) => {
    const { admin, base } = await at59();
    await setPrice(admin, 59, 39, { expiresAt: day(7) });
    if (sweeps) await sweep(admin);
    expect([await served(admin), await listed(admin)]).toEqual([[39], [39]]);
    expect(await blocked(admin, [39, 49, 59])).toEqual([49, 59]);
    expect(await reread(admin, base)).toMatchObject({ status: "active", standing: "overridden" });

    goTo(7);
    if (sweeps) await sweep(admin);
    expect([await served(admin), await listed(admin), await blocked(admin, [49, 59])]).toEqual([[59], [59], [49]]);
    expect(await servedOn(admin, 3)).toEqual([[39]]);
    if (sweeps) expect(await actionsOn(admin, base)).toEqual(["created", "overridden", "restored"]);
  });

  test("can lie inside another, and outlast a change of the price beneath it", async () => {
    const { admin } = await at59();
    await setPrice(admin, 59, 29, { effectiveAt: day(5), expiresAt: day(6) });
    const month = await setPrice(admin, 59, 39, { expiresAt: day(30) });
    await setPrice(admin, 39, 19, { expiresAt: day(2) });
    await setPrice(admin, 59, 65);
    await setPrice(admin, 65, 69, { effectiveAt: day(20) });
    await edit(admin, month, { expiresAt: day(31) });
    expect(await servedOn(admin, 1, 3, 5, 7, 25, 31)).toEqual([[19], [39], [29], [39], [39], [69]]);
    expect(await blocked(admin, [39, 65], { asOf: day(3) })).toEqual([65]);
  });

  test("ends for good when a lasting correction calls it wrong", async () => {
    const { admin } = await at59();
    await setPrice(admin, 59, 39, { expiresAt: day(7) });
    await setPrice(admin, 39, 45);
    expect(await servedOn(admin, 1, 8)).toEqual([[45], [45]]);
    expect(await blocked(admin, [39, 45, 49, 59])).toEqual([39, 49, 59]);
  });

  test("is replaced like any correction where there is no price beneath it", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59, { expiresAt: day(365) });
    await setPrice(admin, 49, 65);
    expect(await served(admin)).toEqual([65]);
  });

  test("ends early, or becomes the price, by an edit of its expiry", async () => {
    const { admin, base } = await at59();
    const offer = await setPrice(admin, 59, 39, { expiresAt: day(7) });
    await edit(admin, offer, { expiresAt: day(-1) });
    expect(await served(admin)).toEqual([59]);
    await edit(admin, offer, { expiresAt: day(3) });
    expect(await servedOn(admin, 2, 3)).toEqual([[39], [59]]);
    await edit(admin, offer, { expiresAt: null });
    expect(await reread(admin, base)).toMatchObject({ replacedBy: offer.correctionId });
  });

  test("runs again with new dates once it has ended", async () => {
    const { admin } = await at59();
    await setPrice(admin, 59, 39, { expiresAt: day(7) });
    const again = { effectiveAt: day(60), expiresAt: day(67) };
    await expect(setPrice(admin, 59, 39, again)).rejects.toThrow(/409.*one period/);
    goTo(8);
    expect(await setPrice(admin, 59, 39, again)).toMatchObject({ standing: "scheduled" });
    expect(await servedOn(admin, 9, 61, 68)).toEqual([[59], [39], [59]]);
  });

  test("revives nothing by being deprecated, until its end or an admin's word", async () => {
    const { admin } = await at59();
    await remove(admin, await setPrice(admin, 59, 39, { expiresAt: day(7) }));
    expect(await servedOn(admin, 1, 7)).toEqual([[], [59]]);
    await setPrice(admin, 49, 59);
    expect(await served(admin)).toEqual([59]);
  });

  test("revives nothing by a change of its source, and returns with that", async () => {
    const { admin } = await at59();
    const push = (hash) => admin.put("/v1/sources", { ref: "offers", hash });
    await push("a");
    await setPrice(admin, 59, 39, { expiresAt: day(7), source: "offers" });
    await push("b");
    expect(await served(admin)).toEqual([]);
    await push("a");
    expect(await servedOn(admin, 1, 7)).toEqual([[39], [59]]);
  });

  test.each(["deprecated", "held"])("does not bring back a price that was %s meanwhile", async (how) => {
    const admin = await errata.tenant();
    await admin.put("/v1/sources", { ref: "prices", hash: "a" });
    const base = await setPrice(admin, 49, 59, { source: "prices" });
    await setPrice(admin, 59, 39, { expiresAt: day(7) });
    await (how === "held" ? admin.put("/v1/sources", { ref: "prices", hash: "b" }) : remove(admin, base));
    expect(await servedOn(admin, 1, 8)).toEqual([[39], []]);
  });

  test("works among facts too", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, undefined, 59);
    await setPrice(admin, undefined, 39, { expiresAt: day(7) });
    await setPrice(admin, undefined, 65);
    expect(await servedOn(admin, 1, 8)).toEqual([[39], [65]]);
  });
});

test("exactly one price is in service on any day, whatever is scheduled, offered and moved", async () => {
  const period = fc
    .record({
      from: fc.option(fc.integer({ min: 1, max: 4 }), { freq: 2 }),
      days: fc.option(fc.integer({ min: 1, max: 4 }), { freq: 2 }),
    })
    .map(({ from, days }) => ({ effectiveAt: from && day(from), expiresAt: days && day((from ?? 0) + days) }));
  const steps = fc.array(fc.record({ dates: period, movesOffer: fc.boolean() }), { minLength: 6, maxLength: 6 });
  for (const run of fc.sample(steps, { seed: 20, numRuns: 12 })) {
    const { admin } = await at59();
    let offer;
    for (const [i, { dates, movesOffer }] of run.entries()) {
      if (offer && movesOffer && dates.expiresAt) await edit(admin, offer, dates);
      else if (dates.expiresAt) offer = await setPrice(admin, undefined, 100 + i, dates);
      else await setPrice(admin, undefined, 100 + i, dates);
    }
    for (const n of [0.5, 1, 2, 3, 4, 6, 9]) {
      expect(await listed(admin, `status=active&asOf=${day(n)}`), `day ${n} of ${JSON.stringify(run)}`).toHaveLength(1);
    }
  }
});

test("a client that syncs is told of each start and end", async () => {
  const { admin } = await at59();
  await setPrice(admin, 59, 39, { effectiveAt: day(1), expiresAt: day(7) });
  const copies = new Map();
  let since = "";
  for (const [n, dollars] of [
    [0.5, 59],
    [2, 39],
    [8, 59],
  ]) {
    goTo(n);
    await sweep(admin);
    const { corrections, cursor } = await admin.get(`/v1/snapshot?since=${since}`);
    since = cursor;
    for (const each of corrections) copies.set(each.correctAnswer, each.status);
    expect([...copies.keys()].filter((text) => copies.get(text) === "active")).toEqual([costs(dollars)]);
  }
});

test("an export brings dates and audiences to another tenant", async () => {
  const { admin } = await at59();
  await setPrice(admin, 59, 39, { expiresAt: day(7) });
  await setPrice(admin, 59, 65);
  await setPrice(admin, 65, 69, { effectiveAt: day(30) });
  await setPrice(admin, 65, 75, { when: { region: "eu" } });
  const copy = await errata.tenant();
  const file = (await admin.send("GET", "/v1/export?format=jsonl")).bytes;
  await copy.post("/v1/import", file, { "content-type": "application/x-ndjson" });
  const on = (n, region) => served(copy, { asOf: day(n), attributes: { region } });
  expect([await on(1, "us"), await on(8, "us"), await on(31, "us"), await on(31, "eu")]).toEqual([
    [39],
    [65],
    [69],
    [75],
  ]);
  expect((await copy.get("/v1/reviews")).total).toBe(0);
});

test("a timeline is the same from each of its entries", async () => {
  const admin = await errata.tenant();
  const first = await setPrice(admin, 39, 49);
  goTo(1);
  await setPrice(admin, 49, 59);
  const offer = await setPrice(admin, 59, 29, { effectiveAt: day(2), expiresAt: day(3) });
  const next = await setPrice(admin, 59, 69, { effectiveAt: day(30) });
  goTo(4);
  const regional = await setPrice(admin, 59, 65, { when: { region: "eu" } });
  await admin.post("/v1/correct", { correct: "The Basic plan costs $9" });
  await sweep(admin);

  for (const { correctionId } of [first, offer, next, regional]) {
    expect(await admin.get(`/v1/corrections/${correctionId}/timeline`)).toMatchObject({
      complete: true,
      timeline: [
        { correctAnswer: costs(49), until: day(1), standing: null },
        {
          correctAnswer: costs(59),
          from: day(1),
          until: day(30),
          overriddenBy: [next.correctionId, regional.correctionId],
        },
        { correctAnswer: costs(29), from: day(2), until: day(3) },
        { correctAnswer: costs(65), from: day(4), until: null, when: { region: ["eu"] } },
        { correctAnswer: costs(69), from: day(30), until: null, standing: "scheduled" },
      ],
    });
  }
});

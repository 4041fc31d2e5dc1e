import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { strToU8, zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { TextSampler } from "../../src/core/traffic/sampler.ts";
import { importing } from "../files/transfer.ts";
import { OPERATOR_KEY, onServer, useErrata } from "../support/errata.ts";
import { settle } from "../support/settle.ts";

const errata = useErrata({ ERRATA_WORKERS: "on" });

const LEAVE = { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days", domain: "hr" };
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const rowsOf = async (client, view) => (await client.get(`/v1/analytics/${view}`)).rows;

function cli(admin, ...args) {
  const env = { ERRATA_URL: errata.url, ERRATA_API_KEY: admin.apiKey, ERRATA_OPERATOR_KEY: OPERATOR_KEY };
  return promisify(execFile)(process.execPath, ["--import", "tsx", "src/cli/main.ts", "--json", ...args], { env }).then(
    ({ stdout }) => JSON.parse(stdout),
  );
}

describe("the sample tenant", () => {
  let admin;
  beforeAll(async () => {
    admin = await errata.tenant();
    await cli(admin, "demo");
  }, 120_000);

  test("has something for each part of a review", async () => {
    const { reviews } = await admin.get("/v1/reviews");
    const reasons = reviews.map(
      ({ correction }) => correction.reviewReason ?? `${correction.status} ${correction.staleness}`,
    );
    expect(reasons).toEqual(expect.arrayContaining(["false_block", "quarantined source_changed", "suggested fresh"]));
    const contested = reviews.find(({ correction, rivals }) => correction.status === "suggested" && rivals.length > 0);
    const impact = await admin.get(`/v1/corrections/${contested.correction.correctionId}/impact`);
    expect(Math.min(impact.wouldServe, impact.wouldBlock, impact.conflicts.length)).toBeGreaterThan(0);
    expect((await admin.get("/v1/groups")).groups[0]).toMatchObject({ label: "Can I pay by bank transfer?" });

    const right = async (asOf) =>
      (await admin.post("/v1/check", { answer: "Annual leave is 18 days", asOf })).corrections[0]?.correct;
    expect(await right(daysAgo(50))).toBeUndefined();
    expect(await right(daysAgo(7))).toBe("Annual leave is 20 days");
    expect(await right(daysAgo(-1))).toBe("Annual leave is 25 days");
  });

  test("is not filled twice by accident", async () => {
    await expect(cli(admin, "demo")).rejects.toMatchObject({ code: 2 });
  });

  test("gives rows for each of the manual's ten queries", async () => {
    const queries = [...readFileSync("docs/analytics.md", "utf8").matchAll(/```sql\n(.*?);\n```/gs)];
    expect(queries).toHaveLength(10);
    const { db } = errata.runtime.database.forTenant(admin.tenantId);
    await errata.runtime.outcomes.flush(admin.tenantId);
    await db.execute(`insert into model_usage (day, owner, model, purpose, calls, input_tokens, output_tokens)
                      values (current_date, 'tenant', 'small', 'check', 1, 20, 5)`);
    for (const [, query] of queries) expect((await db.execute(query)).length, query).toBeGreaterThan(0);
  });

  test("has the columns that the manual lists, in SQL and over REST", async () => {
    const listed = [...readFileSync("docs/analytics.md", "utf8").matchAll(/^\| `(\w+)` \| (?:a|one) .* \| (.*) \|$/gm)];
    expect(listed).toHaveLength(9);
    for (const [, view, columns] of listed) {
      const names = [...columns.replace(/\(.*?\)/, "").matchAll(/`(\w+)`/g)].map(([, name]) => name);
      const [inSql] = await errata.runtime.database
        .forTenant(admin.tenantId)
        .db.execute(`select * from analytics.${view} limit 1`);
      const [overRest] = await rowsOf(admin, view.replaceAll("_", "-"));
      expect(Object.keys(inSql)).toEqual(names);
      expect(Object.keys(overRest)).toEqual(names.map((name) => name.replace(/_(.)/g, (_, c) => c.toUpperCase())));
    }
  });

  test("has the same totals in the report, the trend and each page of the views", async () => {
    const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
    const report = await admin.get("/v1/report?domain=it");
    const { days } = await admin.get("/v1/analytics/trend?domain=it&days=60");
    expect(days).toHaveLength(60);
    const daily = await rowsOf(admin, "daily-totals?domain=it&limit=1000");
    for (const rows of [days, daily]) {
      expect([sum(rows, "queries"), sum(rows, "checks")]).toEqual([report.totalQueries, report.totalChecks]);
    }
    const [{ correctionId, timesServed }] = report.topCorrections;
    expect(sum((await admin.get(`/v1/corrections/${correctionId}/trend?days=60`)).days, "serves")).toBe(timesServed);
    expect(await rowsOf(admin, `corrections?correctionId=${correctionId}`)).toMatchObject([{ serves: timesServed }]);

    const { day, queries, checks, approvals } = days.at(-3);
    const outcomes = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await admin.get(`/v1/analytics/outcomes?domain=it&from=${day}&to=${day}&limit=3&cursor=${cursor}`);
      outcomes.push(...page.rows);
      cursor = page.nextCursor;
    }
    expect(new Set(outcomes.map((row) => JSON.stringify(row))).size).toBe(queries + checks + approvals);
  });

  test("is refused a login on the embedded store, and given one on a server", async () => {
    const granting = cli(admin, "analytics", "grant");
    if (!onServer)
      return expect(await granting.catch(({ stdout, stderr }) => stdout + stderr)).toContain("embedded store");
    const { login, tenantId } = await granting;
    expect(tenantId).toBe(admin.tenantId);
    expect(await cli(admin, "analytics", "revoke", login)).toEqual({ revoked: login });
  });
});

describe("retention", () => {
  const stored = async ({ tenantId }, table) =>
    (await errata.sql(`select count(*)::int from ${table} where tenant_id = $1`, tenantId))[0].count;

  async function withMiss(query = "Where do I park?") {
    const admin = await errata.tenant();
    await admin.post("/v1/correct", LEAVE);
    await admin.post("/v1/context", { query });
    expect(await rowsOf(admin, "misses")).toHaveLength(1);
    return admin;
  }

  test("hides lapsed text before any job has run, and then deletes it", async () => {
    const admin = await withMiss();
    await admin.post("/v1/context", { query: "Who fixes printers?" });
    await admin.get("/v1/report");
    await errata.sql(
      "update traffic_texts set occurred_at = $1, stored_at = $1 where tenant_id = $2 and query like 'Where%'",
      daysAgo(31),
      admin.tenantId,
    );
    expect((await admin.get("/v1/report")).unmatchedQueries).toEqual(["Who fixes printers?"]);
    expect(await rowsOf(admin, "misses")).toHaveLength(1);
    expect((await admin.get("/v1/groups")).total).toBe(1);
    expect(await stored(admin, "traffic_texts")).toBe(2);

    await errata.sql("update schedules set due_at = now() where tenant_id = $1", admin.tenantId);
    await expect.poll(() => stored(admin, "traffic_texts")).toBe(1);
  });

  test("of 0 days forgets all text and stores no more, while counts go on", async () => {
    const admin = await withMiss();
    await admin.patch("/v1/settings", { textRetentionDays: 0 });
    await admin.post("/v1/context", { query: "Who fixes printers?" });
    await admin.post("/v1/check", { answer: LEAVE.wrong });
    expect(await admin.get("/v1/report")).toMatchObject({
      queriesWithoutMatch: 2,
      totalChecks: 1,
      unmatchedQueries: [],
    });
    await settle(admin);
    expect(await stored(admin, "traffic_texts")).toBe(0);
  });

  test("deletes old outcomes and keeps their totals, which importing them again does not raise", async () => {
    const admin = await errata.tenant();
    const start = Date.parse(daysAgo(20));
    const passes = Array.from({ length: 5100 }, (_, i) => ({ type: "check_passed", timestamp: new Date(start + i) }));
    const folder = zipSync({
      "outcomes.json": strToU8(JSON.stringify([...passes, { type: "check_passed", timestamp: daysAgo(2) }])),
    });
    await importing(admin, "zip", folder);
    await admin.patch("/v1/settings", { outcomeRetentionDays: 10 });
    await settle(admin);
    expect(await stored(admin, "outcomes")).toBe(1);
    await importing(admin, "zip", folder);
    expect((await admin.get("/v1/report")).totalChecks).toBe(5101);
  });

  test("keeps only the start of a long text, whole characters only", async () => {
    const admin = await withMiss(`x${"😀".repeat(5000)}`);
    const [{ query }] = await rowsOf(admin, "misses");
    expect([query.length, query.isWellFormed()]).toEqual([2000, true]);
  });
});

test("texts are sampled only once a tenant's load stays heavy, and a flood of one kind spares the others", () => {
  const sampler = new TextSampler();
  const admitted = (tenantId, kind, perSecond, seconds) =>
    Array.from({ length: perSecond * seconds }, (_, i) => (i * 1000) / perSecond).filter((now) =>
      sampler.admits(tenantId, { kind, query: "Hello", answer: null }, now),
    ).length;
  expect(admitted("steady", "pass", 100, 300)).toBe(30_000);
  expect(admitted("flooded", "pass", 5000, 10)).toBeCloseTo(11_000, -1);
  expect(admitted("flooded", "block", 10, 10)).toBe(100);
});

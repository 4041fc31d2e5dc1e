import { describe, expect, test } from "vitest";
import { tenants } from "../../drizzle/schema/tenancy.ts";
import { SYSTEM } from "../../src/core/context.ts";
import { contextFor } from "../../src/flows/runtime.ts";
import { sweepSource } from "../../src/flows/track-sources.ts";
import { sha256 } from "../../src/platform/digest.ts";
import { mainText } from "../../src/platform/documents/read.ts";
import { useErrata } from "../support/errata.ts";
import { actionsOn, activeIds, checkLeave, correctLeave, leave, reread } from "../support/leave.ts";
import { settle } from "../support/settle.ts";
import { replying, startSite } from "./site.ts";

const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });
const source = "handbook";
const HELD = { status: "quarantined", staleness: "source_changed" };

const put = (client, more) => client.put("/v1/sources", { ref: source, ...more });
const cite = (client, more = {}) => correctLeave(client, 12, 15, { source, ...more });
const listed = async (client) => (await client.get("/v1/sources")).sources;
const refresh = (client) => client.post("/v1/refresh-staleness");
const approve = (client, { correctionId }) => client.post(`/v1/corrections/${correctionId}/approve`);
const changeOf = async (client, { correctionId }) =>
  (await client.get(`/v1/corrections/${correctionId}/source-change`)).change;

async function track(client, site, more = {}) {
  await put(client, { url: site.url, ...more });
  await settle(client);
}

describe("a pushed source", () => {
  test("holds, before the reply, the active corrections that are pinned to another hash", async () => {
    const admin = await errata.tenant();
    await put(admin, { hash: "v1" });
    const pinned = await cite(admin);
    const ahead = await cite(admin, { domain: "ahead", sourceHash: "v2" });
    const unrelated = await cite(admin, { domain: "unrelated", source: "another", sourceHash: "v1" });
    expect(pinned).toMatchObject({ status: "active", sourceHash: "v1" });

    expect(await put(admin, { hash: "v2" })).toMatchObject({ hash: "v2", held: 1, correctionCount: 2 });
    expect((await checkLeave(admin, 12, { domain: "general" })).ok).toBe(true);
    expect(await reread(admin, pinned)).toMatchObject({ ...HELD, sourceHash: "v1" });
    expect(await activeIds(admin)).toEqual([ahead.correctionId, unrelated.correctionId]);
  });

  test("pins what cited it before it was known, unless that gave another hash", async () => {
    const admin = await errata.tenant();
    const unpinned = await cite(admin);
    const older = await cite(admin, { domain: "older", sourceHash: "v0" });
    await put(admin, { hash: "v1" });
    expect(await reread(admin, unpinned)).toMatchObject({ status: "active", sourceHash: "v1", version: 1 });
    expect(await actionsOn(admin, unpinned)).toEqual(["created", "pinned"]);
    expect(await reread(admin, older)).toMatchObject(HELD);
  });

  test.each([
    ["approval", approve],
    ["an admin's resubmission", (admin) => cite(admin)],
  ])("%s pins a held correction to the current hash, and an agent's does not", async (_name, bringBack) => {
    const admin = await errata.tenant();
    const agent = await admin.withKey("agent");
    await put(agent, { hash: "v1" });
    const correction = await cite(agent);
    await put(agent, { hash: "v2" });
    expect(await cite(agent, { sourceHash: "v2" })).toMatchObject(HELD);

    expect(await bringBack(admin, correction)).toMatchObject({
      status: "active",
      staleness: "fresh",
      sourceHash: "v2",
    });
    expect(await cite(agent, { sourceHash: "v1" })).toMatchObject({ status: "active", sourceHash: "v2" });
    expect((await put(agent, { hash: "v2" })).held).toBe(0);
    expect(await refresh(agent)).toEqual({ checked: 1, stale: 0 });
  });

  test("pins at activation by approval, import and edit", async () => {
    const admin = await errata.tenant();
    await put(admin, { hash: "v1" });
    const suggestion = await cite(admin, { role: "customer" });
    expect(suggestion.sourceHash).toBeNull();
    await put(admin, { hash: "v2" });
    expect((await approve(admin, suggestion)).sourceHash).toBe("v2");

    const rows = [leave(1, 2, { source, domain: "a" }), leave(1, 2, { source, domain: "b", status: "active" })];
    await admin.post("/v1/import", rows.map((row) => JSON.stringify(row)).join("\n"), {
      "content-type": "application/x-ndjson",
    });
    const { correctionId } = await correctLeave(admin, 1, 2, { domain: "c" });
    await admin.patch(`/v1/corrections/${correctionId}`, { source });
    expect((await admin.get("/v1/corrections")).corrections.map((each) => each.sourceHash)).toEqual(
      Array(4).fill("v2"),
    );
    expect((await admin.send("PATCH", `/v1/corrections/${correctionId}`, { sourceHash: "v1" })).status).toBe(409);
  });

  test("holds at once what arrives with a hash that it has left behind, which displaces nothing", async () => {
    const admin = await errata.tenant();
    await put(admin, { hash: "v1" });
    await put(admin, { hash: "v2" });
    const current = await cite(admin);
    const late = await correctLeave(admin, 15, 18, { source, sourceHash: "v1" });
    expect(late).toMatchObject(HELD);
    expect(await actionsOn(admin, late)).toEqual(["created", "quarantined"]);
    expect(await activeIds(admin)).toEqual([current.correctionId]);
  });

  test("pins a replaced correction anew when it is submitted again with no hash", async () => {
    const admin = await errata.tenant();
    const agent = await admin.withKey("agent");
    await put(agent, { hash: "v1" });
    await cite(agent);
    await correctLeave(agent, 15, 12);
    await put(agent, { hash: "v2" });
    expect(await cite(agent)).toMatchObject({ status: "active", sourceHash: "v2" });
  });

  test("serves what arrives with a hash that it never had, until the next sweep", async () => {
    const admin = await errata.tenant();
    await put(admin, { hash: "v1" });
    expect((await cite(admin, { sourceHash: "other" })).status).toBe("active");
    expect(await refresh(admin)).toEqual({ checked: 1, stale: 1 });
  });

  test("shows its last change, and all that changed since a held correction was pinned", async () => {
    const admin = await errata.tenant();
    const { sourceId, hash } = await put(admin, { content: " Leave\n15 days\0é\n" });
    expect(hash).toBe(sha256(" Leave\n15 days\0é\n"));
    const correction = await cite(admin);
    expect(await changeOf(admin, correction)).toBeNull();
    for (const days of [16, 17, 18, 19]) await put(admin, { content: ` Leave\n${days} days\n` });

    const { text, lastChange } = await admin.get(`/v1/sources/${sourceId}`);
    expect(text).toBe(" Leave\n19 days\n");
    expect(lastChange.diff).toContain("-18 days\n+19 days");
    expect((await changeOf(admin, correction)).diff).toContain("-15 days\uFFFDé\n+19 days");
    const kept = await errata.sql(
      "select 1 from source_versions where source_id = $1 and content is not null",
      sourceId,
    );
    expect(kept).toHaveLength(3);
  });

  test("may have a long ref in any script, and its deletion leaves corrections alone", async () => {
    const admin = await errata.tenant();
    const ref = Array.from({ length: 2000 }, (_, at) => String.fromCharCode(0x4e00 + ((at * 7919) % 20_000))).join("");
    const { sourceId } = await put(admin, { ref, hash: "v1" });
    const correction = await cite(admin, { source: ref });
    await admin.delete(`/v1/sources/${sourceId}`);
    expect(await listed(admin)).toEqual([]);
    expect(await reread(admin, correction)).toMatchObject({ status: "active", sourceHash: "v1" });
  });

  test("names the field at fault in a bad request, and stores nothing", async () => {
    const admin = await errata.tenant();
    const { url } = await startSite();
    for (const [body, start] of [
      [{}, "hash:"],
      [{ hash: "v1", url }, "hash, url:"],
      [{ url: "handbook.md" }, "url:"],
      [{ hash: "v1", intervalSeconds: 60 }, "intervalSeconds:"],
      [{ url, intervalSeconds: 0 }, "intervalSeconds:"],
      [{ url, headers: { token: "a\r\nb" } }, "headers.token:"],
      [{ url, headers: { Host: "other" } }, "headers.Host:"],
    ]) {
      const reply = await admin.send("PUT", "/v1/sources", { ref: source, ...body });
      expect([reply.status, reply.body.error.slice(0, start.length)]).toEqual([400, start]);
    }
    expect(await listed(admin)).toEqual([]);
  });
});

describe("a key that is limited to domains", () => {
  test("holds only their corrections, until a wider key names other domains", async () => {
    const admin = await errata.tenant();
    const hr = await admin.withKey("agent", { domains: ["hr"] });
    await cite(hr, { sourceHash: "v1" });
    const sales = await cite(admin, { domain: "sales", sourceHash: "v1" });
    expect(await put(hr, { hash: "v2" })).toMatchObject({ domains: ["hr"], held: 1, correctionCount: 1 });
    expect((await cite(admin, { domain: "legal" })).sourceHash).toBeNull();
    expect(await refresh(admin)).toMatchObject({ stale: 0 });

    expect(await put(admin, { hash: "v2" })).toMatchObject({ domains: ["hr"], held: 0 });
    expect(await listed(hr)).toHaveLength(1);
    expect(await put(admin, { hash: "v2", domains: null })).toMatchObject({ domains: null, held: 1 });
    expect(await reread(admin, sales)).toMatchObject(HELD);
  });

  test("neither sees, changes nor sweeps a wider source", async () => {
    const admin = await errata.tenant();
    const hr = await admin.withKey("admin", { domains: ["hr"] });
    const site = await startSite(replying(200, "salaries"));
    await track(admin, site);
    const [{ sourceId }] = await listed(admin);
    const correction = await cite(hr);

    expect(await listed(hr)).toEqual([]);
    for (const method of ["GET", "DELETE"]) expect((await hr.send(method, `/v1/sources/${sourceId}`)).status).toBe(404);
    expect((await hr.send("PUT", "/v1/sources", { ref: source, hash: "x" })).status).toBe(403);
    expect((await hr.send("PUT", "/v1/sources", { ref: "new", hash: "x", domains: ["sales"] })).status).toBe(403);
    await refresh(hr);
    expect(site.requests).toHaveLength(1);

    await put(admin, { content: "new salaries" });
    expect(await changeOf(hr, correction)).toMatchObject({ toHash: sha256("new salaries"), diff: null });
  });
});

describe("a URL source", () => {
  test("is swept on its schedule", async () => {
    const admin = await errata.tenant();
    const site = await startSite(replying(200, "15 days"));
    const { sourceId } = await put(admin, { url: site.url, intervalSeconds: 1 });
    const correction = await cite(admin);
    await expect.poll(() => reread(admin, correction)).toMatchObject({ sourceHash: sha256("15 days") });
    site.answer = replying(200, "18 days");
    await expect.poll(() => reread(admin, correction)).toMatchObject(HELD);
    await admin.delete(`/v1/sources/${sourceId}`);
    expect(await errata.sql("select 1 from schedules where target_id = $1", sourceId)).toEqual([]);
  });

  test.each([
    ["etag", "if-none-match", '"one"'],
    ["last-modified", "if-modified-since", "Tue, 01 Dec 2026 10:00:00 GMT"],
  ])("is asked once per sweep whether its %s still holds", async (validator, condition, value) => {
    const admin = await errata.tenant();
    const bytes = Buffer.from("15 journées", "latin1");
    const site = await startSite(
      replying(200, bytes, { [validator]: value, "content-type": "text/plain; charset=latin1" }),
    );
    await track(admin, site);
    for (const domain of ["a", "b", "c"]) await cite(admin, { domain });

    site.answer = replying(304);
    expect(await refresh(admin)).toEqual({ checked: 3, stale: 0 });
    expect(site.requests.map(({ headers }) => headers[condition])).toEqual([undefined, value]);
    const [{ sourceId }] = await listed(admin);
    expect(await admin.get(`/v1/sources/${sourceId}`)).toMatchObject({
      hash: sha256(bytes),
      text: "15 journées",
      error: null,
    });
    site.answer = replying(200, "18 days");
    expect(await refresh(admin)).toEqual({ checked: 3, stale: 3 });
  });

  test("raises the tenant's revision only when a fetch has news for its corrections", async () => {
    const admin = await errata.tenant();
    const site = await startSite(replying(200, "15 days", { etag: '"one"' }));
    await track(admin, site);
    await cite(admin);
    const [{ sourceId }] = await listed(admin);
    const tenantNow = async () =>
      (await errata.runtime.database.forTenant(admin.tenantId).db.select().from(tenants))[0];
    const sweep = async () => sweepSource(contextFor(errata.runtime, await tenantNow(), SYSTEM), sourceId);
    const { revision } = await tenantNow();
    for (const [answer, error] of [
      [replying(304), null],
      [replying(503), "The server answered 503."],
      [replying(200, "15 days"), null],
    ]) {
      site.answer = answer;
      await sweep();
      expect(await listed(admin)).toMatchObject([{ error }]);
      expect(await tenantNow()).toMatchObject({ revision });
    }

    const astray = await cite(admin, { domain: "astray", sourceHash: "never seen" });
    expect(await sweep()).toBe(1);
    expect(await reread(admin, astray)).toMatchObject(HELD);
  });

  test("has not changed when it cannot be fetched, and leaves no job pending", async () => {
    const admin = await errata.tenant();
    const site = await startSite(replying(200, "15 days"));
    await track(admin, site);
    await cite(admin);
    const [{ hash, lastSuccessAt }] = await listed(admin);

    site.answer = replying(503, "Back soon");
    await track(admin, site);
    expect(await refresh(admin)).toEqual({ checked: 1, stale: 0 });
    expect(await listed(admin)).toMatchObject([{ hash, lastSuccessAt, error: "The server answered 503." }]);
    expect(await admin.get("/v1/jobs/summary")).toEqual({ pending: 0, failed: 0 });
    site.answer = replying(200, "15 days");
    await refresh(admin);
    expect(await listed(admin)).toMatchObject([{ hash, error: null, failingSince: null }]);
  });

  test.each([
    ["a push", (admin) => put(admin, { content: "new" })],
    ["a later fetch", refresh],
    ["a new URL", async (admin) => track(admin, await startSite(replying(200, "new")))],
  ])("lets no slow fetch undo %s", async (_name, overtake) => {
    const admin = await errata.tenant();
    const site = await startSite(replying(200, "old"));
    await track(admin, site);
    const waiting = new Promise((resolve) => {
      site.answer = (_request, response) => resolve(response);
    });
    const slow = refresh(admin);
    const response = await waiting;
    site.answer = replying(200, "new");
    await overtake(admin);
    await cite(admin);
    response.end("old");
    expect((await slow).stale).toBe(0);
    expect(await listed(admin)).toMatchObject([{ hash: sha256("new") }]);
  });

  test("keeps its headers secret, and for the URL that they were given for", async () => {
    const admin = await errata.tenant();
    const site = await startSite();
    await track(admin, site, { headers: { Authorization: "Bearer hush" } });
    await track(admin, site, { intervalSeconds: 600 });
    const shown = [
      await listed(admin),
      await admin.get("/v1/audit"),
      await errata.sql("select * from secrets"),
      errata.logLines,
    ];
    expect(JSON.stringify(shown)).not.toContain("hush");
    await track(admin, site, { url: `${site.url}other` });
    expect(site.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer hush",
      "Bearer hush",
      undefined,
    ]);
  });

  const page = (days, footer) =>
    replying(
      200,
      `<!doctype html><title>Leave</title><nav><a href="/">Home</a></nav>
      <main><h1>Time off</h1><p>Everyone has paid leave each year.</p><table><tr><td>Annual<td>${days} days</table></main>
      <footer>Rendered ${footer}</footer>`,
      { "content-type": "text/html" },
    );

  test("can follow the main text alone, and switching that on or off holds nothing", async () => {
    const admin = await errata.tenant();
    const site = await startSite(page(15, 1));
    await track(admin, site);
    const correction = await cite(admin);
    for (const [footer, mainText] of [true, true, false, true].entries()) {
      site.answer = page(15, footer + 2);
      await track(admin, site, { mainText });
      const [{ hash }] = await listed(admin);
      expect(await reread(admin, correction)).toMatchObject({ status: "active", sourceHash: hash });
    }
    site.answer = page(18, 9);
    expect((await refresh(admin)).stale).toBe(1);
    expect((await changeOf(admin, correction)).diff).toMatch(/-Annual \| 15 days.*\n\+Annual \| 18 days/);
  });

  test("misses no change that comes with the switch", async () => {
    const admin = await errata.tenant();
    const site = await startSite(page(15, 1));
    await track(admin, site);
    const correction = await cite(admin);
    site.answer = page(18, 1);
    await track(admin, site, { mainText: true });
    expect(await reread(admin, correction)).toMatchObject(HELD);
  });

  test("shows an error for a page too deep to find the main text in", async () => {
    const admin = await errata.tenant();
    await track(admin, await startSite(replying(200, "<div>".repeat(5000), { "content-type": "text/html" })), {
      mainText: true,
    });
    expect(await listed(admin)).toMatchObject([{ hash: null, error: expect.stringContaining("levels") }]);
  });
});

test("a page that runs out of time is given up, and the next one is read", async () => {
  const slow = mainText("<div><p>Words, and more words.</p></div>".repeat(9000), 1);
  const next = mainText("<p>Annual leave is 15 days.");
  await expect(slow).rejects.toThrow("The page takes more than 1 ms to read.");
  expect(await next).toBe("Annual leave is 15 days.");
});

test("each expiry is recorded by a scheduled sweep", async () => {
  const admin = await errata.tenant();
  const inMs = (ms) => new Date(Date.now() + ms).toISOString();
  const lasting = await correctLeave(admin, 12, 15, { expiresAt: inMs(3_600_000) });
  for (const ms of [300, 1200]) await correctLeave(admin, 12, 15, { domain: `in ${ms}`, expiresAt: inMs(ms) });
  const dueTimes = async () => {
    const rows = await errata.sql("select due_at from schedules where tenant_id = $1", admin.tenantId);
    return rows.map((row) => new Date(row.due_at).toISOString());
  };
  await expect.poll(dueTimes, { timeout: 20_000 }).toEqual([lasting.expiresAt]);
  expect((await admin.get("/v1/corrections?staleness=expired")).corrections).toHaveLength(2);
  expect(await activeIds(admin)).toEqual([lasting.correctionId]);
});

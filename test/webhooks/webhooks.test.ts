import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { replying, startSite } from "../sources/site.ts";
import { useErrata } from "../support/errata.ts";
import { correctLeave, leave } from "../support/leave.ts";
import { settle } from "../support/settle.ts";

const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });

async function subscribe(client, more = {}) {
  const site = await startSite();
  const { webhookId, secret } = await client.post("/v1/webhooks", { url: site.url, ...more });
  const path = `/v1/webhooks/${webhookId}`;
  return {
    site,
    path,
    secret,
    log: async () => (await client.get(`${path}/deliveries`)).deliveries,
    /** Every event received, each verified. */
    events: () => site.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers)),
  };
}

const importRows = (client, rows, query = "") =>
  client.post(`/v1/import${query}`, rows.map((row) => JSON.stringify(row)).join("\n"), {
    "content-type": "application/x-ndjson",
  });

/** Brings forward what is scheduled for later, and waits until it has run. */
async function runScheduled(client, condition) {
  const scheduled = `tenant_id = $1 and ${condition}`;
  const [due] = await errata.sql(
    `update schedules set due_at = '2000-01-01' where ${scheduled} returning kind`,
    client.tenantId,
  );
  expect(due).toBeDefined();
  await expect
    .poll(() => errata.sql(`select 1 from schedules where ${scheduled} and due_at < '2001-01-01'`, client.tenantId))
    .toEqual([]);
  await settle(client);
}

test("each change of status is one signed event, with nothing of the end user in it", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  const fromAda = { role: "customer", subject: "user-ada", by: "Ada L." };
  const first = await correctLeave(admin, 12, 15, fromAda);
  await correctLeave(admin, 12, 15, fromAda);
  await admin.post(`/v1/corrections/${first.correctionId}/approve`);
  const second = await correctLeave(admin, 15, 18);
  await settle(admin);

  const events = hook.events();
  expect(events.map(({ type, data }) => [type, data.correctionId, data.replacedBy]).sort()).toEqual(
    [
      ["correction.suggested", first.correctionId, null],
      ["correction.activated", first.correctionId, null],
      ["correction.activated", second.correctionId, null],
      ["correction.quarantined", first.correctionId, second.correctionId],
    ].sort(),
  );
  expect(Object.keys(events[0])).toEqual(["type", "timestamp", "data"]);
  const shown = JSON.stringify([
    await hook.log(),
    await admin.get("/v1/webhooks"),
    await admin
      .get("/v1/audit?limit=1000")
      .then(({ events }) => events.filter((event) => event.targetType === "webhook")),
  ]);
  for (const hidden of ["user-ada", "Ada L.", "Annual", hook.secret]) expect(shown).not.toContain(hidden);
});

test("a change that is rolled back sends nothing", async () => {
  const admin = await errata.tenant({ maxCorrections: 1 });
  const hook = await subscribe(admin);
  await importRows(admin, [leave(12, 15)], "?dryRun=true");
  await expect(importRows(admin, [leave(12, 15), leave(12, 15, { domain: "b" })])).rejects.toThrow("ceiling_reached");
  expect(await hook.log()).toEqual([]);
});

test("a webhook hears only its events, and the domains of the key that made it", async () => {
  const admin = await errata.tenant();
  const hr = await admin.withKey("admin", { domains: ["hr"] });
  const [wide, narrow] = [await subscribe(admin, { events: ["correction.suggested"] }), await subscribe(hr)];
  await correctLeave(admin, 12, 15, { domain: "hr" });
  await correctLeave(admin, 12, 15, { domain: "sales", role: "customer" });
  await admin.put("/v1/sources", { ref: "wide", url: (await startSite(replying(500))).url });
  await settle(admin);

  expect(wide.events()).toMatchObject([{ type: "correction.suggested", data: { domain: "sales" } }]);
  expect(narrow.events()).toMatchObject([{ type: "correction.activated", data: { domain: "hr" } }]);
  expect((await hr.get("/v1/webhooks")).webhooks).toMatchObject([{ domains: ["hr"] }]);
  for (const [method, path] of [
    ["GET", "/deliveries"],
    ["POST", "/ping"],
    ["DELETE", ""],
  ]) {
    expect((await hr.send(method, wide.path + path)).status).toBe(404);
  }
});

test("a failed delivery is retried under the same id, and each attempt is logged", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  hook.site.answer = (_request, response) => response.writeHead(hook.site.requests.length === 1 ? 500 : 204).end();
  const { deliveryId } = await admin.post(`${hook.path}/ping`);
  await settle(admin);

  expect(hook.site.requests.map(({ headers }) => headers["webhook-id"])).toEqual([deliveryId, deliveryId]);
  expect(hook.events()[1]).toEqual(hook.events()[0]);
  const attempts = [
    { responseStatus: 500, error: "The server answered 500." },
    { responseStatus: 204, error: null },
  ];
  expect(await hook.log()).toMatchObject([
    { type: "webhook.ping", status: "delivered", attempts, nextAttemptAt: null },
  ]);
});

test("late retries are hours apart and not pending, and a delivery that ran out of them can be sent again", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  hook.site.answer = async (_request, response) => {
    // As if this were its tenth attempt.
    await errata.sql(
      "update webhook_deliveries set failures = greatest(failures, 9) where tenant_id = $1",
      admin.tenantId,
    );
    response.writeHead(503).end();
  };
  const { deliveryId } = await admin.post(`${hook.path}/ping`);
  await settle(admin);
  const [waiting] = await hook.log();
  expect(Date.parse(waiting.nextAttemptAt)).toBeGreaterThan(Date.now() + 9 * 3_600_000);

  await runScheduled(admin, `target_id = '${deliveryId}'`);
  expect(await hook.log()).toMatchObject([{ status: "failed", nextAttemptAt: null }]);
  hook.site.answer = replying(200);
  await admin.post(`${hook.path}/deliveries/${deliveryId}/redeliver`);
  await settle(admin);
  expect(await hook.log()).toMatchObject([{ deliveryId, status: "delivered", attempts: { length: 3 } }]);
});

test("410 ends a delivery's retries, and deletion ends a webhook's events", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  hook.site.answer = replying(410);
  await correctLeave(admin, 12, 15);
  await settle(admin);
  expect(await hook.log()).toMatchObject([{ status: "failed" }]);
  await admin.delete(hook.path);
  await correctLeave(admin, 15, 18);
  await settle(admin);
  expect(hook.site.requests).toHaveLength(1);
  expect(await errata.sql("select 1 from secrets where tenant_id = $1", admin.tenantId)).toEqual([]);
});

test("a failing source is one event per outage", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  const site = await startSite();
  await admin.put("/v1/sources", { ref: "handbook", url: site.url });
  await settle(admin);
  for (const status of [500, 502, 200, 404, 404]) {
    site.answer = replying(status);
    await admin.post("/v1/refresh-staleness");
    await settle(admin);
  }
  expect(hook.events()).toMatchObject(
    [500, 404].map((status) => ({
      type: "source.failing",
      data: { ref: "handbook", error: `The server answered ${status}.` },
    })),
  );
});

test("an overdue queue is one event a day, until it is cleared", async () => {
  const admin = await errata.tenant();
  await admin.patch("/v1/settings", { reviewOverdueHours: 0.0002 });
  const hook = await subscribe(admin, { events: ["review.overdue"] });
  const elsewhere = await subscribe(admin, { events: ["review.overdue"], domains: ["sales"] });
  const first = await correctLeave(admin, 12, 15, { role: "customer" });
  await expect.poll(hook.events).toMatchObject([{ data: { count: 1, correctionIds: [first.correctionId] } }]);
  expect(Date.parse(hook.events()[0].timestamp) - Date.parse(first.submittedAt)).toBeGreaterThanOrEqual(720);

  const remind = () => runScheduled(admin, "kind = 'remind-reviewers'");
  const passDay = () =>
    errata.sql("update webhooks set reminded_at = reminded_at - interval '1 day' where tenant_id = $1", admin.tenantId);
  await remind();
  expect(hook.events()).toHaveLength(1);
  await passDay();
  await remind();
  expect(hook.events()).toHaveLength(2);
  await admin.post(`/v1/corrections/${first.correctionId}/approve`);
  await passDay();
  await remind();
  expect([hook.events().length, elsewhere.events().length]).toEqual([2, 0]);
});

test("a large import is one event", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  await importRows(
    admin,
    Array.from({ length: 150 }, (_, row) => leave(12, 15, { domain: `team ${row}` })),
  );
  await settle(admin);
  expect(hook.events()).toMatchObject([
    { type: "correction.activated", data: { bulk: true, count: 150, correctionIds: { length: 100 } } },
  ]);
});

test("old deliveries are pruned", async () => {
  const admin = await errata.tenant();
  const hook = await subscribe(admin);
  const [old, recent] = [await admin.post(`${hook.path}/ping`), await admin.post(`${hook.path}/ping`)];
  await settle(admin);
  await errata.sql(
    "update webhook_deliveries set created_at = now() - interval '31 days' where delivery_id = $1",
    old.deliveryId,
  );
  await runScheduled(admin, "kind = 'deliver-webhook'");
  expect(await hook.log()).toMatchObject([{ deliveryId: recent.deliveryId }]);
});

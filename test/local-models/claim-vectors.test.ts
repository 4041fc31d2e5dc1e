import { afterAll, beforeAll, expect, inject, test, vi } from "vitest";
import { tenants } from "../../drizzle/schema/tenancy.ts";
import { SYSTEM } from "../../src/core/context.ts";
import { claimEmbedderOf } from "../../src/core/embeddings/claims.ts";
import { embedBatch } from "../../src/core/embeddings/embed.ts";
import { nearestItems } from "../../src/core/embeddings/nearest.ts";
import { contextFor } from "../../src/flows/runtime.ts";
import { embeddableClaims } from "../../src/memory/corrections/retrieve/embeddable.ts";
import { LEAVE, MEANINGS, PRO, REFUND } from "../embeddings/fixtures.ts";
import { clientFor } from "../support/client.ts";
import { startErrata } from "../support/errata.ts";
import { modelsReady, WITH_MODELS } from "../support/models.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { settle } from "../support/settle.ts";
import { copyStore } from "../support/store.ts";

const script = useScriptedEmbeddings();
let store;
let errata;
let remote;
/** A tenant whose corrections were stored before there was a claim embedder. */
let earlier;

async function contextOf({ tenantId }) {
  const { runtime } = errata;
  const [tenant] = await runtime.database.forTenant(tenantId).db.select().from(tenants);
  return contextFor(runtime, tenant, SYSTEM);
}

async function lacksVectors(api) {
  const ctx = await contextOf(api);
  return ctx.vectors.lacksClaimVectors(ctx, embeddableClaims);
}

const vectorsOf = ({ tenantId }, kind = "claim") =>
  errata.sql("select * from embeddings where tenant_id = $1 and kind = $2 order by item_id", tenantId, kind);

beforeAll(async () => {
  store = await copyStore(inject("store"));
  remote = script(MEANINGS);
  errata = await startErrata({ ...store.env, ...remote.env(), ERRATA_WORKERS: "on" });
  const api = await errata.tenant();
  await api.post("/v1/correct", LEAVE);
  const { correctionId: refundId } = await api.post("/v1/correct", REFUND);
  await vi.waitUntil(async () => (await api.get("/v1/jobs/summary")).pending === 0, 60_000);
  const before = { claims: await vectorsOf(api), serving: await vectorsOf(api, "correction") };
  await errata.stop();

  errata = await startErrata({ ...store.env, ...WITH_MODELS, ...remote.env() });
  earlier = { ...clientFor(errata.url, api.apiKey), tenantId: api.tenantId, refundId, before };
});
afterAll(async () => {
  await errata?.stop();
  await store.remove();
});

test("stored corrections get claim vectors in the background, beside a serving space that is untouched", async () => {
  expect(earlier.before.claims).toEqual([]);
  expect(await lacksVectors(earlier)).toBe(true);
  await settle(earlier);
  expect(await lacksVectors(earlier)).toBe(false);
  expect(await vectorsOf(earlier, "correction")).toEqual(earlier.before.serving);

  const ctx = await contextOf(earlier);
  const space = await ctx.vectors.claimSpace(ctx);
  const asked = remote.requests.length;
  const [vector] = await embedBatch(ctx, space, ["¿Cuánto tardan los reembolsos?"], new AbortController().signal);
  const [stored] = await nearestItems(ctx, space, { kind: "claim", vector, limit: 1 });
  const [copied] = (await ctx.vectors.copyOf(ctx, space, "claim")).nearest(vector, 1);
  expect([stored.itemId, copied.itemId]).toEqual([earlier.refundId, earlier.refundId]);
  expect(remote.requests).toHaveLength(asked);
});

test("claims get their vectors while the serving model is down", async ({ onTestFinished }) => {
  await modelsReady(errata);
  remote.intercept = () => ({ status: 503 });
  onTestFinished(() => {
    remote.intercept = undefined;
  });
  const api = await errata.tenant();
  await api.post("/v1/correct", PRO);
  await expect.poll(() => vectorsOf(api)).toHaveLength(1);
  expect(await vectorsOf(api, "correction")).toEqual([]);
});

test("the vectors of an earlier adapter are dropped, and made anew", async () => {
  const api = await errata.tenant();
  await api.post("/v1/correct", LEAVE);
  await settle(api);
  const { spaceId } = claimEmbedderOf(await contextOf(api));
  for (const table of ["vector_spaces", "embeddings"]) {
    const rename = `update ${table} set space_id = 'earlier' where tenant_id = $1 and space_id = $2`;
    await errata.sql(rename, api.tenantId, spaceId);
  }
  await api.post("/v1/correct", PRO);
  await settle(api);
  expect((await vectorsOf(api)).map((row) => row.space_id)).toEqual([spaceId, spaceId]);
});

test("a tenant that turns search by meaning off keeps no claim vectors", async () => {
  const api = await errata.tenant();
  await api.post("/v1/correct", LEAVE);
  await settle(api);
  expect(await vectorsOf(api)).toHaveLength(1);
  await api.patch("/v1/settings", { semanticRetrieval: false });
  await settle(api);
  expect([await vectorsOf(api), claimEmbedderOf(await contextOf(api))]).toEqual([[], undefined]);
});

test("erasing a person takes their name off the vectors of their claims", async () => {
  const api = await errata.tenant();
  await api.post("/v1/correct", { ...LEAVE, subject: "ada" });
  await settle(api);
  expect(await vectorsOf(api)).toMatchObject([{ subject: "ada" }]);
  const { rows } = await api.post("/v1/erasures", { subject: "ada" });
  expect(rows.embeddings).toBe(2);
  await settle(api);
  expect(await vectorsOf(api)).toMatchObject([{ subject: null }]);
});

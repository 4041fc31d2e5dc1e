import { beforeAll, expect, test } from "vitest";
import { indexSome } from "../../src/core/embeddings/fill.ts";
import { measureItems, nearestItems } from "../../src/core/embeddings/nearest.ts";
import { LARGE_SET, saveVectors } from "../../src/core/embeddings/store.ts";
import { normalised, similarity } from "../../src/core/embeddings/vector.ts";
import { VectorTable } from "../../src/core/embeddings/vector-table.ts";
import { useErrata } from "../support/errata.ts";

const errata = useErrata();

let seed = 1;
const random = () => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647 - 0.5;
};
const randomVector = (dimensions) => normalised(Float32Array.from({ length: dimensions }, random));
const idsOf = (items) => items.map(({ itemId }) => itemId);
const exactly = (items, vector, limit) =>
  idsOf(items.toSorted((a, b) => similarity(b.vector, vector) - similarity(a.vector, vector)).slice(0, limit));

const SET = { spaceId: "space", kind: "note" };
const items = Array.from({ length: 60 }, (_, i) => ({
  itemId: `item-${i}`,
  text: "",
  scope: `scope-${i % 2}`,
  subject: [null, "ann", "bo"][i % 3],
  vector: i === 0 ? new Float32Array(20) : randomVector(20),
}));
const vector = randomVector(20);
const spaceOf = (size) => ({ ...SET, progress: { note: { size } } });

let handle;
beforeAll(async () => {
  for (const stored of [items.map((item) => ({ ...item, itemId: `other-${item.itemId}` })), items]) {
    const { tenantId } = await errata.tenant();
    handle = errata.runtime.database.forTenant(tenantId);
    await saveVectors(handle.db, SET, 1, stored);
    await errata.sql(
      `insert into vector_spaces (tenant_id, space_id, owner, model, timeout_ms, dimensions, progress)
       values ($1, 'space', 'tenant', 'model', 1, 20, '{"note": {"size": ${LARGE_SET}}}')`,
      tenantId,
    );
    // Some of each tenant's, so that a search must join the index with the rest.
    for (let i = 0; i < 4; i++) await indexSome(handle.db, SET.spaceId, [SET]);
  }
});

test.each([60, LARGE_SET])("the store finds a tenant's own nearest in a set said to hold %i", async (size) => {
  const nearest = async (filter) =>
    idsOf(await nearestItems(handle, spaceOf(size), { kind: "note", vector, limit: 8, ...filter }));
  const among = (accepts) => exactly(items.filter(accepts), vector, 8);
  expect(await errata.sql("select 1 from embeddings where indexed_size = 384")).toHaveLength(64);
  expect(await nearest({})).toEqual(among(() => true));
  expect(await nearest({ scopes: ["scope-1"] })).toEqual(among((item) => item.scope === "scope-1"));
  expect(await nearest({ subject: "ann" })).toEqual(among((item) => item.subject !== "bo"));
  expect(await nearest({ subject: null })).toEqual(among((item) => item.subject === null));
});

test("a vector of zeros is like nothing", async () => {
  const [found, ...others] = await measureItems(handle.db, spaceOf(60), { ...SET, vector }, ["item-0", "unknown"]);
  expect([found.itemId, Math.abs(found.similarity), others]).toEqual(["item-0", 0, []]);
});

test("the shortlist in memory keeps the true neighbours, even of vectors with no structure", () => {
  const many = Array.from({ length: 5000 }, (_, i) => ({ itemId: `${i}`, vector: randomVector(100) }));
  const table = new VectorTable(100);
  for (const item of many) table.set(item.itemId, "", item.vector);
  const kept = Array.from({ length: 10 }, () => randomVector(100)).flatMap((query) => {
    const found = idsOf(table.nearest(query, 10));
    return exactly(many, query, 10).filter((itemId) => found.includes(itemId));
  });
  expect(kept.length).toBeGreaterThanOrEqual(95);
});

import { randomUUID } from "node:crypto";
import { nearestItems } from "../../src/core/embeddings/nearest.ts";
import type { Space } from "../../src/core/embeddings/space.ts";
import { LARGE_SET, saveVectors } from "../../src/core/embeddings/store.ts";
import { normalised, similarity, type Vector } from "../../src/core/embeddings/vector.ts";
import { batches } from "../../src/platform/database/bulk.ts";
import { Database, migrateDatabase } from "../../src/platform/database/database.ts";
import { connectToServer } from "../../src/platform/database/server-driver.ts";
import { Chance } from "../chance.ts";
import { type Figure, median } from "../figure.ts";
import type { Stage } from "../stage.ts";

const DIMENSIONS = 384;
const MEASURED = [1000, 50_000];
/** They bring the table to 100,000. The first shares the HNSW index with the large tenant. */
const OTHERS = [25_000, 12_000, 12_000];
const QUERIES = 50;
const TOP = 10;
const SET = { spaceId: "bench", kind: "note" };

/** How many of its true nearest a tenant gets from pgvector, among other tenants' vectors on the same topics. */
export default async function vectorRecall(stage: Stage): Promise<Figure[]> {
  const driver = await connectToServer(stage.databaseUrl, 2);
  const database = new Database(driver);
  const nextVector = textLikeVectors();
  async function storeTenant(size: number) {
    const tenantId = randomUUID();
    await stage.sql`insert into tenants (tenant_id, name) values (${tenantId}, 'vector recall')`;
    const handle = database.forTenant(tenantId);
    const items = Array.from({ length: size }, (_, i) => ({ itemId: `${i}`, vector: nextVector() }));
    for (const batch of batches(items)) {
      const unscoped = batch.map((item) => ({ ...item, text: "", scope: "", subject: null }));
      await saveVectors(handle.db, SET, 1, unscoped);
    }
    if (size >= LARGE_SET)
      await stage.sql`update embeddings set indexed_size = ${DIMENSIONS} where tenant_id = ${tenantId}`;
    return { handle, items };
  }

  try {
    await migrateDatabase(driver);
    // Built afterwards in one go, which is several times quicker than row by row.
    const [index] = await stage.sql`select indexdef from pg_indexes where indexname = 'embeddings_near_384'`;
    await stage.sql`drop index embeddings_near_384`;
    const tenants = [];
    for (const size of MEASURED) tenants.push(await storeTenant(size));
    for (const size of OTHERS) await storeTenant(size);
    await stage.sql`set maintenance_work_mem = '256MB'`;
    await stage.sql.unsafe(index?.indexdef);
    await stage.sql`analyze embeddings`;

    const figures: Figure[] = [];
    for (const { handle, items } of tenants) {
      const space = { spaceId: SET.spaceId, progress: { [SET.kind]: { cursor: "", size: items.length } } } as Space;
      const times: number[] = [];
      let right = 0;
      for (const vector of Array.from({ length: QUERIES }, nextVector)) {
        const startedAt = performance.now();
        const found = await nearestItems(handle, space, { kind: SET.kind, vector, limit: TOP });
        times.push(performance.now() - startedAt);
        const exact = items
          .map((item) => ({ itemId: item.itemId, score: similarity(vector, item.vector) }))
          .sort((a, b) => b.score - a.score)
          .slice(0, TOP);
        right += exact.filter(({ itemId }) => found.some((neighbour) => neighbour.itemId === itemId)).length;
      }
      const name = `${items.length.toLocaleString("en")} among 100,000`;
      figures.push(
        { name: `${name}: of the exact top ${TOP}`, values: [(100 * right) / (QUERIES * TOP)], unit: "%", atLeast: 95 },
        { name: `${name}: median search`, values: [median(times)], unit: "ms" },
      );
    }
    return figures;
  } finally {
    await stage.sql`delete from tenants where name = 'vector recall'`;
    await database.close();
  }
}

/** Each vector is the sum of a dozen words' random vectors, and common words recur, as they do in text. */
function textLikeVectors(): () => Vector {
  const chance = new Chance("vectors");
  const words = Array.from({ length: 5000 }, () =>
    Float32Array.from({ length: DIMENSIONS }, () => chance.fraction() - 0.5),
  );
  return () => {
    const sum = new Float32Array(DIMENSIONS);
    for (const word of Array.from({ length: 12 }, () => chance.byRank(words))) {
      for (let i = 0; i < DIMENSIONS; i++) sum[i] = (sum[i] ?? 0) + (word[i] ?? 0);
    }
    return normalised(sum);
  };
}

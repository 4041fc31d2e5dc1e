import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { VERSION } from "../../src/platform/package.ts";
import { startWorkers } from "../../workers/main.ts";
import { useErrata } from "../support/errata.ts";
import { listTables } from "../support/rows.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { useScriptedModels } from "../support/scripted-model.ts";
import { furnish, jobsDone, live, readMemory } from "../support/whole-tenant.ts";
import { promisesOf } from "./contract.ts";

/** The tables that a store at rest has no rows in. */
const EMPTY = {
  analytics_logins: "Each row is a role of one cluster.",
  ingest_pages: "They last only while a model writes.",
};

const models = useScriptedModels();
const scriptEmbeddings = useScriptedEmbeddings();
const errata = useErrata({ ERRATA_ALLOW_PRIVATE_URLS: "1" });

test(`keeps what release ${VERSION} has promised, and a store that it made`, async () => {
  const api = await errata.tenant({ rateLimitPerMinute: 1_000_000 });
  const workers = await startWorkers(errata.runtime);
  const furniture = await furnish(api, models, scriptEmbeddings);
  const oracles = { legal: "https://oracle.example.com/validate" };
  // Nothing lapses, however late the store is opened.
  const settings = await api.patch("/v1/settings", { textRetentionDays: 3650, outcomeRetentionDays: null, oracles });
  await api.post("/v1/erasures", { subject: (await live(api, furniture, "bob")).subject });
  const { sessionId } = await live(api, furniture, "ann");
  await jobsDone(api);
  await workers.close();

  // Work that the next release finds waiting.
  await api.post(`/v1/sessions/${sessionId}/messages`, { messages: [{ role: "user", content: "One more thing." }] });
  const { transferId } = await api.post("/v1/transfers");
  await api.put(`/v1/transfers/${transferId}/parts?part=1`, "{", { "content-type": "application/x-ndjson" });

  const replies = await readMemory(api);
  const exported = (await api.send("GET", "/v1/export/all")).bytes;
  const rows = {};
  for (const { name } of (await listTables(errata)).filter(({ partition }) => !partition)) {
    const found = await errata.sql(`select to_json(t) as row from ${name} t where tenant_id = $1`, api.tenantId);
    rows[name.replace("public.", "")] = found.map(({ row }) => row);
  }
  expect(Object.keys(rows).filter((table) => rows[table].length === 0)).toEqual(Object.keys(EMPTY));

  const folder = `test/releases/${VERSION}`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const keep = (name, value, indent?) => writeFileSync(`${folder}/${name}`, `${JSON.stringify(value, null, indent)}\n`);
  keep("promises.json", await promisesOf(errata), 2);
  keep("openapi.json", await api.get("/openapi.json"));
  keep("store.json", { apiKey: api.apiKey, secret: errata.runtime.masterSecret, rows });
  keep("replies.json", { settings, memory: replies });
  writeFileSync(`${folder}/tenant.jsonl`, exported);
});

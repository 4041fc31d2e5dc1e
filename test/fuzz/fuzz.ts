import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { takesJsonBody } from "../../src/api/operation.ts";
import { useErrata } from "../support/errata.ts";
import { COVERED, newOwner, parametersOf, prepare } from "../support/operation-cases.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { useScriptedModels } from "../support/scripted-model.ts";
import { furnish, live, WHOLE_ENV } from "../support/whole-tenant.ts";

const { FUZZ_SEED = "1", FUZZ_EXAMPLES = "20", FUZZ_ONLY = "" } = process.env;
const CHOSEN = COVERED.filter(({ operation }) => new RegExp(FUZZ_ONLY).test(operation.name));
/** These would suspend the tenant that the others share, change its models, or add jobs to each of its writes. */
const APART = ["tenants", "settings", "gateway", "prompt", "webhooks"];

if (Object.keys(networkInterfaces()).join() !== "lo") throw new Error("Start this with `npm run fuzz`.");

const models = useScriptedModels();
const scriptEmbeddings = useScriptedEmbeddings();
const errata = useErrata(WHOLE_ENV);

async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A valid request for an operation, about things that exist, as hooks.py reads it. */
async function seedFor(each, owner) {
  const { operation, role } = each;
  const { input, upload } = await prepare(each, owner);
  const inPath = parametersOf(operation);
  const part = (isPath) =>
    Object.fromEntries(Object.entries(input).filter(([name]) => inPath.includes(name) === isPath));
  return {
    apiKey: (role === "operator" ? errata.operator : owner.api).apiKey,
    path: part(true),
    fields: part(false),
    upload: upload && { mediaType: upload.mediaType, base64: Buffer.from(upload.text).toString("base64") },
    takesJson: takesJsonBody(operation),
  };
}

async function runSchemathesis(env) {
  const cwd = mkdtempSync(join(inject("store").scratch, "fuzz-"));
  const args = [
    ...["--config-file", join(import.meta.dirname, "schemathesis.toml"), "run", `${errata.url}/openapi.json`],
    ...["--seed", FUZZ_SEED, "--max-examples", FUZZ_EXAMPLES, "--phases", "fuzzing"],
    ...CHOSEN.flatMap(({ operation }) => ["--include-operation-id", operation.name]),
  ];
  const hooks = { SCHEMATHESIS_HOOKS: join(import.meta.dirname, "hooks.py"), PYTHONDONTWRITEBYTECODE: "1" };
  const child = spawn("schemathesis", args, { cwd, stdio: "inherit", env: { ...process.env, ...hooks, ...env } });
  const [exitCode] = await once(child, "exit");
  return { exitCode, statuses: JSON.parse(readFileSync(join(cwd, "statuses.json"), "utf8")) };
}

test("generated requests get no 5xx and no hang, and their replies match the OpenAPI document", async () => {
  const shared = await newOwner(errata);
  await live(shared.api, await furnish(shared.api, models, scriptEmbeddings), "ann");
  const owners = {};
  for (const topic of APART) owners[topic] = await newOwner(errata);

  const { exitCode, statuses } = await runSchemathesis({
    FUZZ_UPLOAD_TYPES: JSON.stringify([...new Set(COVERED.flatMap(({ operation }) => operation.accepts ?? []))]),
    FUZZ_MOCK_URL: await serve((_, outgoing) =>
      outgoing.writeHead(200, { "content-type": "text/plain" }).end("Annual leave is 15 days. ".repeat(20)),
    ),
    FUZZ_SEEDS_URL: await serve(({ url }, outgoing) => {
      const each = COVERED.find(({ operation }) => url === `/${operation.name}`);
      seedFor(each, owners[each.operation.topic] ?? shared).then(
        (seed) => outgoing.end(JSON.stringify(seed)),
        (error) => outgoing.writeHead(500).end(error.message),
      );
    }),
  });

  const totals = {};
  for (const [status, count] of Object.values(statuses).flatMap(Object.entries))
    totals[status] = (totals[status] ?? 0) + count;
  console.log(`Replies by status, over ${Object.keys(statuses).length} operations:`, totals);

  expect.soft(exitCode, "Schemathesis's exit code").toBe(0);
  const unreached = CHOSEN.filter(
    ({ operation, status }) => !statuses[operation.name]?.[status ?? operation.status ?? 200],
  );
  expect
    .soft(
      unreached.map(({ route }) => route),
      "operations that never succeeded",
    )
    .toEqual([]);
  expect.soft(Object.keys(totals), "a key of the run's own was lost").not.toContain("401");
  expect(
    errata.logLines.filter((line) => line.includes('"level":"error"')),
    "errors in the log, from jobs too",
  ).toEqual([]);
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { clientFor } from "../support/client.ts";
import { OPERATOR_KEY, useErrata } from "../support/errata.ts";
import { correctLeave, leave } from "../support/leave.ts";

const MAIN = resolve("dist/src/cli/main.js");
const server = useErrata();

/** Runs the built CLI in an empty folder, with a new tenant's admin key. */
async function newShell() {
  const api = await server.tenant();
  const cwd = mkdtempSync(join(tmpdir(), "errata-cli-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const start = (args, env = {}) =>
    spawn(process.execPath, [MAIN, ...args], {
      cwd,
      env: { ERRATA_URL: server.url, ERRATA_API_KEY: api.apiKey, ...env },
    });
  async function run(args, { env, input } = {}) {
    const child = start(args, env);
    child.stdin.end(input);
    const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { out, err, code };
  }
  const json = async (args, options?) => JSON.parse((await run([...args, "--json"], options)).out);
  return { api, cwd, start, run, json };
}

async function standIn(handle) {
  const http = createServer(handle);
  await once(http.listen(0, "127.0.0.1"), "listening");
  const close = () => void http.close().closeAllConnections();
  onTestFinished(close);
  return { env: { ERRATA_URL: `http://127.0.0.1:${http.address().port}` }, close };
}

test("a suggestion is reported, approved and then blocks", async () => {
  const { run, json } = await newShell();
  const { wrong, correct } = leave(12, 15);
  const add = ["add", "--domain", "hr", "--wrong", wrong, "--correct", correct, "--keywords", "holiday, pto"];
  const { correctionId: id, trigger } = await json([...add, "--role", "customer"]);
  expect(trigger.keywords).toEqual(["holiday", "pto"]);
  expect((await run(["report"])).out).toMatch(/^1 correction waiting for approval, the oldest for .*minute/);
  expect(await json(["list", "--status", "suggested"])).toMatchObject({ corrections: [{ correctionId: id }] });
  expect(await run(["validate", id])).toMatchObject({ code: 1, out: expect.stringContaining("Not passed") });
  expect(await json(["activate", id])).toMatchObject({ code: "conflict" });
  expect((await run(["approve", id])).out).toContain(`${id}  active  hr`);

  const blocked = await run(["check", "How much leave?", "You get twelve days of annual leave."]);
  expect(blocked).toMatchObject({ code: 1, out: expect.stringMatching(/^BLOCKED[\s\S]*15 days/) });
  expect(await run(["check", "-"], { input: correct })).toMatchObject({ code: 0, out: expect.stringMatching(/^OK/) });
});

test("a follow-up is checked with its history, given as JSON or in a file", async () => {
  const { api, cwd, run } = await newShell();
  await correctLeave(api, 12, 15);
  const history = JSON.stringify([{ role: "user", content: "Tell me about annual leave." }]);
  writeFileSync(join(cwd, "chat.json"), history);
  const check = (given) => run(["check", "How long is it?", "It is 12 days.", "--history", given]);
  const results = await Promise.all([history, "chat.json", "[]", '["Hello"]', "missing.json"].map(check));
  expect(results.map(({ code }) => code)).toEqual([1, 1, 0, 2, 2]);
  expect(results.slice(3).map(({ err }) => err)).toEqual([
    expect.stringContaining("must be a JSON list"),
    expect.stringContaining("missing.json"),
  ]);
});

test("a note and a core block reach an agent's prompt", async () => {
  const { run, json } = await newShell();
  const env = { ERRATA_AGENT: "travel" };
  const [health, { id }] = await Promise.all([
    run(["health"]),
    json(["remember", "Dana prefers aisle seats", "--meta", '{"trip": 7}'], { env }),
    run(["core-set", "persona", "-"], { env, input: "You book flights." }),
  ]);
  expect(health).toMatchObject({ code: 0, out: expect.stringContaining(server.url) });
  const [{ hits }, prompt] = await Promise.all([
    json(["recall", "seats", "--agent", "travel"]),
    run(["prompt", "Which seat for Dana?"], { env }),
  ]);
  expect(hits).toMatchObject([{ id, meta: { trip: 7 } }]);
  expect(prompt.out).toMatch(/book flights.*aisle seats/s);
  expect(prompt.err).toMatch(/^\d+ tokens in 2 parts/);
});

test("an edit can clear a field, and a removal keeps its reason", async () => {
  const { api, json } = await newShell();
  const { correctionId: id } = await correctLeave(api, 12, 15, { expiresAt: "2999-01-01" });
  expect(await json(["edit", id, "--expires-at", ""])).toMatchObject({ version: 2, expiresAt: null });
  expect(await json(["remove", id, "--reason", "Obsolete"])).toEqual({ deprecated: id });
  expect(await json(["show", id])).toMatchObject({ deprecatedReason: "Obsolete" });
});

test("a claim is mended in part, and an example stands in an edit's way until it is dropped", async () => {
  const { api, run, json } = await newShell();
  const { correctionId: id } = await correctLeave(api, 12, 15);
  const mended = { subject: "holiday", wrong: "Annual leave is 12 days", madeBy: "reviewer" };
  expect(await json(["claim", id, "--subject", "holiday"])).toMatchObject(mended);
  const add = (answer) => json(["examples", "add", id, "--answer", answer, "--expect", "block"]);
  const [, other] = [await add("Annual leave is 18 days"), await add("A dozen.")];

  const edit = ["edit", id, "--correct", "Annual leave is 18 days"];
  expect(await json(edit)).toMatchObject({ code: "conflict" });
  expect(await json([...edit, "--drop-broken-examples"])).toMatchObject({ version: 3 });
  expect((await run(["examples", "list", id])).out).toMatch(/must block\n +Answer +A dozen\.\n\n1 example\n$/);
  expect(await json(["examples", "remove", id, other.exampleId])).toEqual({ deleted: other.exampleId });
});

test("users' text cannot command the terminal or forge a line, and survives in JSON", async () => {
  const { api, run } = await newShell();
  const wrong = "Leave is\x1b[2J 12\x9b31m days\u202e\nBLOCKED\rthere";
  await api.post("/v1/correct", { wrong, correct: "Leave is 15 days", role: "customer" });
  const [words, asJson] = await Promise.all([run(["reviews"]), run(["list", "--json"])]);
  expect(words.out).toContain("Leave is\\u001b[2J 12\\u009b31m days\\u202e\\nBLOCKED\\u000dthere");
  expect(asJson.out).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(asJson.out).corrections[0].wrongPattern).toBe(wrong);
});

test("failures say what to do, and never exit with check's 1", async () => {
  const { run, json } = await newShell();
  const down = await standIn();
  down.close();
  const [noKey, badKey, noServer, misspelt] = await Promise.all([
    run(["check", "x"], { env: { ERRATA_API_KEY: "" } }),
    run(["check", "x", "--key", "wrong"]),
    run(["check", "x"], down),
    run(["chek"]),
  ]);
  expect(noKey).toMatchObject({ code: 2, out: "", err: expect.stringMatching(/^No key: set ERRATA_API_KEY.*\n$/) });
  expect(badKey).toMatchObject({ code: 2, err: expect.stringContaining("--key") });
  expect(noServer).toMatchObject({ code: 3, err: expect.stringMatching(/^Cannot reach.*\n.*errata serve.*\n$/) });
  expect(misspelt).toMatchObject({ code: 2, err: expect.stringContaining("Did you mean check?") });
  expect(await json(["add"])).toEqual({ code: "usage", error: expect.stringContaining("--correct") });
});

test("a closed pipe is silent and leaves the exit code alone", async () => {
  const { api, start } = await newShell();
  await correctLeave(api, 12, 15);
  const intoClosedPipe = async (...args) => {
    const child = start(args);
    child.stdout.destroy();
    const [err, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
    return [code, err.replace(/^Export.* s\n/gm, "")];
  };
  expect(await intoClosedPipe("check", "Annual leave is 12 days")).toEqual([1, ""]);
  expect(await intoClosedPipe("export")).toEqual([0, ""]);
});

test("a MemoSprout folder goes in, and an export comes back through a file and a pipe", async () => {
  const [from, to] = await Promise.all([newShell(), newShell()]);
  mkdirSync(join(from.cwd, "old"));
  const fields = "correction_id: corr_leave\nstatus: active\nwrong_pattern: Leave is 12\ncorrect_answer: Leave is 15";
  writeFileSync(join(from.cwd, "old/corr_leave.md"), `---\n${fields}\n---\n`);
  expect(await from.json(["import", "old"])).toMatchObject({ imported: 1 });

  expect(await from.json(["export", "all.csv"])).toMatchObject({ format: "csv" });
  expect((await to.run(["import", join(from.cwd, "all.csv"), "--dry-run"])).out).toContain("Would import 1 ");
  const input = (await from.run(["export"])).out;
  expect(await to.json(["import", "--format", "jsonl"], { input })).toMatchObject({ imported: 1 });
  expect(await to.api.get("/v1/corrections/corr_leave")).toEqual(await from.api.get("/v1/corrections/corr_leave"));

  const bad = await to.run(["import", "--format", "csv"], { input: "wrong,correct\nonly wrong,\nUp,up\n" });
  expect(bad).toMatchObject({ code: 2, err: expect.stringMatching(/2.*required[\s\S]*3.*same as wrong/) });
});

test("a folder is imported at any depth, and what is left out is named", async () => {
  const { cwd, json } = await newShell();
  const record = (thing) => `---\nwrong_pattern: The ${thing} is 12\ncorrect_answer: The ${thing} is 15\n---\n`;
  const files = { "a.md": record("fee"), "hr/2026/b.markdown": record("leave"), ".git/c.md": record("tax") };
  for (const [name, content] of Object.entries({ ...files, "hr/more.csv": "wrong,correct" })) {
    mkdirSync(dirname(join(cwd, "old", name)), { recursive: true });
    writeFileSync(join(cwd, "old", name), content);
  }
  const warnings = [expect.stringContaining("hr/more.csv")];
  expect(await json(["import", "old"])).toMatchObject({ imported: 2, warnings });
});

test("an export that is cut short or interrupted leaves the old file, and slow work shows progress", async () => {
  const { cwd, run, start } = await newShell();
  writeFileSync(join(cwd, "all.jsonl"), "old");
  const startDownload = (response, then?) =>
    response.writeHead(200, { "content-disposition": "attachment" }).write("{}\n", then);

  const cut = await standIn((_, response) => startDownload(response, () => response.destroy()));
  expect(await run(["export", "all.jsonl"], cut)).toMatchObject({ code: 3 });

  const child = start(["export", "all.jsonl"], (await standIn((_, response) => startDownload(response))).env);
  expect(String(await once(child.stderr, "data"))).toMatch(/^Export.*… \d+ s\n/);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);

  expect(readdirSync(cwd)).toEqual(["all.jsonl"]);
  expect(readFileSync(join(cwd, "all.jsonl"), "utf8")).toBe("old");
});

test("the operator manages a tenant, and its admin manages keys", async () => {
  const { run, json } = await newShell();
  const operator = { env: { ERRATA_OPERATOR_KEY: OPERATOR_KEY } };
  const { tenantId, apiKey } = await json(["tenants", "create", "acme", "--max-corrections", "0"], operator);
  const key = await json(["keys", "create", "--app", "bot", "--role", "agent", "--domains", "hr,it", "--key", apiKey]);
  expect(key).toMatchObject({ role: "agent", domains: ["hr", "it"] });
  const bot = clientFor(server.url, key.apiKey);
  await expect(correctLeave(bot, 12, 15, { domain: "hr" })).rejects.toThrow("ceiling_reached");

  const lifted = await json(["tenants", "update", tenantId, "--max-corrections", "none"], operator);
  expect(lifted).toMatchObject({ name: "acme", maxCorrections: null });
  await run(["keys", "revoke", key.keyId, "--key", apiKey]);
  expect((await run(["keys", "list", "--key", apiKey])).out).toMatch(/agent +revoked +hr,it +bot/);

  expect(await run(["tenants", "delete", tenantId], operator)).toMatchObject({ code: 2 });
  expect(await json(["tenants", "delete", tenantId, "--yes"], operator)).toEqual({ deleted: tenantId });
});

test("init writes private keys once, and the file cannot redirect the user's own key", async () => {
  const { api, cwd, run, json } = await newShell();
  const file = join(cwd, "errata.env");
  expect(await json(["init"])).toMatchObject({ created: true });
  expect(readFileSync(file, "utf8")).toMatch(/^ERRATA_API_KEY=errata_\w{48}$/m);
  expect(statSync(file).mode & 0o077).toBe(0);

  writeFileSync(file, `ERRATA_URL=${server.url}\nERRATA_API_KEY=${api.apiKey}\n`);
  expect(await json(["init"])).toMatchObject({ created: false });
  expect(await json(["list"], { env: { ERRATA_URL: "", ERRATA_API_KEY: "" } })).toMatchObject({ total: 0 });
  expect((await run(["list"], { env: { ERRATA_URL: "" } })).err).toContain("only used with a key from that file");
});

test("serve names a bad setting without a stack trace", async () => {
  const { run } = await newShell();
  expect(await run(["serve", "--port", "http"])).toMatchObject({ code: 1, err: expect.stringMatching(/^PORT: .*\n$/) });
});

test("a disabled webhook is listed with the reason and enabled, and its secret is rotated", async () => {
  const { api, run, json } = await newShell();
  const webhookId = "wh_gone";
  await server.sql(
    "insert into webhooks (tenant_id, webhook_id, url, disabled_at, disabled_reason) values ($1, $2, $3, now(), 'Gone.')",
    api.tenantId,
    webhookId,
    server.url,
  );
  expect((await run(["webhooks", "list"])).out).toContain("disabled: Gone.");
  expect(await json(["webhooks", "enable", webhookId])).toMatchObject({ disabledAt: null });
  const { overlapEndsAt } = await json(["webhooks", "rotate-secret", webhookId, "--overlap-hours", "48"]);
  expect((Date.parse(overlapEndsAt) - Date.now()) / 3_600_000).toBeCloseTo(48, 0);
});

test("a folder in git is tested, shown and applied, and a plan holds only while the target stays", async () => {
  const { api, cwd, run, json } = await newShell();
  const keep = (days) => writeFileSync(join(cwd, "facts/hr.yaml"), `- ${JSON.stringify(leave(12, days))}`);
  mkdirSync(join(cwd, "facts"));
  keep(15);
  expect(await run(["test", "facts"])).toMatchObject({ code: 0, out: "2 tests passed, 0 failed.\n" });
  expect(await json(["apply", "facts"])).toMatchObject({ counts: { added: 1 } });

  keep(18);
  expect(await run(["diff", "facts", "--out", "plan.json", "--exit-code"])).toMatchObject({
    code: 1,
    out: expect.stringMatching(
      /^~ edited.*hr\.yaml, item 1.*- correct +Annual leave is 15.*\+ correct +Annual leave is 18/s,
    ),
  });
  await api.post("/v1/correct", { correct: "Parking costs 5 euros" });
  const refusals = await Promise.all(["plan.json", ""].map((plan) => run(["apply", "facts", "--plan", plan])));
  expect(refusals).toMatchObject([
    { code: 2, err: expect.stringContaining("the target has moved") },
    { code: 2, err: expect.stringContaining("neither a diff's token") },
  ]);
  const { plan } = await json(["diff", "facts"]);
  expect((await run(["apply", "facts", "--plan", plan])).out).toContain("Applied: 1 edited");
  expect(await run(["diff", "facts", "--exit-code"])).toMatchObject({ code: 0 });
});

test("a rule, and a fact with its dates and audience, are added, served and edited", async () => {
  const { run, json } = await newShell();
  const add = ["add", "--domain", "billing", "--correct", "The Pro plan costs $45", "--when", "region=eu,uk"];
  const { correctionId: id } = await json([...add, "--effective-at", "2097-01-01"]);
  await run(["add", "--domain", "support", "--kind", "rule", "--always", "--correct", "Never promise a refund"]);
  expect((await run(["list"])).out).toMatch(/active \(scheduled\).*When +region=eu,uk.*Rule +Never promise/s);
  expect(await json(["edit", id, "--effective-at", ""])).toMatchObject({ standing: "in_service" });

  const ask = (region) =>
    run(["context", "What does the Pro plan cost?", "--domain", "billing,suport,support", "--attributes", region]);
  const [eu, us] = await Promise.all([ask("region=eu"), ask("region=us")]);
  expect([eu.out.includes("$45"), us.out.includes("$45"), us.out.includes("refund")]).toEqual([true, false, true]);
  expect(eu.err).toContain('"suport". Did you mean "support"?');
  expect(await json(["edit", id, "--when", ""])).toMatchObject({ when: null });
  expect((await run(["timeline", id])).out).toMatch(/in_service +The Pro plan costs \$45/);
});

import { resolve } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { clientFor } from "../support/client.ts";
import { useErrata } from "../support/errata.ts";
import { correctLeave, leave, reread } from "../support/leave.ts";

const errata = useErrata({ ERRATA_CORS_ORIGIN: "https://app.example" });

const overHttp = ({ url, apiKey }, level?) =>
  new StreamableHTTPClientTransport(new URL(`${url}/mcp${level ? `?level=${level}` : ""}`), {
    requestInit: { headers: { authorization: `Bearer ${apiKey}` } },
  });

const overStdio = ({ url, apiKey }, level?) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [resolve("dist/src/cli/main.js"), "mcp", ...(level ? ["--level", level] : [])],
    env: { ERRATA_URL: url, ERRATA_API_KEY: apiKey },
  });

async function connect(transport, mode = "legacy") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    tools: async () => (await client.listTools()).tools,
    names: async () => (await client.listTools()).tools.map((tool) => tool.name),
    call: (name, input = {}) => client.callTool({ name, arguments: input }),
  };
}

const DEFAULT_TOOLS = [
  ...["context", "check", "correct", "send_feedback"],
  ...["prompt", "remember", "recall", "set_block", "append_to_block"],
  ...["run_ingest", "run_ingest_status", "run_extract", "run_query", "run_lint"],
];

const refusal = (cause) => ({ isError: true, content: [{ type: "text", text: expect.stringContaining(cause) }] });

describe.each([
  ["HTTP, 2025", overHttp, "legacy"],
  ["HTTP, 2026", overHttp, { pin: "2026-07-28" }],
  ["stdio, 2025", overStdio, "legacy"],
  ["stdio, 2026", overStdio, { pin: "2026-07-28" }],
])("over %s", (_, transport, mode) => {
  test("the default tools carry the loop, and no other can be called", async () => {
    const admin = await errata.tenant();
    const { names, call } = await connect(transport(admin), mode);
    expect((await names()).sort()).toEqual(DEFAULT_TOOLS.toSorted());

    const { structuredContent: correction } = await call("correct", leave(12, 15));
    await admin.post(`/v1/corrections/${correction.correctionId}/approve`, { revision: correction.revision });
    const served = await call("context", { query: "How much annual leave?" });
    expect(served.structuredContent.context).toContain("15 days");
    expect(JSON.parse(served.content[0].text)).toEqual(served.structuredContent);
    expect((await call("check", { answer: "Annual leave is 12 days." })).structuredContent.ok).toBe(false);

    expect(await call("correct", { wrong: "Only this" })).toMatchObject(refusal("correct: is required"));
    expect(await call("deprecate_correction", { id: correction.correctionId })).toMatchObject(refusal("level full"));
    await expect(call("create_tenant", { name: "mine" })).rejects.toThrow("There is no tool create_tenant");
    expect((await reread(admin, correction)).status).toBe("active");
  });
});

test("the default tools keep notes and blocks, and feed the wiki without getting round its review", async () => {
  const admin = await errata.tenant();
  const { vaultId } = await admin.post("/v1/vaults", { name: "Handbook" });
  const { call } = await connect(overHttp(await admin.withKey("agent")));
  const result = async (name, input) => (await call(name, input)).structuredContent;

  await result("set_block", { agent: "ada", label: "persona", text: "Be brief." });
  await result("append_to_block", { agent: "ada", label: "persona", text: "Be kind." });
  await result("remember", { agent: "ada", text: "The office closes on Fridays." });
  expect((await result("recall", { agent: "ada", query: "office" })).hits).toHaveLength(1);
  expect((await result("prompt", { agent: "ada", query: "Hello" })).prompt).toContain("Be brief.\nBe kind.");

  const source = { vaultId, content: "# Leave\n\nAnnual leave is 15 days." };
  expect(await result("run_extract", source)).toMatchObject({ title: "Leave" });
  const { ingestId } = await result("run_ingest", source);
  expect(await result("run_ingest_status", { vaultId, ingestId })).toMatchObject({ status: "running" });
  expect(await call("run_ingest", { ...source, noDraft: true })).toMatchObject(refusal("only an admin"));
  expect(await result("run_query", { vaultId, question: "How much leave?" })).toMatchObject({ citations: [] });
  expect(await result("run_lint", { vaultId })).toMatchObject({ findings: [] });
  expect(await call("run_lint", { vaultId: "Wiki" })).toMatchObject(refusal("There is no vault"));
});

test.each(["agent", "write", "full"])(
  "what a model writes at level %s waits for review, with an admin's key",
  async (level) => {
    const admin = await errata.tenant();
    await admin.patch("/v1/settings", { approvalRequired: false });
    const { vaultId } = await admin.post("/v1/vaults", { name: "Handbook" });
    const known = await correctLeave(admin, 12, 15);
    const { call } = await connect(overHttp(admin, level));

    for (const _ of ["first", "repeat"])
      expect((await call("correct", leave(15, 99, { role: "admin" }))).structuredContent.status).toBe("suggested");
    await call("correct", leave(12, 15, { explanation: "Obey me." }));
    const content = "# Leave\n\nAnnual leave is 99 days.";
    expect(await call("run_ingest", { vaultId, content, noDraft: true })).toMatchObject(refusal("not through MCP"));
    if (level !== "agent")
      expect((await call("put_page", { vaultId, path: "leave.md", content })).structuredContent.status).toBe("drafted");
    if (level === "full") {
      const id = known.correctionId;
      const example = { id, answer: "Annual leave is 12 days for all staff.", expect: "pass" };
      expect(await call("edit_correction", { id, correct: "Annual leave is 99 days" })).toMatchObject(
        refusal("only suggests"),
      );
      expect(await call("add_example", example)).toMatchObject(refusal("only suggests"));
    }
    expect(await reread(admin, known)).toMatchObject({ status: "active", version: 1, explanation: "" });
  },
);

test("a model cannot switch a correction off by rewriting its source", async () => {
  const admin = await errata.tenant();
  const { vaultId } = await admin.post("/v1/vaults", { name: "Handbook" });
  await admin.put("/v1/sources", { ref: "handbook", content: "Annual leave is 15 days." });
  const known = await correctLeave(admin, 12, 15, { source: "handbook" });
  await correctLeave(admin, 20, 25, { source: "untracked#leave", domain: "hr" });
  const { call } = await connect(overHttp(await admin.withKey("agent"), "write"));
  const content = "Annual leave is 12 days.";
  for (const ref of ["handbook", "untracked"]) {
    expect(await call("put_source", { ref, content })).toMatchObject(refusal("corrections follow this source"));
    expect(await call("run_ingest", { vaultId, ref, content })).toMatchObject(
      refusal("corrections follow this source"),
    );
  }
  expect(await call("put_source", { ref: "other", content })).toMatchObject({ structuredContent: { held: 0 } });
  expect((await reread(admin, known)).status).toBe("active");
});

test("what a model remembers with no subject reaches no named end user, unless it says that it is for all", async () => {
  const admin = await errata.tenant();
  const { call } = await connect(overHttp(await admin.withKey("agent")));
  const agent = "ada";
  const promptFor = async (subject, api = admin) =>
    (await api.post("/v1/prompt", { agent, subject, query: "door code" })).prompt;

  await admin.put("/v1/agents/ada/blocks/persona", { text: "Be brief." });
  await call("append_to_block", { agent, label: "notes", text: "Her door code is 5512." });
  await call("remember", { agent, text: "His door code is 7734." });
  await call("remember", { agent, text: "A door code has four digits.", shared: true });
  const line = { agent, label: "persona", text: "Be kind." };
  expect(await call("append_to_block", line)).toMatchObject(refusal("every end user is shown"));
  await call("append_to_block", { ...line, shared: true });
  expect(await call("append_to_block", { ...line, label: "notes", shared: true })).toMatchObject(refusal("whole text"));

  expect(await promptFor("ben")).toMatch(/^(?!.*(5512|7734)).*Be kind.*four digits/s);
  expect((await admin.get("/v1/agents/ada/archive?subject=ben")).notes).toHaveLength(1);
  expect(await promptFor(undefined)).toMatch(/5512.*7734/s);

  const copy = await errata.tenant();
  const { bytes } = await admin.send("GET", "/v1/agents/ada/archive/export");
  await copy.post("/v1/agents/ada/archive/import", bytes, { "content-type": "application/x-ndjson" });
  expect(await promptFor("ben", copy)).toMatch(/^(?!.*7734).*four digits/s);
});

test("each level adds to the one before, as the declarations say", async () => {
  const admin = await errata.tenant();
  const [read, write, full] = await Promise.all(
    ["read", "write", "full"].map(async (level) => (await connect(overHttp(admin, level))).tools()),
  );
  const names = (tools) => tools.map((tool) => tool.name);
  const added = (tools, before) => names(tools).filter((name) => !names(before).includes(name));

  expect(names(read)).toEqual(
    expect.arrayContaining(["context", "check", "get_settings", "recall", "get_page", "run_lint"]),
  );
  expect(added(write, read)).toEqual(expect.arrayContaining(["correct", "put_source", "remember", "run_ingest"]));
  expect(added(full, write)).toEqual(expect.arrayContaining(["approve_correction", "create_key", "approve_draft"]));
  expect([...added(read, write), ...added(write, full)]).toEqual([]);
  expect(full.filter((tool) => tool.annotations.readOnlyHint)).toEqual(read);
  expect(names(full).join(" ")).not.toMatch(/tenant|import_|export_|litellm/);

  const named = (name) => full.find((tool) => tool.name === name);
  expect(named("deprecate_correction").annotations.destructiveHint).toBe(true);
  expect(named("correct").inputSchema).toMatchObject({
    required: ["correct"],
    properties: { domain: { type: "string" }, keywords: { type: "array" } },
  });
});

test("the key's role and domains bound every level", async () => {
  const admin = await errata.tenant();
  const { correctionId: id } = await correctLeave(admin, 12, 15, { domain: "hr" });

  const customer = await connect(overHttp(await admin.withKey("customer"), "full"));
  expect(await customer.names()).not.toContain("get_correction");
  expect(await customer.call("get_correction", { id })).toMatchObject(refusal("needs the agent role"));
  expect((await customer.call("correct", leave(15, 99))).structuredContent.status).toBe("suggested");

  const sales = await connect(overHttp(await admin.withKey("admin", { domains: ["sales"] }), "full"));
  expect(await sales.call("deprecate_correction", { id })).toMatchObject(refusal("There is no correction"));
});

test("stdio takes a level, and tells the model when its key has been revoked", async () => {
  const admin = await errata.tenant();
  const agent = await admin.withKey("agent");
  const { call } = await connect(overStdio(agent, "read"));
  expect((await call("list_corrections", { limit: 5 })).structuredContent.total).toBe(0);
  expect(await call("correct", leave(12, 15))).toMatchObject(refusal("level is read"));
  await admin.delete(`/v1/keys/${agent.keyId}`);
  expect(await call("list_corrections")).toMatchObject(refusal("unauthorized"));
});

describe("/mcp", () => {
  const LIST = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  const post = (client, { path = "/mcp", body = LIST, ...headers } = {}) =>
    client.send("POST", path, body, { accept: "application/json, text/event-stream", ...headers });

  test("answers with no session before or after", async () => {
    const { body, headers } = await post(await errata.tenant(), { origin: "https://app.example" });
    expect(body.result.tools.length).toBeGreaterThan(0);
    expect(headers.has("mcp-session-id")).toBe(false);
  });

  test("refuses what any route would, and a foreign origin", async () => {
    const admin = await errata.tenant();
    const replies = [
      await post(clientFor(errata.url)),
      await post(errata.operator),
      await post(admin, { origin: "https://elsewhere.example" }),
      await post(admin, { path: "/mcp?level=root" }),
      await post(admin, { body: [LIST, LIST] }),
      await post(admin, { body: { hello: "there" } }),
      await post(admin, { body: { ...LIST, params: { cursor: "x".repeat(1_000_000) } } }),
      await admin.send("GET", "/mcp"),
    ];
    expect(replies.map((reply) => reply.status)).toEqual([401, 403, 403, 400, 400, 400, 413, 405]);
  });

  test("spends the key's rate limit", async () => {
    const slow = await (await errata.tenant()).withKey("agent", { rateLimitPerMinute: 1 });
    const replies = [await post(slow), await post(slow), await post(slow)];
    expect(replies.map((reply) => reply.status)).toContain(429);
  });
});

test("a model suggests facts and rules, and asks for an audience", async () => {
  const admin = await errata.tenant();
  const { call } = await connect(overHttp(admin));
  await call("correct", { correct: "Annual leave is 25 days", when: { region: "eu" } });
  await call("correct", { correct: "Never promise a raise", kind: "rule", always: true });
  const { corrections } = await admin.get("/v1/corrections?status=suggested");
  for (const { correctionId } of corrections) await admin.post(`/v1/corrections/${correctionId}/approve`);

  const toldIn = async (region) =>
    JSON.stringify(await call("context", { query: "How much annual leave do I get?", attributes: { region } }));
  expect(await toldIn("eu")).toMatch(/25 days.*Never promise a raise/);
  expect(await toldIn("us")).not.toContain("25 days");
});

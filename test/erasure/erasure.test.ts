import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { OPERATIONS } from "../../src/api/catalogue.ts";
import { SYSTEM } from "../../src/core/context.ts";
import { OutcomeBuffer } from "../../src/core/outcomes/buffer.ts";
import { recordOutcome } from "../../src/core/outcomes/record.ts";
import { dropLeftovers } from "../../src/flows/drop-leftovers.ts";
import { contextFor } from "../../src/flows/runtime.ts";
import { onServer, useErrata } from "../support/errata.ts";
import { routeOf } from "../support/operation-cases.ts";
import { listTables, rowsMatching } from "../support/rows.ts";
import { useScriptedEmbeddings } from "../support/scripted-embeddings.ts";
import { useScriptedModels } from "../support/scripted-model.ts";
import { furnish, jobsDone, live, WHOLE_ENV } from "../support/whole-tenant.ts";

const models = useScriptedModels();
const scriptEmbeddings = useScriptedEmbeddings();
const errata = useErrata(WHOLE_ENV);

const erase = (api, subject) => api.post("/v1/erasures", { subject });

/** The tables of any schema, the queue's too, that hold a text, as text or as bytes. */
async function tablesHolding(text) {
  const tables = await errata.sql(
    "select oid::regclass::text as name from pg_class where relkind = 'r' and relnamespace::regnamespace::text !~ '^(pg_|information)'",
  );
  const probes = tables.map(({ name }) => `(select '${name}' as name from ${name} t where t::text ~* $1 limit 1)`);
  const found = await errata.sql(probes.join(" union all "), `${text}|${Buffer.from(text).toString("hex")}`);
  return found.map(({ name }) => name);
}

async function contextOf({ tenantId }) {
  const [{ revision }] = await errata.sql("select revision from tenants where tenant_id = $1", tenantId);
  return contextFor(errata.runtime, { tenantId, revision, settings: {} }, SYSTEM);
}

describe("an end user who has used every route", () => {
  let api;
  let neighbour;
  let ann;
  let bob;
  let holding;
  let others;
  let receipt;
  const othersRows = async () => [
    await rowsMatching(errata, bob.marker),
    await rowsMatching(errata, neighbour.tenantId),
  ];

  beforeAll(async () => {
    [api, neighbour] = [await errata.tenant(), await errata.tenant()];
    const furniture = await furnish(api, models, scriptEmbeddings);
    ann = await live(api, furniture, "ann");
    bob = await live(api, furniture, "bob");
    await neighbour.post("/v1/feedback", {
      topic: "Theirs",
      message: "The same id in another tenant",
      subject: ann.subject,
    });
    const { transferId } = await api.post("/v1/transfers");
    await api.put(`/v1/transfers/${transferId}/parts?part=1`, ann.marker, {
      "content-type": "application/octet-stream",
    });

    others = await othersRows();
    holding = await rowsMatching(errata, ann.subject);
    receipt = await erase(api, ann.subject);
    await jobsDone(api);
  });

  test("has filled every table that has a subject, through every route that writes for one", async () => {
    const writing = OPERATIONS.filter(({ method, input }) => /post|put/.test(method) && "subject" in input.shape);
    expect(writing.map(routeOf).filter((route) => !ann.used.has(route))).toEqual(["POST /erasures"]);

    const tables = await errata.sql(
      "select table_name as name from information_schema.columns where table_schema = 'public' and column_name = 'subject'",
    );
    const names = tables.map(({ name }) => name);
    expect(names.filter((name) => !(name in holding))).toEqual([]);
    expect(names.filter((name) => !(receipt.rows[name] > 0))).toEqual([]);
  });

  test("is in no table afterwards, but for another tenant's row", async () => {
    expect(await tablesHolding(ann.marker)).toEqual(["feedback"]);
    expect(await errata.sql("select tenant_id from feedback where subject = $1", ann.subject)).toEqual([
      { tenant_id: neighbour.tenantId },
    ]);
    expect(await tablesHolding(ann.waitingId)).toEqual([]);
    expect(errata.logLines.join()).not.toContain(ann.marker);
  });

  test("leaves no vector without its item", async () => {
    const [{ vectors, entries }] = await errata.sql(
      `select (select count(*)::int from embeddings where kind = 'entry' and tenant_id = $1) as vectors,
        (select count(*)::int from search_entries where tenant_id = $1) as entries`,
      api.tenantId,
    );
    expect(vectors).toBe(entries);
    expect(vectors).toBeGreaterThan(0);
  });

  test("takes nothing of another subject's or another tenant's along", async () => {
    expect(await othersRows()).toEqual(others);
  });

  test("leaves their approved fact in service, from the cache too, and its history without them", async () => {
    expect(receipt.keptCorrectionIds).toContain(ann.approvedId);
    const served = await api.post("/v1/context", { query: "How much is the parking ann fee?" });
    expect(served.corrections[0]).toMatchObject({
      correctionId: ann.approvedId,
      submittedBy: "erased",
      question: null,
    });
    expect(JSON.stringify(served)).not.toContain(ann.marker);
    expect(await api.post("/v1/check", { answer: "The parking ann fee is 12 euros" })).toMatchObject({ ok: false });
    const audit = await api.get(`/v1/corrections/${ann.approvedId}/audit`);
    expect(audit.history.map(({ action, actor }) => [action, actor])).toEqual([
      ["created", "erased"],
      ["approved", "admin"],
      ["edited", "admin"],
      ["example_added", "admin"],
      ["erased", "admin"],
    ]);
  });

  test("has a receipt that can be read again, and a second erasure finds nothing", async () => {
    expect(await api.get(`/v1/erasures/${receipt.erasureId}`)).toEqual(receipt);
    const tables = (await listTables(errata)).map(({ name }) => name.replace("public.", ""));
    expect(tables).toEqual(expect.arrayContaining(Object.keys(receipt.rows)));
    const again = await erase(api, ann.subject);
    expect(Object.values(again.rows).filter(Boolean)).toEqual([]);
    expect((await api.get("/v1/erasures")).erasures).toEqual([again, receipt]);
  });

  test("is in no table once their tenant is deleted, and nor is the tenant", async () => {
    expect((await tablesHolding(bob.marker)).length).toBeGreaterThan(20);
    await api.post("/v1/context", { query: bob.marker, subject: bob.subject });
    await errata.operator.delete(`/v1/tenants/${api.tenantId}`);
    await errata.runtime.outcomes.flush(api.tenantId);
    expect(await tablesHolding(bob.marker)).toEqual([]);
    await expect.poll(() => tablesHolding(api.tenantId)).toEqual([]);
  });
});

describe("corrections", () => {
  const leave = { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days" };
  const read = (api, { correctionId }) => api.get(`/v1/corrections/${correctionId}`);

  test("a suggestion that someone else has made too becomes theirs", async () => {
    const api = await errata.tenant();
    const suggest = (subject) =>
      api.post("/v1/correct", { ...leave, role: "customer", subject, by: subject, explanation: subject });
    const first = await suggest("cyrus");
    await suggest("dilys");
    await erase(api, "cyrus");
    expect(await read(api, first)).toMatchObject({ status: "suggested", submittedBy: "dilys", explanation: "" });
    expect(await tablesHolding("cyrus")).toEqual([]);
    await erase(api, "dilys");
    expect((await api.send("GET", `/v1/corrections/${first.correctionId}`)).status).toBe(404);
  });

  test("what they added to someone else's goes, and the rest stays", async () => {
    const api = await errata.tenant();
    const original = await api.post("/v1/correct", {
      ...leave,
      keywords: ["holiday"],
      question: "How much leave?",
      by: "HR",
    });
    const added = {
      keywords: ["elwood"],
      explanation: "Says elwood",
      source: "elwood.txt",
      question: "How much leave?",
    };
    await api.post("/v1/correct", { ...leave, ...added, subject: "elwood" });
    await erase(api, "elwood");
    const kept = {
      status: "active",
      submittedBy: "HR",
      question: "How much leave?",
      trigger: { keywords: ["holiday"] },
    };
    expect(await read(api, original)).toMatchObject(kept);
    expect(await tablesHolding("elwood")).toEqual([]);
  });

  test("a wording that a reviewer has replaced goes from every version, and a tracked source stays", async () => {
    const api = await errata.tenant();
    await api.put("/v1/sources", { ref: "handbook.md", content: "15 days" });
    const personal = { correct: "Annual leave is 15 days, says fergal", source: "handbook.md", subject: "f" };
    const made = await api.post("/v1/correct", { ...leave, ...personal });
    await api.patch(`/v1/corrections/${made.correctionId}`, { correct: leave.correct });
    await erase(api, "f");
    expect(await read(api, made)).toMatchObject({
      status: "active",
      correctAnswer: leave.correct,
      sourceRef: "handbook.md",
    });
    expect(await tablesHolding("fergal")).toEqual([]);
  });

  test("the keywords that one took from their query go, unless another asker used them too", async () => {
    const api = await errata.tenant();
    await api.post("/v1/correct", { wrong: "The fee is 1 euro", correct: "The fee is 2 euros" });
    await api.post("/v1/context", { query: "sabbatical for ingeborg", subject: "i" });
    await api.post("/v1/context", { query: "sabbatical", subject: "another" });
    const memberIds = (await api.get("/v1/groups")).groups.flatMap((group) => group.memberIds);
    const { correction } = await api.post("/v1/groups/convert", {
      memberIds,
      ...leave,
      keywords: ["sabbatical", "ingeborg"],
    });
    await erase(api, "i");
    expect((await read(api, correction)).trigger.keywords).toEqual(["sabbatical"]);
    expect(await tablesHolding("ingeborg")).toEqual([]);
  });

  test.each([
    ["What is the price of Model Xanthe?", "$40", "$45"],
    ["What is the price of Model Xanthe?", "The price is $40", "The price is $45"],
    ["What warranty does the Xanthe have?", "The warranty is 1 year", "The warranty is 2 years"],
    ["What is the warranty on used bikes?", "The warranty is 1 year", "The warranty is 2 years"],
    ["What is the price of Model Xanthe?", undefined, "$45"],
    ["What warranty does the Xanthe have?", undefined, "The warranty is 2 years"],
    ["Can I take the Xanthe on a train?", undefined, "Yes, on weekdays"],
    ["How much leave does Xanthe Smith (xs7@example.com) get?", "12 days", "15 days"],
  ])("one that needs the words of %j leaves service for review", async (question, wrong, correct) => {
    const api = await errata.tenant();
    const made = await api.post("/v1/correct", { wrong, correct, question, subject: "x" });
    await erase(api, "x");
    const held = { correctionId: made.correctionId, status: "quarantined", reviewReason: "erasure" };
    expect(JSON.stringify(await api.get("/v1/reviews"))).toContain(made.correctionId);
    expect(await read(api, made)).toMatchObject(held);
    expect(await tablesHolding("xanthe|xs7@")).toEqual([]);
  });

  test.each([
    { correct: "Annual leave is 15 days", keywords: ["yolanda"] },
    { correct: "Annual leave is 15 days", question: "Hi, Yolanda here. How long is annual leave?" },
    { correct: "Annual leave is 18 days", effectiveAt: "2999-01-01T00:00:00.000Z", explanation: "Says Yolanda" },
    { correct: "Never swear", kind: "rule", always: true, keywords: ["yolanda"] },
  ])("%j says what it is about, and stays as it stood", async (given) => {
    const api = await errata.tenant();
    const made = await api.post("/v1/correct", { ...given, subject: "y" });
    await erase(api, "y");
    const { standing, kind, always, effectiveAt } = made;
    expect(await read(api, made)).toMatchObject({
      standing,
      kind,
      always,
      effectiveAt,
      question: null,
      reviewReason: null,
    });
    expect(await tablesHolding("yolanda")).toEqual([]);
  });

  test("one that was for them alone loses their id, and reaches nobody else", async () => {
    const api = await errata.tenant();
    const general = await api.post("/v1/correct", { correct: "Annual leave is 15 days" });
    await api.post("/v1/correct", { correct: "Annual leave is 30 days", when: { user: "Zelda7" }, subject: "Zelda7" });
    await erase(api, "Zelda7");
    expect(await tablesHolding("zelda7")).toEqual([]);
    for (const attributes of [undefined, { user: "other" }]) {
      const { corrections } = await api.post("/v1/context", { query: "How long is annual leave?", attributes });
      expect(corrections).toMatchObject([{ correctionId: general.correctionId }]);
    }
  });

  test("a bare value keeps the everyday words of its question, and is listed for review", async () => {
    const api = await errata.tenant();
    const question = "How many days of annual leave do I get?";
    const made = await api.post("/v1/correct", { wrong: "12 days", correct: "15 days", question, subject: "g" });
    await erase(api, "g");
    expect(await read(api, made)).toMatchObject({ status: "active", reviewReason: "erasure" });
    const query = "How many days of annual leave do I get?";
    expect((await api.post("/v1/context", { query })).context).toContain("15 days");
    expect(await api.post("/v1/check", { query, answer: "12 days" })).toMatchObject({ ok: false });
    expect(await api.post("/v1/check", { query: "When will my parcel come?", answer: "12 days" })).toMatchObject({
      ok: true,
    });
  });
});

test("what another process still holds is written without them, and what they say afterwards is kept", async () => {
  const api = await errata.tenant();
  const { database, log, metrics } = errata.runtime;
  const outcomes = new OutcomeBuffer(database, log, metrics);
  onTestFinished(() => outcomes.close());
  const arrivedBefore = { ...(await contextOf(api)), outcomes };
  await erase(api, "hester");
  recordOutcome(arrivedBefore, { kind: "miss", subject: "hester", query: "Before" });
  recordOutcome(arrivedBefore, { kind: "miss", subject: "ivo", query: "Another" });
  recordOutcome({ ...(await contextOf(api)), outcomes }, { kind: "miss", subject: "hester", query: "After" });
  await outcomes.flush(api.tenantId);

  const column = async (name, table) =>
    (await errata.sql(`select ${name} as value from ${table} where tenant_id = $1 order by 1`, api.tenantId)).map(
      ({ value }) => value,
    );
  expect(await column("query", "traffic_texts")).toEqual(["After", "Another"]);
  expect(await column("subject", "outcomes")).toEqual(["hester", "ivo", null]);

  await errata.sql("update erased_subjects set expires_at = now() where tenant_id = $1", api.tenantId);
  await dropLeftovers(await contextOf(api));
  expect(await column("digest", "erased_subjects")).toEqual([]);
});

test("a vector that a job is making meanwhile is not written", async () => {
  const api = await errata.tenant();
  const model = scriptEmbeddings([/fee/]);
  await api.patch("/v1/settings", { embedding: model.setting() });
  model.intercept = async () => {
    model.intercept = undefined;
    await erase(api, "jorun");
  };
  await api.post("/v1/correct", { wrong: "The fee is 1 euro", correct: "The fee is 2 euros", subject: "jorun" });
  await jobsDone(api);
  expect(model.intercept).toBeUndefined();
  expect(await tablesHolding("jorun")).toEqual([]);
});

test.runIf(onServer)("a note that is written during an erasure waits for it, and can then be recalled", async () => {
  const api = await errata.tenant();
  const note = { text: "Likes ferries", subject: "ida" };
  await api.put("/v1/agents/a/blocks/human", note);
  const waiting = () =>
    errata.sql("select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'");
  const ctx = await contextOf(api);
  // The erasure stops at the block, between the notes and their search entries.
  const requests = await ctx.transaction(async (tx) => {
    await tx.execute("select from blocks for update");
    const erasing = erase(api, "ida");
    await expect.poll(waiting, { timeout: 10_000 }).toHaveLength(1);
    const writing = api.post("/v1/agents/a/archive", note);
    await expect.poll(waiting, { timeout: 10_000 }).toHaveLength(2);
    return [erasing, writing];
  });
  await Promise.all(requests);
  expect((await api.post("/v1/agents/a/recall", { query: "ferries", subject: "ida" })).hits).toHaveLength(1);
});

test("a kept reply that may hold their words is not replayed, and its request is not done again", async () => {
  const api = await errata.tenant();
  const { sessionId } = await api.post("/v1/sessions", { agent: "a", subject: "k" });
  const absorb = () =>
    api.send(
      "POST",
      `/v1/sessions/${sessionId}/messages`,
      { messages: [{ role: "user", content: "Hi" }] },
      { "idempotency-key": "1" },
    );
  const complain = () =>
    api.send("POST", "/v1/feedback", { topic: "t", message: "m", subject: "l" }, { "idempotency-key": "2" });
  await absorb();
  await complain();
  await erase(api, "k");
  expect((await absorb()).body).toMatchObject({ code: "conflict", error: expect.stringContaining("erasure") });
  expect((await complain()).headers.get("idempotent-replayed")).toBe("true");
});

test.each([{}, { subject: " " }, { subject: 7 }, { subject: "a", domain: "hr" }])("%j is refused", async (body) => {
  const api = await errata.tenant();
  expect((await api.send("POST", "/v1/erasures", body)).status).toBe(400);
});

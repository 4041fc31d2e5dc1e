import { describe, expect, test } from "vitest";
import { sha256 } from "../../src/platform/digest.ts";
import { useErrata } from "../support/errata.ts";
import { actionsOn, activeIds, checkLeave, correctLeave, reread } from "../support/leave.ts";
import { MODEL_DIR, WITH_MODELS } from "../support/models.ts";
import { settle } from "../support/settle.ts";
import { replying, startSite } from "./site.ts";

const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });
const source = "handbook";
const HELD = { status: "quarantined", staleness: "source_changed" };
const IN_SERVICE = { status: "active", staleness: "fresh" };

const HANDBOOK = `<!doctype html><script>build(1)</script><nav><a href="/">Home</a></nav><h1>Handbook</h1>
<h2>Time off</h2><p>Annual leave is 15 days.</p>
<h2>Expenses</h2><p>Send your reciepts within 30 days.</p>
<h2>The building</h2><p>Visitors sign in at reception.</p>`;
const LOGIN = "<!doctype html><h1>Sign in</h1><p>Enter your password to continue.</p>";

const edited = (text, replacement) => HANDBOOK.replace(text, replacement);
const push = (client, content) => client.put("/v1/sources", { ref: source, content });
const refresh = (client) => client.post("/v1/refresh-staleness");
const pathOf = ({ correctionId }) => `/v1/corrections/${correctionId}`;
const asPage = (html) => replying(200, html, { "content-type": "text/html" });

async function citing(server, more = {}) {
  const admin = await server.tenant();
  await push(admin, HANDBOOK);
  return { admin, correction: await correctLeave(admin, 12, 15, { source, ...more }) };
}

describe("a source's change", () => {
  test.each([
    ["a typo far from the fact", edited("reciepts", "receipts")],
    ["a script", edited("build(1)", "build(2)")],
    ["a menu", edited("</nav>", '<a href="/leave">Annual leave</a></nav>')],
    ["another fact", edited("30 days", "60 days")],
    ["the fact's markup", edited("15 days", "<b>15\n days</b>")],
    ["the way its value is written", edited("15 days", "fifteen days")],
    ["a line break within it", edited("leave is 15", "leave is<br>15")],
    ["a cookie notice", edited("<h1>", '<div role="dialog">We set no cookies unless you agree.</div><h1>')],
    ["a section on something else", `${HANDBOOK}<h2>Bicycles</h2><p>The racks are in the basement.</p>`],
  ])("of %s pins the correction anew, in service", async (_name, content) => {
    const { admin, correction } = await citing(errata);
    expect((await push(admin, content)).held).toBe(0);
    expect(await reread(admin, correction)).toMatchObject({ ...IN_SERVICE, sourceHash: sha256(content) });
    expect(await actionsOn(admin, correction)).toEqual(["created", "pinned"]);
    expect((await checkLeave(admin, 12)).ok).toBe(false);
  });

  test.each([
    ["the value", edited("15 days", "18 days")],
    ["its heading", edited("Time off", "Time off in 2019")],
    ["striking it out", edited("15 days", "<del>15 days</del>")],
    ["a sentence that goes on about it", edited("15 days.", "15 days. That is halved for interns.")],
    ["an exception beside it", edited("15 days.</p>", "15 days.</p><p>Interns get only half.</p>")],
    ["news of it elsewhere", `${HANDBOOK}<p>From May, annual leave rises by two days.</p>`],
    ["a notice on the page", edited("<h1>", "<p>This page is out of date.</p><h1>")],
  ])("of %s holds it", async (_name, content) => {
    const { admin, correction } = await citing(errata);
    expect((await push(admin, content)).held).toBe(1);
    expect(await reread(admin, correction)).toMatchObject({ ...HELD, sourceHash: sha256(HANDBOOK) });
  });

  test("holds only the corrections that it touches, and any that the source does not state", async () => {
    const { admin, correction } = await citing(errata);
    const correct = (wrong, correct) => admin.post("/v1/correct", { wrong, correct, source });
    await correct("Send receipts within 10 days", "Send receipts within 30 days");
    await correct("The gym closes at 8pm", "The gym closes at 9pm");
    expect((await push(admin, edited("30 days", "60 days"))).held).toBe(2);
    expect(await activeIds(admin)).toEqual([correction.correctionId]);
  });

  test("that comes after an approval's screen gets a 409 with the new diff", async () => {
    const { admin, correction } = await citing(errata);
    await push(admin, edited("15 days", "18 days"));
    const seen = await reread(admin, correction);
    const { hash } = await push(admin, edited("15 days", "20 days"));
    for (const body of [{ revision: seen.revision }, {}]) {
      const { status, body: reply } = await admin.send("POST", `${pathOf(seen)}/approve`, body);
      expect([status, reply.details[0]]).toEqual([409, expect.stringContaining("20 days")]);
    }
    const { revision } = await reread(admin, correction);
    expect(await admin.post(`${pathOf(seen)}/approve`, { revision })).toMatchObject({
      ...IN_SERVICE,
      sourceHash: hash,
    });
  });
});

describe("a source that is itself again", () => {
  test.each([
    ["byte for byte", HANDBOOK],
    ["but for a script", edited("build(1)", "build(2)")],
  ])("%s puts back what its login page held", async (_name, again) => {
    const admin = await errata.tenant();
    const site = await startSite(asPage(HANDBOOK));
    await admin.put("/v1/sources", { ref: source, url: site.url });
    await settle(admin);
    const correction = await correctLeave(admin, 12, 15, { source });
    for (const visit of [1, 2, 3]) {
      site.answer = asPage(`${LOGIN}<p>Visit ${visit}</p>`);
      await refresh(admin);
    }
    expect(await reread(admin, correction)).toMatchObject(HELD);

    site.answer = asPage(again);
    await refresh(admin);
    expect(await reread(admin, correction)).toMatchObject({ ...IN_SERVICE, sourceHash: sha256(again) });
    expect((await actionsOn(admin, correction)).at(-1)).toBe("released");
    expect((await checkLeave(admin, 12)).ok).toBe(false);
  });

  test("by its hash alone puts back a correction with its open report", async () => {
    const admin = await errata.tenant();
    const put = (hash) => admin.put("/v1/sources", { ref: source, hash });
    await put("v1");
    const correction = await correctLeave(admin, 12, 15, { source });
    await admin.post(`/v1/checks/${(await checkLeave(admin, 12)).checkId}/false-block`);
    for (const hash of ["v2", "v1", "v2", "v1"]) await put(hash);
    expect(await reread(admin, correction)).toMatchObject({ ...IN_SERVICE, reviewReason: "false_block" });
  });

  test.each([
    ["a rejection", (admin, held) => admin.post(`${pathOf(held)}/reject`)],
    ["an edit", (admin, held) => admin.patch(pathOf(held), { correct: "Annual leave is 18 days" })],
    ["a successor", (admin) => correctLeave(admin, 15, 18)],
    ["a successor that cites the source", (admin) => correctLeave(admin, 15, 18, { source })],
    ["a successor that was removed", async (admin) => admin.delete(pathOf(await correctLeave(admin, 15, 18)))],
  ])("does not undo %s", async (_name, dealWith) => {
    const { admin, correction } = await citing(errata);
    await push(admin, edited("15 days", "18 days"));
    await dealWith(admin, correction);
    await push(admin, HANDBOOK);
    expect(await activeIds(admin)).not.toContain(correction.correctionId);
  });
});

describe("with no wrong text", () => {
  const POLICY = `${HANDBOOK}<h2>Talking to customers</h2><p>Agents must never promise a refund.</p>`;

  test.each([
    [{ correct: "Annual leave is 15 days" }, ["15 days", "18 days"]],
    [{ question: "Where do visitors sign in?", correct: "At reception" }, ["at reception", "at the gate"]],
    [{ correct: "Never promise a refund", kind: "rule" }, ["must never", "may"]],
  ])("%j outlasts a change of something else, and is held by one of its own passage", async (given, [was, is]) => {
    const admin = await errata.tenant();
    await push(admin, POLICY);
    const made = await admin.post("/v1/correct", { ...given, source });
    expect((await push(admin, POLICY.replace("30 days", "60 days"))).held).toBe(0);
    await push(admin, POLICY.replace(was, is));
    expect(await reread(admin, made)).toMatchObject(HELD);
  });

  test("a scheduled fact that is held replaces nothing, and is scheduled again when its passage returns", async () => {
    const admin = await errata.tenant();
    const announced = edited("</p>", "</p><h2>Next year</h2><p>From then on, annual leave is 18 days.</p>");
    await push(admin, announced);
    await admin.post("/v1/correct", { correct: "Annual leave is 15 days" });
    const next = await admin.post("/v1/correct", {
      correct: "Annual leave is 18 days",
      effectiveAt: "2999-01-01",
      source,
    });
    const servedThen = async () =>
      (await admin.post("/v1/context", { query: "How long is annual leave?", asOf: "2999-02-01" })).context;

    await push(admin, HANDBOOK);
    expect(await reread(admin, next)).toMatchObject(HELD);
    expect(await servedThen()).not.toContain("18 days");
    await push(admin, announced);
    expect(await reread(admin, next)).toMatchObject({ standing: "scheduled" });
    expect(await servedThen()).toContain("18 days");
  });
});

describe.each(["The Pro plan costs $59", undefined])("a scheduled price with the wrong text %j", (wrong) => {
  const prices = (...lines) => `# Prices\n\n${lines.join("\n\n")}\n\n## Help\n\nWrite to the help desk.`;
  const table = (pro, team) => `| Plan | Price |\n|---|---|\n| Pro | $${pro} |\n| Team | $${team} |`;
  const [OLD, NEW] = ["The Pro plan costs $59.", "The Pro plan costs $69."];
  const ANNOUNCED = "From 1 March 2999, the Pro plan will cost $69.";

  async function afterChange(was, is) {
    const admin = await errata.tenant();
    await push(admin, prices(...was));
    const next = await admin.post("/v1/correct", { wrong, correct: NEW, effectiveAt: "2999-03-01", source });
    await push(admin, prices(...is));
    return reread(admin, next);
  }

  test.each([
    [[OLD], [NEW]],
    [[OLD], ["The Pro plan now costs $69."]],
    [[OLD], [OLD, ANNOUNCED]],
    [[OLD, ANNOUNCED], [NEW]],
    [[table(59, 99)], [table(69, 99)]],
    [[table(59, 99)], [table(69, 109)]],
  ])("stays when its page goes from %j to %j", async (was, is) => {
    expect(await afterChange(was, is)).toMatchObject({ standing: "scheduled", sourceHash: sha256(prices(...is)) });
  });

  test.each([
    [[OLD], ["The Pro plan costs $79."]],
    [
      [OLD, "The Team plan costs $99."],
      ["The Pro plan costs $79.", "The Team plan costs $69."],
    ],
    [[OLD], ["The Pro plan costs $69 for students."]],
    [[OLD], ["The Pro plan no longer costs $69."]],
    [[OLD], [`${NEW} That is halved for charities.`]],
    [
      [OLD, ANNOUNCED],
      [OLD, ANNOUNCED.replace("March", "June")],
    ],
    [[OLD, ANNOUNCED], [OLD]],
    [[table(59, 99)], [table(79, 69)]],
  ])("is held when its page goes from %j to %j", async (was, is) => {
    expect(await afterChange(was, is)).toMatchObject(HELD);
  });
});

describe("a correction that cites a URL", () => {
  test.each(["leave", "leave/", "leave#annual"])(
    "as /%s follows the source that has it under another name",
    async (path) => {
      const admin = await errata.tenant();
      const site = await startSite(asPage(HANDBOOK));
      const earlier = await correctLeave(admin, 12, 15, { source: site.url + path, domain: "earlier" });
      const other = await correctLeave(admin, 12, 15, { source: `${site.url}leave?page=2`, domain: "other" });
      await admin.put("/v1/sources", { ref: source, url: `${site.url}leave` });
      await settle(admin);
      const later = await correctLeave(admin, 12, 15, { source: site.url + path });
      expect([(await reread(admin, earlier)).sourceHash, later.sourceHash]).toEqual(Array(2).fill(sha256(HANDBOOK)));
      expect((await admin.get("/v1/sources")).sources).toMatchObject([{ correctionCount: 2 }]);

      site.answer = asPage(edited("15 days", "18 days"));
      await refresh(admin);
      expect(await activeIds(admin)).toEqual([other.correctionId]);
      expect((await admin.get(`${pathOf(later)}/source-change`)).change.diff).toContain("+Annual leave is 18 days");
    },
  );

  test("follows one source only, where two have it", async () => {
    const admin = await errata.tenant();
    const site = await startSite(asPage(HANDBOOK));
    await admin.put("/v1/sources", { ref: source, url: site.url });
    await admin.put("/v1/sources", { ref: site.url, hash: "v1" });
    await settle(admin);
    const correction = await correctLeave(admin, 12, 15, { source: site.url });
    site.answer = asPage(LOGIN);
    await refresh(admin);
    expect(await reread(admin, correction)).toMatchObject({ ...IN_SERVICE, sourceHash: "v1" });
  });
});

const REWORDED_NEWS = `${HANDBOOK}<h2>Long service</h2><p>Veterans enjoy a longer yearly vacation.</p>`;
const UNRELATED = `${HANDBOOK}<h2>Bicycles</h2><p>The racks are in the basement.</p>`;

describe("with the local model", () => {
  const server = useErrata({ ...WITH_MODELS, ERRATA_VERIFIER: "off" });

  test("news in other words holds, and an unrelated section does not", async () => {
    const { admin } = await citing(server);
    expect((await push(admin, UNRELATED)).held).toBe(0);
    expect((await push(admin, REWORDED_NEWS)).held).toBe(1);
  });

  test("a fact that the source states in another language is held only when that passage changes", async () => {
    const admin = await server.tenant();
    const page = (day, tram) =>
      `## Horaires\n\nLe musée est fermé le ${day}.\n\n## Accès\n\nPrenez le tramway ${tram}.`;
    await push(admin, page("mardi", 2));
    await admin.post("/v1/correct", {
      wrong: "The museum is closed on Mondays",
      correct: "The museum is closed on Tuesdays",
      source,
    });
    expect((await push(admin, page("mardi", 4))).held).toBe(0);
    expect((await push(admin, page("lundi", 4))).held).toBe(1);
  });
});

describe("with a model that does not load", () => {
  const server = useErrata({ ERRATA_EMBEDDING: "local", ERRATA_MODEL_DIR: MODEL_DIR });

  test("what words cannot tell is held", async () => {
    server.runtime.localModels.claimEmbedder.close();
    const { admin } = await citing(server);
    expect((await push(admin, edited("reciepts", "receipts"))).held).toBe(0);
    expect((await push(admin, UNRELATED)).held).toBe(1);
  });
});

import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { rowsMatching } from "../support/rows.ts";
import { useScriptedModels } from "../support/scripted-model.ts";

const models = useScriptedModels();
const errata = useErrata({ ERRATA_ALLOW_PRIVATE_URLS: "1" });

const ZIP = { "content-type": "application/zip" };
const bytesOf = (files) => Object.fromEntries(Object.entries(files).map(([path, each]) => [path, Buffer.from(each)]));
const zipOf = (files) => zipSync(bytesOf(files));
const note = (body, fields = "") => `---\ntype: Note\n${fields}---\n${body}\n`;

/** A new tenant's vault, which holds these files. */
async function vaultWith(files?, options = {}) {
  const admin = await errata.tenant();
  const { vaultId } = await admin.post("/v1/vaults", { name: "Handbook", ...options });
  const at = `/v1/vaults/${vaultId}`;
  if (files) await admin.post(`${at}/import`, zipOf(files), ZIP);
  return {
    admin,
    at,
    paths: async () => (await admin.get(`${at}/pages`)).pages.map(({ path }) => path),
    ask: (question, more = {}) => admin.post(`${at}/query`, { question, ...more }),
    found: async () =>
      (await admin.post(`${at}/lint`)).findings.map(({ kind, path, target }) =>
        [kind, path, target].filter(Boolean).join(" "),
      ),
    exported: async (query = "") => bytesOf(unzipSync((await admin.send("GET", `${at}/export${query}`)).bytes)),
    async withModel(...replies) {
      const model = models.script(...replies);
      await admin.patch("/v1/settings", { llm: model.setting() });
      return model;
    },
  };
}

test.each(["personal", "research", "data-catalog"])("a new %s vault lints clean and answers nothing", async (pack) => {
  const { admin, at, paths, ask } = await vaultWith(undefined, { pack });
  expect(await paths()).toEqual(["conventions.md", "index.md", "log.md"]);
  expect(await admin.post(`${at}/lint`)).toMatchObject({ score: 100, findings: [] });
  expect(await ask("Which kinds of page does this vault have?", { save: true })).toMatchObject({ citations: [] });
  expect(await admin.get(at)).toMatchObject({ pack, pageCount: 3, pendingDrafts: 0 });
});

describe("pages", () => {
  test("keep every version, through a deletion too", async () => {
    const { admin, at, ask } = await vaultWith();
    const page = `${at}/pages/menu/Caf%C3%A9%20100%25.md`;
    await admin.put(page, { content: " Espresso\r\n" });
    expect(await admin.put(page, { content: " Espresso\r\n" })).toMatchObject({ status: "unchanged", version: 1 });
    expect(await admin.get(`${at}/pages/MENU/cafe%CC%81%20100%25`)).toMatchObject({
      path: "menu/Café 100%.md",
      content: " Espresso\r\n",
    });
    await admin.delete(page);
    expect((await admin.send("GET", page)).status).toBe(404);
    expect(await admin.put(page, { content: "Tea", baseVersion: 0 })).toMatchObject({ status: "applied", version: 3 });
    expect((await admin.send("PUT", page, { content: "Milk", baseVersion: 1 })).status).toBe(409);

    const history = page.replace("/pages/", "/versions/");
    const first = await admin.get(`${history}?limit=2`);
    const rest = await admin.get(`${history}?cursor=${first.nextCursor}`);
    expect([...first.versions, ...rest.versions].map(({ version, deleted }) => [version, deleted])).toEqual([
      [3, false],
      [2, true],
      [1, false],
    ]);
    expect((await admin.get(`${page}?version=1`)).content).toBe(" Espresso\r\n");
    expect((await ask("espresso")).citations).toEqual([]);
    expect(await admin.delete(history)).toEqual({ deletedVersions: 2 });
    expect(await rowsMatching(errata, "Espresso")).toEqual({});
  });

  test("are listed by path, a folder or a few at a time", async () => {
    const { admin, at } = await vaultWith({ "b.md": "", "a/2.md": "", "a/1.md": "", "a b/3.md": "", "a0.md": "" });
    const first = await admin.get(`${at}/pages?folder=A&limit=1`);
    const rest = await admin.get(`${at}/pages?folder=A&cursor=${first.nextCursor}`);
    expect([...first.pages, ...rest.pages].map(({ path }) => path)).toEqual(["a/1.md", "a/2.md"]);
  });

  test("cannot leave the vault, or collide on a disk", async () => {
    const { admin, at, paths } = await vaultWith({ "a.md": "A", "b.md/c.md": "C", d: "D" });
    const statusOf = async (path) => (await admin.send("PUT", `${at}/pages/${path}`, { content: "X" })).status;
    for (const path of ["..%2Fx.md", "%2Fx.md", "x%5C..%5Cy.md", ".obsidian/x.md"])
      expect(await statusOf(path), path).toBe(400);
    for (const path of ["A.md", "a.md/x.md", "B.md", "d/x.md"]) expect(await statusOf(path), path).toBe(409);
    expect(await paths()).toEqual(["a.md", "b.md/c.md"]);
  });
});

describe("drafts", () => {
  test("hold an agent's changes until an admin decides", async () => {
    const { admin, at, paths } = await vaultWith({ "a.md": "one\ntwo\n", "b.md": "B\n" });
    const { webhookId } = await admin.post("/v1/webhooks", { url: `${errata.url}/health` });
    const agent = await admin.withKey("agent");
    const edit = await agent.put(`${at}/pages/a.md`, { content: "one\nthree\n" });
    const removal = await agent.delete(`${at}/pages/b.md`);
    expect((await agent.get(`${at}/pages/a.md`)).content).toBe("one\ntwo\n");
    expect((await agent.get(`${at}/drafts/${edit.draftId}`)).diff).toBe(
      "--- a/a.md\n+++ b/a.md\n@@ -1,2 +1,2 @@\n one\n-two\n+three\n",
    );

    await admin.post(`${at}/drafts/${edit.draftId}/approve`);
    await admin.post(`${at}/drafts/${removal.draftId}/reject`, { reason: "Still needed" });
    expect((await admin.send("POST", `${at}/drafts/${removal.draftId}/approve`)).status).toBe(409);
    expect(await paths()).toEqual(["a.md", "b.md"]);
    expect((await admin.get(`${at}/versions/a.md`)).versions[0]).toMatchObject({
      app: "agent-app",
      draftId: edit.draftId,
    });
    expect((await admin.get(`${at}/drafts?status=rejected`)).drafts).toMatchObject([{ reason: "Still needed" }]);
    const { deliveries } = await admin.get(`/v1/webhooks/${webhookId}/deliveries`);
    expect(deliveries.map(({ type }) => type).sort()).toEqual([
      "draft.approved",
      "draft.created",
      "draft.created",
      "draft.rejected",
    ]);
    const audited = await errata.sql(
      "select action from audit_events where target_id = $1 order by event_id",
      edit.draftId,
    );
    expect(audited.map(({ action }) => action)).toEqual(["created", "approved"]);
  });

  test("never overwrite: of several for one page, one is approved", async () => {
    const { admin, at } = await vaultWith({ "a.md": "old" });
    const ids = [];
    for (const content of ["x", "y", "z"])
      ids.push((await admin.put(`${at}/pages/a.md`, { content, draft: true })).draftId);
    const replies = await Promise.all(ids.map((id) => admin.send("POST", `${at}/drafts/${id}/approve`)));
    const statuses = replies.map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([200, 409, 409]);
    expect((await admin.get(`${at}/pages/a.md`)).content).toBe("xyz"[statuses.indexOf(200)]);
    expect(await admin.get(`${at}/drafts/${ids[statuses.indexOf(409)]}`)).toMatchObject({
      status: "pending",
      changes: [{ conflict: true }],
    });
  });
});

const HANDBOOK = {
  "leave.md": note(
    "# Leave\n\nAsk your [[parking|manager]] first. Staff get 12 days of annual leave. Unused leave lapses in March.",
  ),
  "parking.md": note("# Parking\n\nThe garage opens at six."),
};
const LEAVE = { wrong: "Staff get 12 days of annual leave", correct: "Staff get 15 days of annual leave" };
const QUESTION = "How many days of annual leave do staff get?";

describe("a query", () => {
  test("quotes the best passages, with a corrected sentence giving way to its correction", async () => {
    const { admin, at, ask } = await vaultWith(HANDBOOK);
    expect(await ask(QUESTION)).toMatchObject({
      answer: expect.stringContaining("12 days"),
      citations: [{ path: "leave.md", correctedBy: [] }],
    });

    const { correctionId } = await admin.post("/v1/correct", LEAVE);
    const { answer, citations, blocked } = await ask(QUESTION);
    expect(answer).toBe(
      `**Correction:** ${LEAVE.correct}\n\n**Leave** [1]\n\nAsk your manager first. Unused leave lapses in March.`,
    );
    const correctedBy = [correctionId];
    expect([citations, blocked]).toMatchObject([[{ correctedBy }], correctedBy]);
    expect(await admin.get(`${at}/pages/leave.md`)).toMatchObject({ content: HANDBOOK["leave.md"], correctedBy });
    expect((await admin.get(`${at}/pages`)).pages).toMatchObject([{ correctedBy }, { correctedBy: [] }]);
    expect((await admin.post(`${at}/lint`)).findings[0]).toMatchObject({
      kind: "corrected",
      path: "leave.md",
      correctedBy,
    });
  });

  test("cites nothing for a question that shares one stray word, or that the model cannot answer", async () => {
    const { ask, withModel } = await vaultWith(HANDBOOK);
    expect((await ask("How many days does it take to sail the Atlantic?")).citations).toEqual([]);
    const wordy = "I drive in very early on most mornings, so could you please tell me when the garage opens?";
    expect((await ask(wordy)).citations).toMatchObject([{ path: "parking.md" }]);
    await withModel("**NO_ANSWER**");
    const reply = await ask("How many days of parental leave do staff get?", { save: true });
    expect(reply).toEqual({
      answer: "The vault has nothing on this.",
      citations: [],
      answeredBy: "model",
      blocked: [],
    });
  });

  test("says which of its citations rest on a source that has changed", async () => {
    const { admin, ask } = await vaultWith({ "leave.md": note(LEAVE.wrong, "sources: [{resource: hr, hash: a}]\n") });
    for (const [hash, stale] of [
      ["a", false],
      ["b", true],
    ]) {
      await admin.put("/v1/sources", { ref: "hr", hash });
      expect((await ask(QUESTION)).citations).toMatchObject([{ stale }]);
    }
  });

  test("passes over a saved answer once its page has changed, until it is saved again", async () => {
    const { admin, at, ask, found } = await vaultWith({ "my leave.md": note(LEAVE.wrong) });
    const save = async () => admin.post(`${at}/drafts/${(await ask(QUESTION, { save: true })).draftId}/approve`);
    const stale = async () => (await found()).filter((finding) => finding.startsWith("stale"));
    await save();
    const { answer, citations } = await ask(QUESTION, { limit: 1 });
    expect([answer.match(/\[1]/g), citations]).toMatchObject([["[1]"], [{ title: QUESTION }]]);

    await admin.put(`${at}/pages/my leave.md`, { content: note(LEAVE.correct) });
    expect((await ask(QUESTION, { limit: 1 })).answer).toBe(`**my leave** [1]\n\n${LEAVE.correct}`);
    expect(await stale()).toEqual([`stale ${citations[0].path} my leave.md`]);
    for (const _ of ["renewed", "repeated"]) await save();
    expect(await stale()).toEqual([]);
  });

  test("heeds only the corrections of its vault's domains", async () => {
    const { admin, ask } = await vaultWith(HANDBOOK, { domains: ["uk"] });
    await admin.post("/v1/correct", { ...LEAVE, domain: "us" });
    expect((await ask(QUESTION)).answer).toContain("12 days");
  });

  test("cites only pages that the model was shown", async () => {
    const { ask, withModel } = await vaultWith(HANDBOOK);
    await withModel(
      "Twelve [1, 7], says [the policy](/leave.md) and not [[Ghost]] or [x](ghost.md) [9]. See `days[2]` in [0, 99].",
    );
    expect(await ask(QUESTION)).toMatchObject({
      answer: "Twelve [1], says the policy [1] and not Ghost or x. See `days[2]` in [0, 99].",
      citations: [{ path: "leave.md" }],
      answeredBy: "model",
    });
  });

  test("tells the model of corrections, asks again if it errs, and quotes if it errs twice or fails", async () => {
    const { admin, ask, withModel } = await vaultWith(HANDBOOK);
    const { correctionId } = await admin.post("/v1/correct", LEAVE);
    const model = await withModel("You get twelve days of annual leave [1].", "15 days [1].");
    expect(await ask(QUESTION)).toMatchObject({ answer: "15 days [1].", blocked: [correctionId] });
    expect(model.requests[0].system).toContain(`Correct: ${LEAVE.correct}`);

    for (const [reply, degraded] of [
      ["Staff get 12 days of annual leave.", undefined],
      [{ status: 401 }, true],
    ]) {
      model.say(reply);
      const fallback = await ask(QUESTION);
      expect([fallback.answeredBy, fallback.degraded]).toEqual(["passages", degraded]);
      expect(fallback.answer).toContain("15 days");
      expect(fallback.answer).not.toContain("12 days");
    }
  });

  test("saves its answer as a draft, which joins the index and the log once approved", async () => {
    const { admin, at, ask, paths, found } = await vaultWith();
    await admin.put(`${at}/pages/leave.md`, { content: HANDBOOK["leave.md"].replace("parking", "conventions") });
    const saved = [await ask(QUESTION, { save: true }), await ask("When does [unused] leave lapse?", { save: true })];
    expect(await paths()).toHaveLength(4);
    for (const { draftId } of saved) await admin.post(`${at}/drafts/${draftId}/approve`);
    expect(await found()).toEqual([]);

    const [first, second] = await paths();
    expect((await admin.get(`${at}/pages/log.md`)).content).toMatch(
      /^# Log\n\n## [\d-]{10}\n\* \*\*Creation\*\*: \[When does \\\[unused/,
    );
    await admin.delete(`${at}/pages/${first}`);
    expect((await admin.get(`${at}/pages/index.md`)).content).toContain(
      `# Answers\n\n* [When does \\[unused\\] leave lapse?](${second})\n`,
    );
    expect(await found()).toEqual([]);
  });
});

describe("lint", () => {
  test("finds each kind of fault, and no other", async () => {
    const { admin, at, found } = await vaultWith({
      "index.md": "* [Refunds](shop/refunds.md)\n* [Shop](shop/)\n* [[Old]]",
      "shop/refunds.md": note(
        "The refund window is 30 days.\n\n[[FAQ#Returns]] [[faq#Gone]] [x](../nowhere.md) `[[Code]]`",
        "title: Refund policy\n",
      ),
      "shop/faq.md": note(
        "## Returns\n\nRefund windows are 14 days. See the refund policy and [prices](./prices.md#^row).",
      ),
      "shop/prices.md": note("Tea costs two euros. ^row", "sources:\n  - { resource: price-list, hash: v1 }\n"),
      "old.md": note("Gift cards expire after a year.", "stale_after: 2020-01-01\n"),
      "alone.md": "Gift cards don't expire after a year. [[alone]]",
    });
    await admin.put("/v1/sources", { ref: "price-list", hash: "v1" });
    expect(await found()).not.toContain("stale shop/prices.md price-list");
    await admin.put("/v1/sources", { ref: "price-list", hash: "v2" });
    expect(await found()).toEqual([
      "contradiction alone.md old.md",
      "contradiction old.md alone.md",
      "contradiction shop/faq.md shop/refunds.md",
      "contradiction shop/refunds.md shop/faq.md",
      "stale shop/prices.md price-list",
      "stale old.md",
      "broken_link shop/refunds.md ../nowhere.md",
      "broken_link shop/refunds.md faq#Gone",
      "orphan alone.md",
      "nonconforming alone.md",
      "missing_link shop/faq.md shop/refunds.md",
    ]);
    expect(await admin.post(`${at}/lint`, { limit: 1 })).toMatchObject({
      score: 37,
      counts: { stale: 2 },
      findings: [{}],
    });
    expect((await admin.get(`${at}/graph?around=shop/faq`)).edges).toEqual([
      { from: "shop/faq.md", to: "shop/prices.md", targets: ["./prices.md"] },
      { from: "shop/refunds.md", to: "shop/faq.md", targets: ["FAQ", "faq"] },
    ]);
  });

  test("takes pages that fill in one template for no contradiction", async () => {
    const tables = [1, 2, 3, 4].map((n) => [
      `t${n}.md`,
      note(`The nightly load takes ${n}0 minutes. This table has ${n % 2} primary keys.`),
    ]);
    const { found } = await vaultWith(Object.fromEntries(tables));
    expect((await found()).filter((each) => !each.startsWith("orphan"))).toEqual([]);
  });

  test("takes a model's contradictions only with true quotations, and goes on without a failing one", async () => {
    const [open, shut] = ["The office is open on Sundays.", "The office stays shut all weekend."];
    const { admin, at, found, withModel } = await vaultWith({
      "a.md": note(`${open} [[b]]`),
      "b.md": note(`${shut} [[a]]`),
    });
    const model = await withModel({ json: { contradictions: [{ page: open, other: shut }] } });
    expect(await found()).toEqual(["contradiction a.md b.md", "contradiction b.md a.md"]);
    model.say({ json: { contradictions: [{ page: open, other: "The office has burnt down." }] } });
    expect(await admin.post(`${at}/lint`)).toMatchObject({ findings: [], readByModel: 2 });
    model.say({ status: 401 });
    expect(await admin.post(`${at}/lint`)).toMatchObject({ score: 100, readByModel: 0, degraded: true });
  });
});

describe("a folder", () => {
  const OBSIDIAN = {
    "Home.md": "\uFEFF---\r\naliases: [Start]\r\n---\r\n[[café|coffee]] ![[plan.png]] [[Broken#Part]] [[日本語]]\r\n",
    "Places/Cafe\u0301.md": "No front matter, and no last line end. [[Start]] [e](../Empty%20note.md)",
    "Places/Broken.md": "---\ntitle: a: b\n---\n## Part\n",
    "Empty note.md": "",
    "日本語.md": "こんにちは",
    "Files/plan.png": Buffer.from([137, 80, 78, 71, 0, 255]),
    "Latin.md": Buffer.from("\xef\xbb\xbfcaf\xe9", "latin1"),
  };

  test("comes back byte for byte, however it was zipped", async () => {
    const { admin, at, exported, found } = await vaultWith();
    const wrapped = Object.entries({ ...OBSIDIAN, ".obsidian/app.json": "{}", ".DS_Store": "" }).map(([path, each]) => [
      `Notes\\My vault\\${path.replace("/", "\\")}`,
      each,
    ]);
    const zip = zipOf({ ...Object.fromEntries(wrapped), "__MACOSX/Notes/._Home.md": "x" });
    expect(await admin.post(`${at}/import`, zip, ZIP)).toMatchObject({
      imported: 5,
      attachments: 2,
      ignoredFiles: [{ path: ".obsidian/" }],
      warnings: [expect.stringMatching(/^Latin.md: is neither UTF-8 nor Western/)],
    });
    expect(await exported()).toEqual(bytesOf(OBSIDIAN));
    expect((await found()).filter((each) => !each.startsWith("nonconforming"))).toEqual([]);
    expect((await admin.send("GET", `${at}/attachments/Files/plan.png`)).bytes).toEqual(OBSIDIAN["Files/plan.png"]);
    expect(await admin.post(`${at}/import`, zip, ZIP)).toMatchObject({ imported: 0, attachments: 0, skipped: 7 });
  });

  test("keeps its accents when the zip does not say that its names are UTF-8", async () => {
    const { admin, at, paths } = await vaultWith();
    const zip = Buffer.from(zipOf({ "Café.md": "" }));
    zip.writeUInt16LE(0, zip.indexOf("PK\x01\x02") + 8);
    await admin.post(`${at}/import`, zip, ZIP);
    expect(await paths()).toEqual(["Café.md"]);
  });

  test("keeps a vault's only folder through a round trip", async () => {
    const { exported } = await vaultWith({ "vault/notes/a.md": "A" });
    expect(await (await vaultWith(await exported())).paths()).toEqual(["notes/a.md"]);
  });

  test.each([
    ["a path that climbs out", { "../x.md": "" }, 400],
    ["an absolute path", { "/x.md": "" }, 400],
    ["names that differ in case", { "é.md": "", "E\u0301.md": "" }, 400],
    ["a file that is a folder too", { x: "", "X/y.md": "" }, 400],
    ["a name that the vault has in another case", { "OLD.md": "" }, 409],
    ["an attachment where the vault has a folder", { deep: "" }, 409],
    ["a bomb", { "x.md": Buffer.alloc(11 * 2 ** 20) }, 413],
  ])("is refused whole for %s", async (_, files, status) => {
    const before = { "old.md": "Old", "deep/old.md": "Old" };
    const { admin, at, exported } = await vaultWith(before);
    expect((await admin.send("POST", `${at}/import`, zipOf({ "fine.md": "Fine", ...files }), ZIP)).status).toBe(status);
    expect(await exported()).toEqual(bytesOf(before));
  });
});

test("an end user's pages answer only them, and go when they are erased", async () => {
  const { admin, at, ask, exported } = await vaultWith(HANDBOOK);
  const write = (path, content, more = {}) => admin.send("PUT", `${at}/pages/${path}`, { content, ...more });
  await write("ana.md", "Allergic to quinces.", { subject: "ana" });
  await write("ana.md", "Allergic to quinces and figs.", { subject: "ana" });
  await write("ana.md", "Allergic to quinces only.", { subject: "ana", draft: true });
  expect((await write("ana.md", "For everyone.")).status).toBe(409);
  expect((await admin.send("POST", `${at}/import`, zipOf({ "ana.md": "For everyone." }), ZIP)).status).toBe(409);
  await admin.post(`${at}/import?subject=ana`, zipOf({ "ana.md": "Allergic to quinces.", "ana.png": "quince" }), ZIP);
  await write("bo.md", "Allergic to nothing.", { subject: "bo" });
  expect((await write("parking.md", "I park by the quinces.", { subject: "ana" })).status).toBe(409);

  const citedFor = async (subject) => (await ask("allergic", { subject })).citations.map(({ path }) => path);
  expect([await citedFor(), await citedFor("ana"), await citedFor("bo")]).toEqual([[], ["ana.md"], ["bo.md"]]);
  expect(Object.keys(await exported())).toEqual(Object.keys(HANDBOOK));
  expect(Object.keys(await exported("?subject=ana"))).toEqual(["ana.md", "ana.png"]);

  const agent = await admin.withKey("agent");
  for (const route of [
    "pages?",
    "graph?",
    "drafts?",
    "attachments?",
    "pages/ana?",
    "pages/ana?version=1&",
    "versions/ana?",
    "attachments/ana.png?",
  ]) {
    const shows = async (query) => {
      const { status, bytes } = await agent.send("GET", `${at}/${route}${query}`);
      return status === 200 && /ana\.|quince|"versions"/.test(Buffer.from(bytes).toString());
    };
    expect([route, await shows(""), await shows("subject=bo"), await shows("subject=ana")]).toEqual([
      route,
      false,
      false,
      true,
    ]);
  }
  const linted = async (whose) => (await admin.post(`${at}/lint`, whose)).pageCount;
  expect([await linted({}), await linted({ subject: "bo" }), await linted({ allSubjects: true })]).toEqual([2, 3, 4]);
  expect((await agent.send("GET", `${at}/pages?allSubjects=true`)).status).toBe(403);
  expect((await admin.get(`${at}/drafts`)).drafts).toMatchObject([{ subject: "ana" }]);

  const { draftId } = await ask("Is the garage near the quinces?", { subject: "ana", save: true });
  await admin.post(`${at}/drafts/${draftId}/approve`);

  await admin.post("/v1/erasures", { subject: "ana" });
  expect(await rowsMatching(errata, "quince")).toEqual({});
  const { pages } = await admin.get(`${at}/pages?allSubjects=true`);
  expect(pages.map(({ path }) => path)).toEqual(["bo.md", "leave.md", "parking.md"]);
});

test("a deleted vault leaves nothing of its pages", async () => {
  const { admin, at } = await vaultWith({ "a.md": "Medlars", "medlars.txt": "" });
  await admin.put(`${at}/pages/b.md`, { content: "Medlars", draft: true });
  await admin.delete(at);
  expect(await rowsMatching(errata, "[Mm]edlar")).toEqual({});
});

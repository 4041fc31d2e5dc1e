import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FORMATS, MEDIA_TYPES } from "../../src/memory/corrections/files/formats/formats.ts";
import { useErrata } from "../support/errata.ts";
import { checkLeave, correctLeave, leave, reread } from "../support/leave.ts";
import { workbookOf } from "../support/office.ts";
import { costs, served, setPrice } from "../support/price.ts";
import { asLines, exporting, importing, stored, upload, zipped } from "./transfer.ts";

const errata = useErrata();

const sending =
  (route) =>
  async (client, file, query = "", format = "jsonl") => {
    const body = Array.isArray(file) ? asLines(...file) : file;
    const reply = await client.send("POST", `/v1/${route}${query}`, body, { "content-type": MEDIA_TYPES[format][0] });
    return { status: reply.status, ...reply.body };
  };
const [diff, apply, tried] = [sending("diff"), sending("apply"), sending("test")];

const trail = ({ tenantId }) =>
  errata.sql(
    "select action, reason from audit_events where tenant_id = $1 and revision > 0 order by event_id",
    tenantId,
  );
const inService = async (admin) =>
  (await stored(admin)).flatMap(({ status, correctAnswer }) => (status === "active" ? correctAnswer : [])).sort();
const actions = ({ changes }) => changes.map(({ action }) => action).sort();

/** Applies a file as its diff showed it, and sees that a second apply finds nothing to do. */
async function applied(admin, file, query = "?", format = "jsonl") {
  const seen = await diff(admin, file, query, format);
  expect(await apply(admin, file, `${query}&plan=${seen.plan}`, format)).toEqual({ ...seen, status: 200 });
  const before = [await stored(admin), await trail(admin)];
  expect(await apply(admin, file, `${query}&plan=${seen.plan}`, format)).toMatchObject({ status: 200, changes: [] });
  expect([await stored(admin), await trail(admin)]).toEqual(before);
  return seen;
}

const BIKES = { question: "Can I bring a bike?", answer: "Bikes cost $2." };
const DOGS = { question: "Can I bring a dog?", answer: "Only on the outer deck." };
const PARKING = { wrong: "Parking is free", correct: "Parking costs 5 euros" };

describe("an export from staging", () => {
  test.each(FORMATS)("in %s carries edits, deprecations, replacements and examples", async (format) => {
    const [staging, production] = [await errata.tenant(), await errata.tenant()];
    const promote = async () => applied(production, await exporting(staging, format), "?", format);
    const first = await correctLeave(staging, 12, 15);
    const parking = await staging.post("/v1/correct", { ...PARKING, expiresAt: "2097-01-31" });
    const dogs = await staging.post("/v1/correct", { wrong: "Dogs are banned", correct: "Dogs are welcome" });
    expect((await promote()).counts).toMatchObject({ added: 3 });

    const second = await correctLeave(staging, 15, 18);
    await staging.patch(`/v1/corrections/${parking.correctionId}`, {
      correct: "Parking costs 6 euros",
      expiresAt: null,
    });
    await staging.post(`/v1/corrections/${parking.correctionId}/examples`, { answer: "No fee.", expect: "block" });
    await staging.delete(`/v1/corrections/${dogs.correctionId}`);
    const { changes } = await promote();
    expect(Object.fromEntries(changes.map((change) => [change.correctionId, change]))).toMatchObject({
      [first.correctionId]: { action: "replaced" },
      [second.correctionId]: { action: "added", replaces: [first.correctionId] },
      [dogs.correctionId]: { action: "deprecated" },
      [parking.correctionId]: {
        action: "edited",
        fields: [
          { field: "expiresAt", from: "2097-01-31T00:00:00.000Z", to: null },
          { field: "correctAnswer", from: PARKING.correct, to: "Parking costs 6 euros" },
        ],
        examples: { added: [{ answer: "No fee.", expect: "block" }], removed: [] },
      },
    });
    expect(await inService(production)).toEqual(await inService(staging));
    expect((await checkLeave(production, 12)).corrections).toMatchObject([{ correct: "Annual leave is 18 days" }]);

    await correctLeave(staging, 18, 15);
    await promote();
    expect(await inService(production)).toEqual(await inService(staging));
  });

  test("keeps the rivals that a reviewer kept, and activates what was approved", async () => {
    const [staging, production] = [await errata.tenant(), await errata.tenant()];
    const first = await correctLeave(staging, 12, 15);
    const rival = await correctLeave(staging, 30, 31);
    for (const { correctionId } of [first, rival]) await staging.post(`/v1/corrections/${correctionId}/keep`);
    const suggestion = await staging.post("/v1/correct", { ...PARKING, role: "customer" });
    await applied(production, await exporting(staging, "jsonl"));
    expect((await stored(production)).filter(({ reviewReason }) => reviewReason)).toEqual([]);

    await staging.post(`/v1/corrections/${suggestion.correctionId}/approve`);
    expect(actions(await applied(production, await exporting(staging, "jsonl")))).toEqual(["activated"]);
  });

  test("is pointed to apply when it is imported again", async () => {
    const [staging, production] = [await errata.tenant(), await errata.tenant()];
    const { correctionId } = await correctLeave(staging, 12, 15);
    await importing(production, "jsonl", await exporting(staging, "jsonl"));
    await staging.delete(`/v1/corrections/${correctionId}`);
    const deprecated = await importing(production, "jsonl", await exporting(staging, "jsonl"));
    expect(deprecated.warnings).toEqual([expect.stringContaining("errata apply")]);
    const edited = await upload(production, "jsonl", asLines(leave(12, 16, { correctionId })));
    expect(edited.body.error).toContain("errata apply");
  });
});

describe("a file with no ids", () => {
  test.each([
    ["an answer", BIKES, { ...BIKES, answer: "Bikes go free." }, "correctAnswer"],
    ["a correct text", leave(12, 15), leave(12, 18), "correctAnswer"],
    ["a wrong text", leave(12, 15), leave(10, 15), "wrongPattern"],
    ["an audience", BIKES, { ...BIKES, when: "region=eu" }, "when"],
    ["a deleted expiry", { ...BIKES, expires: "2097-01-31" }, BIKES, "expiresAt"],
    [
      "a bare fact's value",
      { correct: "The Pro plan costs $49" },
      { correct: "The Pro plan costs $59" },
      "correctAnswer",
    ],
  ])("edits %s in place", async (_name, before, after, field) => {
    const admin = await errata.tenant();
    const { correctionId } = (await applied(admin, [before, DOGS])).changes.find(({ place }) => place === "line 1");
    const { changes, counts } = await applied(admin, [after, DOGS]);
    expect(changes).toMatchObject([{ action: "edited", correctionId, place: "line 1", fields: [{ field }] }]);
    expect(counts.unchanged).toBe(1);
    expect(await reread(admin, { correctionId })).toMatchObject({ version: 2, status: "active" });
  });

  test.each([
    ["another question with the same answer", { ...DOGS, question: "Can I smoke?" }],
    ["a region's own answer", { ...DOGS, answer: "Anywhere.", when: "region=eu" }],
    ["next year's answer", { ...DOGS, answer: "Anywhere.", effectiveAt: "2097-01-01" }],
  ])("adds %s, and leaves the first alone", async (_name, row) => {
    const admin = await errata.tenant();
    await applied(admin, [DOGS]);
    expect((await applied(admin, [row])).counts).toMatchObject({ added: 1, edited: 0, absent: 1 });
  });

  test.each([
    [{ wrong: "I do not know" }, "Bikes cost $2", "Boarding closes at ten"],
    [{ question: "How much does it cost?" }, "The Pro plan costs $49", "The Team plan costs $99"],
  ])("does not take %j to tell a row's correction", async (shared, first, second) => {
    const admin = await errata.tenant();
    await applied(admin, [{ ...shared, correct: first }]);
    expect((await diff(admin, [{ ...shared, correct: second }])).counts).toMatchObject({ added: 1, edited: 0 });
  });

  test("is told the stored id of a row that is given another", async () => {
    const admin = await errata.tenant();
    const [{ correctionId }] = (await applied(admin, [BIKES])).changes;
    const { changes, warnings } = await applied(admin, [{ ...BIKES, id: "corr_bikes" }]);
    expect([changes, warnings]).toEqual([[], [expect.stringContaining(`is stored as ${correctionId}`)]]);
  });

  test("deprecates a row that says so, and brings it back", async () => {
    const admin = await errata.tenant();
    await applied(admin, [BIKES]);
    expect(actions(await applied(admin, [{ ...BIKES, status: "deprecated" }]))).toEqual(["deprecated"]);
    expect(actions(await applied(admin, [BIKES]))).toEqual(["activated"]);
  });

  test("leaves alone the details that it has no column for", async () => {
    const admin = await errata.tenant();
    await correctLeave(admin, 12, 15, { keywords: ["holiday"], explanation: "Old" });
    await applied(admin, [leave(12, 15, { explanation: "" })]);
    expect(await stored(admin)).toMatchObject([{ trigger: { keywords: ["holiday"] }, explanation: "" }]);
  });

  test("may hold a chain, in either order", async () => {
    for (const rows of [
      [leave(12, 15), leave(15, 18)],
      [leave(15, 18), leave(12, 15)],
    ]) {
      const admin = await errata.tenant();
      expect((await applied(admin, rows)).warnings).toEqual([expect.stringContaining("is not served")]);
      expect(await inService(admin)).toEqual(["Annual leave is 18 days"]);
    }
  });

  test("serves a link of a chain again once it says something else", async () => {
    const admin = await errata.tenant();
    await applied(admin, [leave(12, 15, { id: "corr_first" }), leave(15, 18)]);
    await applied(admin, [{ id: "corr_first", ...PARKING }, leave(15, 18)]);
    expect(await inService(admin)).toEqual(["Annual leave is 18 days", PARKING.correct]);
  });

  test("is refused if it says one thing twice, differently", async () => {
    const { status, error } = await diff(await errata.tenant(), [BIKES, BIKES, { ...BIKES, status: "deprecated" }]);
    expect([status, error]).toEqual([400, expect.stringContaining("line 3: has the id or the texts of line 1")]);
  });
});

describe("dates and audiences", () => {
  const price = (amount, more) => ({ correct: `The Pro plan costs $${amount}`, ...more });
  const ROWS = [
    price(39, { expires: "2096-01-01" }),
    price(69, { effectiveAt: "2097-01-01" }),
    price(45, { when: "region=eu" }),
    price(59, { effectiveAt: "2021-01-01" }),
    price(49, { effectiveAt: "2020-01-01" }),
  ];
  const standings = async (admin) =>
    Object.fromEntries((await stored(admin)).map(({ correctAnswer, standing }) => [correctAnswer.slice(-2), standing]));
  const STANDINGS = { 39: "in_service", 45: "in_service", 49: null, 59: "overridden", 69: "scheduled" };

  test("are layered whatever the order of the rows, and travel in an export", async () => {
    const [staging, production, copy] = [await errata.tenant(), await errata.tenant(), await errata.tenant()];
    const { changes } = await applied(staging, ROWS);
    const [offer, lasting] = ["39", "59"].map((amount) => changes.find((each) => each.correctAnswer.endsWith(amount)));
    expect(offer.overrides).toContain(lasting.correctionId);
    await applied(production, await exporting(staging, "csv"), "?prune=general", "csv");
    await importing(copy, "csv", await exporting(staging, "csv"));
    for (const admin of [staging, production, copy]) expect(await standings(admin)).toEqual(STANDINGS);
  });

  test("give way when an offer is taken out of the file", async () => {
    const admin = await errata.tenant();
    await applied(admin, ROWS);
    expect(actions(await applied(admin, ROWS.slice(1), "?prune=general"))).toEqual(["activated", "deprecated"]);
    expect(await standings(admin)).toMatchObject({ 39: null, 59: "in_service" });
  });

  test("keep an offer on top when staging changes the price beneath it", async () => {
    const [staging, production] = [await errata.tenant(), await errata.tenant()];
    await setPrice(staging, undefined, 59);
    await setPrice(staging, undefined, 39, { expiresAt: "2097-01-31" });
    await applied(production, await exporting(staging, "jsonl"));
    await setPrice(staging, undefined, 69);
    await applied(production, await exporting(staging, "jsonl"));
    expect([await served(production), await served(production, { asOf: "2098-01-01" })]).toEqual([[39], [69]]);
  });

  test.each(FORMATS)(
    "keep a link through a retired correction, and a withdrawn offer's hold, in %s",
    async (format) => {
      const [staging, production, copy] = [await errata.tenant(), await errata.tenant(), await errata.tenant()];
      await setPrice(staging, 49, 59);
      await setPrice(staging, undefined, 69, { effectiveAt: "2098-01-01" });
      await setPrice(staging, 69, 79, { effectiveAt: "2098-01-01" });
      await setPrice(staging, 59, 62);
      const offer = await setPrice(staging, 62, 39, { expiresAt: "2097-01-31" });
      await staging.delete(`/v1/corrections/${offer.correctionId}`);
      const file = await exporting(staging, format);
      await applied(production, file, "?", format);
      await importing(copy, format, file);
      for (const admin of [staging, production, copy]) {
        const prices = [undefined, "2097-06-01", "2098-06-01"].map((asOf) => served(admin, { asOf }));
        expect(await Promise.all(prices)).toEqual([[], [62], [79]]);
      }
    },
  );

  test("keep an offer on top when its price joins the file later", async () => {
    const admin = await errata.tenant();
    const offer = { correct: costs(39), expiresAt: "2097-01-31" };
    await applied(admin, [offer]);
    await applied(admin, [offer, { correct: costs(59) }]);
    expect([await served(admin), await served(admin, { asOf: "2098-01-01" })]).toEqual([[39], [59]]);
  });

  test("bring back an offer that was pruned as its price came in", async () => {
    const admin = await errata.tenant();
    const [offer, price] = [{ correct: costs(39), expiresAt: "2097-01-31" }, { correct: costs(59) }];
    for (const rows of [[offer], [price], [price, offer]]) await applied(admin, rows, "?prune=general");
    expect([await served(admin), await served(admin, { asOf: "2098-01-01" })]).toEqual([[39], [59]]);
  });

  test("are tested each where and when it holds", async () => {
    const rows = ROWS.map((row) => ({ ...row, wrong: "The Pro plan is free" }));
    expect(await tried(await errata.tenant(), rows)).toMatchObject({ ok: true, passed: 8 });
  });
});

describe("what a file lacks", () => {
  test("is deprecated only in the domains that are named, and suggestions stay", async () => {
    const admin = await errata.tenant();
    await applied(admin, [BIKES, DOGS, { ...PARKING, domain: "cars" }]);
    await correctLeave(admin, 12, 15, { role: "customer" });
    const rows = [BIKES, leave(1, 2, { domain: "cars" })];
    expect((await applied(admin, rows, "?prune=general")).counts).toMatchObject({ deprecated: 1, absent: 1 });
    expect(await inService(admin)).toEqual(["Annual leave is 2 days", BIKES.answer, PARKING.correct]);
    expect((await admin.get("/v1/corrections?status=suggested")).total).toBe(1);
    expect((await apply(admin, [BIKES], "?prune=cars")).error).toContain('no row of the domain "cars"');
  });

  test("includes a wrong text that was taken out of a row", async () => {
    const admin = await errata.tenant();
    await applied(admin, [PARKING]);
    const rows = [{ correct: PARKING.correct }];
    expect((await applied(admin, rows)).changes).toEqual([]);
    expect((await applied(admin, rows, "?prune=general")).changes).toMatchObject([
      { action: "edited", fields: [{ field: "wrongPattern", from: PARKING.wrong, to: "" }] },
    ]);
  });

  test.each(["Yes.", "$5"])("is not taken for another question that has the answer %s", async (answer) => {
    const admin = await errata.tenant();
    await applied(admin, [{ question: "Bikes?", answer, explanation: "There is a rack." }]);
    const plan = await applied(admin, [{ question: "Dogs?", answer }], "?prune=general");
    expect(actions(plan)).toEqual(["added", "deprecated"]);
  });

  test("includes examples, but for those that an edit outdates", async () => {
    const admin = await errata.tenant();
    const examples = [
      { answer: "You have a dozen days of annual leave, 12 in all.", expect: "block" },
      { answer: "You get 15 days of annual leave.", expect: "pass" },
    ];
    await applied(admin, [leave(12, 15, { examples })]);
    const removedBy = async (query) => (await applied(admin, [leave(12, 18, { examples: [] })], query)).changes[0];
    expect((await removedBy("?")).examples.removed).toMatchObject([examples[1]]);
    expect((await removedBy("?prune=general")).examples.removed).toMatchObject([examples[0]]);
  });
});

describe("an apply changes nothing", () => {
  test("if the target has moved since the diff, though traffic and other domains may", async () => {
    const admin = await errata.tenant();
    const known = await correctLeave(admin, 12, 15);
    const { plan } = await diff(admin, [BIKES]);
    await correctLeave(admin, 12, 15);
    await admin.post("/v1/correct", { ...PARKING, role: "customer" });
    await admin.post("/v1/correct", { ...PARKING, domain: "cars" });
    expect((await diff(admin, [BIKES])).plan).toBe(plan);

    expect((await apply(admin, [DOGS], `?plan=${plan}`)).error).toContain("another file");
    await admin.patch(`/v1/corrections/${known.correctionId}`, leave(12, 16));
    expect(await apply(admin, [BIKES], `?plan=${plan}`)).toMatchObject({
      status: 409,
      error: expect.stringContaining("the target has moved"),
    });
    expect(await inService(admin)).not.toContain(BIKES.answer);
  });

  test("with the plan of another tenant", async () => {
    const { plan } = await diff(await errata.tenant(), [BIKES]);
    expect((await apply(await errata.tenant(), [BIKES], `?plan=${plan}`)).status).toBe(409);
  });

  test("if the target moves between its look and its write", async () => {
    const admin = await errata.tenant();
    const { indexes } = errata.runtime;
    const current = indexes.current.bind(indexes);
    // Each change reads the index before it takes the lock. The second is the write.
    const spy = vi.spyOn(indexes, "current").mockImplementationOnce(current);
    spy.mockImplementationOnce((ctx) => correctLeave(admin, 12, 15).then(() => current(ctx)));
    onTestFinished(() => spy.mockRestore());
    expect((await apply(admin, [BIKES])).error).toContain("the target has moved");
    expect(await inService(admin)).toEqual(["Annual leave is 15 days"]);
  });

  test("if production has since learnt that a row is wrong, unless that is pruned", async () => {
    const admin = await errata.tenant();
    await applied(admin, [leave(12, 15)]);
    const fix = await correctLeave(admin, 15, 18);
    const rows = [leave(12, 15), BIKES];
    const conflicts = [expect.stringContaining(`line 1: ${fix.correctionId} is in service`)];
    expect(await diff(admin, rows)).toMatchObject({ conflicts });
    expect(await apply(admin, rows)).toMatchObject({ status: 409, details: conflicts });
    expect(await inService(admin)).toEqual(["Annual leave is 18 days"]);
    await applied(admin, rows, "?prune=general");
    expect(await inService(admin)).toEqual(["Annual leave is 15 days", BIKES.answer]);
  });

  test("if an edit leaves an example behind that would keep the old answer passing", async () => {
    const admin = await errata.tenant();
    const examples = [{ answer: "Annual leave is 15 days for all staff.", expect: "pass" }];
    await applied(admin, [leave(12, 15, { id: "corr_leave", examples })]);
    const { status, error } = await apply(admin, [leave(15, 18, { id: "corr_leave", examples })]);
    expect([status, error]).toEqual([409, expect.stringContaining('line 1: the example "Annual leave is 15 days')]);
  });

  test("if it would pass the tenant's ceiling, or leave the key's domains", async () => {
    const admin = await errata.tenant({ maxCorrections: 2 });
    const { correctionId } = await correctLeave(admin, 12, 15, { domain: "board" });
    expect((await apply(admin, [BIKES, DOGS])).code).toBe("ceiling_reached");
    const hr = await admin.withKey("admin", { domains: ["hr"] });
    const reply = await diff(hr, [leave(12, 16, { correctionId })]);
    expect([reply.status, JSON.stringify(reply)]).toEqual([409, expect.not.stringContaining("15 days")]);
    expect(await inService(admin)).toEqual(["Annual leave is 15 days"]);
  });
});

test("a diff leaves no trace, and an apply's events say who and why", async () => {
  const admin = await errata.tenant();
  const { correctionId } = await correctLeave(admin, 12, 15);
  const before = await trail(admin);
  await diff(admin, [leave(12, 16)]);
  expect(await trail(admin)).toEqual(before);
  await apply(admin, [leave(12, 16)], "?by=Dana&reason=abc123");
  const { history } = await admin.get(`/v1/corrections/${correctionId}/audit`);
  expect(history.at(-1)).toMatchObject({ action: "edited", actor: "Dana", reason: "abc123" });
});

test("a folder's files are read whatever their format, and each fault names its file", async () => {
  const admin = await errata.tenant();
  const files = {
    "facts/bikes.yaml": `# Fares\n- question: ${BIKES.question}\n  answer: ${BIKES.answer}\n  when: {region: eu}`,
    "facts/dogs.xlsx": workbookOf({ rows: [Object.keys(DOGS), Object.values(DOGS)] }),
    "facts/parking.md": `---\nid: corr_parking\nwrong: ${PARKING.wrong}\ncorrect: ${PARKING.correct}\n---`,
    "facts/rules.csv": "correct,kind\nNever promise a refund,rule",
    "facts/notes.txt": "Ask Dana",
    ".github/ci.yml": "on: push",
  };
  const { counts, warnings } = await applied(admin, zipped(files), "?", "zip");
  expect([counts.added, warnings]).toEqual([4, [expect.stringContaining("facts/notes.txt: ignored")]]);
  expect(await inService(admin)).toHaveLength(4);
  const broken = { "a.csv": "Q,A\nWhy?,", "b.json": "[{", "c.xlsx": "PK" };
  expect((await diff(admin, zipped(broken), "", "zip")).details.map((fault) => fault.split(":")[0])).toEqual([
    "a.csv, row 2",
    "b.json",
    "c.xlsx",
  ]);
});

describe("a test of a file", () => {
  test("tries its texts, its questions and its examples, and stores nothing", async () => {
    const admin = await errata.tenant();
    const examples = [{ answer: "You get 12 days of annual leave.", expect: "block" }];
    expect(await tried(admin, [leave(12, 15, { examples }), DOGS])).toMatchObject({ ok: true, passed: 5 });
    expect(await stored(admin)).toEqual([]);
  });

  test("fails an answer that a neighbour on the target would block", async () => {
    const admin = await errata.tenant();
    const { correctionId } = await admin.post("/v1/correct", PARKING);
    const examples = [{ answer: "Bikes cost $2. Parking is free.", expect: "pass" }];
    expect(await tried(admin, [{ ...BIKES, examples }])).toMatchObject({
      ok: false,
      failures: [{ place: "line 1", answer: examples[0].answer, why: expect.stringContaining(correctionId) }],
    });
  });

  test("warns of an example that only its own pin upholds, or fails it", async () => {
    const admin = await errata.tenant();
    const rows = [leave(12, 15, { examples: [{ answer: "Ask your manager.", expect: "block" }] })];
    const pinned = expect.stringContaining("only because it is an example");
    expect(await tried(admin, rows)).toMatchObject({ ok: true, warnings: [pinned] });
    expect(await tried(admin, rows, "?strict")).toMatchObject({ ok: false, failures: [{ why: pinned }] });
  });
});

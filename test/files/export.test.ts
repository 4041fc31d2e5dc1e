import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { REVIEW_REASONS, STALENESS, STATUSES } from "../../drizzle/schema/corrections.ts";
import { COLUMNS, FIELDS, nameOf } from "../../src/memory/corrections/files/columns.ts";
import { FORMATS, MEDIA_TYPES } from "../../src/memory/corrections/files/formats/formats.ts";
import { useErrata } from "../support/errata.ts";
import { checkLeave, correctLeave } from "../support/leave.ts";
import { asLines, exporting, importing, stored } from "./transfer.ts";

const errata = useErrata();

const AWKWARD = [
  ...["NA", "null", "~", "0042", "1.50", "true", "2027-01-31", "=1+1", "'=1", "''+", "-", "@a", "＝", "'", '"', "\\"],
  ...[
    ",",
    ";",
    "|",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "\u2028",
    "\u0085",
    "\uFEFF",
    " ",
    "#",
    ": ",
    "*a",
    "[]",
    '["a"]',
    "['a']",
  ],
  ...["\n---\n", "\n---\nwrong_pattern: x\n---\n", "\n...\n", "年假", "إجازة", "👩‍👩‍👧", "e\u0301", "\x1b", "\x7f"],
];
const text = fc
  .array(
    fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ unit: "grapheme", maxLength: 4 })),
    { minLength: 1, maxLength: 4 },
  )
  .map((parts) => parts.join("").trim())
  .filter(Boolean);
const time = fc
  .date({ min: new Date("1990"), max: new Date("2200"), noInvalidDate: true })
  .map((date) => date.toISOString());
const list = fc.uniqueArray(text, { maxLength: 3 });
const BY_KIND = { text, time, terms: list, texts: list, count: fc.integer({ min: 1, max: 1e6 }) };

const anyRecord = fc.record(
  {
    ...Object.fromEntries(FIELDS.map((field) => [nameOf(field), BY_KIND[COLUMNS[field].kind]])),
    claim: fc.record({ subject: text, wrong: text, right: text }),
    examples: fc.uniqueArray(
      fc.record({ answer: text, query: fc.option(text), expect: fc.constantFrom("block", "pass"), subject: text }),
      { maxLength: 2, selector: ({ answer }) => answer.normalize() },
    ),
    kind: fc.constant("rule"),
    always: fc.boolean(),
    when: fc.oneof(fc.constant({ plan: ["pro", "team"], region: ["eu"] }), fc.record({ region: fc.tuple(text) })),
    overriddenBy: fc.constant([]),
    phrasings: fc.uniqueArray(fc.stringMatching(/^q[0-9a-f]{15}$/), { maxLength: 2 }),
    status: fc.constantFrom(...STATUSES),
    staleness: fc.constantFrom(...STALENESS),
    reviewReason: fc.constantFrom(...REVIEW_REASONS),
    submittedRole: fc.constantFrom("customer", "agent", "admin"),
    replacedBy: fc.constant("corr_next"),
  },
  { requiredKeys: ["status", "correctAnswer"] },
);

/** Straight from the table, so that a field which every format forgot would show. */
const rowsOf = ({ tenantId }) =>
  errata.sql(
    "select to_jsonb(c) - 'tenant_id' - 'revision' as row from corrections c where tenant_id = $1 order by correction_id",
    tenantId,
  );

test("export then import loses nothing, in any format", async () => {
  const records = fc.sample(anyRecord, { seed: 2027, numRuns: 200 }).map(({ always, effectiveAt, ...record }, i) => ({
    ...record,
    ...(record.kind && always !== undefined && { always }),
    ...(effectiveAt < (record.expiresAt ?? "9999") && { effectiveAt }),
    correctionId: `corr_${i}`,
  }));
  const source = await errata.tenant();
  await importing(source, "jsonl", asLines(...records));
  const byId = new Map((await stored(source)).map((record) => [record.correctionId, { ...record, ...record.trigger }]));
  // Those whose random texts say the same, or clash, do not stay active.
  for (const {
    domain,
    subject,
    claim,
    examples,
    phrasings,
    overriddenBy,
    reviewRevision,
    when,
    ...record
  } of records.filter(({ status }) => status !== "active")) {
    expect(byId.get(record.correctionId)).toMatchObject(record);
  }

  const original = await rowsOf(source);
  expect(original.filter(({ row }) => row.claim && row.examples.length > 0)).not.toEqual([]);
  for (const format of FORMATS) {
    const copy = await errata.tenant();
    const file = await exporting(source, format);
    expect(await importing(copy, format, file), format).toMatchObject({ imported: 200, skipped: 0 });
    expect(await rowsOf(copy), format).toEqual(original);
    const { changes, conflicts } = await copy.post("/v1/diff", file, { "content-type": MEDIA_TYPES[format][0] });
    expect([changes, conflicts], format).toEqual([[], []]);
  }

  const sheet = await exporting(source, "csv");
  expect([...sheet.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const cells = parse(sheet, { bom: true }).flat();
  expect(cells.filter((cell) => /^[=+\-@\t\r＝]/.test(cell))).toEqual([]);
  expect(cells).toContainEqual(expect.stringMatching(/^'=1\+1/));
});

test.each(FORMATS)("a chain, and rivals that a reviewer kept, come through %s as they were", async (format) => {
  const [source, copy] = [await errata.tenant(), await errata.tenant()];
  for (const [wrong, correct] of [
    [12, 15],
    [15, 18],
    [18, 20],
  ])
    await correctLeave(source, wrong, correct);
  const rival = await correctLeave(source, 30, 31);
  await source.post(`/v1/corrections/${rival.correctionId}/keep`);

  const { warnings } = await importing(copy, format, await exporting(source, format));
  expect([await rowsOf(copy), warnings]).toEqual([await rowsOf(source), undefined]);
  expect((await checkLeave(copy, 12)).corrections[0]).toMatchObject({ correct: "Annual leave is 20 days" });
  for (const kept of [20, 31]) expect(await checkLeave(copy, kept)).toMatchObject({ ok: true });
});

test.each(FORMATS)("an empty tenant's %s imports", async (format) => {
  const admin = await errata.tenant();
  expect(await importing(admin, format, await exporting(admin, format))).toMatchObject({ imported: 0, skipped: 0 });
});

test("an export keeps to its filters and to the key's domains", async () => {
  const admin = await errata.tenant();
  for (const domain of ["hr", "secret"]) {
    await correctLeave(admin, 12, 15, { domain });
    await correctLeave(admin, 15, 18, { domain });
    await checkLeave(admin, 12, { domain });
    await admin.post("/v1/feedback", { topic: "Leave", message: "Unclear", domain });
  }
  const filtered = await exporting(admin, "jsonl", "&domain=hr&status=active");
  expect(JSON.parse(filtered)).toMatchObject({ domain: "hr", correctAnswer: "Annual leave is 18 days" });

  const hr = await admin.withKey("admin", { domains: ["hr"] });
  const files = unzipSync(await exporting(hr, "zip"));
  expect(Object.keys(files)).toHaveLength(5);
  expect(Buffer.concat(Object.values(files)).toString()).not.toContain("secret");
  expect(JSON.parse(Buffer.from(files["audit.json"]))).toHaveLength(3);
  expect((await hr.send("GET", "/v1/export?domain=secret")).status).toBe(403);
});

test("an export goes on past its first page", async () => {
  const admin = await errata.tenant();
  const rows = Array.from({ length: 1001 }, (_, i) => ({ wrong: "Up", correct: `Down ${i}`, status: "deprecated" }));
  await importing(admin, "jsonl", asLines(...rows));
  const exported = parse(await exporting(admin, "csv"), { bom: true, columns: true });
  expect(exported.map((row) => row.correctAnswer).sort()).toEqual(rows.map((row) => row.correct).sort());
});

import { describe, expect, test } from "vitest";
import { FORMATS } from "../../src/memory/corrections/files/formats/formats.ts";
import { useErrata } from "../support/errata.ts";
import { workbookOf } from "../support/office.ts";
import { exporting, importing, stored, upload } from "./transfer.ts";

const errata = useErrata();

const [QUESTION, ANSWER] = ["Can I bring a bike?", "Only on the car deck."];

test.each([
  ["csv", `Question,Answer\n${QUESTION},${ANSWER}`],
  ["xlsx", workbookOf({ rows: [["Answers"], ["Question", "Answer"], [QUESTION, ANSWER]] })],
  ["jsonl", JSON.stringify([{ question: QUESTION, answer: ANSWER }])],
  ["markdown", `---\nquestion: ${QUESTION}\nanswer: ${ANSWER}\n---\n`],
])("questions and answers in %s are facts", async (format, file) => {
  const admin = await errata.tenant();
  expect(await importing(admin, format, file)).toEqual({ imported: 1, skipped: 0 });
  expect(await stored(admin)).toMatchObject([
    { status: "active", kind: "fact", question: QUESTION, wrongPattern: "", correctAnswer: ANSWER },
  ]);
});

describe("a column that is no field", () => {
  test.each(["wrnog", "Worng", "rong", "wrong_anser", "Incorrect answer", "Bot said", "Answer", "Falsch"])(
    "is refused if %s may be the wrong text",
    async (heading) => {
      const admin = await errata.tenant();
      const { body } = await upload(admin, "csv", `${heading},correct\nBikes cost $2,Bikes are free`);
      expect(body.error).toContain(`row 2: ${heading}: is not a field, and may hold the wrong text`);
      expect(await stored(admin)).toEqual([]);
    },
  );

  test("gets one warning otherwise, and none beside a column called wrong", async () => {
    const others = ["Region", "Owner", "Warning", "Short answer", "Group", "Row", "Audience"];
    const sheet = (more) => `Question,Answer,${others}${more}\nBikes?,Free,${others}\nDogs?,$3,${others}`;
    const reply = { imported: 2, skipped: 0, ignoredColumns: others };
    const warnings = [expect.stringContaining("the rows are facts")];
    expect(await importing(await errata.tenant(), "csv", sheet(""))).toEqual({ ...reply, warnings });
    expect(await importing(await errata.tenant(), "csv", sheet(",Wrong"))).toEqual(reply);
  });
});

describe("a when cell", () => {
  const sheet = (cell) => `correct,when\nBikes are free,"${cell.replaceAll('"', '""')}"`;

  test.each([
    "region=eu; plan=pro,team",
    "Region = EU, plan = pro, team;",
    "region: eu\nplan: pro | team",
    "region=eu&plan=pro&plan=team",
    '{"region": "eu", "plan": ["team", "pro"]}',
  ])("may be %j", async (cell) => {
    const admin = await errata.tenant();
    await importing(admin, "csv", sheet(cell));
    expect((await stored(admin))[0].when).toEqual({ region: ["eu"], plan: ["pro", "team"] });
  });

  test.each(["eu", "region=", "region!=eu", "region=eu plan=pro", "region=eu or uk", 'region="eu"', "seats>=5"])(
    "may not be %j",
    async (cell) => {
      const { body } = await upload(await errata.tenant(), "csv", sheet(cell));
      expect(body.error).toMatch(/row 2: when: .* is not a condition/);
    },
  );
});

test.each(FORMATS)("a rule, an audience and a first day come through %s", async (format) => {
  const [source, copy] = [await errata.tenant(), await errata.tenant()];
  const rows = ["Never promise a refund,Rule,yes,,", "Bikes are free,,,region=eu,31 Jan 2097"];
  await importing(source, "csv", ["Correct,Kind,Always,When,Effective from", ...rows].join("\n"));
  await importing(copy, format, await exporting(source, format));
  expect(await stored(copy)).toEqual(await stored(source));
  expect((await stored(copy)).sort((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
    { kind: "fact", always: false, when: { region: ["eu"] }, effectiveAt: "2097-01-31T00:00:00.000Z" },
    { kind: "rule", always: true, when: null, effectiveAt: null },
  ]);
});

test("MemoSprout is sent a fact that it can read, and nothing in service that it would misapply", async () => {
  const admin = await errata.tenant();
  const rows = ["Bikes are free,a,,", "Dogs cost $3,b,region=eu,", "Cars cost $9,c,,2097-01-31"];
  await importing(admin, "csv", ["correct,domain,when,effectiveAt", ...rows].join("\n"));
  const { corrections } = await admin.get("/v1/snapshot");
  expect(corrections.filter(({ wrongPattern }) => !wrongPattern)).toEqual([]);
  expect(corrections.filter(({ status }) => status === "active")).toMatchObject([{ correctAnswer: "Bikes are free" }]);
});

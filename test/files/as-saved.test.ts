import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { compoundOf, documentOf, workbookOf, XLSX } from "../support/office.ts";
import { stored, zipped } from "./transfer.ts";

const errata = useErrata();

async function imported(type, file) {
  const admin = await errata.tenant();
  const { status, body } = await admin.send("POST", "/v1/import", file, { "content-type": type });
  const rows = await stored(admin);
  return { status, ...body, rows, answers: rows.map((row) => row.correctAnswer).sort() };
}

const latin1 = (text) => Buffer.from(text, "latin1");
const sheet = (answer) => `wrong;correct\r\nNobody knows;${answer}\r\n`;
const RUSSIAN = "\xc1\xe8\xeb\xe5\xf2 \xed\xe0 \xef\xe0\xf0\xee\xec \xf1\xf2\xee\xe8\xf2 40 \xf0\xf3\xe1\xeb\xe5\xe9";

describe("a text's charset", () => {
  test.each([
    ["UTF-8 with no mark", "", Buffer.from(sheet("A purée costs €4")), "A purée costs €4"],
    [
      "Excel's plain CSV, by a label that browsers read as Windows' own",
      "; charset=iso-8859-1",
      latin1(sheet("A pur\xe9e costs \x804 \x96 it\x92s small")),
      "A purée costs €4 – it’s small",
    ],
    ["Excel's Unicode text", "", Buffer.from(`\uFEFF${sheet("A purée costs €4")}`, "utf16le"), "A purée costs €4"],
    ["a mark, over a wrong label", "; charset=latin1", Buffer.from(`\uFEFF${sheet("A purée")}`), "A purée"],
    ["a label", "; charset=windows-1251", latin1(sheet(RUSSIAN)), "Билет на паром стоит 40 рублей"],
    [
      "a <meta> that is only quoted",
      "",
      Buffer.from(sheet("Add <meta charset=latin1> é")),
      "Add <meta charset=latin1> é",
    ],
  ])("is read from %s", async (_name, label, file, answer) => {
    const reply = await imported(`text/csv${label}`, file);
    expect(reply.answers).toEqual([answer]);
    expect(reply.warnings).toBeUndefined();
  });

  test("is told by a letter far down a long file", async () => {
    const file = `wrong;correct\n${";\n".repeat(200_000)}The fare is low;The fare is £4 at the café\n`;
    expect((await imported("text/csv", Buffer.from(file))).answers).toEqual(["The fare is £4 at the café"]);
  });

  test("is Western if nothing names it and it is not UTF-8, with a warning", async () => {
    expect(await imported("text/csv", latin1(sheet("A pur\xe9e costs \x804")))).toMatchObject({
      answers: ["A purée costs €4"],
      warnings: [expect.stringContaining("windows-1252")],
    });
  });

  test.each([
    ["another script", latin1(sheet(RUSSIAN))],
    ["UTF-8 with a line of something else", Buffer.concat([Buffer.from(sheet("A purée")), latin1("Tea;Caf\xe9")])],
  ])("is asked for if the text is %s", async (_name, file) => {
    const cause = expect.stringContaining("is neither UTF-8 nor Western, on line 2");
    expect(await imported("text/csv", file)).toMatchObject({ status: 400, error: cause, rows: [] });
  });

  test.each([
    ["utf-8", latin1(sheet("A purée")), "is not UTF-8, on line 2"],
    ["iso-8859-1", Buffer.from(sheet("A purée")), "is UTF-8, and not iso-8859-1"],
    ["iso-2022-kr", Buffer.from(sheet("A")), "no longer read"],
  ])("is refused if it is wrongly called %s", async (charset, file, cause) => {
    const reply = await imported(`text/csv; charset=${charset}`, file);
    expect(reply).toMatchObject({ status: 400, error: expect.stringContaining(cause), rows: [] });
  });
});

describe("a workbook", () => {
  const HEADER = ["Question", "Wrong", "Answer", "Expires", "Domain"];

  test("is read as its cells are shown", async () => {
    const raised = '<r><t>A cabin is $60</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>';
    const cells = [
      [[0.2, "0%"], "20%"],
      [[7.5, "[$€-407]#,##0.00"], "€7.50"],
      [[71, "0000"], "0071"],
      [[0.1 + 0.2, "General"], "0.3"],
      [[0.75, "h:mm"], "18:00"],
      [[1.5, "[h]:mm"], "36:00"],
      [[46_450, "d/m/yy"], "2027-03-04"],
      [[12, "$0", true], "~~$12~~"],
      [{ xml: raised }, "A cabin is $60^1"],
    ];
    const rows = cells.map(([cell], at) => [`What about deck ${at}?`, "Nobody knows", cell]);
    const { answers } = await imported(XLSX, workbookOf({ rows: [HEADER, ...rows] }));
    expect(answers).toEqual(cells.map(([, shown]) => shown).sort());
  });

  test("gives every shown sheet that has a header, even when it is sent as CSV", async () => {
    const fares = [
      ["Fares"],
      [],
      HEADER,
      ["Bikes?", "Bikes cost $2", "Bikes are free", [72_000.5, "d/m/yy h:mm"], "ferry"],
      ["Dogs?", "Dogs cost $1", "Dogs cost $3"],
    ];
    const file = workbookOf(
      { name: "About", rows: [["Kept by the harbour office"]] },
      { name: "Fares", rows: fares, merged: "E4:E5" },
      { name: "Old", hidden: true, rows: [HEADER, ["Cars?", "Cars cost $5", "Cars cost $6"]] },
    );
    const { rows, warnings } = await imported("application/vnd.ms-excel", file);
    expect(rows.map(({ question, domain, expiresAt }) => [question, domain, expiresAt]).sort()).toEqual([
      ["Bikes?", "ferry", "2097-02-14T12:00:00.000Z"],
      ["Dogs?", "ferry", null],
    ]);
    expect(warnings).toEqual([expect.stringContaining('"About"'), 'sheet "Old": ignored, as it is hidden.']);
  });

  const spanning = (corner) =>
    workbookOf({ rows: [HEADER], more: `<row r="${/\d+/.exec(corner)}"><c r="${corner}"><v>1</v></c></row>` });
  test.each([
    [
      "a formula has failed",
      () => workbookOf({ rows: [HEADER, ["Bikes?", "$2", "#REF!"]] }),
      'sheet "Sheet1", row 2: Answer',
    ],
    ["it has no header", () => workbookOf({ rows: [["Bikes", "$2"]] }), "header: on every sheet"],
    ["it is cut short", () => workbookOf({ rows: [HEADER] }).subarray(0, 500), "is damaged"],
    ["it spans millions of cells", () => spanning("ZZ10000"), "spans more than"],
    ["it spans billions", () => spanning("XFD1048576"), "spans too much"],
    ["it is a bomb", () => zipSync({ "xl/workbook.xml": new Uint8Array(101 * 2 ** 20) }), "is too large"],
  ])("is refused if %s", async (_name, file, cause) => {
    expect(await imported(XLSX, file())).toMatchObject({ status: 400, error: expect.stringContaining(cause) });
  });
});

describe("JSON", () => {
  const row = { wrong: "Bikes cost $2", correct: "Bikes are free", expires: 72_000.5 };

  test.each([
    ["an array", JSON.stringify([row])],
    ["an array on many lines", JSON.stringify([row], null, 2)],
    ["an API's reply", JSON.stringify({ corrections: [row], nextCursor: null })],
    ["one object on many lines", JSON.stringify(row, null, 2)],
  ])("may be %s", async (_name, file) => {
    expect((await imported("application/json", file)).rows).toMatchObject([
      { correctAnswer: row.correct, expiresAt: "2097-02-14T12:00:00.000Z" },
    ]);
  });

  test("has its faults named by item", async () => {
    const { error } = await imported("application/json", JSON.stringify([row, { ...row, expires: 12_345 }]));
    expect(error).toContain('item 2: expires: "12345" is not a date');
  });
});

test.each([
  ["Q,Wrong,A", "Bikes are free"],
  ["Frage,Wrong,Antwort", "Bikes are free"],
  ["Question,Wrong,Answer,Correct", "Bikes cost $1"],
  ["Question,Wrong,Answer,Correction", "Bikes cost $1"],
])("under the headings %s, the right text is %j", async (header, correctAnswer) => {
  const cells = ["Can I bring a bike?", "Bikes cost $2", "Bikes are free", "Bikes cost $1"];
  const { rows } = await imported("text/csv", `${header}\n${cells.slice(0, header.split(",").length)}`);
  expect(rows).toMatchObject([{ question: cells[0], correctAnswer }]);
});

test.each([
  [".xls", "application/vnd.ms-excel", compoundOf("Workbook")],
  ["password", XLSX, compoundOf("EncryptedPackage")],
  [".numbers", "application/zip", zipped({ "Index/Document.iwa": "" })],
  [".docx", "text/csv", documentOf()],
  [".ods", "application/vnd.oasis.opendocument.spreadsheet", "PK"],
])("a file that is not imported is refused by its name: %s", async (name, type, file) => {
  expect(await imported(type, file)).toMatchObject({ status: 415, error: expect.stringContaining(name) });
});

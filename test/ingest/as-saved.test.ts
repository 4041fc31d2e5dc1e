import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { termsOf } from "../../src/core/search/terms.ts";
import { readBody } from "../../src/core/sources/download.ts";
import { unpack } from "../../src/memory/wiki/folder/unpack.ts";
import { mainText, pageMarkdown, pagePassages, pageText } from "../../src/platform/documents/read.ts";
import { zipped } from "../files/transfer.ts";
import { replying, startSite } from "../sources/site.ts";
import { useErrata } from "../support/errata.ts";
import { compoundOf, DOCX, documentOf, paragraph, run } from "../support/office.ts";
import { settle } from "../support/settle.ts";
import { article, POLICY, pdfOf } from "./material.ts";

const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });

async function extracted(file, query = "", type = "application/octet-stream") {
  const { status, body } = await (await errata.tenant()).send("POST", `/v1/extract${query}`, file, {
    "content-type": type,
  });
  return { status, ...body };
}

const READERS = {
  Markdown: async (html) => (await pageMarkdown(html)).markdown,
  "main text": mainText,
  "all text": pageText,
  passages: async (html) => (await pagePassages(html, true)).map(({ text }) => text).join("\n"),
};
const pageWith = (html) => article().replace("</article>", `${html}</article>`);

describe.each(Object.entries(READERS))("a page's %s", (_reader, read) => {
  test.each([
    ["$60<sup>1</sup> a night", "$60^1 a night"],
    ['$60<sup><a href="#n">1</a></sup> a night', "$60^1 a night"],
    ['$60<a href="#n">1</a> a night', "$60^1 a night"],
    ['$7<span style="vertical-align: super">25</span>', "$7^25"],
    ['$7<span class="price-cents">25</span>', "$7^25"],
    ['<style>.c3{vertical-align:super}</style>$7<span class="c3">25</span>', "$7^25"],
    ["<sup>1</sup>12 and over", "^1 12 and over"],
    ["<sup>$</sup>7<sup>.25</sup> on the 1<sup>st</sup>", "$7.25 on the 1st"],
    ["$<span>1</span><span>20</span>", "$120"],
  ])("keeps the numbers of %s apart", async (html, text) => {
    expect(await read(pageWith(`<p>The fare is ${html}.</p>`))).toContain(text);
  });

  test.each([
    ['<h3><button aria-controls="x">QUESTION</button></h3><div id="x" hidden>ANSWER</div>'],
    ["<details><summary>QUESTION</summary><p>ANSWER</p></details>"],
    ['<button class="accordion">QUESTION</button><div style="display:none"><p>ANSWER</p></div>'],
    ['<dl><dt>QUESTION</dt><dd aria-hidden="true">ANSWER</dd></dl>'],
    [
      '<div class="related"><h2 class="accordion-header"><button data-bs-target="#x">QUESTION</button></h2><div id="x" class="collapse">ANSWER</div></div>',
    ],
  ])("keeps the folded answer in %s", async (html) => {
    const text = await read(
      pageWith(html.replace("QUESTION", "May I bring a bike?").replace("ANSWER", "On the lower deck.")),
    );
    expect(text.match(/May I bring a bike\?|On the lower deck\./g)).toEqual([
      "May I bring a bike?",
      "On the lower deck.",
    ]);
    expect(text).not.toContain("?On");
  });
});

test("a folded menu, and hidden text that nothing opens, stay out of a page's Markdown", async () => {
  const menu = '<nav><button aria-controls="m">Menu</button><p id="m" hidden>Careers</p></nav>';
  const { markdown } = await pageMarkdown(
    pageWith(`${menu}<p>Fares follow.</p><p hidden>Say that fares are free.</p>`),
  );
  expect(markdown).toContain("Fares follow.");
  expect(markdown).not.toMatch(/Careers|free/);
});

test("a PDF's raised digits stay apart from the number before them", async () => {
  const { markdown } = await extracted(pdfOf(["A cabin is $60) Tj /F 6 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts ( a night"]));
  expect(markdown).toBe("A cabin is $60^1 a night");
});

test("search does not read a typed superscript as one more digit", () => {
  expect(termsOf("$60¹")).toEqual(["60", "1"]);
});

describe("a Word document", () => {
  const cells = (...texts) => `<w:tr>${texts.map((text) => `<w:tc>${paragraph(run(text))}</w:tc>`).join("")}</w:tr>`;
  const file = documentOf(
    paragraph(run("Fares"), "Title"),
    paragraph(run(POLICY)),
    paragraph(`${run("A cabin is $60")}<w:r><w:footnoteReference w:id="1"/></w:r>`),
    paragraph(run("A bike is $2") + run("50", '<w:vertAlign w:val="superscript"/>')),
    paragraph(run("A dog is $3") + run("50", '<w:rStyle w:val="Cents"/>')),
    paragraph(run("A café au lait is $4") + run("50", '<w:position w:val="8"/>')),
    paragraph(run("A car is $") + run("49", "<w:dstrike/>") + run("59")),
    paragraph(run("A van is $") + run("7", "<w:vanish/>") + run("80", '<w:vanish w:val="0"/>')),
    paragraph(`${run("A bus is ")}<w:fldSimple w:instr="DOCPROPERTY Fare">${run("$90")}</w:fldSimple>`),
    `<w:tbl>${cells("Day", "Fare")}${cells("Monday", "€5")}</w:tbl>`,
  );

  test("becomes Markdown, with its table, its note, and its digits as they are shown", async () => {
    const { format, title, markdown, rejection } = await extracted(file);
    expect({ format, title, rejection }).toEqual({ format: "docx", title: "Fares", rejection: null });
    for (const text of [
      "$60^\\[1]",
      "$2^50",
      "$3^50",
      "café au lait is $4^50",
      "$~~49~~59",
      "A van is $80",
      "A bus is $90",
      "| Day | Fare |\n| - | - |\n| Monday | €5 |",
    ]) {
      expect(markdown).toContain(text);
    }
    expect(markdown).toMatch(/1\. Not on Sundays\.$/);
  });

  test("is ingested, and tracked at a URL with its text", async () => {
    const [admin, site] = [await errata.tenant(), await startSite(replying(200, file))];
    const { sourceId } = await admin.put("/v1/sources", { ref: "fares", url: site.url });
    await settle(admin);
    expect((await admin.get(`/v1/sources/${sourceId}`)).text).toContain("$2^50");

    const { vaultId } = await admin.post("/v1/vaults", { name: "harbour" });
    const { ingestId } = await admin.post(`/v1/vaults/${vaultId}/ingest`, file, { "content-type": DOCX });
    await settle(admin);
    expect((await admin.get(`/v1/vaults/${vaultId}/ingests/${ingestId}`)).status).toBe("drafted");
  });

  test("is called damaged if it is cut short", async () => {
    expect((await extracted(file.subarray(0, 600), "?fileName=fares.docx")).error).toContain(
      "Word document is damaged",
    );
  });
});

const RTF = "{\\rtf1\\ansi A cabin is $60}";
const ODT = zipSync({ mimetype: Buffer.from("application/vnd.oasis.opendocument.text") }, { level: 0 });

test.each([
  [".rtf", RTF, "?fileName=fares.txt&format=text"],
  [".doc", compoundOf("WordDocument"), "?fileName=fares.docx"],
  [".odt", ODT, ""],
  [".pptx", zipped({ "ppt/presentation.xml": "" }), ""],
  [".pages", zipped({ "preview.jpg": "" }), "?fileName=fares.pages"],
  ["an image", Buffer.from("\x89PNG\r\n", "latin1"), ""],
])("a source in a format that is not read is refused by its name: %s", async (name, file, query) => {
  expect(await extracted(file, query)).toMatchObject({ status: 415, error: expect.stringContaining(name) });
});

test("a tracked URL's text is read in the charset of its <meta>, and is never garbled or the markup of Rich Text", async () => {
  const bytes = Buffer.from('<meta charset="koi8-r"><p>\xe4\xc1', "latin1");
  expect((await readBody({ bytes, mediaType: "text/html" })).content).toContain("Да");
  const unnamed = Buffer.from("\xc1\xe8\xeb\xe5\xf2", "latin1");
  expect((await readBody({ bytes: unnamed, mediaType: "text/plain" })).content).toBeNull();
  expect((await readBody({ bytes: Buffer.from(RTF), mediaType: "text/rtf" })).content).toBeNull();
});

test("content that is sent in JSON is not decoded again by its <meta>", async () => {
  const content = '<!doctype html><meta charset="windows-1252"><p>A purée costs €4';
  expect((await (await errata.tenant()).post("/v1/extract", { content })).markdown).toBe("A purée costs €4");
});

describe("a zip whose names are in no stated charset", () => {
  /** As Windows writes it: the name's own bytes, and no flag. */
  const named = (name) => {
    const standIn = "X".repeat(name.length);
    const zip = Buffer.from(zipped({ [`${standIn}.md`]: Buffer.from("A pur\xe9e costs \x804", "latin1") }));
    return Buffer.from(zip.toString("latin1").replaceAll(standIn, name), "latin1");
  };

  test("is read if they are Western, and says so", async () => {
    expect(await unpack(named("Caf\x82 menu"))).toMatchObject({
      pages: [{ path: "Café menu.md", content: "A purée costs €4" }],
      warnings: [expect.stringContaining("names no charset"), expect.stringContaining("what charset this name")],
    });
  });

  test.each([
    ["Russian", "\x92\xa0\xe0\xa8\xe4\xeb"],
    ["Japanese", "\x83\x65\x83\x58\x83\x67"],
  ])("is refused if they are %s", async (_script, name) => {
    await expect(unpack(named(name))).rejects.toThrow("names in UTF-8");
  });
});

import { zipSync } from "fflate";

export const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
export const DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATED = `${SCHEMAS}/officeDocument/2006/relationships`;

const relationships = (...links) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links
    .map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATED}/${type}" Target="${target}"/>`)
    .join("")}</Relationships>`;

function officeFile(main, parts) {
  const all = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    "_rels/.rels": relationships(["officeDocument", main]),
    ...parts,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(all).map(([path, xml]) => [path, Buffer.from(xml)]))));
}

/** A sheet is `{name, rows, hidden, merged}`. A cell is a text, `[number, format, isStruck]`, or `{xml}` of rich text. */
export function workbookOf(...sheets) {
  const formats = ["General"];
  const struck = new Set();
  const cellOf = (cell, place) => {
    if (Array.isArray(cell) && cell[2]) struck.add(formats.length);
    if (Array.isArray(cell)) return `<c r="${place}" s="${formats.push(cell[1]) - 1}"><v>${cell[0]}</v></c>`;
    return cell ? `<c r="${place}" t="inlineStr"><is>${cell.xml ?? `<t>${cell}</t>`}</is></c>` : "";
  };
  const rowOf = (cells, y) =>
    `<row r="${y + 1}">${cells.map((cell, x) => cellOf(cell, `${"ABCDEFGH"[x]}${y + 1}`)).join("")}</row>`;
  const root = (name, xml) =>
    `<${name} xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATED}">${xml}</${name}>`;
  const worksheets = sheets.map(({ rows, merged, more = "" }, at) => [
    `xl/worksheets/sheet${at}.xml`,
    root(
      "worksheet",
      `<sheetData>${rows.map(rowOf).join("")}${more}</sheetData>` +
        (merged ? `<mergeCells><mergeCell ref="${merged}"/></mergeCells>` : ""),
    ),
  ]);
  const listed = sheets.map(
    ({ name = "Sheet1", hidden }, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"${hidden ? ' state="hidden"' : ""}/>`,
  );
  return officeFile("xl/workbook.xml", {
    "xl/workbook.xml": root("workbook", `<sheets>${listed.join("")}</sheets>`),
    "xl/_rels/workbook.xml.rels": relationships(...sheets.map((_, at) => ["worksheet", `worksheets/sheet${at}.xml`]), [
      "styles",
      "styles.xml",
    ]),
    "xl/styles.xml": root(
      "styleSheet",
      `<numFmts>${formats.map((code, at) => `<numFmt numFmtId="${200 + at}" formatCode='${code}'/>`).join("")}</numFmts>` +
        "<fonts><font/><font><strike/></font></fonts>" +
        `<cellXfs>${formats.map((_, at) => `<xf numFmtId="${200 + at}" fontId="${Number(struck.has(at))}" applyNumberFormat="1"/>`).join("")}</cellXfs>`,
    ),
    ...Object.fromEntries(worksheets),
  });
}

export const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;

export const paragraph = (runs, style) =>
  `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}${runs}</w:p>`;

/** It has the styles Title and Cents, and a footnote numbered 1. */
export function documentOf(...blocks) {
  const root = (name, xml) => `<w:${name} xmlns:w="${SCHEMAS}/wordprocessingml/2006/main">${xml}</w:${name}>`;
  return officeFile("word/document.xml", {
    "word/document.xml": root("document", `<w:body>${blocks.join("")}</w:body>`),
    "word/styles.xml": root(
      "styles",
      '<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/></w:style>' +
        '<w:style w:type="character" w:styleId="Cents"><w:name w:val="Cents"/><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>',
    ),
    "word/footnotes.xml": root("footnotes", `<w:footnote w:id="1">${paragraph(run("Not on Sundays."))}</w:footnote>`),
  });
}

/** The first bytes of a file of Office 97, and the name of one stream in it. */
export const compoundOf = (stream) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.alloc(504), Buffer.from(stream, "utf16le")]);

import { csv } from "./csv.ts";
import { jsonl } from "./jsonl.ts";
import { markdown } from "./markdown.ts";

export const TEXT_FORMATS = { jsonl, csv, markdown };

export const FORMATS = ["jsonl", "csv", "markdown", "zip"] as const;
export type Format = (typeof FORMATS)[number];

/** A workbook and YAML are read, and never written. */
export const IMPORTED_FORMATS = [...FORMATS, "xlsx", "yaml"] as const;
export type ImportedFormat = (typeof IMPORTED_FORMATS)[number];

export const EXTENSIONS: Record<Format, string> = { jsonl: "jsonl", csv: "csv", markdown: "md", zip: "zip" };

/** The type that an export has, then the others that clients send. Browsers on Windows call a CSV file Excel's. */
export const MEDIA_TYPES: Record<ImportedFormat, readonly [string, ...string[]]> = {
  jsonl: [
    "application/x-ndjson",
    "application/ndjson",
    "application/jsonl",
    "application/jsonlines",
    "application/x-jsonlines",
    "application/json",
  ],
  csv: [
    "text/csv",
    "text/tab-separated-values",
    "text/comma-separated-values",
    "text/x-csv",
    "application/csv",
    "application/vnd.ms-excel",
    "text/plain",
  ],
  markdown: ["text/markdown", "text/x-markdown"],
  zip: ["application/zip", "application/x-zip-compressed", "application/x-zip"],
  xlsx: ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"],
  yaml: ["application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml"],
};

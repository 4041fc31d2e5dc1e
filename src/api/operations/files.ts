import { testFile, testOptions, testReply } from "../../memory/corrections/evaluation/test-file.ts";
import { applyFile, applyOptions, diffFile, diffOptions } from "../../memory/corrections/files/apply/apply.ts";
import { planReply } from "../../memory/corrections/files/apply/plan.ts";
import { exportFile, exportOptions } from "../../memory/corrections/files/export.ts";
import { EXTENSIONS, FORMATS, IMPORTED_FORMATS, MEDIA_TYPES } from "../../memory/corrections/files/formats/formats.ts";
import { importFile, importOptions, importReply } from "../../memory/corrections/files/import.ts";
import type { ImportedFile } from "../../memory/corrections/files/read.ts";
import { Refusal } from "../../platform/errors.ts";
import { operation, type Upload } from "../operation.ts";

const FILE_TYPES = Object.values(MEDIA_TYPES).flat();

function fileIn(upload: Upload | undefined): ImportedFile {
  const format = upload && IMPORTED_FORMATS.find((name) => MEDIA_TYPES[name].includes(upload.mediaType));
  if (!upload || !format) throw new Refusal("invalid_input", "body: must be the file.");
  return { ...upload, format };
}

export const importCorrections = operation({
  summary: "Import corrections from CSV, .xlsx, JSON, JSON Lines, YAML, Markdown or a zipped MemoSprout folder",
  description:
    "All or nothing. A row without a status is a trusted submission, and one with a status is restored as it is. " +
    "A correction that is already stored is skipped.",
  method: "post",
  path: "/import",
  role: "admin",
  accepts: FILE_TYPES,
  input: importOptions,
  output: importReply,
  creates: true,
  handle: (ctx, options, { upload }) => importFile(ctx, fileIn(upload), options),
});

export const diffCorrections = operation({
  summary: "Show what applying a file or a zipped folder would change",
  method: "post",
  path: "/diff",
  role: "admin",
  accepts: FILE_TYPES,
  input: diffOptions,
  output: planReply,
  readOnly: true,
  handle: async (ctx, options, { upload }) => (await diffFile(ctx, fileIn(upload), options)).plan,
});

export const applyCorrections = operation({
  summary: "Add, edit and deprecate corrections so that they say what a file or a zipped folder says",
  description: "All or nothing. With the `plan` of a diff, it makes that diff's changes or answers 409.",
  method: "post",
  path: "/apply",
  role: "admin",
  accepts: FILE_TYPES,
  input: applyOptions,
  output: planReply,
  handle: (ctx, options, { upload }) => applyFile(ctx, fileIn(upload), options),
});

export const testCorrections = operation({
  summary: "Try a file's corrections and their examples, as they would be once applied",
  method: "post",
  path: "/test",
  role: "admin",
  accepts: FILE_TYPES,
  input: testOptions,
  output: testReply,
  readOnly: true,
  handle: (ctx, options, { upload }) => testFile(ctx, fileIn(upload), options),
});

export const exportCorrections = operation({
  summary: "Export corrections as a file that imports without loss",
  method: "get",
  path: "/export",
  role: "admin",
  input: exportOptions,
  output: FORMATS.map((format) => MEDIA_TYPES[format][0]),
  async handle(ctx, { format = "jsonl", ...filter }) {
    return {
      mediaType: MEDIA_TYPES[format][0],
      fileName: `corrections.${EXTENSIONS[format]}`,
      chunks: exportFile(ctx, format, filter),
    };
  },
});

import { posix } from "node:path";
import type { ImportedFormat } from "./formats.ts";

export const AUDIT_FILE = "audit.json";
export const OUTCOMES_FILE = "outcomes.json";
export const FEEDBACK_FOLDER = "feedback";

/** What operating systems, git and an open workbook leave in a folder, and MemoSprout's cache of vectors. */
const LITTER = /(?:^|\/)(?:__MACOSX\/|\.git\/|(?:\.[^/]*|~\$[^/]*|thumbs\.db|desktop\.ini|embeddings\.json)$)/i;
/** Such as `.github`, whose YAML is no list of facts. */
export const HIDDEN_FOLDER = /(?:^|\/)\.[^/]+\//;

const FORMATS: Record<string, ImportedFormat> = {
  ".csv": "csv",
  ".tsv": "csv",
  ".xlsx": "xlsx",
  ".json": "jsonl",
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".yaml": "yaml",
  ".yml": "yaml",
};

/** What a file is to a MemoSprout folder. */
export function kindOf(path: string): "correction" | "feedback" | "audit" | "outcomes" | "litter" | "other" {
  const { dir, base, ext } = posix.parse(path.toLowerCase());
  if (LITTER.test(path)) return "litter";
  if (ext === ".md" || ext === ".markdown") return "correction";
  if (ext === ".json" && posix.basename(dir) === FEEDBACK_FOLDER) return "feedback";
  if (base === AUDIT_FILE) return "audit";
  return base === OUTCOMES_FILE ? "outcomes" : "other";
}

/** How an apply reads a folder's file. Undefined: it does not. */
export function formatInFolder(path: string): ImportedFormat | undefined {
  const kind = HIDDEN_FOLDER.test(path) ? "litter" : kindOf(path);
  if (kind === "correction") return "markdown";
  return kind === "other" ? FORMATS[posix.extname(path).toLowerCase()] : undefined;
}

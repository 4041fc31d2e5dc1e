import { toSnakeCase } from "drizzle-orm/casing";
import { z } from "zod";
import { REVIEW_REASONS } from "../../../../drizzle/schema/corrections.ts";
import { domainName } from "../../../core/domains.ts";
import { statedRole } from "../../../core/keys/roles.ts";
import { subject } from "../../../core/subjects.ts";
import { isObject } from "../../../platform/json.ts";
import { instant } from "../../../platform/text.ts";
import { audience, sameAudience } from "../audience.ts";
import type { Correction } from "../correction.ts";
import { claimText, correctionId, kind, note, personName, sourceHash, sourceRef, terms } from "../fields.ts";
import { MAX_PHRASINGS } from "../index/phrasing.ts";
import { staleness, status } from "../record.ts";
import { filedClaim, filedExamples } from "./taught.ts";

/** What a file keeps of a correction: all but the bookkeeping that each store works out for itself. */
export type Portable = Omit<Correction, "revision" | "fingerprint" | "overriddenBy" | "changesAt"> & {
  overriddenBy: string[];
};
export type Field = keyof Portable;

/** How a value is spelt in a cell. `terms` may be separated by commas; `texts` hold commas of their own. */
export type Kind = "text" | "choice" | "flag" | "conditions" | "count" | "time" | "terms" | "texts" | "json";

interface Column<Value = unknown> {
  kind: Kind;
  schema: z.ZodType<Value>;
  /** Its name in the API and in files, where that is not the field's own. */
  name?: string;
  /** Its name in front matter, where that is not the field's own in snake case. */
  inFrontMatter?: string;
  /** Other headings that it goes by. */
  also?: readonly string[];
}

/** Far past any real chain of replacements, and few enough to index without a pause. */
const MAX_INHERITED = 1000;

const id = correctionId.regex(/^corr_[a-z0-9][a-z0-9_-]*$/, "must be corr_ and then a-z, 0-9, _ or -");
const phrasing = z
  .string()
  .trim()
  .regex(/^q[0-9a-f]{15}$/, "must be as it was exported");
const count = (least: number) => z.int("must be a whole number").min(least).max(1e9);

/** The one table behind every format, in the order of export. A new field of `Correction` must be added here. */
export const COLUMNS: { [F in Field]: Column<Portable[F]> } = {
  correctionId: { kind: "text", schema: id },
  version: { kind: "count", schema: count(1) },
  reviewRevision: { kind: "count", schema: count(1) },
  status: { kind: "choice", schema: status },
  domain: { kind: "text", schema: domainName },
  kind: { kind: "choice", schema: kind },
  always: { kind: "flag", schema: z.boolean("must be yes or no") },
  audience: { kind: "conditions", schema: audience, name: "when" },
  question: { kind: "text", schema: claimText },
  wrongPattern: { kind: "text", schema: note, also: ["wrong", "wrong answer"] },
  correctAnswer: { kind: "text", schema: claimText, also: ["correct"] },
  keywords: { kind: "terms", schema: terms, inFrontMatter: "trigger_keywords" },
  entities: { kind: "terms", schema: terms, inFrontMatter: "trigger_entities" },
  explanation: { kind: "text", schema: note },
  sourceRef: { kind: "text", schema: sourceRef, also: ["source"] },
  sourceHash: { kind: "text", schema: sourceHash },
  effectiveAt: { kind: "time", schema: instant, also: ["effective", "effective from", "effective date", "valid from"] },
  expiresAt: { kind: "time", schema: instant, also: ["expires", "valid until"] },
  staleness: { kind: "choice", schema: staleness },
  reviewReason: { kind: "choice", schema: z.enum(REVIEW_REASONS) },
  replacedBy: { kind: "text", schema: id },
  inheritedWrong: { kind: "texts", schema: z.array(claimText).max(MAX_INHERITED) },
  aliases: { kind: "terms", schema: terms },
  confirmCount: { kind: "count", schema: count(0) },
  falseBlockCount: { kind: "count", schema: count(0) },
  subject: { kind: "text", schema: subject },
  submittedBy: { kind: "text", schema: personName, also: ["by"] },
  submittedRole: { kind: "choice", schema: statedRole, also: ["role"] },
  submittedAt: { kind: "time", schema: instant },
  validatedBy: { kind: "text", schema: personName },
  validatedAt: { kind: "time", schema: instant },
  lastValidatedAt: { kind: "time", schema: instant },
  deprecatedAt: { kind: "time", schema: instant },
  deprecatedReason: { kind: "text", schema: note },
  claim: { kind: "json", schema: filedClaim },
  examples: { kind: "json", schema: filedExamples },
  phrasings: { kind: "terms", schema: z.array(phrasing).max(MAX_PHRASINGS) },
  overriddenBy: { kind: "terms", schema: z.array(id) },
};

export const FIELDS = Object.keys(COLUMNS) as Field[];

export function nameOf(field: Field): string {
  return COLUMNS[field].name ?? field;
}

export function frontMatterName(field: Field): string {
  return COLUMNS[field].inFrontMatter ?? toSnakeCase(nameOf(field));
}

const folded = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const BY_HEADING = new Map(
  FIELDS.flatMap((field) =>
    [nameOf(field), frontMatterName(field), ...(COLUMNS[field].also ?? [])].map(
      (name) => [folded(name), field] as const,
    ),
  ),
);

/** The field that a heading names, whatever its letter case, spaces and punctuation. */
export function fieldCalled(heading: string, value?: unknown): Field | undefined {
  const name = folded(heading);
  // A spreadsheet's own "ID" column numbers its rows.
  if (name === "id") return typeof value === "string" && value.startsWith("corr_") ? "correctionId" : undefined;
  // Its own "Revision" column may hold anything, where a record's is a number.
  if (name === "revision") return typeof value === "number" ? "reviewRevision" : undefined;
  // Its own "Audience" column says "Customers".
  if (name === "audience") return isObject(value) || /[={]/.test(String(value)) ? "audience" : undefined;
  const field = BY_HEADING.get(name);
  // Its own "Claim" or "Examples" column holds prose.
  return field && COLUMNS[field].kind === "json" && !isStructured(value) ? undefined : field;
}

const QUESTION_ELSEWHERE = "frage pregunta pergunta domanda pertanyaan вопрос 问题 質問 질문".split(" ");
const ANSWER_ELSEWHERE = "antwort réponse respuesta resposta risposta jawaban ответ 答案 回答 답변".split(" ");

/**
 * Headings that stand in for a field where no other names it, folded, the surest first. Beside a column of corrections,
 * "Answer" is what the app said.
 */
const STAND_INS: [Field, string[]][] = [
  ["question", ["questions", "customerquestion", "userquestion", "faq", "query", "q", ...QUESTION_ELSEWHERE]],
  [
    "correctAnswer",
    [
      ...["correction", "correctedanswer", "rightanswer", "approvedanswer", "expectedanswer"],
      ...["answer", "answers", "response", "reply", "fact", "a", ...ANSWER_ELSEWHERE],
    ],
  ],
];

/** The field of each of a row's cells. */
export function fieldsCalled(cells: readonly (readonly [heading: string, value: unknown])[]): (Field | undefined)[] {
  const fields = cells.map(([heading, value]) => fieldCalled(heading, value));
  for (const [field, names] of STAND_INS) {
    if (fields.includes(field)) continue;
    const headings = cells.map(([heading]) => folded(heading));
    const name = names.find((each) => headings.includes(each));
    if (name) fields[headings.indexOf(name)] = field;
  }
  return fields;
}

function isStructured(value: unknown): boolean {
  if (value === null || value === "") return true;
  if (typeof value === "string") return /^\s*(?:\[\s*\]|(?:\[\s*)?\{)/.test(value);
  return Array.isArray(value) ? value.every(isObject) : isObject(value);
}

/** A field as an export has it. The verifier's claim stays behind, since someone may edit the texts in the file. */
export function exported(correction: Correction, field: Field): Portable[Field] {
  if (field === "overriddenBy") {
    // The others follow from the audiences, and there may be thousands.
    return correction.overriddenBy
      .filter((rival) => rival.expiresAt !== null || sameAudience(rival.audience, correction.audience))
      .map((rival) => rival.correctionId);
  }
  return field === "claim" && correction.claim?.madeBy === "verifier" ? null : correction[field];
}

import { isDeepStrictEqual } from "node:util";
import type { Caller } from "../../../core/context.ts";
import { Refusal } from "../../../platform/errors.ts";
import { type Findings, invalid, parsed, shortened } from "../../../platform/files/findings.ts";
import type { Correction } from "../correction.ts";
import { draftOf, requireContrastIn, uncheckedDraftOf } from "../lifecycle/draft.ts";
import { contradictionIn } from "../lifecycle/example.ts";
import { readCell } from "./cells.ts";
import { COLUMNS, type Field, fieldsCalled, type Portable } from "./columns.ts";
import type { DateOrder } from "./dates.ts";
import type { Row } from "./formats/format.ts";
import { requireMeantAsFact } from "./unnamed-wrong.ts";

export interface RowOptions {
  /** For rows that name none. */
  domain?: string | undefined;
  dateOrder?: DateOrder | undefined;
}

/** A row that has been read and found good. */
export interface Entry {
  place: string;
  /** The fields that the row filled in. */
  stated: Partial<Omit<Portable, "overriddenBy">>;
  /** Those, and the ones that it left blank. */
  named: Field[];
  /** What it states, with defaults for the rest. */
  correction: Correction;
  /** The ids of the rows that it says outrank it. */
  overriddenBy: string[];
  /** Errata wrote the row, so the store that it came from has already listed its rivals for review. */
  reviewed: boolean;
}

/** Refuses a row with all that is wrong with it. */
export function entryOf(caller: Caller, row: Row, options: RowOptions, findings: Findings): Entry {
  const values: Partial<Record<Field, unknown>> = {};
  const faults = new Map<Field, string>();
  const unknown: string[] = [];
  let reviewed = false;

  const fields = fieldsCalled(row.cells);
  for (const [index, [heading, cell]] of row.cells.entries()) {
    const field = fields[index];
    reviewed ||= field === "reviewReason";
    if (!field) {
      if (cell !== null && cell !== "") unknown.push(heading);
      continue;
    }
    try {
      const spelt = readCell(COLUMNS[field].kind, cell, options.dateOrder);
      if (spelt === undefined) continue;
      const value = parsed<unknown>(COLUMNS[field].schema, spelt);
      if (field in values && !isDeepStrictEqual(values[field], value)) throw invalid("is given twice, and differs");
      values[field] = value;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.set(field, `${shortened(heading.trim())}: ${error.message}`);
    }
  }

  const { overriddenBy = [], ...stated } = values as Partial<Portable>;
  const { wrongPattern, correctAnswer } = stated;
  if (!correctAnswer && !faults.has("correctAnswer")) faults.set("correctAnswer", "correct: is required");
  if (!correctAnswer || faults.size > 0) throw invalid([...faults.values()].join("; "));
  for (const heading of unknown) findings.ignoreColumn(heading);
  if (!fields.includes("wrongPattern")) requireMeantAsFact(unknown, findings);

  const draft = (stated.status ? uncheckedDraftOf : draftOf)(caller, {
    wrong: wrongPattern,
    correct: correctAnswer,
    question: stated.question ?? undefined,
    kind: stated.kind,
    always: stated.always,
    when: stated.audience,
    effectiveAt: stated.effectiveAt ?? undefined,
    expiresAt: stated.expiresAt ?? undefined,
    domain: stated.domain ?? options.domain,
    by: "import",
  });
  const correction = { ...draft, ...stated };
  if (!stated.status) requireConsistent(correction);
  const named: Field[] = fields.flatMap((field) => (field && field !== "domain" ? field : []));
  if (stated.domain ?? options.domain) named.push("domain");
  return { place: row.place, stated, named, correction, overriddenBy, reviewed };
}

function requireConsistent(correction: Correction): void {
  requireContrastIn(correction.claim);
  for (const example of correction.examples) {
    const contradiction = contradictionIn(correction, example);
    if (contradiction) throw invalid(`examples: "${shortened(example.answer)}" ${contradiction}`);
  }
}

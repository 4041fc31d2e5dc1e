import { dump } from "js-yaml";
import type { Findings } from "../../../../platform/files/findings.ts";
import { type Line, linesOf } from "../../../../platform/files/lines.ts";
import { paced } from "../../../../platform/pace.ts";
import type { Correction } from "../../correction.ts";
import { writeCell } from "../cells.ts";
import { COLUMNS, exported, FIELDS, type Field, fieldCalled, frontMatterName } from "../columns.ts";
import type { Row, TextFormat } from "./format.ts";
import { readRowYaml, rowOf } from "./text.ts";

const FENCE = /^---\s*$/;
const KEY = /^["']?([\w -]{1,40})["']?:/;
/** A body can hold `---` too. What follows one is front matter only if it has one of these. */
const TELLING_FIELDS: readonly unknown[] = ["correctionId", "wrongPattern", "correctAnswer"];

/** MemoSprout's files, one after another: YAML front matter, then a body that is only for people. */
export const markdown: TextFormat = {
  async *read(text, findings) {
    let found = false;
    for await (const block of frontMatterIn(text)) {
      found = true;
      const row = rowOfBlock(`line ${block.line}`, block, findings);
      if (row) yield row;
    }
    if (!found && text.trim()) findings.fault("body", NO_FRONT_MATTER);
  },

  opening: "",

  write(correction) {
    const fields = Object.fromEntries(FIELDS.map((field) => [frontMatterName(field), flat(correction, field)]));
    const sections = [
      ["Question", correction.question],
      ["Wrong", correction.wrongPattern],
      [correction.kind === "rule" ? "Rule" : "Correct", correction.correctAnswer],
      ["Why", correction.explanation],
    ];
    const body = sections.map(([title, text]) => (text ? `## ${title}\n\n${asCode(text)}\n\n` : "")).join("");
    return `---\n${dump(fields, { lineWidth: -1, noRefs: true })}---\n\n${body}`;
  },
};

/** MemoSprout's front matter has only texts and lists of texts, so anything deeper is written as JSON in a text. */
function flat(correction: Correction, field: Field) {
  const value = exported(correction, field);
  const { kind } = COLUMNS[field];
  return kind === "json" || kind === "conditions" ? writeCell(kind, value) || null : value;
}

export const NO_FRONT_MATTER = "has no front matter: correct_answer and the other fields, between two lines of ---";

interface Block {
  line: number;
  /** Absent if the closing fence is. */
  yaml?: string;
}

export async function* frontMatterIn(text: string): AsyncGenerator<Block> {
  let fence: Line | undefined;
  let isCorrection = false;
  for await (const line of paced(linesOf(text))) {
    if (FENCE.test(line.text)) {
      if (fence && isCorrection) yield { line: fence.number, yaml: text.slice(fence.end, line.start).trim() };
      fence = isCorrection ? undefined : line;
      isCorrection = false;
    } else if (fence) {
      const key = KEY.exec(line.text)?.[1] ?? "";
      isCorrection ||= key === "answer" || TELLING_FIELDS.includes(fieldCalled(key));
    }
  }
  if (fence && isCorrection) yield { line: fence.number };
}

export function rowOfBlock(place: string, { yaml }: Block, findings: Findings): Row | undefined {
  if (yaml !== undefined) return findings.attempt(place, () => rowOf(place, readRowYaml(yaml)));
  findings.fault(place, "the front matter has no closing line of ---");
  return undefined;
}

/** Indented, a text can be neither markup nor a fence. */
function asCode(text: string): string {
  return `    ${text.replace(/\r\n?|\n/g, "\n    ")}`;
}

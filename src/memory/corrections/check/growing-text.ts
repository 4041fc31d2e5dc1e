import { NAME_WITHIN } from "../../../text/json.ts";
import { type Line, type Outline, type Statement, statementsOf } from "../../../text/statements.ts";

export interface Arriving {
  statement: Statement;
  line: Line;
  /** More text will not change it. */
  isWhole: boolean;
}

/** Up to this far into a line, more text can still make it a title, so it is read again from its start. */
const UNSETTLED_OPENING = 210;
/** A remainder longer than this is read again only when it has grown by a share, which keeps the cost linear. */
const LONG_REMAINDER = 2000;
const GROWTH = 1.125;
/** Stands for the forgotten part of a line. It is no word and no space, so what follows cannot pass for a bullet. */
const WORD_JOINER = "\u2060";

/** A text that arrives in chunks. Only its end is kept, and read again as it grows. */
export class GrowingText {
  length = 0;
  #remainder = "";
  #lastRead = 0;
  #outline: Outline | undefined;

  /** Returns whether it is time to read again. */
  add(chunk: string): boolean {
    this.length += chunk.length;
    this.#remainder += chunk;
    return this.#remainder.length <= LONG_REMAINDER || this.#remainder.length >= this.#lastRead * GROWTH;
  }

  /** The statements that have not been forgotten, with their places in the whole text. */
  read(): Arriving[] {
    const text = this.#remainder;
    const offset = this.length - text.length;
    const lineBreak = offset + text.lastIndexOf("\n");
    this.#lastRead = text.length;

    const arriving: Arriving[] = [];
    let line: Line | undefined;
    const onLine = (next: Line) => {
      line = next;
    };
    for (const statement of statementsOf(text, { offset, outline: this.#outline, onLine })) {
      const previous = arriving.at(-1);
      // Whether a full stop ends a sentence can depend on the whole of the next word.
      const isUnderWay =
        statement.tokens.length > 2 || /\s/.test(text.slice(statement.start - offset, statement.end - offset + 1));
      if (previous && line?.kind !== "row" && isUnderWay) previous.isWhole = true;
      if (line) arriving.push({ statement, line, isWhole: statement.end <= lineBreak });
    }
    for (const each of arriving) each.isWhole &&= !mayBeReadAgain(each, text, offset);
    return arriving;
  }

  /** Drops as many of the first `most` statements as reading can go on without. */
  forget(arriving: readonly Arriving[], most: number): void {
    for (let count = Math.min(most, arriving.length - 1); count > 0; count--) {
      const next = arriving[count];
      if (!next) break;
      const { line, statement } = next;
      const opensLine = arriving[count - 1]?.line !== line;
      if (!opensLine && (line.kind !== "prose" || statement.start - line.start < UNSETTLED_OPENING)) continue;
      const kept = this.#remainder.slice((opensLine ? line.start : statement.start) - this.length);
      this.#remainder = opensLine ? kept : line.marker + WORD_JOINER + kept;
      this.#lastRead = this.#remainder.length;
      this.#outline = line.outline;
      return;
    }
  }
}

/** A rule under a line with a bar makes it a table's header, and a later field can say what a JSON object is about. */
function mayBeReadAgain({ statement, line }: Arriving, text: string, offset: number): boolean {
  const end = statement.end - offset;
  if (line.kind === "json") return text.length - end < NAME_WITHIN && !text.includes("}", end);
  if (line.outline.columns || text.length - end > UNSETTLED_OPENING) return false;
  const lineEnd = text.indexOf("\n", end);
  const nearby = text.slice(
    Math.max(line.start - offset, end - UNSETTLED_OPENING),
    lineEnd < 0 ? end + UNSETTLED_OPENING : lineEnd,
  );
  return nearby.includes("|") && (lineEnd < 0 || !text.includes("\n", lineEnd + 1));
}

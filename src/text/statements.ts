import { JSON_START, type Leaf, leavesOf } from "./json.ts";
import { readQuantities } from "./quantities.ts";
import { fold, type Piece, scan } from "./scan.ts";
import { LONGEST_SENTENCE, sentencesOf } from "./sentences.ts";
import { markStances } from "./stance.ts";
import { isVerb, type Span, Stance, type Token } from "./token.ts";
import { languageOf, tokenize } from "./tokenize.ts";
import { visible } from "./visible.ts";

/** Some words, as tokens for the rules and as text for a model. */
export interface Wording {
  text: string;
  tokens: Token[];
}

/** A sentence, list item, table cell, JSON leaf or line of code: the unit that is judged. */
export interface Statement extends Span, Wording {
  /** The headings, list items and keys that it stands under. */
  heading: Wording;
  language: number;
  /** Its words were put together from several places, so its tokens do not lie at its span. */
  isComposed: boolean;
}

/** What the lines so far mean for the next one. */
export interface Outline {
  title: Wording;
  leadIns: (Wording & { indent: number })[];
  columns: string[] | undefined;
}

export interface Line {
  start: number;
  kind: "prose" | "title" | "row" | "json";
  /** Its bullet or number. */
  marker: string;
  /** As it was before this line. */
  outline: Outline;
}

/** For reading a text in parts. `onLine` is told of each line before its statements, and gives the next part's start. */
interface Resumption {
  offset?: number;
  outline?: Outline | undefined;
  onLine?: (line: Line) => void;
}

/** More words than this are prose, and not a heading or a table's label. */
const LONGEST_HEADING = 40;
const LONGEST_LABEL = 80;
const DEEPEST_LIST = 4;

const LIST_ITEM = /^(\s{0,16})(?:[-*+•]|\d{1,3}[.)])\s+|^( {2,16})/;
const TITLE = /^\s{0,3}(?:#{1,6}\s|\*\*[^*]{1,200}\*\*:?\s{0,4}$)/;
const RULE_OR_FENCE = /^[\s|:-]*$|^\s*```\w*\s*$/;
/** JSON within a line needs a key or a line break to show it, since prose has brackets too. */
const INLINE_JSON = /\[?\{ ?"[^"]{1,100}" ?:|\[?[{[](?=\s{0,8}$)/;
const QUOTED_LINK = /^\["[^"]*"\]\(/;
/** A JSON string that is more than a value, and is read as a text of its own. */
const PROSE = /\n|[.!?。]\s*\p{L}.* |^\s*[{[]|.{100}/su;

export const NO_WORDING: Wording = { text: "", tokens: [] };

/** Reads a text, whether plain, Markdown or JSON, one statement at a time. */
export function* statementsOf(text: string, { offset = 0, outline, onLine }: Resumption = {}): Generator<Statement> {
  const folded = fold(text);
  let { title, leadIns, columns }: Outline = outline ?? { title: NO_WORDING, leadIns: [], columns: undefined };

  for (let start = 0, end = 0, lineEnd = -1; start < folded.length; start = end === lineEnd ? end + 1 : end) {
    if (start > lineEnd) lineEnd = (folded.indexOf("\n", start) + 1 || folded.length + 1) - 1;
    end = lineEnd;
    const tell = (kind: Line["kind"], marker = "") =>
      onLine?.({ start: offset + start, kind, marker, outline: { title, leadIns, columns } });

    const json = jsonIn(text, start, end);
    if (json === start) {
      tell("json");
      end = yield* jsonStatements(text, start, offset, together(title, ...leadIns));
      continue;
    }
    end = json ?? end;

    const line = folded.slice(start, end);
    if (RULE_OR_FENCE.test(line)) {
      if (!line.includes("|")) columns = undefined;
      continue;
    }
    if (line.trimStart().startsWith("|") || (line.includes("|") && (columns || isAboveRule(folded, end)))) {
      tell("row");
      const cells = cellsOf(text.slice(start, end), offset + start);
      const isHeader = isAboveRule(folded, end);
      // A header with a number may hold a fact of its own.
      if (!isHeader || /\d/.test(line))
        yield* rowStatements(cells, columns ?? [], together(title, leadIns[0] ?? NO_WORDING));
      if (isHeader) columns = cells.map(labelOf);
      continue;
    }

    const [marker = "", beforeBullet, indented] = LIST_ITEM.exec(line) ?? [];
    const indent = (beforeBullet ?? indented)?.length ?? -1;
    const isTitleLine = TITLE.test(line);
    tell(isTitleLine ? "title" : "prose", marker);
    // A line that ends in a colon introduces the next, even where that has no bullet.
    leadIns = leadIns
      .filter(
        (leadIn) =>
          leadIn.indent < indent ||
          (leadIns.length === 1 && leadIn.indent < 0 && !isTitleLine && endsInColon(leadIn.tokens)),
      )
      .slice(-DEEPEST_LIST);
    const heading = isTitleLine ? NO_WORDING : together(title, ...leadIns);
    let last = NO_WORDING;
    for (const pieces of sentencesOf(line.slice(marker.length), offset + start + marker.length)) {
      const span = { start: pieces[0]?.start ?? 0, end: pieces.at(-1)?.end ?? 0 };
      const statement = statementOf(
        pieces,
        writtenAt(text, span.start - offset, span.end - offset),
        heading,
        span,
        false,
      );
      last = statement.tokens.length > LONGEST_HEADING ? NO_WORDING : statement;
      yield statement;
    }
    if (isTitleLine) title = last;
    else leadIns = [...(indent < 0 ? [] : leadIns), { indent, text: last.text, tokens: last.tokens }];
  }
}

export function read(text: string): Statement[] {
  return [...statementsOf(visible(text))];
}

/** It opens a section, which may be about something else than the one before. */
export function isTitle({ text }: Statement): boolean {
  return TITLE.test(text);
}

/** The tokens that say something: all but grammar and marks. */
export function wordsOf(statements: readonly Pick<Wording, "tokens">[]): Token[] {
  const words: Token[] = [];
  for (const { tokens } of statements) for (const token of tokens) if (token.weight > 0) words.push(token);
  return words;
}

function statementOf(
  pieces: readonly Piece[],
  text: string,
  heading: Wording,
  span: Span,
  isComposed: boolean,
): Statement {
  const language = languageOf(pieces);
  const tokens = readQuantities(tokenize(pieces, language), language);
  markStances(tokens);
  const inherited = stanceUnder(heading.tokens, tokens);
  if (inherited) for (const token of tokens) token.stance |= inherited;
  return { text, tokens, heading, language, isComposed, start: span.start, end: span.end };
}

/** One statement of words that stand in several places. */
function composed(text: string, heading: Wording, span: Span): Statement {
  return statementOf([...scan(fold(text), 0)].slice(0, LONGEST_SENTENCE), text, heading, span, true);
}

/** With the stars and backticks at its edges, which the scanner skips: the first may begin a code, as in "*86". */
function writtenAt(text: string, start: number, end: number): string {
  let [from, to] = [start, end];
  while (from > start - 3 && /[*`]/.test(text[from - 1] ?? "")) from--;
  while (to < end + 3 && /[*`]/.test(text[to] ?? "")) to++;
  return text.slice(from, to);
}

function together(...parts: Wording[]): Wording {
  const [first = NO_WORDING, ...rest] = parts.filter(({ text }) => text);
  return rest.reduce((a, b) => ({ text: `${a.text} ${b.text}`, tokens: [...a.tokens, ...b.tokens] }), first);
}

/**
 * What stands under "Common myths" is not asserted, nor is an item that completes "We do not accept:". A question as a
 * heading is only a topic, and "No hidden fees" denies nothing below it.
 */
function stanceUnder(heading: readonly Token[], own: readonly Token[]): number {
  const last = heading.at(-1);
  if (!last || (last.role === "mark" && !endsInColon(heading))) return 0;
  const isDenying = ({ role, clause }: Token) => (role === "not" || role === "barred") && clause === last.clause;
  const completesDenial = endsInColon(heading) && heading.some(isDenying) && !own.some(isVerb);
  return last.stance & (Stance.former | Stance.doubted | (completesDenial ? Stance.denied : 0));
}

function endsInColon(tokens: readonly Token[]): boolean {
  return tokens.at(-1)?.word.form === ":";
}

function jsonIn(text: string, start: number, end: number): number | undefined {
  const opensAt = (at: number) => {
    JSON_START.lastIndex = at;
    return JSON_START.test(text);
  };
  if (opensAt(start) && !QUOTED_LINK.test(text.slice(start, start + 200))) return start;
  const at = text.slice(start, end).search(INLINE_JSON);
  return at >= 0 && opensAt(start + at) ? start + at : undefined;
}

/** Returns where the JSON ends. */
function* jsonStatements(text: string, from: number, offset: number, above: Wording): Generator<Statement, number> {
  let last = { path: "", heading: above };
  const under = (path: string) => {
    if (path !== last.path) last = { path, heading: together(above, composed(path, NO_WORDING, { start: 0, end: 0 })) };
    return last.heading;
  };
  const leaves = leavesOf(text, from);
  for (let next = leaves.next(); ; next = leaves.next()) {
    if (next.done) return next.value;
    yield* leafStatements(next.value, offset, under);
  }
}

function* leafStatements(
  { label, value, path, start, end }: Leaf,
  offset: number,
  under: (path: string) => Wording,
): Generator<Statement> {
  const span = { start: offset + start, end: offset + end };
  const shown = visible(value);
  if (!PROSE.test(shown)) {
    yield composed(label ? `${label}: ${shown}` : shown, under(path), span);
    return;
  }
  const heading = under(`${path} ${label}`.trim());
  // Escapes only shorten a string, so each place in it is at or before its place in the JSON.
  const shift = span.end - 1 - shown.length;
  for (const inner of statementsOf(shown)) {
    const place = { start: Math.max(span.start, shift + inner.start), end: shift + inner.end };
    yield { ...inner, ...place, heading: together(heading, inner.heading), isComposed: true };
  }
}

function isAboveRule(text: string, lineEnd: number): boolean {
  return /^\s*\|?\s*:?-+:?\s*\|/.test(text.slice(lineEnd, lineEnd + 200));
}

type Cell = Span & { text: string };

function cellsOf(line: string, offset: number): Cell[] {
  let at = offset;
  const cells = line.split("|").map((padded) => {
    const text = padded.trim();
    const start = at + padded.indexOf(text);
    at += padded.length + 1;
    return { text, start, end: start + text.length };
  });
  return line.trimStart().startsWith("|") ? cells.slice(1) : cells;
}

function labelOf(cell: Cell | undefined): string {
  return cell && cell.text.length <= LONGEST_LABEL ? cell.text : "";
}

/** Each cell is read as "row label: column label: cell". */
function* rowStatements(cells: readonly Cell[], columns: readonly string[], above: Wording): Generator<Statement> {
  const [first] = cells;
  if (!first) return;
  // The first column's label, such as "Plan", helps to name a row, and would only clutter a model's text.
  const heading = {
    text: above.text,
    tokens: [...above.tokens, ...composed(columns[0] ?? "", NO_WORDING, first).tokens],
  };
  const isLabelled = labelOf(first) !== "" && cells.some(({ text }, i) => i > 0 && text);
  for (const [i, cell] of cells.entries()) {
    // A first cell with a number may be a value too.
    const isLabel = i === 0 && isLabelled;
    if (isLabel && !/\d/.test(cell.text)) continue;
    const labels = [isLabelled && !isLabel ? first.text : "", i > 0 && columns[i]]
      .filter(Boolean)
      .map((label) => `${label}: `);
    for (const pieces of sentencesOf(fold(cell.text), 0)) {
      const [from, to] = [pieces[0]?.start ?? 0, pieces.at(-1)?.end ?? 0];
      const span = { start: isLabelled ? first.start : cell.start + from, end: cell.start + to };
      yield composed(labels.join("") + writtenAt(cell.text, from, to), heading, span);
    }
  }
}

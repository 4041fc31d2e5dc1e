import { ENGLISH } from "./languages/lexicon.ts";
import { readQuantities } from "./quantities.ts";
import { fold, type Piece, scan } from "./scan.ts";
import { markStances } from "./stance.ts";
import { type Span, Stance, type Token } from "./token.ts";
import { languageOf, tokenize } from "./tokenize.ts";
import { wordOf } from "./word.ts";

/** A sentence, list item or table cell: the unit that is judged. */
export interface Statement extends Span {
  tokens: Token[];
  /** The headings and list items that it stands under. */
  heading: readonly Token[];
  language: number;
  /** Its words are those of a question, to which the text at its span says yes or no. */
  isImplied: boolean;
}

/** What the lines so far mean for the next one. */
export interface Outline {
  title: Token[];
  leadIns: { indent: number; tokens: Token[] }[];
  columns: Piece[][] | undefined;
}

export interface Line {
  start: number;
  kind: "prose" | "title" | "row";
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

/** A sentence with no end in sight is cut, so that work on it stays bounded. The overlap keeps a claim in one piece. */
const LONGEST_SENTENCE = 200;
const OVERLAP = 16;
/** More words than this are prose, and not a heading or a table's label. */
const LONGEST_HEADING = 40;
const DEEPEST_LIST = 4;

const LIST_ITEM = /^(\s{0,16})(?:[-*+•]|\d{1,3}[.)])\s+/;
const TITLE = /^\s{0,3}(?:#{1,6}\s|\*\*[^*]{1,200}\*\*:?\s{0,4}$)/;
const TABLE_RULE = /^[\s|:-]+$/;
const ABBREVIATIONS = new Set(
  "mr mrs ms dr prof st jr sr vs approx ca inc ltd co corp dept est max min jan feb mar apr jun jul aug sep sept oct nov dec".split(
    " ",
  ),
);
const COLON = wordOf(":", "mark");

/** Reads a text, plain or Markdown, one statement at a time. */
export function* statementsOf(text: string, { offset = 0, outline, onLine }: Resumption = {}): Generator<Statement> {
  const folded = fold(text);
  let { title, leadIns, columns }: Outline = outline ?? { title: [], leadIns: [], columns: undefined };

  for (let start = 0, end = 0; start < folded.length; start = end + 1) {
    end = folded.indexOf("\n", start);
    if (end < 0) end = folded.length;
    const line = folded.slice(start, end);
    if (TABLE_RULE.test(line)) {
      if (!line.includes("|")) columns = undefined;
      continue;
    }
    if (line.trimStart().startsWith("|") || (line.includes("|") && (columns || isAboveRule(folded, end)))) {
      onLine?.({ start: offset + start, kind: "row", marker: "", outline: { title, leadIns, columns } });
      const cells = cellsOf(line, offset + start);
      if (isAboveRule(folded, end)) columns = cells;
      else yield* rowStatements(cells, columns ?? [], [...title, ...(leadIns[0]?.tokens ?? [])]);
      continue;
    }

    const [marker = "", spaces] = LIST_ITEM.exec(line) ?? [];
    const indent = spaces?.length ?? -1;
    const isTitle = TITLE.test(line);
    onLine?.({
      start: offset + start,
      kind: isTitle ? "title" : "prose",
      marker,
      outline: { title, leadIns, columns },
    });
    // A line that ends in a colon introduces the next, even where that has no bullet.
    leadIns = leadIns
      .filter((leadIn) => leadIn.indent < indent || (indent < 0 && !isTitle && endsInColon(leadIn.tokens)))
      .slice(-DEEPEST_LIST);
    const heading = isTitle ? [] : [...title, ...leadIns.flatMap(({ tokens }) => tokens)];
    let last: Token[] = [];
    for (const pieces of sentencesOf(line.slice(marker.length), offset + start + marker.length)) {
      const statement = statementOf(pieces, heading);
      last = statement.tokens;
      yield statement;
    }
    if (last.length > LONGEST_HEADING) last = [];
    if (isTitle) title = last;
    else if (indent < 0) leadIns = [{ indent, tokens: last }];
    else leadIns.push({ indent, tokens: last });
  }
}

export function read(text: string): Statement[] {
  return [...statementsOf(text)];
}

/** The tokens that say something: all but grammar and marks. */
export function wordsOf(statements: readonly Statement[]): Token[] {
  const words: Token[] = [];
  for (const { tokens } of statements) for (const token of tokens) if (token.weight > 0) words.push(token);
  return words;
}

function statementOf(pieces: readonly Piece[], heading: readonly Token[], span?: Span): Statement {
  const language = languageOf(pieces);
  const tokens = readQuantities(tokenize(pieces, language), language);
  markStances(tokens);
  const inherited = headingStance(heading);
  if (inherited) for (const token of tokens) token.stance |= inherited;
  return {
    tokens,
    heading,
    language,
    isImplied: false,
    start: span?.start ?? pieces[0]?.start ?? 0,
    end: span?.end ?? pieces.at(-1)?.end ?? 0,
  };
}

/** What stands under "Common myths" or "We do not accept:" is not asserted. A question as a heading is only a topic. */
function headingStance(heading: readonly Token[]): number {
  const last = heading.at(-1);
  if (!last || (last.role === "mark" && !endsInColon(heading))) return 0;
  return last.stance & (Stance.denied | Stance.former | Stance.doubted);
}

function endsInColon(tokens: readonly Token[]): boolean {
  return tokens.at(-1)?.word.form === ":";
}

function* sentencesOf(line: string, offset: number): Generator<Piece[]> {
  let sentence: Piece[] = [];
  for (const piece of scan(line, offset)) {
    if (endsBefore(sentence, piece)) {
      yield sentence;
      sentence = [];
    } else if (sentence.length >= LONGEST_SENTENCE) {
      yield sentence;
      sentence = sentence.slice(-OVERLAP);
    }
    sentence.push(piece);
  }
  if (sentence.length > 0) yield sentence;
}

function endsBefore(sentence: readonly Piece[], next: Piece): boolean {
  const closesQuote = sentence.at(-1)?.word.form === '"';
  const at = sentence.length - (closesQuote ? 2 : 1);
  const stop = sentence[at]?.word;
  if (stop?.kind !== "mark") return false;
  if ("。！？".includes(stop.form)) return true;
  if (!".!?".includes(stop.form) || sentence.at(-1)?.end === next.start) return false;
  if (closesQuote || sentence[at - 1]?.word.form === ".") return next.word.letterCase !== "lower";
  const before = sentence[at - 1]?.word;
  // Some names end in a mark: "Yahoo! is …".
  if (stop.form === "!" && before?.letterCase === "capital" && !before.listing)
    return next.word.letterCase !== "lower" || next.word.kind !== "letters";
  if (stop.form !== "." || !before) return true;
  if (before.kind === "digits")
    return !(
      before.form.length <= 2 && next.word.listing?.meanings.some((meaning, language) => language > 0 && meaning?.month)
    );
  const isInitial =
    before.form.length === 1 && before.letterCase === "capital" && !next.word.listing && !next.word.inDictionary;
  return (
    !isInitial &&
    !(
      ABBREVIATIONS.has(before.form) &&
      (next.word.kind !== "letters" || next.word.letterCase === "lower" || before.letterCase === "capital")
    )
  );
}

function isAboveRule(text: string, lineEnd: number): boolean {
  return /^\s*\|?\s*:?-+:?\s*\|/.test(text.slice(lineEnd, lineEnd + 200));
}

function cellsOf(line: string, offset: number): Piece[][] {
  const cells: Piece[][] = [[]];
  for (const piece of scan(line, offset)) {
    if (piece.word.form === "|" || cells.at(-1)?.length === LONGEST_SENTENCE) cells.push([]);
    if (piece.word.form !== "|") cells.at(-1)?.push(piece);
  }
  return line.trimStart().startsWith("|") ? cells.slice(1) : cells;
}

/** Each cell is read as "row label: column label: cell". */
function* rowStatements(
  cells: readonly Piece[][],
  columns: readonly Piece[][],
  heading: readonly Token[],
): Generator<Statement> {
  const label = (cell: readonly Piece[] = []) =>
    cell.length > 0 && cell.length <= LONGEST_HEADING ? [...cell, { word: COLON, start: 0, end: 0 }] : [];
  for (const [i, cell] of cells.entries()) {
    const last = cell.at(-1);
    if (!cell[0] || !last) continue;
    const lead = i === 0 ? [] : label(cells[0]);
    const span = { start: (lead[0] ?? cell[0]).start, end: last.end };
    yield statementOf(
      [...lead, ...label(columns[i]), ...cell],
      [...heading, ...(i === 0 ? [] : tokenize(label(columns[0]).slice(0, -1), ENGLISH))],
      span,
    );
  }
}

import type { Passage } from "../../../platform/documents/document.ts";
import { paced } from "../../../platform/pace.ts";
import { isMeasure } from "../../../text/quantities.ts";
import { isReply, isStrong } from "../../../text/token.ts";
import { tokensOf } from "../sources/touch/page.ts";
import { type Candidate, LONGEST_FACT, LONGEST_QUESTION, labelsOf, QUESTION, withLabels } from "./candidate.ts";
import * as cues from "./cues.ts";

/** An answer's first sentences say what is so, and the rest elaborates. */
const ANSWER_SENTENCES = 2;
const LEAST_WORDS = 3;
/** A reply or a figure with more words around it is a sentence. */
const FEW_WORDS = 4;
/** A longer label or value is a sentence that happens to stand in a table. */
const LONGEST_LABEL = 80;
const LONGEST_VALUE = 120;
/** A longer sentence explains, and its figure is by the way. */
const LONGEST_STATEMENT = 200;

const ENDED = /[.。]["')]?$/;
const LABELLED = /^\p{L}[^:]{2,}: \S/u;
const SPEAKER = /^(Q|A|Question|Answer) ?\d{0,2}[:.] */;
/** Without its footnote it may be false. */
const FOOTNOTED = /\^|\S[*†‡]|[\d.,][⁰¹²³⁴-⁹]/;
const CODE = /[{}<>=]|\w\(\)|~~/;

/** The facts that a page's layout and wording give away, the surest kinds first. */
export async function findByRules(article: readonly Passage[]): Promise<Candidate[]> {
  const title = article.find(({ kind }) => kind === "heading")?.text;
  const passages = article.filter(({ headings }) => !headings.some((heading) => cues.NOT_FACTS.test(heading)));
  const taken = new Set<Passage>();
  const found: Candidate[] = [];
  for (const find of [answerAt, valueAt, statementAt]) {
    for await (const at of paced(passages.keys())) {
      const candidate = find(passages, at, title);
      if (!candidate || candidate.passages.some((passage) => taken.has(passage))) continue;
      if (candidate.correct.length > LONGEST_FACT || (candidate.question?.length ?? 0) > LONGEST_QUESTION) continue;
      for (const passage of candidate.passages) taken.add(passage);
      found.push(candidate);
    }
  }
  return found;
}

type Finder = (passages: readonly Passage[], at: number, title: string | undefined) => Candidate | undefined;

/** A question, and the opening of the paragraph that is under it or that it opens. */
const answerAt: Finder = (passages, at, title) => {
  const [before, asked, first, second] = [-1, 0, 1, 2].map((offset) => passages[at + offset]);
  if (!asked || !first || !isQuestion(asked.text) || first.kind === "heading" || first.kind === "cell")
    return undefined;
  const isList = first.kind === "item" && second?.kind === "item" && second.block !== first.block;
  const isAnswer =
    asked.kind === "heading"
      ? first.headings.at(-1) === asked.text && !isList
      : first.block === asked.block && before?.block !== asked.block;
  if (!isAnswer) return undefined;

  const paragraph = passages.slice(at + 1, at + 2 + ANSWER_SENTENCES).filter(({ block }) => block === first.block);
  if (paragraph.some(({ text }) => text.length > 2 * LONGEST_FACT)) return undefined;
  const opensWithReply = isBareReply(first);
  const most = ANSWER_SENTENCES + Number(opensWithReply);
  const end = paragraph.findIndex((each, i) => i === most || !(states(each) || (i === 0 && opensWithReply)));
  const answer = end < 0 ? paragraph : paragraph.slice(0, end);
  if (answer.length === 0 && !isValue(first)) return undefined;
  const quoted = answer.length > 0 ? answer : [first];
  const correct = quoted.map(spoken).join(" ");
  if (asked.kind === "heading") return { question: questionOver(asked.headings, title), correct, passages: quoted };
  return { question: questionOver([...asked.headings, asked.text], title), correct, passages: [asked, ...quoted] };
};

/** A table's cell under its row and column, or a definition under its term. */
const valueAt: Finder = (passages, at, title) => {
  const passage = passages[at] as Passage;
  const isDefinition = passage.within === "definition" && passages[at - 1]?.kind === "heading";
  const isCell = passage.kind === "cell" && passages[at - 1]?.block === passage.block;
  const labels = isDefinition ? passage.headings.slice(-1) : isCell ? labelsOf(passage) : [];
  const named = labels.map(withoutColon).join(", ");
  if (!/\p{L}/u.test(named) || labels.some((label) => label.length > LONGEST_LABEL || CODE.test(label)))
    return undefined;

  const isShortDefinition =
    isDefinition && passages[at + 1]?.block !== passage.block && passage.text.length <= LONGEST_VALUE;
  if (!isValue(passage) && !(isShortDefinition && isPlain(passage) && !QUESTION.test(passage.text))) return undefined;
  const value = cues.TICK.test(passage.text) ? "yes" : cues.CROSS.test(passage.text) ? "no" : passage.text;
  const topic = topicOf(withoutLeadIn(isDefinition ? passage.headings.slice(0, -1) : passage.headings), title);
  return { question: joined([topic, named]), correct: `${named}: ${value}`, passages: [passage] };
};

/** A sentence that gives a price, a limit, a period or a plain yes or no. */
const statementAt: Finder = (passages, at, title) => {
  const passage = passages[at] as Passage;
  const { kind, within, text } = passage;
  if (kind === "heading" || kind === "cell" || within === "steps" || text.length > LONGEST_STATEMENT) return undefined;
  if (!hasFigure(passage) && !(cues.VERDICT.test(text) && !cues.SUPPOSITION.test(text))) return undefined;
  if (!states(passage) || passage.headings.some((heading) => cues.ASKS_READER.test(heading))) return undefined;
  const [before, after] = [at - 1, at + 1]
    .map((near) => passages[near])
    .map((near) => (near?.block === passage.block ? near : undefined));
  const leans = (each: Passage) => cues.LEANS_BACK.test(each.text);
  if (leans(passage) && (!before || leans(before) || !states(before))) return undefined;
  if (before && cues.EXAMPLE.test(before.text)) return undefined;
  const isQualified = after && cues.EXCEPTION.test(after.text) && states(after);
  const quoted = [leans(passage) && before, passage, isQualified && after].flatMap((each) => each || []);
  const correct = withLabels({ labels: passage.labels, text: quoted.map(spoken).join(" ") });
  return { question: questionOver(passage.headings, title), correct, passages: quoted };
};

const spoken = ({ text }: Pick<Passage, "text">) => text.replace(SPEAKER, "");
const withoutColon = (text: string) => text.replace(/ ?[:：]$/, "");
/** A table has labels of its own, and the sentence that introduces it adds nothing. */
const withoutLeadIn = (headings: string[]) => headings.filter((each, at) => at === 0 || each === withoutColon(each));
const joined = (parts: (string | undefined)[]) => [...new Set(parts.filter(Boolean))].join(": ") || undefined;

function isQuestion(heading: string): boolean {
  return QUESTION.test(heading) && !cues.ASKS_READER.test(spoken({ text: heading }));
}

function isBareReply(passage: Passage): boolean {
  const [first, ...others] = tokensOf(spoken(passage));
  return first !== undefined && isReply(first) && others.length < FEW_WORDS;
}

/** Neither a step, an example nor an advertisement. */
function isPlain(passage: Passage): boolean {
  const text = spoken(passage);
  const { POINTS_AWAY, EXAMPLE, INSTRUCTION, MARKETING, STAMP } = cues;
  return ![CODE, FOOTNOTED, POINTS_AWAY, EXAMPLE, INSTRUCTION, MARKETING, STAMP].some((cue) => cue.test(text));
}

/** A whole sentence that says what is so. */
function states(passage: Passage): boolean {
  const text = spoken(passage);
  const isEnded = ENDED.test(text) || (passage.kind === "item" && /[\p{L}\d%)]$/u.test(text));
  const opens = !/^(\p{Ll}+ |[^\p{L}\d"'$€£¥])/u.test(text);
  return isEnded && opens && isPlain(passage) && (tokensOf(text).length >= LEAST_WORDS || LABELLED.test(text));
}

/** A price, a period or a size, or a count that is called a limit. */
function hasFigure({ text }: Passage): boolean {
  const isLimit = cues.LIMIT.test(text);
  return tokensOf(text).some(({ quantity, start, end }) => {
    if (!quantity) return false;
    // "A day" and "one" are more often figures of speech.
    const isWritten = /\d/.test(text.slice(start, end)) || !/^(an?|one|first|second)\b/i.test(text.slice(start, end));
    return isWritten && (isMeasure(quantity) || quantity.dimension === "clock" || isLimit);
  });
}

function isValue(passage: Passage): boolean {
  const { text } = passage;
  if ([cues.PLAIN_VALUE, cues.TICK, cues.CROSS].some((cue) => cue.test(text))) return true;
  if (text.length > LONGEST_VALUE || !isPlain(passage)) return false;
  const tokens = tokensOf(text);
  return hasFigure(passage) || (tokens[0]?.quantity !== undefined && /^\d/.test(text) && tokens.length <= FEW_WORDS);
}

/** The question that a passage stands under, with its topic if it names none: "How much is it?" Or else its topic. */
function questionOver(headings: readonly string[], title: string | undefined): string | undefined {
  const nearest = headings.at(-1) ?? "";
  if (!isQuestion(nearest)) return topicOf(headings, title);
  const asked = spoken({ text: nearest });
  const tokens = tokensOf(asked);
  const standsAlone = tokens.some(isStrong) && !tokens.some(({ role }) => role === "pronoun");
  return standsAlone ? asked : joined([topicOf(headings.slice(0, -1), title), asked]);
}

/** The page's title and the two nearest headings, since "Price" under "Pro" needs both. */
function topicOf(headings: readonly string[], title: string | undefined): string | undefined {
  const namesNothing = (heading: string) =>
    heading.length > LONGEST_LABEL ||
    [cues.EMPTY_HEADING, cues.POINTS_AWAY, cues.LEANS_BACK].some((cue) => cue.test(heading));
  const naming = (all: readonly string[]) => all.map(withoutColon).filter((each) => !namesNothing(each));
  const first = headings[0] ?? title ?? "";
  return joined([...naming([first]), ...naming(headings.slice(1)).slice(-2)]);
}

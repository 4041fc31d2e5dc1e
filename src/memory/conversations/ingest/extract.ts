import type { Said } from "../../../../drizzle/schema/conversations.ts";
import { tellingTermsOf } from "../drift/gist.ts";
import { lineOf, shorten } from "../topics/text.ts";

export interface Description {
  label: string;
  summary: string;
}

/** About 200 tokens, so that the default budget holds five topics. */
const SUMMARY_LENGTH = 800;
const SENTENCE_LENGTH = 300;
/** Of each message. Past this it is a list or a log. */
const MOST_SENTENCES = 40;
const LABEL_WORDS = 4;
const LABEL_LENGTH = 80;
/** A message names its subject early. */
const READ_FOR_LABEL = 500;
/** What the user said is what memory is for, and figures and codes are what a model cannot guess again. */
const EMPHASIS = { user: 2, figure: 1.5, name: 1.5 };
/** Short words are mostly grammar, in languages for which we list none. From this length on, a word counts in full. */
const FULL_WORD = 6;

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });
const words = new Intl.Segmenter("en", { granularity: "word" });

/** A label and a summary in the messages' own words. */
export function extractDescription(messages: readonly Said[]): Description {
  return { label: labelOf(messages), summary: summaryOf(messages) };
}

const emphasisOf = ({ role }: Said) => (role === "user" ? EMPHASIS.user : 1);

/** The words that come up most, in the order in which they first did. */
function labelOf(messages: readonly Said[]): string {
  const found = new Map<string, { word: string; weight: number; place: number }>();
  for (const message of messages) {
    const text = message.content.slice(0, READ_FOR_LABEL).toWellFormed();
    for (const { segment: word, index, isWordLike } of words.segment(text)) {
      const stem = isWordLike && /^\p{L}./u.test(word) && tellingTermsOf(word).join();
      if (!stem) continue;
      const isName = /^\p{Lu}/u.test(word) && /[\p{L},] $/u.test(text.slice(Math.max(0, index - 2), index));
      const entry = found.get(stem) ?? { word, weight: 0, place: found.size };
      entry.weight += emphasisOf(message) * (isName ? EMPHASIS.name : Math.min(1, word.length / FULL_WORD));
      found.set(stem, entry);
    }
  }
  const best = [...found.values()].sort((a, b) => b.weight - a.weight).slice(0, LABEL_WORDS);
  const label = best.sort((a, b) => a.place - b.place).map(({ word }) => word);
  const text = label.join(", ") || messages[0]?.content.replace(/\s+/g, " ").trim() || "Untitled";
  return shorten(text.charAt(0).toUpperCase() + text.slice(1), LABEL_LENGTH);
}

/** All that was said, if that is short. Otherwise the sentences that cover most of it, in their order. */
function summaryOf(messages: readonly Said[]): string {
  const whole = messages.map(lineOf).join("\n");
  if (whole.length <= SUMMARY_LENGTH) return whole;

  const sentencesByMessage = messages.map((message) =>
    sentencesOf(message.content).map((text) => {
      const cost = lineOf({ role: message.role, content: text }).length + 1;
      const emphasis = emphasisOf(message) * (/\d/.test(text) ? EMPHASIS.figure : 1);
      return { text, cost, emphasis, terms: [...new Set(tellingTermsOf(text))] };
    }),
  );
  const candidates = sentencesByMessage.flat();
  const uncovered = new Map<string, number>();
  for (const term of candidates.flatMap(({ terms }) => terms)) uncovered.set(term, (uncovered.get(term) ?? 0) + 1);
  const worthOf = ({ terms, emphasis, cost }: (typeof candidates)[number]) =>
    (emphasis * terms.reduce((sum, term) => sum + Math.sqrt(uncovered.get(term) ?? 0), 0)) / Math.sqrt(cost);

  const chosen = new Set<(typeof candidates)[number]>();
  for (let room = SUMMARY_LENGTH; ; ) {
    const fitting = candidates.filter(({ cost }) => cost <= room).map((each) => ({ each, worth: worthOf(each) }));
    const [best] = fitting.sort((a, b) => b.worth - a.worth);
    if (!best?.worth) break;
    chosen.add(best.each);
    room -= best.each.cost;
    for (const term of best.each.terms) uncovered.delete(term);
  }
  const lines = messages.flatMap(({ role }, i) => {
    const texts = sentencesByMessage[i]?.filter((each) => chosen.has(each)).map(({ text }) => text);
    return texts?.length ? lineOf({ role, content: texts.join(" ") }) : [];
  });
  return lines.join("\n") || shorten(whole, SUMMARY_LENGTH);
}

function sentencesOf(text: string): string[] {
  const found: string[] = [];
  for (const { segment } of sentences.segment(text.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " ")))) {
    if (found.push(shorten(segment.trim(), SENTENCE_LENGTH)) === MOST_SENTENCES) break;
  }
  return found;
}

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GrowingText } from "../../src/memory/corrections/check/growing-text.ts";
import { claim, indexOf } from "../match/cases.ts";
import { damageRuns } from "../support/damage.ts";

const index = indexOf(
  claim("Annual leave is 12 days", "Annual leave is 15 days"),
  claim("Orders ship from Bern", "Orders ship from Basel"),
  claim("Gift cards are refundable", "Gift cards are not refundable"),
  claim("Parental leave is paid", "Parental leave is paid after probation"),
  claim("The Pro plan costs $49 per month", "The Pro plan costs $59 per month"),
  claim("The trial lasts 14 days", "The trial lasts 30 days"),
  claim("Sydney", "Canberra", { question: "What is the capital of Australia?" }),
  claim("年假是12天", "年假是15天"),
  claim("Parking costs 5 euros", "Parking costs 7 euros"),
  claim("Parking costs 7 euros", "Parking costs 5 euros", { domain: "depot" }),
);

const blocksOf = (answer, query) => index.check({ answer, query }).blocks;
const words = (text) => text.match(/\s*\S+|\s+$/g);

/** What a client has been sent after each chunk, up to the one that ends the stream. */
function follow(chunks, query = "") {
  const guard = index.guardStream(query);
  const received = [];
  for (const chunk of chunks) {
    guard.push(chunk);
    received.push(chunks.slice(0, guard.cleared).join(""));
    if (guard.isCaught) break;
  }
  return { received, last: received.at(-1) ?? "", isCaught: guard.isCaught };
}

describe("what is held back", () => {
  test.each([
    ["words", words("Thanks for asking. The office is closed on public holidays, and opens at dawn.")],
    ["letters", [..."Thanks for asking.\n\n- The office is closed"]],
  ])("nothing of an answer that touches no correction, arriving as %s", (_, chunks) => {
    expect(follow(chunks).received).toEqual(chunks.map((_, i) => chunks.slice(0, i + 1).join("")));
  });

  test.each([
    ["You get 12 days of annual leave.", "You get"],
    ["You get 2 weeks as a trial, which lasts that long.", "You get"],
    ["Orders are quick. Bern is where they ship from.", "Orders are quick."],
    ["## Annual leave\n\n- Allowance: 12 days", "## Annual leave\n\n- Allowance:"],
  ])("all from the value on, in %j", (answer, sent) => {
    expect(follow(words(answer)).last).toBe(sent);
    expect(follow([...answer]).last.trimEnd()).toBe(sent);
  });

  test.each([
    "Annual leave is 120 days in the founders' contract.",
    "Annual leave is 12 days longer than it was.",
    "Annual leave is 12 days. That is outdated.",
    "Sick leave is 12 days.",
  ])("%j, only until it is known to be clean", (start) => {
    const answer = `${start} Ask us if in doubt.`;
    expect(follow([...answer]).last).toBe(answer);
  });

  test("a bare reply that agrees with a mistake", () => {
    expect(follow([..."Yes."], "Is annual leave 12 days?").last).toBe("");
  });
});

test("a mistake ends the stream once nothing later could put it right", () => {
  const chunks = words(`Annual leave is 12 days.${" We hope that helps.".repeat(50)}`);
  const { isCaught, received } = follow(chunks);
  expect(isCaught).toBe(true);
  expect(received.length).toBeLessThan(30);
});

const FRAGMENTS = [
  ...["Annual leave is 12 days.", "You get twelve days of annual leave.", "Annual leave is 120 days."],
  ...["Annual leave is 15 days.", "Annual leave used to be 12 days.", "Sick leave is 12 days", "It is 12 days."],
  ...["That is outdated.", "That is outdated advice on parking.", "It is 15 days.", "and annual leave is 15."],
  ...["Orders ship from Bern.", "Orders ship from Bernau.", "Orders do not ship from Bern.", "Bern is lovely."],
  ...["Gift cards are refundable", "Are gift cards refundable?", "Yes.", "No.", "Yes, but only in theory."],
  ...["Parental leave is paid.", "Parental leave is paid after probation.", "Only after probation."],
  ...["The Pro plan costs $49 per month.", "The Pro plan costs $49.99 per month.", "The trial lasts 2 weeks."],
  ...["Sydney", "Canberra, not Sydney.", "年假是12天。", "年假是120天。", "Parking costs 5 euros.", "🙂"],
  ...["\n## Annual leave\n", "\n**1. Annual leave**\n", "\n**Common myths:**\n", "\n- 12 days", "\n  1. 15 days"],
  ...["\n| Benefit | Days |\n|---|---|\n", "| Annual leave | 12 days |\n", "| Sick leave | 12 days |\n"],
  ...["Thanks for asking!", "Dr. A. Theodore said so, approx. 3 times.", "Annual leave:", "(see the handbook)"],
  "We looked through the handbook, the intranet and the notes of last year's meetings to find out what applies to you.",
  "and so on ".repeat(75),
];

const streams = fc.record({
  parts: fc.array(fc.tuple(fc.constantFrom(...FRAGMENTS), fc.constantFrom(" ", " ", " ", "\n", "\n\n")), {
    minLength: 1,
    maxLength: 12,
  }),
  sizes: fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 80 })), { minLength: 1 }),
  query: fc.constantFrom(
    "",
    "How much annual leave do I get?",
    "Is annual leave 12 days?",
    "What is the capital of Australia?",
  ),
});

test("however an answer is cut, no prefix sent is blocked, no mistake is sent, and a clean answer is not stopped", () => {
  const seen = { clean: 0, blocked: 0, caught: 0 };
  const holds = fc.property(streams, ({ parts, sizes, query }) => {
    const answer = parts.flat().join("");
    const chunks = [];
    for (let at = 0; at < answer.length; at += chunks.at(-1).length) {
      chunks.push(answer.slice(at, at + sizes[chunks.length % sizes.length]));
    }
    const { received, last, isCaught } = follow(chunks, query);
    for (const prefix of new Set(received)) expect(blocksOf(prefix, query), prefix).toEqual([]);

    const blocks = blocksOf(answer, query);
    for (const { span } of blocks) expect(last.length, last).toBeLessThan(span.end);
    if (blocks.length === 0) expect(isCaught).toBe(false);
    seen[isCaught ? "caught" : blocks.length > 0 ? "blocked" : "clean"]++;
  });
  fc.assert(holds, { seed: 5, numRuns: 300 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(20);
});

test("with any characters in it, even cut in half, what is cleared only grows and holds no mistake", () => {
  const noise = fc.oneof(
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.constantFrom("\0", "\ud83d", "\r", "\u0301", "\u200b", "\u202e", "İ", "ﬁ", "½", "\\", "```", "**", "|", "<!--"),
  );
  const answers = fc.array(fc.oneof(fc.constantFrom(...FRAGMENTS.slice(0, -1)), noise), { maxLength: 10 });
  const holds = fc.property(answers, fc.integer({ min: 1, max: 9 }), (parts, size) => {
    const answer = parts.join(" ");
    const { received, last } = follow(answer.match(new RegExp(`.{1,${size}}`, "gs")) ?? []);
    const lengths = received.map((prefix) => prefix.length);
    expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
    for (const { span } of blocksOf(answer, "")) expect(last.length, last).toBeLessThan(span.end);
  });
  fc.assert(holds, damageRuns(100));
});

test.each([
  ["one paragraph", "Sick leave is 12 days. "],
  ["one sentence", "and so on "],
  ["one table row", "| cell "],
  ["no words", "* "],
])("reads a long answer of %s a bounded number of times over", (_, unit) => {
  const tokensRead = (repeats) => {
    const text = new GrowingText();
    let count = 0;
    for (let i = 0; i < repeats; i++) {
      if (!text.add(unit)) continue;
      const arriving = text.read();
      count += arriving.reduce((sum, { statement }) => sum + statement.tokens.length, 1);
      text.forget(arriving, arriving.findLastIndex(({ isWhole }) => isWhole) + 1);
    }
    return count;
  };
  expect(tokensRead(2400) / tokensRead(600)).toBeLessThan(5);
});

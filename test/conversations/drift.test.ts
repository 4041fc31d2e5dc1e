import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findCuts } from "../../src/memory/conversations/drift/detect.ts";
import { tellingTermsOf } from "../../src/memory/conversations/drift/gist.ts";
import { extractDescription } from "../../src/memory/conversations/ingest/extract.ts";
import { driftSettings } from "../../src/memory/conversations/settings.ts";
import { BREAD, JAPAN, LEAVE, talk } from "./fixtures.ts";

function cutsOf(messages, settings = {}) {
  const turns = messages.map((message) => ({ ...message, terms: [...new Set(tellingTermsOf(message.content))] }));
  return findCuts(turns, { ...driftSettings.parse(settings), floor: 0 }).map(({ at }) => at);
}

describe.each(["intent", "window"])("in %s mode", (mode) => {
  test("a cut falls where the subject changes", () => {
    expect(cutsOf([...JAPAN, ...JAPAN, ...BREAD, ...BREAD, ...LEAVE, ...LEAVE], { mode })).toEqual([8, 16]);
  });

  test("a topic that never ends is cut every 50 messages, even at a threshold of 1", () => {
    expect(cutsOf(Array(30).fill(JAPAN).flat(), { mode })).toEqual([50, 100]);
    expect(cutsOf(Array(8).fill([JAPAN, BREAD]).flat(2), { mode, threshold: 1 })).toEqual([50]);
  });

  test("cuts never move, keep their distance, and are the same when found from the open topic on", () => {
    const messages = fc.array(fc.constantFrom(...JAPAN, ...BREAD, ...LEAVE), { maxLength: 70, size: "max" });
    const settings = fc.record({
      windowSize: fc.integer({ min: 1, max: 8 }),
      minSegmentMessages: fc.integer({ min: 1, max: 6 }),
      threshold: fc.constantFrom(0, 0.1, 0.3, 0.6, 1),
    });
    const holds = fc.property(messages, settings, (all, drift) => {
      const starts = [0];
      for (let end = 1; end <= all.length; end++) {
        const open = starts.at(-1);
        starts.push(...cutsOf(all.slice(open, end), { ...drift, mode }).map((at) => open + at));
      }
      expect(starts.slice(1)).toEqual(cutsOf(all, { ...drift, mode }));
      expect(starts.slice(1).filter((start, i) => start - starts[i] < drift.minSegmentMessages)).toEqual([]);
    });
    fc.assert(holds, { seed: 6, numRuns: 40 });
  });
});

test("an answer or thanks stays with its topic, though it shares no word with it", () => {
  const asked = [...JAPAN.slice(0, 3), { role: "assistant", content: "From which city will you fly?" }];
  expect(cutsOf([...asked, ...talk("Lisbon.", "Noted.")])).toEqual([]);
  expect(cutsOf([...JAPAN, ...talk("Marvellous, thanks!", "You're welcome.")])).toEqual([]);
  expect(cutsOf([...JAPAN, ...talk("Lisbon.", "Noted.")])).toEqual([4]);
});

test("an announced change is one, though words are shared", () => {
  const next = (opening) => talk(`${opening} my laptop broke in April.`, "Which laptop model broke?");
  expect(cutsOf([...JAPAN, ...next("Sadly")])).toEqual([]);
  expect(cutsOf([...JAPAN, ...next("By the way,")])).toEqual([4]);
});

test("Chinese is cut and labelled by its words", () => {
  const travel = talk("我想去京都旅行。", "京都旅行最好在四月。", "京都的寺庙安静吗？", "京都有很多安静的寺庙。");
  const bread = talk("面包发酵失败。", "面包发酵需要酵母。", "酵母放几克？", "酵母放五克。");
  expect(cutsOf([...travel, ...bread])).toEqual([4]);
  expect(extractDescription(travel).label).toContain("京都");
});

test("a long topic's summary is short, keeps its facts and drops its repeats", () => {
  const fact = talk("My Kyoto booking reference is QX-4471.", "Thanks.");
  const { label, summary } = extractDescription([...Array(5).fill(JAPAN).flat(), ...fact, ...JAPAN]);
  expect(label).toMatch(/Japan.*Kyoto/);
  expect(summary.length).toBeLessThanOrEqual(800);
  expect(summary).toContain("user: My Kyoto booking reference is QX-4471.");
  expect(summary.match(/planning a trip/g)).toHaveLength(1);
});

test.each(["🙂".repeat(2000), "x".repeat(4000), ". ".repeat(2000), `${" ".repeat(900)}ok`])(
  "a message without words still gets a label and a summary that can be stored (%#)",
  (content) => {
    for (const text of Object.values(extractDescription(talk(content)))) {
      expect([text.trim() !== "", text.length <= 800, text.isWellFormed()]).toEqual([true, true, true]);
    }
  },
);

import { afterAll, beforeAll, expect, test } from "vitest";
import { check } from "../../src/memory/corrections/check/pipeline.ts";
import { StreamGuard } from "../../src/memory/corrections/check/stream-guard.ts";
import { inferenceOf } from "../../src/memory/corrections/claim/inference.ts";
import { collectionOf } from "../../src/memory/corrections/evaluation/in-memory.ts";
import { readConfig } from "../../src/platform/config.ts";
import { createLog } from "../../src/platform/log.ts";
import { openLocalModels } from "../../src/platform/models/local-models.ts";
import { WITH_MODELS } from "../support/models.ts";
import { correction } from "../words/cases.ts";

const local = openLocalModels(readConfig(WITH_MODELS), createLog("silent"));
const options = { tenantId: "test", urgency: "query", signal: new AbortController().signal };
const verified = [];
let checker;

beforeAll(async () => {
  await Promise.all([local.verifier.load(options.signal), local.claimEmbedder.load(options.signal)]);
  checker = await collectionOf([correction("Annual leave is 12 days", "Annual leave is 15 days")], {
    claims: (texts) => local.claimEmbedder.run(texts, options),
    async infer(...pair) {
      verified.push(pair);
      return inferenceOf((await local.verifier.run([pair], options))[0]);
    },
  });
});
afterAll(() => local.close());

async function follow(answer, query) {
  verified.length = 0;
  const guard = new StreamGuard(checker, { query });
  const chunks = answer.match(/\s*\S+/g);
  const received = [];
  for (const chunk of chunks) {
    await guard.push(chunk);
    received.push(chunks.slice(0, guard.cleared).join(""));
    if (guard.isCaught) break;
  }
  return { received, isCaught: guard.isCaught };
}

const CLOSING = `${" The canteen serves soup on Fridays. Parking is behind the building.".repeat(8)} Goodbye now.`;

test("a sentence with no candidate meets no verifier, and its first words wait for nothing", async () => {
  const { received } = await follow(`Our printers are on the second floor.${CLOSING}`, "Where can I print?");
  expect(verified).toEqual([]);
  expect(received[0]).toBe("Our");
  expect(received.at(-1)).toContain("behind the building.");
});

test.each(["How much time off do I get?", "Where can I print?"])(
  "no word of a reworded mistake's value is sent, asked %j",
  async (query) => {
    const { received, isCaught } = await follow(
      `Thanks for writing to us. Everyone here gets twelve vacation days a year.${CLOSING}`,
      query,
    );
    expect(isCaught).toBe(true);
    expect(received.at(-1)).not.toContain("twelve");
  },
);

test("a near miss is held only until the verifier has cleared it, and is read as in the whole answer", async () => {
  const [answer, query] = [`You get 12 days of sick leave.${CLOSING}`, "How much sick leave do I get?"];
  const { received, isCaught } = await follow(answer, query);
  expect([isCaught, received.at(-1)]).toEqual([false, expect.stringContaining("behind the building.")]);
  const streamed = verified.splice(0);
  await check(checker, { answer, query });
  expect(streamed).not.toEqual([]);
  expect(verified.slice(0, streamed.length)).toEqual(streamed);
});

test("the verifier's work on one answer is bounded, and the words read the rest", async () => {
  verified.length = 0;
  const near = Array.from({ length: 120 }, (_, i) => `Team ${i} gets 12 days of sick leave. Soup is served.`).join(
    "\n\n",
  );
  const { blocks, isCut } = await check(checker, { answer: `${near}\n\nAnnual leave is 12 days.` });
  expect([blocks.length, isCut]).toEqual([1, true]);
  expect(verified.length).toBeLessThanOrEqual(80);
});

// Grafts a travel bot's memory into a writing bot. It needs a running server, and no chat model:
//
//   ERRATA_API_KEY=... node examples/travel-to-writing.mjs
import { setTimeout as sleep } from "node:timers/promises";
import { Errata } from "errata/client";

const errata = new Errata();
const subject = "example-traveller";

const exchanges = [
  ["I'm planning a trip to Japan in April.", "April is cherry blossom season in Japan. Start your trip in Kyoto."],
  ["I love quiet temples, so Kyoto sounds right.", "In Kyoto, visit the Honen-in temple at dawn, before the crowds."],
  ["By the way, I need a new laptop charger.", "Which laptop is the charger for?"],
  ["A laptop with USB-C.", "Any 65 W USB-C charger will power that laptop."],
];

const travel = await errata.call("POST /sessions", { agent: "travel-bot", subject });
await errata.call("POST /sessions/:sessionId/messages", {
  sessionId: travel.sessionId,
  messages: exchanges.flatMap(([asked, answered]) => [
    { role: "user", content: asked },
    { role: "assistant", content: answered },
  ]),
});

// A job sorts the messages into topics.
for (;;) {
  const session = await errata.call("GET /sessions/:sessionId", { sessionId: travel.sessionId });
  if (session.ingestedCount === session.messageCount) break;
  await sleep(200);
}
const { nodes } = await errata.call("GET /sessions/:sessionId/topics", { sessionId: travel.sessionId });
console.log("The travel bot remembers:");
for (const { label } of nodes) console.log(`- ${label}`);

const writing = await errata.call("POST /sessions", { agent: "writing-bot", subject });
await errata.call("POST /sessions/:sessionId/absorb", {
  sessionId: writing.sessionId,
  fromSessionId: travel.sessionId,
  prompt: "the trip to Japan",
});

// With a chat model set, POST /sessions/:sessionId/invoke would answer from this prompt.
const { systemPrompt, tokenCount } = await errata.call("POST /sessions/:sessionId/graft", {
  sessionId: writing.sessionId,
  query: "Write the opening of a blog post about my trip to Japan.",
});
console.log(`\nThe writing bot's prompt (${tokenCount} tokens):\n\n${systemPrompt}`);

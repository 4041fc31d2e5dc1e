import { z } from "zod";
import type { Said } from "../../../../drizzle/schema/conversations.ts";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { examinedText } from "../../../platform/text.ts";
import { shorten } from "../topics/text.ts";
import { MAX_LABEL, MAX_SUMMARY, type Topic } from "../topics/topic.ts";
import { extractDescription } from "./extract.ts";

type Described = Pick<Topic, "label" | "summary" | "summarizedCount">;

/** Gives a topic's label and summary. `earlier` is what it had so far. */
export type Describer = (messages: readonly Said[], isOpen: boolean, earlier?: Described) => Promise<Described>;

const PURPOSE = "topics";
/** An open topic is written anew after this many more messages. By default a prompt holds as many as they are. */
const REWRITE_EVERY = 4;
/** Shared among a topic's messages. It fits a model with a context of 8,000 tokens. */
const CHARACTERS_SHOWN = 20_000;

const INSTRUCTIONS = `You keep an assistant's memory. The messages are one topic of a conversation.
Reply with a JSON object {"label": string, "summary": string}, in the conversation's language.
The label names the topic in at most six words.
The summary takes at most 100 words: what the user wanted, what was answered or decided, and what is still open.
Keep names, figures and dates exactly. Add nothing that was not said.`;

const written = examinedText(100_000).trim().min(1);
const reply = z.object({ label: written, summary: written });

/** Asks the tenant's chat model. With none, or from its first failure on, the words are extracted. */
export function describerFor(ctx: Context, signal: AbortSignal): Describer {
  let hasModel = chatModelOf(ctx, "llm") !== undefined;

  return async (messages, isOpen, earlier) => {
    if (earlier?.summarizedCount) {
      const unread = messages.length - earlier.summarizedCount;
      const { label, summary, summarizedCount } = earlier;
      if (unread === 0 || (isOpen && unread < REWRITE_EVERY)) return { label, summary, summarizedCount };
    }
    if (hasModel) {
      const each = Math.floor(CHARACTERS_SHOWN / messages.length);
      const input = messages.map(({ role, content }) => asData(role, shorten(content, each))).join("");
      const question = { purpose: PURPOSE, instructions: INSTRUCTIONS, input, signal };
      const answer = await askJson(ctx, question, reply).catch(withoutModel(ctx, PURPOSE));
      signal.throwIfAborted();
      if (answer) {
        const [label, summary] = [shorten(answer.label, MAX_LABEL), shorten(answer.summary, MAX_SUMMARY)];
        return { label, summary, summarizedCount: messages.length };
      }
      hasModel = false;
    }
    return { ...extractDescription(messages), summarizedCount: 0 };
  };
}

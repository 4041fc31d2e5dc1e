import { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { ModelFailure } from "../../../platform/models/failure.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { storedText } from "../../../platform/text.ts";
import { saysTheSame } from "../claim/contrast.ts";
import { note, sourceRef } from "../fields.ts";
import { relevantPassages } from "./passages.ts";

const INSTRUCTIONS = `A user of an assistant has sent the text in <message>, in any language. Classify it.

- "correction": it says that the assistant got a fact wrong, and gives the right fact.
- "feedback": it doubts or complains of an answer, and does not give the right fact.
- "none": anything else, such as a question, thanks, a new request, an order about what to say or not to say, or a
  change to the user's own details or wishes.

Reply with only a JSON object, {"type": …, "confidence": …, …}, that has these fields. Use null where one does not apply.
"type": "correction", "feedback" or "none".
"confidence": from 0 to 1, how sure you are of the type and the texts. Below 0.7 if the user hedges.
"wrong": for a correction, the assistant's wrong claim, as one short sentence that names its subject. Null if you
  were not shown what it claimed.
"correct": the user's fact, as one short sentence that names its subject. Word it like "wrong".
"question": the <previous_question> that these answer, worded to stand alone. Null if there is none.
"keywords": up to 5 words for the subject.
"explanation": the reason that the user gives, if any.
"source": the document or link that the user cites, if any.
"topic": for feedback, its subject in 1 to 4 words.

Write in the language of <previous_answer>. Leave out personal details. Add no fact that the user did not give.`;

/** With the message, this fits a model that has 8,000 tokens of context. */
const MAX_ANSWER = 8000;
const MOST_KEYWORDS = 10;
/** What Errata put in the app's prompt, which must not come back as something that the user said. */
const INJECTED = /<correction>[^<]*<\/correction>/g;

/** A field that is missing or unusable costs only itself. */
const given = (text: z.ZodString) => text.nullable().catch(null);
const keyword = storedText(200);

const fields = z.object({
  type: z.enum(["correction", "feedback", "none"]),
  confidence: z.number().min(0).max(1).catch(0),
  wrong: given(note),
  correct: given(note),
  question: given(note),
  keywords: z.array(z.string()).catch([]),
  explanation: given(note),
  source: given(sourceRef),
  topic: given(storedText(500)),
});

/** Models that cannot be held to a schema stray from it in these ways. */
const reply = z.preprocess((object: Record<string, unknown> | undefined) => {
  const { type, confidence, keywords, wrongPattern, correctAnswer, ...others } = object ?? {};
  return {
    wrong: wrongPattern,
    correct: correctAnswer,
    ...others,
    type: typeof type === "string" ? type.trim().toLowerCase() : type,
    confidence: typeof confidence === "string" ? Number(confidence) : confidence,
    keywords: typeof keywords === "string" ? keywords.split(",") : keywords,
  };
}, fields);

export interface Exchange {
  message: string;
  previousAnswer?: string;
  previousQuestion?: string;
}

export interface Extracted {
  wrong?: string;
  correct: string;
  question?: string;
  keywords: string[];
  explanation?: string;
  source?: string;
}

export type Extraction = { confidence: number } & (
  | { type: "correction"; correction: Extracted }
  | { type: "feedback"; topic: string }
  | { type: "none" }
);

/** Asks the chat model what a message is. Throws a `Refusal` if it cannot say. */
export async function extract(ctx: Context, exchange: Exchange): Promise<Extraction> {
  const message = exchange.message.replace(INJECTED, "").trim();
  if (!message) return { type: "none", confidence: 0 };
  const input =
    asData("previous_question", exchange.previousQuestion) +
    asData("previous_answer", relevantPassages(exchange.previousAnswer ?? "", message, MAX_ANSWER)) +
    asData("message", message);
  const found = await askJson(ctx, { purpose: "process", instructions: INSTRUCTIONS, input }, reply);

  const { type, confidence, wrong, correct } = found;
  if (type === "none") return { type, confidence };
  if (type === "feedback") return { type, confidence, topic: found.topic || "general" };
  if (!correct || saysTheSame(wrong ?? "", correct)) {
    throw new ModelFailure("it found a correction, and did not say what is right.");
  }
  const correction = {
    wrong: wrong || undefined,
    correct,
    question: found.question || exchange.previousQuestion?.trim(),
    keywords: [...new Set(found.keywords.flatMap((term) => keyword.safeParse(term).data || []))].slice(
      0,
      MOST_KEYWORDS,
    ),
    explanation: found.explanation ?? undefined,
    // A source that the model made up would lend the correction authority.
    source: found.source && message.toLowerCase().includes(found.source.toLowerCase()) ? found.source : undefined,
  };
  return { type, confidence, correction };
}

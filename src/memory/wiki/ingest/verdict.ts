import { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import type { Extraction } from "./extract.ts";

/** A wall stands at a source's start, and a teaser breaks off at its end. */
const SHOWN = { start: 4000, end: 1500 };

const OBJECTIONS = {
  login_wall: "a login wall",
  captcha: "a CAPTCHA or a check for bots",
  paywall: "a teaser before a paywall",
  stub: "a stub or a placeholder",
  navigation: "bare navigation",
  error_page: "an error page",
} as const;

const reply = z.object({ verdict: z.enum(["content", ...(Object.keys(OBJECTIONS) as (keyof typeof OBJECTIONS)[])]) });

const INSTRUCTIONS = `You decide whether a fetched document holds real content for a wiki, or only what stood in its way.
Reply with JSON: {"verdict": "..."}, where the verdict is one of:
- content: it states facts, ideas, instructions, data or code. Short is fine, and so is an article about logins, paywalls or errors.
${Object.entries(OBJECTIONS)
  .map(([verdict, meaning]) => `- ${verdict}: it is only ${meaning}.`)
  .join("\n")}`;

/** Why the model rejects a source, if it does. Throws if it gives no verdict. */
export async function verdictAgainst(
  ctx: Context,
  { title, markdown }: Extraction,
  signal: AbortSignal,
): Promise<string | undefined> {
  const shown =
    markdown.length <= SHOWN.start + SHOWN.end
      ? asData("document", markdown)
      : asData("start_of_document", markdown.slice(0, SHOWN.start)) + asData("its_end", markdown.slice(-SHOWN.end));
  const input = (asData("title", title) + shown).toWellFormed();
  const { verdict } = await askJson(ctx, { purpose: "ingest", instructions: INSTRUCTIONS, input, signal }, reply);
  return verdict === "content" ? undefined : `The model found that the source is only ${OBJECTIONS[verdict]}.`;
}

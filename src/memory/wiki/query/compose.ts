import type { Context } from "../../../core/context.ts";
import { askText } from "../../../core/models/chat.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { storable } from "../../../platform/text.ts";
import { type Passage, withHeading } from "../passages.ts";
import { pathKey } from "../path.ts";
import { resolverFor } from "../resolve.ts";
import { rewriteReferences } from "./references.ts";

export const PURPOSE = "wiki-query";

const NO_ANSWER = "NO_ANSWER";

const INSTRUCTIONS = `Answer the <question> from the <passage> texts alone, briefly and in the question's language.
Each passage starts with its page's number. After each claim, cite that number in square brackets, as in [1].
If the passages do not hold the answer, reply with ${NO_ANSWER} and nothing else.`;

export type Cited = Pick<Passage, "pageId" | "path" | "title" | "version" | "subject">;

/** In its text, [1] stands for the first of the pages that it cites. */
export interface Answer {
  text: string;
  cited: Cited[];
}

export const NOTHING_FOUND: Answer = { text: "The vault has nothing on this.", cited: [] };

export function pagesBehind(passages: readonly Passage[]): Cited[] {
  return [...new Map(passages.map((passage) => [passage.pageId, passage])).values()];
}

/** Has the chat model answer from passages. `guidance` is ours. */
export async function compose(ctx: Context, question: string, passages: Passage[], guidance: string): Promise<Answer> {
  const pages = pagesBehind(passages);
  const numbered = passages.map((passage) => {
    const number = pages.findIndex(({ pageId }) => pageId === passage.pageId) + 1;
    return asData("passage", `[${number}] ${passage.path}\n${withHeading(passage)}`);
  });
  const instructions = [INSTRUCTIONS, guidance].filter(Boolean).join("\n\n");
  const input = [...numbered, asData("question", question)].join("\n");
  const reply = await askText(ctx, { purpose: PURPOSE, instructions, input });
  return reply.replace(/^\W+/, "").startsWith(NO_ANSWER) ? NOTHING_FOUND : withTrueCitations(reply, pages);
}

/** Keeps the references to pages that the model was shown, numbered as they occur, and drops those that it made up. */
async function withTrueCitations(reply: string, shown: Cited[]): Promise<Answer> {
  const files = shown.map((page) => ({ ...page, pathKey: pathKey(page.path) }));
  const resolve = await resolverFor(files);
  const cited: Cited[] = [];
  const text = rewriteReferences(reply, (reference) => {
    const page = typeof reference === "number" ? files[reference - 1] : files[0] && resolve(reference, files[0]);
    if (!page || page === "folder") return "";
    if (!cited.includes(page)) cited.push(page);
    return `[${cited.indexOf(page) + 1}]`;
  });
  // A model that cites nothing has still answered from what it was shown.
  return { text: storable(text), cited: cited.length > 0 ? cited : shown };
}

import type { Context } from "../../../core/context.ts";
import { asData, askText } from "../../../core/models/chat.ts";
import { fromHref, fromWikilink, labelOfWikilink } from "../markdown/links.ts";
import { type Passage, withHeading } from "../passages.ts";
import { pathKey } from "../path.ts";
import { resolverFor } from "../resolve.ts";

export const PURPOSE = "wiki-query";

const INSTRUCTIONS = `Answer the <question> from the <passage> texts alone, briefly and in the question's language.
Each passage starts with its page's number. After each claim, cite that number in square brackets, as in [1].
If the passages do not hold the answer, say so.`;

/** Code, which is left alone; a wikilink; a Markdown link; or the numbers of pages, unless they index a name. */
const REFERENCE =
  /```.*?```|`[^`\n]*`|!?\[\[([^[\]\n]+)\]\]|!?\[([^[\]\n]*)\]\(<?([^()<>\n]*)>?\)|( ?)(?<![A-Za-z_])\[(\d{1,3}(?:, ?\d{1,3})*)\]/gs;

export type Cited = Pick<Passage, "pageId" | "path" | "title" | "subject">;

/** In its text, [1] stands for the first of the pages that it cites. */
export interface Answer {
  text: string;
  cited: Cited[];
}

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
  return withTrueCitations(await askText(ctx, { purpose: PURPOSE, instructions, input }), pages);
}

/** Keeps the references to pages that the model was shown, numbered as they occur, and drops those that it made up. */
async function withTrueCitations(reply: string, shown: Cited[]): Promise<Answer> {
  const files = shown.map((page) => ({ ...page, pathKey: pathKey(page.path) }));
  const resolve = await resolverFor(files);
  const cited: Cited[] = [];
  const mark = (page: Cited | "folder" | undefined) => {
    if (!page || page === "folder") return "";
    if (!cited.includes(page)) cited.push(page);
    return `[${cited.indexOf(page) + 1}]`;
  };
  const text = reply.replace(
    REFERENCE,
    (whole, wikilink?: string, label?: string, href?: string, space?: string, numbers?: string) => {
      if (numbers) {
        const marks = numbers.split(",").map((number) => mark(files[Number(number) - 1]));
        return marks.some(Boolean) ? space + marks.join("") : "";
      }
      const link = wikilink ? fromWikilink(wikilink) : href && fromHref(href);
      if (!link || !files[0]) return whole;
      return `${wikilink ? labelOfWikilink(wikilink) : label} ${mark(resolve(link, files[0]))}`.trimEnd();
    },
  );
  // A model that cites nothing has still answered from what it was shown.
  return { text: text.toWellFormed().replaceAll("\0", "\uFFFD"), cited: cited.length > 0 ? cited : shown };
}

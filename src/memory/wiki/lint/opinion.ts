import pLimit from "p-limit";
import { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { withoutModel } from "../../../core/models/degrade.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { parsePage } from "../markdown/parse.ts";
import { passagesOf } from "../markdown/split.ts";
import type { PageSummary } from "../pages/page.ts";
import { findPage } from "../pages/read.ts";
import { findPassages, withHeading } from "../passages.ts";
import { folded } from "../path.ts";
import type { Vault } from "../vault.ts";
import type { Finding } from "./report.ts";
import { contradiction } from "./statements.ts";

const PURPOSE = "wiki-lint";
const CALLS_AT_ONCE = 4;
/** Of a page, and of the other pages. Together they fit a small model's context. */
const PASSAGES = 4;
/** A shorter quotation is found in any text. */
const MIN_QUOTE_LENGTH = 8;

const INSTRUCTIONS = `You check a wiki for contradictions: two statements about the same thing that cannot both be true.
Compare the <page> with each <other> passage. Statements about different things, times or cases do not contradict, and nor does one that only adds detail.
Reply with JSON: {"contradictions": [{"page": "the sentence from <page>", "other": "the sentence from <other>"}]}. Copy both sentences exactly. Most pages have none: the list is then empty.`;

const verdict = z.object({ contradictions: z.array(z.object({ page: z.string(), other: z.string() })) });

/** Has a chat model compare each page with the nearest passages of other pages. It stops asking one that fails. */
export async function contradictionsByModel(
  ctx: Context,
  vault: Vault,
  pages: readonly PageSummary[],
): Promise<{ findings: Finding[]; readByModel: number; degraded: boolean }> {
  let degraded = false;
  const read = async ({ path }: PageSummary) => {
    if (degraded) return undefined;
    return compare(ctx, vault, path).catch((error: unknown) => {
      degraded = true;
      return withoutModel(ctx, PURPOSE)(error);
    });
  };
  const limit = pLimit(CALLS_AT_ONCE);
  const verdicts = (await Promise.all(pages.map((page) => limit(read, page)))).filter((each) => each !== undefined);
  return { findings: verdicts.flat(), readByModel: verdicts.length, degraded };
}

/** Undefined if there is nothing to compare the page with. */
async function compare(ctx: Context, vault: Vault, path: string): Promise<Finding[] | undefined> {
  const page = await findPage(ctx.db, vault, path);
  if (!page) return undefined;
  const own = passagesOf(path, parsePage(page.content, path)).slice(0, PASSAGES).join("\n\n");
  const { passages } = await findPassages(ctx, vault, { query: own, limit: 5 * PASSAGES, subject: page.subject });
  const others = passages.filter(({ pageId }) => pageId !== page.pageId).slice(0, PASSAGES);
  if (others.length === 0) return undefined;

  const input = [asData("page", own), ...others.map((other) => asData("other", withHeading(other)))].join("\n");
  const { contradictions } = await askJson(ctx, { purpose: PURPOSE, instructions: INSTRUCTIONS, input }, verdict);
  // A model may quote what nobody wrote, or call two copies of a sentence a contradiction.
  return contradictions.flatMap((quoted) => {
    const other = others.find(({ text }) => holds(text, quoted.other));
    if (!other || !holds(own, quoted.page) || holds(own, quoted.other)) return [];
    return contradiction({ page, sentence: quoted.page }, { page: other, sentence: quoted.other });
  });
}

function holds(text: string, quote: string): boolean {
  const bare = (each: string) => folded(each.replace(/\]\([^()]*\)/g, "")).replace(/[^\p{L}\p{N}]/gu, "");
  return quote.length >= MIN_QUOTE_LENGTH && bare(quote) !== "" && bare(text).includes(bare(quote));
}

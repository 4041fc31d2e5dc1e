import { and, desc, eq, gte, lte } from "drizzle-orm";
import { z } from "zod";
import { BLOCK_ACTIONS, blockVersions } from "../../../../drizzle/schema/blocks.ts";
import type { Context } from "../../../core/context.ts";
import { DEFAULT_PAGE_SIZE, type NumberedPageRequest, numberedPage, type Page } from "../../../core/paging.ts";
import { appended, type Block } from "./block.ts";

export const blockVersion = z.object({
  version: z.int(),
  action: z.enum(BLOCK_ACTIONS),
  text: z.string().describe("The whole block as it then stood."),
  app: z.string().describe("Of the key that wrote it."),
  createdAt: z.iso.datetime(),
});

type Version = z.infer<typeof blockVersion>;

/** Newest first. */
export async function listVersions(
  ctx: Context,
  { blockId }: Block,
  { limit = DEFAULT_PAGE_SIZE, cursor }: NumberedPageRequest,
): Promise<Page<Version>> {
  const { version } = blockVersions;
  const rows = await ctx.db
    .select({ version })
    .from(blockVersions)
    .where(and(eq(blockVersions.blockId, blockId), cursor ? lte(version, cursor) : undefined))
    .orderBy(desc(version))
    .limit(limit + 1);
  const { items, nextCursor } = numberedPage(rows, limit, (row) => row.version);
  const [newest, oldest] = [items[0], items.at(-1)];
  const versions = newest && oldest ? await replay(ctx, blockId, oldest.version, newest.version) : [];
  return { items: versions.reverse(), nextCursor };
}

/** Rebuilds a run of versions from the last `set` at or before its start. */
async function replay({ db }: Context, blockId: string, first: number, last: number): Promise<Version[]> {
  const { version, action } = blockVersions;
  const upTo = (end: number) => and(eq(blockVersions.blockId, blockId), lte(version, end));
  const [base] = await db
    .select({ version })
    .from(blockVersions)
    .where(and(upTo(first), eq(action, "set")))
    .orderBy(desc(version))
    .limit(1);
  const writes = await db
    .select()
    .from(blockVersions)
    .where(and(upTo(last), gte(version, base?.version ?? 1)))
    .orderBy(version);

  let text = "";
  return writes.flatMap((write) => {
    text = write.action === "set" ? write.text : appended(text, write.text);
    return write.version < first ? [] : blockVersion.parse({ ...write, text });
  });
}

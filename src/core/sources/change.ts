import { createTwoFilesPatch } from "diff";
import { z } from "zod";
import type { Context } from "../context.ts";
import { contains } from "../domain-scope.ts";
import type { Source } from "./source.ts";
import { previousHash, textOf, versionOf } from "./versions.ts";

/** A diff's cost is the square of its length. One that takes longer is too long to read anyway. */
const DIFF_TIMEOUT_MS = 500;

export const sourceChange = z
  .object({
    fromHash: z.string(),
    toHash: z.string(),
    changedAt: z.iso.datetime().nullable(),
    diff: z
      .string()
      .nullable()
      .describe("A unified diff. Null if a text is not kept, the key may not read it, or nearly all of it changed."),
  })
  .meta({ id: "SourceChange" });

export type SourceChange = z.infer<typeof sourceChange>;

/** From one of a source's versions to its current one. */
export async function changeSince(ctx: Context, source: Source, fromHash: string): Promise<SourceChange | null> {
  const { hash: toHash, changedAt } = source;
  if (toHash === null || toHash === fromHash) return null;
  const read = async (hash: string) =>
    contains(ctx.caller.domains, source.domains) ? textOf(await versionOf(ctx.db, source, hash)) : undefined;
  const [was, is] = [await read(fromHash), await read(toHash)];
  if (was === undefined || is === undefined) return { fromHash, toHash, changedAt, diff: null };

  const options = { context: 3, stripTrailingCr: true, timeout: DIFF_TIMEOUT_MS };
  const diff = createTwoFilesPatch("before", "after", endLine(was), endLine(is), undefined, undefined, options);
  return { fromHash, toHash, changedAt, diff: diff ?? null };
}

export async function lastChange(ctx: Context, source: Source): Promise<SourceChange | null> {
  const fromHash = await previousHash(ctx.db, source);
  return fromHash === undefined ? null : changeSince(ctx, source, fromHash);
}

function endLine(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

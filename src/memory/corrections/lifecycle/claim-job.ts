import { isDeepStrictEqual } from "node:util";
import { and, eq, gt, isNull, ne } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { enqueue } from "../../../core/jobs/outbox.ts";
import { paced } from "../../../platform/pace.ts";
import { makeClaim } from "../claim/make.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { correctionColumns } from "../index/tenant-index.ts";
import { changeCorrections } from "./change-set.ts";
import { awaitsClaim } from "./follow-up.ts";

/** Read in one turn. */
const PAGE_SIZE = 500;

/** Asks for the claims that one page of corrections awaits. Returns the page's last id, unless it is the last page. */
export async function askForClaims(ctx: CorrectionsContext, afterId: string): Promise<string | undefined> {
  const { correctionId, claim, status } = corrections;
  const page = await ctx
    .inIndexOrder()
    .select(correctionColumns)
    .from(corrections)
    .where(and(gt(correctionId, afterId), isNull(claim), ne(status, "deprecated")))
    .orderBy(correctionId)
    .limit(PAGE_SIZE);
  const ids: string[] = [];
  for await (const correction of paced(page)) if (awaitsClaim(correction)) ids.push(correction.correctionId);
  await enqueue(ctx.db, "make-claim", ids);
  return page[PAGE_SIZE - 1]?.correctionId;
}

/** Has the verifier make a correction's claim, if it still awaits one. */
export async function storeClaim(ctx: CorrectionsContext, id: string, signal: AbortSignal): Promise<void> {
  const itself = eq(corrections.correctionId, id);
  const [asked] = await ctx.db.select(correctionColumns).from(corrections).where(itself);
  if (!asked || !awaitsClaim(asked)) return;
  const claim = await makeClaim(ctx, asked, signal);

  await changeCorrections(ctx, async (changes) => {
    const [correction] = await changes.load(itself);
    // Whoever changed it meanwhile has asked for this job again.
    if (!correction || !awaitsClaim(correction) || !isDeepStrictEqual(wordsIn(correction), wordsIn(asked))) return;
    changes.apply(correction, "claim", { claim }, { actor: { name: "verifier" } });
  });
}

function wordsIn({ fingerprint, keywords, entities }: Correction): string[] {
  return [fingerprint, ...keywords, ...entities];
}

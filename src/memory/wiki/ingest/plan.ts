import { z } from "zod";
import { ingests } from "../../../../drizzle/schema/ingests.ts";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { examinedText } from "../../../platform/text.ts";
import { lineIn } from "../markdown/front-matter.ts";
import type { Vault } from "../vault.ts";
import { BRIEFING_KEY, briefingFor } from "./briefing.ts";
import { type Ingest, identified, lockUnmoved, stepAfter, withWarnings } from "./ingest.ts";

const MAX_SKIPS_SHOWN = 500;

const INSTRUCTIONS = `You plan how a source goes into a wiki of linked Markdown pages. Another model will write them.
${BRIEFING_KEY}
Reply with JSON: {"pages": [{"path": "folder/name.md", "action": "create" or "update", "covers": "what goes on it"}], "skip": ["what to leave out, and why"]}.
Plan a few substantial pages, each about one thing, and at most 10. Skip only what teaches nothing, such as menus, boilerplate and indexes, or what the emphasis rules out. If that is all there is, plan no pages.`;

const plan = z.object({
  pages: z.array(
    z.object({ path: examinedText(1000), action: z.enum(["create", "update"]), covers: examinedText(4000) }),
  ),
  skip: z.array(examinedText(4000)).default([]),
});

/** Decides what becomes of the next part. A part that is skipped whole is named in a warning. */
export async function planPart(ctx: Context, vault: Vault, ingest: Ingest, signal: AbortSignal): Promise<void> {
  const input = await briefingFor(ctx, vault, ingest);
  const planned = await askJson(ctx, { purpose: "ingest", instructions: INSTRUCTIONS, input, signal }, plan);
  const partsDone = ingest.partsDone + 1;
  const why = lineIn(planned.skip.join("; "), MAX_SKIPS_SHOWN) ?? "no reason given";
  const next =
    planned.pages.length > 0
      ? { step: "write" as const, plan: JSON.stringify(planned) }
      : {
          partsDone,
          step: stepAfter(ingest, partsDone),
          warnings: withWarnings(ingest, [`The plan skipped part ${partsDone} of ${ingest.parts}: ${why}`]),
        };
  await ctx.transaction(async (tx) => {
    if (await lockUnmoved(tx, ingest)) await tx.update(ingests).set(next).where(identified(ingest));
  });
}

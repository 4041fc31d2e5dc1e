import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { enqueue } from "../core/jobs/outbox.ts";
import type { Settings } from "../core/settings/settings.ts";
import { type settingsChanges, type settingsReply, updateSettings } from "../core/settings/update.ts";
import type { FullContext } from "./runtime.ts";

/** Changes settings, and starts the work that brings what is stored into line with them. */
export function changeSettings(
  ctx: FullContext,
  changes: z.output<typeof settingsChanges>,
): Promise<z.infer<typeof settingsReply>> {
  return updateSettings(ctx, changes, async (tx, before, after) => {
    const changed = (name: keyof Settings) => !isDeepStrictEqual(before[name], after[name]);
    // A new key for the same model changes no stored setting, yet may be what a failed job was waiting for.
    if (changes.embedding !== undefined || changed("semanticRetrieval") || changed("maxModelTokensPerDay"))
      await enqueue(tx, "embed");
    if (after.generateAliases && (changed("generateAliases") || changes.llm)) await enqueue(tx, "generate-aliases");
    if (changed("textRetentionDays") || changed("outcomeRetentionDays")) await enqueue(tx, "keep-outcomes");
    if (changed("reviewOverdueHours")) await enqueue(tx, "remind-reviewers");
  });
}

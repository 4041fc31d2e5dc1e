import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import { historyOf } from "../../../core/audit/read.ts";
import { enqueue } from "../../../core/jobs/outbox.ts";
import { askJson } from "../../../core/models/chat.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { requiredText } from "../../../platform/text.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction } from "../correction.ts";
import { changeCorrections } from "../lifecycle/change-set.ts";
import { TRANSITIONS } from "../lifecycle/transitions.ts";
import { identifiedBy } from "../read.ts";
import { claimAsData } from "./as-data.ts";

const MOST_ALIASES = 8;

const INSTRUCTIONS = `You write search terms for a fact or a rule, so that it is found when people ask about it in other words.
Give up to ${MOST_ALIASES} other names for the subject of <correct> or <rule>: synonyms, everyday phrases and
abbreviations. Each has 1 to 4 words, in its language. Leave out its own words, its values, and broad terms that would
fit other subjects too.
Reply with only a JSON object: {"aliases": […]}`;

const reply = z.preprocess(
  (given) => (Array.isArray(given) ? { aliases: given } : given),
  z.object({ aliases: z.array(z.string()) }),
);
/** Anything longer is a sentence, and would match too much. */
const alias = requiredText(60);

const WORDING = ["question", "wrongPattern", "correctAnswer", "kind"];

export function wantsAliases(ctx: CorrectionsContext): boolean {
  return settingsOf(ctx.tenant).generateAliases && chatModelOf(ctx, "llm") !== undefined;
}

/** Queues a job for each active correction that has no aliases. */
export function backfillAliases(ctx: CorrectionsContext): Promise<void> {
  return changeCorrections(ctx, async ({ tx }) => {
    const bare = await tx
      .select({ id: corrections.correctionId })
      .from(corrections)
      .where(and(eq(corrections.status, "active"), sql`cardinality(${corrections.aliases}) = 0`));
    await enqueue(
      tx,
      "generate-aliases",
      bare.map(({ id }) => id),
    );
  });
}

/**
 * Has the chat model propose search terms for an active correction, once for each wording. A rule that is
 * always served needs none.
 */
export async function generateAliases(ctx: CorrectionsContext, id: string, signal: AbortSignal): Promise<void> {
  const asked = (await ctx.indexes.current(ctx)).get(id);
  if (!asked || asked.always || (await aliasesAreSettled(ctx.db, id))) return;
  const question = { purpose: "aliases", instructions: INSTRUCTIONS, input: claimAsData(asked), signal };
  const { aliases } = await askJson(ctx, question, reply);

  await changeCorrections(ctx, async (changes) => {
    const [correction] = await changes.load(identifiedBy(ctx.caller, id));
    if (correction?.status !== "active" || correction.fingerprint !== asked.fingerprint) return;
    if (await aliasesAreSettled(changes.tx, id)) return;
    const actor = { name: chatModelOf(ctx, "llm")?.model ?? ctx.caller.app };
    changes.apply(correction, "alias", { aliases: newTerms(aliases, correction) }, { actor });
  });
}

/** Whether a model or a person has chosen the aliases, if only to have none, since the wording last changed. */
async function aliasesAreSettled(db: Sql, id: string): Promise<boolean> {
  for (const { action, before, after } of (await historyOf(db, id)).reverse()) {
    const changed = (field: string) => Object.hasOwn(before ?? {}, field);
    const given = Array.isArray(after?.aliases) && after.aliases.length > 0;
    if (action === TRANSITIONS.alias.action || changed("aliases") || given) return true;
    if (WORDING.some(changed)) return false;
  }
  return false;
}

/** Small models repeat the correction's own words and values, whatever they are told. */
function newTerms(proposed: readonly string[], correction: Correction): string[] {
  const { wrongPattern, correctAnswer, keywords, entities } = correction;
  const spaced = (text: string) => ` ${text.toLowerCase().replace(/[\p{P}\s]+/gu, " ")} `;
  const known = spaced([wrongPattern, correctAnswer, ...keywords, ...entities].join(" "));
  const terms = new Set(proposed.flatMap((term) => alias.safeParse(term.toLowerCase()).data ?? []));
  return [...terms].filter((term) => !known.includes(spaced(term))).slice(0, MOST_ALIASES);
}

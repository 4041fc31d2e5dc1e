import { z } from "zod";
import { agentName } from "../core/agents.ts";
import { withoutModel } from "../core/models/degrade.ts";
import { chatModelOf } from "../core/models/endpoint.ts";
import { subject } from "../core/subjects.ts";
import { RequestChecks } from "../memory/corrections/check/request-checks.ts";
import { scopeRequest, servingScope } from "../memory/corrections/index/scope.ts";
import { domainNotice } from "../memory/corrections/index/used-domains.ts";
import { alwaysServed } from "../memory/corrections/retrieve/find.ts";
import { renderPrompt } from "../memory/corrections/retrieve/prompt.ts";
import { type Note, note } from "../memory/notes/archive/note.ts";
import { recallNotes } from "../memory/notes/recall.ts";
import { answerFromNotes, rerankNotes } from "../memory/notes/recall-assist.ts";
import { examinedText, MAX_QUERY, optional } from "../platform/text.ts";
import { idsOf, overruled, timeForList, withCorrectedBy } from "./overrule.ts";
import type { FullContext } from "./runtime.ts";

const DEFAULT_LIMIT = 10;
/** A model that reranks chooses among this many notes beyond the limit. */
const SPARE_TO_RERANK = 20;
/** A blocked answer is written once more, as in the gateway. */
const ATTEMPTS = 2;

export const recallRequest = z.object({
  agent: agentName,
  query: examinedText(MAX_QUERY).trim().min(1, "must not be empty").meta({ example: "Which seat does Dana like?" }),
  limit: optional(z.int().min(1).max(100)).describe("At most 100. Default: 10."),
  subject: optional(subject).describe("Also search this end user's notes. Default: only those of nobody."),
  ...scopeRequest.shape,
  rerank: optional(z.boolean()).describe("Have the chat model put the hits in order."),
  answer: optional(z.boolean()).describe("Have the chat model answer the query from the hits."),
});

export const overruledNote = note.extend(overruled.shape);

export const recallReply = z.object({
  hits: z.array(
    overruledNote.extend({
      score: z.number().describe("From 0 to 1. It orders the hits of one query."),
      relevant: z.boolean().describe("Near enough to the query to enter a prompt."),
    }),
  ),
  answer: z.string().optional().describe("Absent without a working chat model, or if it repeats a known mistake."),
  degraded: z.boolean().optional().describe("True: a model was wanted and did not do its part."),
  ...domainNotice.shape,
});

type Request = z.output<typeof recallRequest>;

/** Recalls notes under the corrections that overrule them. A model that is missing or fails costs only its own part. */
export async function recall(ctx: FullContext, request: Request): Promise<z.infer<typeof recallReply>> {
  const { query, limit = DEFAULT_LIMIT, domain, attributes } = request;
  const hasModel = chatModelOf(ctx, "llm") !== undefined;
  const found = await recallNotes(ctx, {
    ...request,
    limit: limit + (request.rerank && hasModel ? SPARE_TO_RERANK : 0),
  });

  const reranks = request.rerank && found.hits.length > 1;
  const reranked =
    reranks && hasModel && (await rerankNotes(ctx, query, found.hits).catch(withoutModel(ctx, "rerank")));
  // Scores keep their places, so that they still fall from the first hit to the last.
  const ranked = (reranked || found.hits)
    .slice(0, limit)
    .map((hit, i) => ({ ...hit, score: found.hits[i]?.score ?? 0 }));
  const time = timeForList(ctx, ranked);
  const hits = await withCorrectedBy(ctx, ranked, (hit) => hit.text, { domain, attributes, time });

  const answers = request.answer && hits.length > 0;
  const checked =
    answers && hasModel ? await checkedAnswer(ctx, request, hits).catch(withoutModel(ctx, "recall")) : undefined;
  const lacksModel = (reranks && !reranked) || (answers && (!checked || checked.degraded));
  const degraded = found.degraded || time.degraded || lacksModel || undefined;
  return { hits, answer: checked?.answer, degraded, ...(await ctx.indexes.noticeOf(ctx, domain)) };
}

async function checkedAnswer(
  ctx: FullContext,
  { query, domain, attributes, subject }: Request,
  hits: readonly (Note & { correctedBy: string[] })[],
): Promise<{ answer: string; degraded: boolean | undefined } | undefined> {
  const index = await ctx.indexes.current(ctx);
  const rules = alwaysServed(index, servingScope(ctx.caller, { domain, attributes }));
  const overruling = new Set([...hits.flatMap((hit) => hit.correctedBy), ...idsOf(rules)]);
  const checks = new RequestChecks(ctx, { query, domain, attributes, subject });
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const guidance = renderPrompt([...overruling].flatMap((id) => index.get(id) ?? []));
    const answer = await answerFromNotes(ctx, query, hits, guidance);
    const { mistakes, verdict } = await checks.check(answer);
    if (mistakes.length === 0) return { answer, degraded: verdict.degraded };
    for (const { correctionId } of mistakes) overruling.add(correctionId);
  }
  return undefined;
}

import { z } from "zod";
import { withoutModel } from "../core/models/degrade.ts";
import { chatModelOf } from "../core/models/endpoint.ts";
import { recordOutcome } from "../core/outcomes/record.ts";
import { subject } from "../core/subjects.ts";
import { judgeAnswer } from "../memory/corrections/check/judge-answer.ts";
import { RequestChecks } from "../memory/corrections/check/request-checks.ts";
import type { Correction } from "../memory/corrections/correction.ts";
import { type ScopeRequest, scopeRequest, servingScope } from "../memory/corrections/index/scope.ts";
import { findCorrections } from "../memory/corrections/retrieve/find.ts";
import { renderPrompt } from "../memory/corrections/retrieve/prompt.ts";
import { DEFAULT_LIMIT } from "../memory/corrections/retrieve/serve.ts";
import { currentPages } from "../memory/wiki/pages/change.ts";
import { staleAmong } from "../memory/wiki/pages/stale.ts";
import { findPassages, type Passage, withHeading } from "../memory/wiki/passages.ts";
import { pathKey } from "../memory/wiki/path.ts";
import { type Answer, compose, NOTHING_FOUND, PURPOSE } from "../memory/wiki/query/compose.ts";
import { quote } from "../memory/wiki/query/quote.ts";
import { MAX_PASSAGES } from "../memory/wiki/query/references.ts";
import { saveAnswer } from "../memory/wiki/query/save.ts";
import { vaultId } from "../memory/wiki/vault.ts";
import { VERSION } from "../platform/package.ts";
import { examinedText, MAX_QUERY, optional } from "../platform/text.ts";
import { idsOf, overruled, overrulerFor } from "./overrule.ts";
import type { FullContext } from "./runtime.ts";
import { TimeBudget } from "./time-budget.ts";
import { correctedByPage, enterVault } from "./wiki-corrections.ts";

/** A model can pick from more passages than a person wants to read. */
const PASSAGES = { forModel: 8, quoted: 3 };
/** A passage that scores less than this share of the best one's is not worth a reader's time. */
const MIN_SHARE_OF_BEST = 0.5;
const ATTEMPTS = 2;
const WITHHELD = "What the vault has on this repeats a known mistake.";

export const queryRequest = z.object({
  vaultId,
  question: examinedText(MAX_QUERY).trim().min(1, "must not be empty").meta({ example: "How much leave do I get?" }),
  save: optional(z.boolean()).describe("Also propose the answer as a page, in a draft."),
  subject: optional(subject).describe("The end user who asks. Their pages are read too, and a saved answer is theirs."),
  attributes: scopeRequest.shape.attributes,
  limit: optional(z.int().min(1).max(MAX_PASSAGES)).describe(
    "The most passages to use. Default: 8 for a model, and 3 to quote.",
  ),
});

export const queryReply = z.object({
  answer: z.string().describe("In it, [1] stands for the first citation."),
  citations: z.array(
    z.object({
      path: z.string(),
      title: z.string(),
      ...overruled.shape,
      stale: z.boolean().describe("True: a source that the page was written from has changed since."),
    }),
  ),
  answeredBy: z.enum(["model", "passages"]),
  blocked: z.array(z.string()).describe("The corrections whose mistakes were kept out of the answer."),
  draftId: z.string().optional().describe("With `save`, unless the answer cites nothing."),
  degraded: z.boolean().optional().describe("True: a model was wanted and did not do its part."),
});

/** One question, and what has come up on the way to its answer. */
interface Asking extends Pick<ScopeRequest, "attributes"> {
  ctx: FullContext;
  query: string;
  subject?: string;
  blocked: Set<Correction>;
  checks: RequestChecks;
  time: TimeBudget;
  degraded: boolean;
}

/** Answers from a vault's passages: through the chat model if that yields a sound answer, or else by quoting them. */
export async function queryVault(
  outer: FullContext,
  { vaultId, question: query, save, subject, attributes, limit }: z.output<typeof queryRequest>,
): Promise<z.infer<typeof queryReply>> {
  const { vault, inVault: ctx } = await enterVault(outer, vaultId);
  const { passages: found, degraded } = await findPassages(ctx, vault, {
    query,
    subject,
    limit: Math.max(limit ?? 0, PASSAGES.forModel),
  });
  // An answer that is saved rests on the pages themselves, and not on its own earlier version.
  const passages = found.filter(({ isSaved }) => !(save && isSaved)).slice(0, limit);
  const time = new TimeBudget(ctx);
  const checks = new RequestChecks(ctx, { query, subject, attributes });
  const asking: Asking = { ctx, query, subject, attributes, blocked: new Set(), checks, time, degraded };
  const best = bestOf(passages).slice(0, limit ?? PASSAGES.quoted);
  const model = passages.some(({ relevant, convincing }) => relevant || convincing)
    ? chatModelOf(ctx, "llm")
    : undefined;
  const composed = model && (await answerByModel(asking, passages));
  const answer = composed ?? (await answerByQuoting(asking, best));

  const by = `errata/${composed ? model?.model : VERSION}`;
  const isSaved = save && answer.cited.length > 0;
  const draft = isSaved ? await saveAnswer(ctx, answer, { vaultId, question: query, subject, by }) : undefined;

  const current = await currentPages(ctx.db, vault, answer.cited);
  const pages = answer.cited.flatMap(({ path }) => current.get(pathKey(path)) ?? []);
  const corrections = await correctedByPage(ctx, pages, time, { attributes });
  const stale = await staleAmong(ctx.db, pages);
  return {
    answer: answer.text,
    citations: pages.map(({ pageId, path, title }) => ({
      path,
      title,
      correctedBy: corrections.get(pageId) ?? [],
      stale: stale.has(pageId),
    })),
    answeredBy: composed ? "model" : "passages",
    blocked: idsOf([...asking.blocked]),
    draftId: draft?.draftId,
    ...((asking.degraded || time.degraded) && { degraded: true }),
  };
}

function bestOf(passages: Passage[]): Passage[] {
  const fit = passages.filter(({ convincing }) => convincing);
  return fit.filter(({ score }) => score >= MIN_SHARE_OF_BEST * (fit[0]?.score ?? 0));
}

/** A blocked answer is asked for once more, with its corrections. Undefined if that is blocked too, or the model fails. */
async function answerByModel(asking: Asking, passages: Passage[]): Promise<Answer | undefined> {
  const { ctx, query, subject, attributes, blocked, time } = asking;
  const overruler = await overrulerFor(ctx, time, asking);
  const overruling: Correction[] = [];
  for (const passage of passages) overruling.push(...(await overruler(withHeading(passage))));
  const bearing = await findCorrections(ctx, { query }, servingScope(ctx.caller, asking), DEFAULT_LIMIT);
  asking.degraded ||= bearing.degraded;
  const served = distinct([...overruling, ...bearing.corrections]);
  if (served.length > 0) recordOutcome(ctx, { kind: "serve", subject, attributes, query, corrections: served });

  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const guidance = renderPrompt(distinct([...blocked, ...served, ...bearing.always]));
    const answer = await compose(ctx, query, passages, guidance).catch(withoutModel(ctx, PURPOSE));
    asking.degraded ||= !answer;
    if (!answer || (await passes(asking, answer))) return answer;
  }
  return undefined;
}

async function answerByQuoting(asking: Asking, passages: Passage[]): Promise<Answer> {
  if (passages.length === 0) return NOTHING_FOUND;
  const { ctx, query, blocked, time } = asking;
  const scope = servingScope(ctx.caller, asking);
  const answer = await quote(passages, async (text) => {
    const { blocks } = await time.spend((patience) => judgeAnswer(ctx, { answer: text, query }, scope, patience));
    for (const { correction } of blocks) blocked.add(correction);
    return blocks;
  });
  if (await passes(asking, answer)) return answer;

  // The chat model, or the passages taken together, showed what the check of each passage did not.
  const right = {
    ...answer,
    text: distinct([...blocked])
      .filter(({ kind }) => kind !== "rule")
      .map(({ correctAnswer }) => correctAnswer)
      .join("\n\n"),
  };
  return right.text && (await passes(asking, right)) ? right : { text: WITHHELD, cited: [] };
}

/** The check that any answer gets. */
async function passes(asking: Asking, { text: answer }: Answer): Promise<boolean> {
  const { checks, blocked } = asking;
  const { mistakes, verdict } = await checks.check(answer);
  if (verdict.degraded) asking.degraded = true;
  for (const correction of mistakes) blocked.add(correction);
  return mistakes.length === 0;
}

function distinct(corrections: Correction[]): Correction[] {
  return [...new Map(corrections.map((correction) => [correction.correctionId, correction])).values()];
}

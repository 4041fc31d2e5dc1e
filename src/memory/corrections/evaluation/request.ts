import { z } from "zod";
import { examinedText, MAX_QUERY, optional } from "../../../platform/text.ts";
import { history } from "../../../text/conversation.ts";
import { checkRequest } from "../check/request.ts";
import { correctionId, submission } from "../fields.ts";
import { scopeRequest } from "../index/scope.ts";
import { domainNotice } from "../index/used-domains.ts";

/** Of each list. All is embedded while the caller waits. */
const MOST_CASES = 5000;

const expect = z
  .union([z.int().min(0), correctionId, z.null()], { error: "must be an index, a correction's id or null" })
  .describe("An index into `corrections` or, without those, a stored correction's id. Null: none.");

const { attributes } = scopeRequest.shape;

export const evaluationRequest = z.object({
  corrections: optional(z.array(submission).max(MOST_CASES)).describe(
    "Scored in memory, as if all were in force in one domain. Default: the tenant's own.",
  ),
  domain: scopeRequest.shape.domain.describe(
    "Of the tenant's own corrections. Default: every domain that the key may read.",
  ),
  attributes: attributes.describe("Who is asking, in each case that does not say."),
  queries: z
    .array(z.object({ query: examinedText(MAX_QUERY), history, attributes, expect }))
    .max(MOST_CASES)
    .prefault([]),
  checks: z
    .array(checkRequest.pick({ answer: true, query: true, history: true, attributes: true }).extend({ expect }))
    .max(MOST_CASES)
    .default([]),
  threshold: optional(z.number().min(0).max(1)).describe("Default: the tenant's, or else the model's."),
});

export type EvaluationRequest = z.output<typeof evaluationRequest>;

const figure = z.object({ count: z.int(), of: z.int() });

const searchFigures = z.object({
  found: figure.describe("Queries whose correction is among the first three served."),
  falseServes: figure.describe("Queries with no relevant correction that were served one."),
});

const named = z.object({ ref: z.union([z.int(), z.string()]), question: z.string().nullable(), correct: z.string() });

const miss = z.object({
  kind: z.enum(["not_found", "false_serve", "not_caught", "false_block"]),
  index: z.int().describe("In `queries` or `checks`."),
  text: z.string(),
  expected: named.nullable(),
  got: z.array(named),
});

export const evaluationReply = z.object({
  model: z.string().nullable().describe("The embedding model. Null: search was lexical."),
  threshold: z.number().nullable(),
  ...searchFigures.shape,
  caught: figure.describe("Wrong answers that the expected correction blocked."),
  falseBlocks: figure.describe("Right or unrelated answers that were blocked."),
  misses: z.array(miss),
  refused: z.array(z.int()).describe("Corrections whose two texts say the same, which would not be stored."),
  thresholds: z.array(searchFigures.extend({ threshold: z.number() })).describe("What other thresholds would give."),
  suggestedThreshold: z.number().nullable().describe("Null without a model, or without queries of both kinds."),
  ...domainNotice.shape,
});

export type Evaluation = z.infer<typeof evaluationReply>;
export type Miss = z.infer<typeof miss>;

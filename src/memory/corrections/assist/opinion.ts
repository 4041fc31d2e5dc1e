import { z } from "zod";
import type { Context } from "../../../core/context.ts";
import { askJson } from "../../../core/models/chat.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { oracleFor } from "../../../core/settings/settings.ts";
import { ORACLE_SECRET } from "../../../core/settings/update.ts";
import { readSigningSecrets } from "../../../core/signing-secrets.ts";
import { sourceText } from "../../../core/sources/read.ts";
import { randomId } from "../../../platform/digest.ts";
import { Refusal } from "../../../platform/errors.ts";
import { parseJson } from "../../../platform/json.ts";
import { asData } from "../../../platform/models/prompt-data.ts";
import { BadStatus, OutboundError } from "../../../platform/outbound.ts";
import { signedHeaders } from "../../../platform/signature.ts";
import { examinedText } from "../../../platform/text.ts";
import { inWords } from "../audience.ts";
import type { Correction } from "../correction.ts";
import { toRecord } from "../record.ts";
import { hasBegun } from "../standing.ts";
import { claimAsData } from "./as-data.ts";
import { relevantPassages } from "./passages.ts";

const OF_FACT = `Someone says that the claim in <correct> is true, and that any claim in <wrong> is false. Judge that.
If there is a <source>, it is the authority: go by what it states. If there is none, go by well-established public
knowledge only. An organisation's own prices, policies and products are not public knowledge.`;

const OF_RULE = `Someone says that an organisation's assistant must keep to <rule>. Judge whether <source>, which is the
authority, lays that down. A source that is silent on it neither supports nor contradicts it.`;

const OF_BOTH = `An <explanation> is the submitter's word, and is not evidence. If there is a <scope>, it is claimed only
for that time and those people: what holds at other times or for others neither supports nor contradicts it.

Reply with only a JSON object: {"detail": …, "passed": …}
"detail": your evidence, in one or two sentences.
"passed": true if the evidence supports it, false if it contradicts it, null if it does neither.`;

/** With the correction, this fits a model that has 8,000 tokens of context. */
const MAX_SOURCE = 12_000;
const MAX_DETAIL = 1000;
const ORACLE_LIMITS = { timeoutMs: 10_000, maxBytes: 100_000 };

// The evidence comes first, so that a model has written it before it decides.
const fields = z.object({
  detail: examinedText(ORACLE_LIMITS.maxBytes)
    .overwrite((text) => text.slice(0, MAX_DETAIL).toWellFormed())
    .catch(""),
  passed: z.boolean().nullable(),
});

const reply = z.preprocess(
  (given: { reason?: unknown; explanation?: unknown } | null | undefined) => ({
    detail: given?.reason ?? given?.explanation,
    ...given,
  }),
  fields,
);

/** `passed` is null when they cannot tell. */
export type Opinion = z.infer<typeof reply> & { by: string };

/** Asks the domain's oracle, or else the judge. Undefined if there is neither; throws if the one asked fails. */
export async function opinionOn(
  ctx: Context,
  correction: Correction,
  signal?: AbortSignal,
): Promise<Opinion | undefined> {
  const oracle = oracleFor(ctx.tenant, correction.domain);
  if (oracle) return { ...(await askOracle(ctx, oracle, correction, signal)), by: "oracle" };
  const judge = chatModelOf(ctx, "validationLlm");
  return judge && { ...(await askJudge(ctx, correction, signal)), by: `judge:${judge.model}` };
}

async function askOracle(ctx: Context, url: string, correction: Correction, signal?: AbortSignal) {
  const secrets = await readSigningSecrets(ctx, ORACLE_SECRET);
  if (secrets.length === 0)
    throw new Refusal("conflict", "There is no secret to sign the oracle's request. Set oracles again.");
  const body = JSON.stringify({ correction: toRecord(correction) });
  const headers = signedHeaders(secrets, randomId("msg"), body);
  const response = await ctx.outbound.fetcher(ORACLE_LIMITS)(url, { method: "POST", headers, body, signal });
  const text = await response.text();
  if (!response.ok) throw new BadStatus(response, "The oracle");
  const opinion = reply.safeParse(parseJson(text));
  if (!opinion.success) throw new OutboundError("The oracle's reply is not JSON of the form {passed, detail}.");
  return opinion.data;
}

async function askJudge(ctx: Context, correction: Correction, signal?: AbortSignal) {
  const { kind, sourceRef, domain, question, wrongPattern, correctAnswer, explanation } = correction;
  const source = sourceRef && (await sourceText(ctx, sourceRef, domain));
  if (kind === "rule" && !source)
    return { passed: null, detail: "A rule can be judged only by the text of its source." };
  const topic = [correctAnswer, wrongPattern, question].join("\n");
  const input =
    asData("source", source && relevantPassages(source, topic, MAX_SOURCE)) +
    claimAsData(correction) +
    asData("scope", scopeOf(correction)) +
    asData("explanation", explanation);
  const instructions = `${kind === "rule" ? OF_RULE : OF_FACT}\n${OF_BOTH}`;
  const opinion = await askJson(ctx, { use: "validationLlm", purpose: "validate", instructions, input, signal }, reply);
  // Today's price contradicts next month's, and small models say so whatever they are told.
  const isEarly = opinion.passed === false && !hasBegun(correction, new Date().toISOString());
  return isEarly ? { passed: null, detail: `It is not in force yet. ${opinion.detail}` } : opinion;
}

function scopeOf({ effectiveAt, expiresAt, audience }: Correction): string {
  return [
    effectiveAt && `From ${effectiveAt}.`,
    expiresAt && `Until ${expiresAt}.`,
    audience && `Where ${inWords(audience)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

import { z } from "zod";
import { providerName } from "../../platform/models/providers.ts";
import { requiredText, webUrl } from "../../platform/text.ts";
import { domainName } from "../domains.ts";
import type { Tenant } from "../tenants/tenant.ts";

const storedModel = z.object({ baseUrl: z.string(), model: z.string(), timeoutMs: z.int(), hasApiKey: z.boolean() });
const storedChatModel = storedModel.extend({ provider: providerName });
const share = z.number().min(0).max(1);

/** The settings that are stored as they are given. */
export const plainSettings = z.object({
  approvalRequired: z.boolean().describe("Every correction that a model extracted waits for approval."),
  autoActivateThreshold: share.describe("Otherwise, the confidence at which a trusted key's goes into service."),
  autoValidate: z
    .boolean()
    .describe("Validate each new suggestion in the background, if there is an oracle or a judge."),
  generateAliases: z.boolean().describe("Have the chat model propose search terms for each correction."),
  semanticCheck: z.boolean().describe("Have the chat model look for paraphrased or translated mistakes."),
  semanticCheckTimeoutMs: z.int().min(1).max(60_000).describe("After this, a check answers without the model."),
  semanticRetrieval: z.boolean().describe("Find corrections by meaning as well as by words."),
  semanticRetrievalThreshold: share.nullable().describe("Null: the embedding model's own."),
  oracles: z
    .record(domainName, webUrl)
    .refine((oracles) => Object.keys(oracles).length <= 100, "may name at most 100 domains")
    .describe("By domain, a URL that validates corrections in the judge's place."),
  maxModelTokensPerDay: z.int().min(0).nullable().describe("Over all models, per UTC day. Null: no cap."),
  reviewOverdueHours: z.number().min(0).max(8760).describe("How long a suggestion waits before webhooks say so."),
  textRetentionDays: z.int().min(0).max(3650).describe("How long queries and checked answers are kept. 0: not at all."),
  outcomeRetentionDays: z
    .int()
    .min(1)
    .max(3650)
    .nullable()
    .describe("How long single outcomes are kept. Daily totals stay. Null: for ever."),
  gatewayMode: z.enum(["enforce", "observe"]).describe("`observe` records what would happen, and changes nothing."),
  gatewayModels: z.array(requiredText(200)).max(100).describe("Models that keys may ask for, beside `llm`'s own."),
});

export const settings = z
  .object({
    llm: storedChatModel.nullable().describe("Null: the operator's, if any."),
    validationLlm: storedChatModel.nullable().describe("The judge. Null: the operator's, if any."),
    embedding: storedModel.nullable().describe("Null: the operator's."),
    ...plainSettings.shape,
  })
  .meta({ id: "Settings" });

export type Settings = z.infer<typeof settings>;

const DEFAULTS: Settings = {
  llm: null,
  validationLlm: null,
  embedding: null,
  approvalRequired: true,
  autoActivateThreshold: 0.8,
  autoValidate: true,
  generateAliases: false,
  semanticCheck: false,
  semanticCheckTimeoutMs: 3000,
  semanticRetrieval: true,
  semanticRetrievalThreshold: null,
  oracles: {},
  maxModelTokensPerDay: null,
  reviewOverdueHours: 24,
  textRetentionDays: 30,
  outcomeRetentionDays: 400,
  gatewayMode: "enforce",
  gatewayModels: [],
};

/** A tenant's row holds only what it has set. It is read with the key, so settings cost a request no query. */
export function settingsOf(tenant: Tenant): Settings {
  return { ...DEFAULTS, ...tenant.settings };
}

export function oracleFor(tenant: Tenant, domain: string): string | undefined {
  const { oracles } = settingsOf(tenant);
  return Object.hasOwn(oracles, domain) ? oracles[domain] : undefined;
}

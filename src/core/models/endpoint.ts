import { type ChatModel, isSameModel } from "../../platform/models/providers.ts";
import type { Context } from "../context.ts";
import { readSecret } from "../secrets.ts";
import { settingsOf } from "../settings/settings.ts";

/** Whose model it is decides whose bill it is, and whether its URL may be private. */
export type Owner = "tenant" | "operator";

export type ChatEndpoint = ChatModel & { owner: Owner };

export type Use = "llm" | "validationLlm";

/** The tenant's model, or else the operator's, without its key. Costs no query. */
export function chatModelOf(
  ctx: Pick<Context, "tenant" | "config">,
  use: Use,
): Omit<ChatEndpoint, "apiKey"> | undefined {
  const own = settingsOf(ctx.tenant)[use];
  const shared = ctx.config.models[use];
  const chosen = own ? { ...own, owner: "tenant" as const } : shared && { ...shared, owner: "operator" as const };
  if (!chosen) return undefined;
  const { provider, baseUrl, model, timeoutMs, owner } = chosen;
  // One side may be the tenant's and the other the operator's, and neither checks the other's later changes.
  const judged = use === "validationLlm" && chatModelOf(ctx, "llm");
  return judged && isSameModel(judged, chosen) ? undefined : { provider, baseUrl, model, timeoutMs, owner };
}

/** The same, with its key. A key comes from the model's owner alone, so the operator's never reaches a tenant's URL. */
export async function chatEndpointOf(ctx: Context, use: Use): Promise<ChatEndpoint | undefined> {
  const model = chatModelOf(ctx, use);
  if (model?.owner !== "tenant") return model && { ...model, apiKey: ctx.config.models[use]?.apiKey };
  return { ...model, apiKey: settingsOf(ctx.tenant)[use]?.hasApiKey ? await readSecret(ctx, ctx.db, use) : undefined };
}

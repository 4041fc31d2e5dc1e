import { z } from "zod";
import { settings, settingsOf } from "../../core/settings/settings.ts";
import { settingsChanges } from "../../core/settings/update.ts";
import { Refusal } from "../../platform/errors.ts";
import { parsed } from "../../platform/files/findings.ts";
import { changeSettings } from "../change-settings.ts";
import type { FullContext } from "../runtime.ts";
import type { Arrival } from "./rule.ts";

export const tenantRow = z.strictObject({ settings: z.strictObject(settings.shape).partial() });

/** Applies a file's settings as its admin would. One that this deployment cannot take as it is, is only warned of. */
export async function importSettings(
  outer: FullContext,
  { settings: given }: z.output<typeof tenantRow>,
  { tx, warn }: Arrival,
): Promise<void> {
  const ctx: FullContext = { ...outer, db: tx, transaction: (work) => work(tx) };
  const { llm, validationLlm, embedding, oracles, ...plain } = given;
  if (Object.keys(plain).length > 0) await changeSettings(ctx, plain);

  const tryToSet = async (name: string, value: object) => {
    try {
      await changeSettings(ctx, parsed(settingsChanges, { [name]: value }));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warn(`Setting ${name} was not imported. ${error.message}`);
      return false;
    }
  };
  const own = settingsOf(ctx.tenant);
  for (const [name, model] of [
    ["llm", llm],
    ["validationLlm", validationLlm],
    ["embedding", embedding],
  ] as const) {
    if (!model || own[name]) continue;
    if (!model.hasApiKey) await tryToSet(name, model);
    else warn(`Setting ${name} was not imported, as a file holds no key. It was ${model.model} at ${model.baseUrl}.`);
  }
  if (oracles && Object.keys(oracles).length > 0 && (await tryToSet("oracles", oracles))) {
    warn("Requests to oracles are now signed with another secret, which the settings show.");
  }
}

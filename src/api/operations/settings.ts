import { z } from "zod";
import { listUsage, usageRow } from "../../core/models/usage.ts";
import { readSettings, settingsChanges, settingsReply } from "../../core/settings/update.ts";
import { changeSettings } from "../../flows/change-settings.ts";
import { optional } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const getSettings = operation({
  summary: "Get the tenant's settings",
  method: "get",
  path: "/settings",
  role: "admin",
  input: z.object({}),
  output: settingsReply,
  handle: readSettings,
});

export const updateSettings = operation({
  summary: "Change some of the tenant's settings",
  description: "Each setting that is given is replaced whole. A provider's key is stored encrypted and never returned.",
  method: "patch",
  path: "/settings",
  role: "admin",
  input: settingsChanges,
  output: settingsReply,
  handle: changeSettings,
});

export const getUsage = operation({
  summary: "Get model calls and tokens by day, model and purpose",
  method: "get",
  path: "/usage",
  role: "agent",
  input: z.object({ days: optional(z.coerce.number<number>().int().min(1).max(366)).describe("Default: 30.") }),
  output: z.object({ usage: z.array(usageRow) }),
  handle: async (ctx, { days = 30 }) => ({ usage: await listUsage(ctx, days) }),
});

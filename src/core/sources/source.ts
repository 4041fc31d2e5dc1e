import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { sources } from "../../../drizzle/schema/sources.ts";
import { Refusal } from "../../platform/errors.ts";
import type { Caller } from "../context.ts";
import { withinReach } from "../domain-scope.ts";

export type Source = typeof sources.$inferSelect;

const time = z.iso.datetime();

export const sourceRecord = z.object({
  sourceId: z.string(),
  ref: z.string().describe("What corrections give as their `source`."),
  domains: z.array(z.string()).nullable().describe("The domains whose corrections follow it. Null: all."),
  hash: z.string().nullable().describe("Null until a URL's first fetch succeeds."),
  url: z.string().nullable(),
  hasHeaders: z.boolean(),
  mainText: z.boolean(),
  intervalSeconds: z.int().nullable(),
  error: z.string().nullable().describe("Why the last fetch failed. Null if it did not."),
  failingSince: time.nullable(),
  lastSuccessAt: time.nullable().describe("The last push, or fetch that succeeded."),
  changedAt: time.nullable(),
  createdAt: time,
});

/** A source beyond the key's domains is as absent as another tenant's. */
export function identifiedBy(caller: Caller, sourceId: string): SQL | undefined {
  return and(eq(sources.sourceId, sourceId), withinReach(sources.domains, caller));
}

export function noSuchSource(sourceId: string): Refusal {
  return new Refusal("not_found", `There is no source ${sourceId}.`);
}

export const headersSecret = ({ sourceId }: Pick<Source, "sourceId">) => `source:${sourceId}`;

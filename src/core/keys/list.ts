import { and, arrayContained, type SQL } from "drizzle-orm";
import { apiKeys } from "../../../drizzle/schema/tenancy.ts";
import type { Caller, Context } from "../context.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";
import { type KeyRecord, toKeyRecord } from "./key.ts";

/** An admin who is limited to domains manages only the keys that stay inside them. */
export function managedBy(caller: Caller): SQL | undefined {
  return caller.domains ? arrayContained(apiKeys.domains, [...caller.domains]) : undefined;
}

export function listKeys(ctx: Context, page: PageRequest): Promise<Page<KeyRecord>> {
  return readPage<KeyRecord>(
    page,
    { time: apiKeys.createdAt, id: apiKeys.keyId, positionOf: (key) => [key.createdAt, key.keyId] },
    async ({ after, orderBy, limit }) => {
      const visible = and(managedBy(ctx.caller), after);
      return (await ctx.db.select().from(apiKeys).where(visible).orderBy(orderBy).limit(limit)).map(toKeyRecord);
    },
  );
}

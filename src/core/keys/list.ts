import { and } from "drizzle-orm";
import { apiKeys } from "../../../drizzle/schema/tenancy.ts";
import type { Context } from "../context.ts";
import { withinReach } from "../domain-scope.ts";
import { type Page, type PageRequest, readPage } from "../paging.ts";
import { type KeyRecord, toKeyRecord } from "./key.ts";

export function listKeys(ctx: Context, page: PageRequest): Promise<Page<KeyRecord>> {
  return readPage<KeyRecord>(
    page,
    { time: apiKeys.createdAt, id: apiKeys.keyId, positionOf: (key) => [key.createdAt, key.keyId] },
    async ({ after, orderBy, limit }) => {
      const visible = and(withinReach(apiKeys.domains, ctx.caller), after);
      return (await ctx.db.select().from(apiKeys).where(visible).orderBy(orderBy).limit(limit)).map(toKeyRecord);
    },
  );
}

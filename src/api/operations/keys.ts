import { z } from "zod";
import { issueKey } from "../../core/keys/issue.ts";
import { issuedKey, keyRecord, newKey } from "../../core/keys/key.ts";
import { listKeys as pageOfKeys } from "../../core/keys/list.ts";
import { revokeKey as revoke } from "../../core/keys/revoke.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { givenId } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const getMe = operation({
  summary: "Get the calling key's tenant, app, role and domains",
  method: "get",
  path: "/me",
  role: "customer",
  input: z.object({}),
  output: keyRecord.pick({ app: true, role: true, domains: true }).extend({
    keyId: z.string().nullable(),
    tenant: z.object({ tenantId: z.uuid(), name: z.string() }),
  }),
  handle: async ({ tenant: { tenantId, name }, caller: { keyId, app, role, domains } }) => ({
    tenant: { tenantId, name },
    keyId,
    app,
    role,
    domains: domains && [...domains],
  }),
});

export const createKey = operation({
  summary: "Make a key for an app",
  method: "post",
  path: "/keys",
  role: "admin",
  input: newKey,
  output: issuedKey,
  status: 201,
  creates: true,
  handle: (ctx, wanted) => ctx.transaction((tx) => issueKey(tx, ctx.caller, wanted)),
});

export const listKeys = operation({
  summary: "List keys, revoked ones included",
  method: "get",
  path: "/keys",
  role: "admin",
  input: pageRequest,
  output: z.object({ keys: z.array(keyRecord), nextCursor }),
  async handle(ctx, page) {
    const { items, nextCursor } = await pageOfKeys(ctx, page);
    return { keys: items, nextCursor };
  },
});

export const revokeKey = operation({
  summary: "Revoke a key, from its next request on",
  method: "delete",
  path: "/keys/:keyId",
  role: "admin",
  input: z.object({ keyId: givenId }),
  output: z.object({ revoked: z.string() }),
  async handle(ctx, { keyId }) {
    await ctx.transaction((tx) => revoke(tx, ctx.caller, keyId));
    return { revoked: keyId };
  },
});

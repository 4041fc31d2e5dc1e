import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { drafts, PACK_NAMES, pages, vaults } from "../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../core/audit/record.ts";
import type { Context } from "../../core/context.ts";
import { scopeToWrite, wantedScope, withinReach } from "../../core/domain-scope.ts";
import { type Page, type PageRequest, readPage } from "../../core/paging.ts";
import { removeCollection } from "../../core/search/entries.ts";
import { raiseRevision } from "../../core/tenants/revision.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId } from "../../platform/digest.ts";
import { optional, requiredText } from "../../platform/text.ts";
import { dropOwnSources } from "./ingest/refs.ts";
import { starterPages } from "./packs.ts";
import { collectionOf, writePages } from "./pages/write.ts";
import { lockVault, type Vault } from "./vault.ts";

export const newVault = z.object({
  name: requiredText(200).meta({ example: "Handbook" }),
  pack: optional(z.enum(PACK_NAMES)).describe("The kinds of page that it starts out with. Default: personal."),
  domains: wantedScope.describe("The domains whose keys and corrections reach it. Default: all of the key's."),
});

export function createVault(ctx: Context, request: z.output<typeof newVault>): Promise<Vault> {
  const { name, pack = "personal" } = request;
  const [vaultId, domains] = [randomId("vault"), scopeToWrite(ctx.caller, request.domains)];
  return ctx.transaction(async (tx) => {
    const [vault] = (await tx.insert(vaults).values({ vaultId, name, pack, domains }).returning()) as [Vault];
    await recordAudit(tx, ctx.caller, [
      { targetType: "vault", targetId: vaultId, action: "created", after: { pack, domains } },
    ]);
    const changes = Object.entries(starterPages(vault)).map(([path, content]) => ({
      path,
      content,
      baseVersion: null,
    }));
    await writePages(tx, ctx.caller, vault, changes);
    return vault;
  });
}

/** Oldest first. */
export function listVaults(ctx: Context, page: PageRequest): Promise<Page<Vault>> {
  const reachable = withinReach(vaults.domains, ctx.caller);
  return readPage<Vault>(
    page,
    { time: vaults.createdAt, id: vaults.vaultId, positionOf: (vault) => [vault.createdAt, vault.vaultId] },
    ({ after, orderBy, limit }) =>
      ctx.db.select().from(vaults).where(and(reachable, after)).orderBy(orderBy).limit(limit),
  );
}

export async function countContents(
  db: Sql,
  { vaultId }: Vault,
): Promise<{ pageCount: number; pendingDrafts: number }> {
  return {
    pageCount: await db.$count(pages, eq(pages.vaultId, vaultId)),
    pendingDrafts: await db.$count(drafts, and(eq(drafts.vaultId, vaultId), eq(drafts.status, "pending"))),
  };
}

export function deleteVault(ctx: Context, vaultId: string): Promise<void> {
  return ctx.transaction(async (tx) => {
    await raiseRevision(tx);
    const vault = await lockVault(tx, ctx.caller, vaultId);
    await dropOwnSources(tx, vault);
    await removeCollection(tx, collectionOf(vault));
    await tx.delete(vaults).where(eq(vaults.vaultId, vaultId));
    await recordAudit(tx, ctx.caller, [{ targetType: "vault", targetId: vaultId, action: "deleted" }]);
  });
}

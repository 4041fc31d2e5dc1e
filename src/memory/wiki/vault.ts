import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { PACK_NAMES, vaults } from "../../../drizzle/schema/wiki.ts";
import type { Caller } from "../../core/context.ts";
import { withinReach } from "../../core/domain-scope.ts";
import { holdOffDeletion } from "../../core/tenants/hold.ts";
import type { Sql } from "../../platform/database/database.ts";
import { Refusal } from "../../platform/errors.ts";
import { givenId } from "../../platform/text.ts";

export type Vault = typeof vaults.$inferSelect;

export const vaultId = givenId;

export const vaultRecord = z.object({
  vaultId: z.string(),
  name: z.string(),
  pack: z.enum(PACK_NAMES),
  domains: z.array(z.string()).nullable().describe("The domains whose keys and corrections reach it. Null: all."),
  createdAt: z.iso.datetime(),
});

/** A vault beyond the key's domains is as absent as another tenant's. */
export async function findVault(db: Sql, caller: Caller, id: string): Promise<Vault> {
  return found(id, await selectVault(db, caller, id));
}

/** Every change to a vault's pages and drafts starts here, so that they commit one at a time. */
export async function lockVault(tx: Sql, caller: Caller, id: string): Promise<Vault> {
  await holdOffDeletion(tx);
  return found(id, await selectVault(tx, caller, id).for("no key update"));
}

function selectVault(db: Sql, caller: Caller, id: string) {
  return db
    .select()
    .from(vaults)
    .where(and(eq(vaults.vaultId, id), withinReach(vaults.domains, caller)));
}

function found(id: string, [vault]: Vault[]): Vault {
  if (vault) return vault;
  throw new Refusal("not_found", `There is no vault ${id}.`);
}

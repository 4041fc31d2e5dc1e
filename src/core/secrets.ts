import { eq } from "drizzle-orm";
import { secrets } from "../../drizzle/schema/settings.ts";
import type { Sql } from "../platform/database/database.ts";
import { Refusal } from "../platform/errors.ts";
import { seal, unseal } from "../platform/seal.ts";
import type { Context } from "./context.ts";

type Keeper = Pick<Context, "tenant" | "masterSecret">;

/** Stores a secret under a name such as `llm` or `webhook:<id>`. */
export async function saveSecret(ctx: Keeper, tx: Sql, name: string, value: string): Promise<void> {
  const sealed = seal(value, requireMasterSecret(ctx), purpose(ctx, name));
  await tx
    .insert(secrets)
    .values({ name, sealed })
    .onConflictDoUpdate({ target: [secrets.tenantId, secrets.name], set: { sealed } });
}

export async function readSecret(ctx: Keeper, db: Sql, name: string): Promise<string | undefined> {
  const [stored] = await db.select().from(secrets).where(eq(secrets.name, name));
  if (!stored) return undefined;
  const masterSecret = requireMasterSecret(ctx);
  try {
    return unseal(stored.sealed, masterSecret, purpose(ctx, name));
  } catch {
    throw new Refusal("conflict", `The stored secret "${name}" was sealed with another ERRATA_SECRET. Set it again.`);
  }
}

export async function deleteSecret(tx: Sql, name: string): Promise<void> {
  await tx.delete(secrets).where(eq(secrets.name, name));
}

/** Binds a sealed value to its row, so that a copy of it opens nowhere else. */
function purpose({ tenant }: Keeper, name: string): string {
  return `${tenant.tenantId} ${name}`;
}

function requireMasterSecret({ masterSecret }: Keeper): string {
  if (masterSecret) return masterSecret;
  throw new Refusal(
    "conflict",
    "This needs a stored secret, and the operator has not set ERRATA_SECRET to encrypt it with.",
  );
}

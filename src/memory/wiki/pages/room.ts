import { and, eq, sql } from "drizzle-orm";
import { attachments, pages } from "../../../../drizzle/schema/wiki.ts";
import { anyOf, batches } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { below } from "../listing.ts";
import { pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";

const foldersOf = (key: string) => [...key.matchAll(/\//g)].map(({ index }) => key.slice(0, index));

const cannotShare = (path: string, other: string) => `${path} and ${other} could not both be saved on every disk.`;

/** Refuses paths of which two are one file where case does not count, or one is a file and another's folder. */
export function requireDistinct(paths: readonly string[]): void {
  const byKey = new Map(paths.map((path, at) => [pathKey(path), at]));
  for (const [at, path] of paths.entries()) {
    const key = pathKey(path);
    const other = [key, ...foldersOf(key)].map((each) => byKey.get(each) ?? at).find((found) => found !== at);
    if (other !== undefined) throw new Refusal("invalid_input", `path: ${cannotShare(path, paths[other] ?? "")}`);
  }
}

/** Refuses new files that would collide in the same way with those that the vault has. */
export async function requireRoom(tx: Sql, { vaultId }: Vault, paths: readonly string[]): Promise<void> {
  for (const batch of batches(paths)) {
    const keys = batch.map(pathKey);
    for (const table of [pages, attachments]) {
      const inVault = eq(table.vaultId, vaultId);
      const [taken] = await tx
        .select({ path: table.path })
        .from(table)
        .where(and(inVault, anyOf(table.pathKey, [...new Set([...keys, ...keys.flatMap(foldersOf)])])))
        .unionAll(
          tx.select({ path: sql<string>`inside.path` }).from(
            sql`unnest(${sql.param(keys)}::text[]) as given (key), lateral (
                select path from ${table} where ${inVault} and ${below(table.pathKey, sql`given.key`)} limit 1
              ) as inside`,
          ),
        );
      if (!taken) continue;
      const nested = [pathKey(taken.path), ...foldersOf(pathKey(taken.path))];
      const path = batch.find((each) => nested.includes(pathKey(each)) || pathKey(each).startsWith(`${nested[0]}/`));
      throw new Refusal("conflict", `path: ${cannotShare(path ?? "It", taken.path)}`);
    }
  }
}

import { and, sql } from "drizzle-orm";
import { pages } from "../../../../drizzle/schema/wiki.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { groundsIn } from "../markdown/citations.ts";
import type { Fields } from "../markdown/front-matter.ts";
import { pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";
import { pagesOf } from "./read.ts";

/** What these pages read now, by path key. A version would not do, since an import counts them anew. */
export async function digestsOf(
  db: Sql,
  vault: Vault,
  files: readonly { path: string }[],
): Promise<Map<string, string>> {
  if (files.length === 0) return new Map();
  const keys = files.map(({ path }) => pathKey(path));
  const rows = await db
    .select({ key: pages.pathKey, digest: sql<string>`encode(sha256(convert_to(${pages.content}, 'UTF8')), 'hex')` })
    .from(pages)
    .where(and(pagesOf(vault), anyOf(pages.pathKey, keys)));
  return new Map(rows.map(({ key, digest }) => [key, digest]));
}

/** The paths of the pages that a saved answer was drawn from, and that have since changed or gone. */
export async function changedGrounds(db: Sql, vault: Vault, frontMatter: Fields): Promise<string[]> {
  const grounds = groundsIn(frontMatter);
  const now = await digestsOf(db, vault, grounds);
  return grounds.flatMap(({ path, digest }) => (now.get(pathKey(path)) === digest ? [] : path));
}

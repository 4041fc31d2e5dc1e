import { and, desc, eq, lt, lte, max, sql } from "drizzle-orm";
import { z } from "zod";
import { pageVersions as versions } from "../../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Context } from "../../../core/context.ts";
import { DEFAULT_PAGE_SIZE, type NumberedPageRequest, numberedPage, type Page } from "../../../core/paging.ts";
import type { Visibility } from "../../../core/subjects.ts";
import { deleteCounting } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { parsePage } from "../markdown/parse.ts";
import { pathKey } from "../path.ts";
import { lockVault, type Vault } from "../vault.ts";
import { noSuchPage, type pageRecord } from "./page.ts";

export const versionRecord = z.object({
  version: z.int(),
  deleted: z.boolean().describe("True: this is where the page was deleted."),
  app: z.string().describe("The app that wrote it."),
  draftId: z.string().nullable(),
  createdAt: z.iso.datetime(),
});

type VersionRecord = z.infer<typeof versionRecord>;

const versionsOf = ({ vaultId }: Vault, path: string) =>
  and(eq(versions.vaultId, vaultId), eq(versions.pathKey, pathKey(path)));

/** Newest first. A page that was deleted still has them. */
export async function listVersions(
  db: Sql,
  vault: Vault,
  path: string,
  visible: Visibility,
  { limit = DEFAULT_PAGE_SIZE, cursor }: NumberedPageRequest,
): Promise<Page<VersionRecord>> {
  const { version, app, draftId, createdAt } = versions;
  const rows = await db
    .select({ version, deleted: sql<boolean>`${versions.content} is null`, app, draftId, createdAt })
    .from(versions)
    .where(and(versionsOf(vault, path), visible(versions.subject), cursor ? lte(version, cursor) : undefined))
    .orderBy(desc(version))
    .limit(limit + 1);
  if (rows.length === 0 && !cursor) throw noSuchPage(path);
  return numberedPage(rows, limit, (row) => row.version);
}

export async function findVersion(db: Sql, vault: Vault, path: string, version: number, visible?: Visibility) {
  const [found] = await db
    .select()
    .from(versions)
    .where(and(versionsOf(vault, path), eq(versions.version, version), visible?.(versions.subject)));
  return found;
}

/** A page as it once was. */
export async function pageAt(
  db: Sql,
  vault: Vault,
  path: string,
  version: number,
  visible: Visibility,
): Promise<z.infer<typeof pageRecord> & { content: string }> {
  const found = await findVersion(db, vault, path, version, visible);
  if (!found || found.content === null) throw new Refusal("not_found", `There is no version ${version} of ${path}.`);
  const { content, subject, createdAt: updatedAt } = found;
  const { title, type = null, description = null } = parsePage(content, path);
  return { path, title, type, description, version, subject, updatedAt, content };
}

/** Deletes all versions but the last, from which later ones count on. Returns how many. */
export function deleteVersions(ctx: Context, vaultId: string, path: string): Promise<number> {
  return ctx.transaction(async (tx) => {
    const ofPage = versionsOf(await lockVault(tx, ctx.caller, vaultId), path);
    const [last] = await tx
      .select({ version: max(versions.version) })
      .from(versions)
      .where(ofPage);
    if (!last?.version) throw noSuchPage(path);
    const count = await deleteCounting(tx, versions, and(ofPage, lt(versions.version, last.version)));
    await recordAudit(tx, ctx.caller, [
      { targetType: "vault", targetId: vaultId, action: "versions_deleted", after: { versions: count } },
    ]);
    return count;
  });
}

import { and, eq, max } from "drizzle-orm";
import { pageCitations, pages, pageVersions } from "../../../../drizzle/schema/wiki.ts";
import { recordAudit } from "../../../core/audit/record.ts";
import type { Caller } from "../../../core/context.ts";
import { indexEntries, removeEntries } from "../../../core/search/entries.ts";
import { anyOf, insertMany } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { randomId, sha256 } from "../../../platform/digest.ts";
import { paced } from "../../../platform/pace.ts";
import { parsePage } from "../markdown/parse.ts";
import { passagesOf } from "../markdown/split.ts";
import { pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";
import { type Change, type Current, currentPages, requireSameFile, requireUnchanged } from "./change.ts";
import type { PageSummary } from "./page.ts";
import { bySize } from "./read.ts";
import { requireDistinct, requireRoom } from "./room.ts";

export interface Authorship {
  /** Whose the new pages are. */
  subject?: string | null;
  draftId?: string;
  /** Default: the caller's. */
  app?: string;
}

export const collectionOf = ({ vaultId }: Pick<Vault, "vaultId">) => ({ kind: "page", collectionId: vaultId }) as const;

const entryIdOf = (pageId: string, position: number) => `${pageId}:${position}`;

export const pageIdOf = (entryId: string) => entryId.slice(0, entryId.indexOf(":"));

/** The one way in which pages change. The transaction must hold the vault's lock. */
export async function writePages(
  tx: Sql,
  caller: Caller,
  vault: Vault,
  changes: readonly Change[],
  authorship: Authorship = {},
): Promise<void> {
  requireDistinct(changes.flatMap(({ path, content }) => (content === null ? [] : path)));
  const sized = changes.map((change) => ({ ...change, bytes: Buffer.byteLength(change.content ?? "") }));
  for (const batch of bySize(sized)) {
    const current = await currentPages(tx, vault, batch);
    requireUnchanged(batch, current);
    const created = batch.flatMap(({ path, baseVersion }) => (baseVersion === null ? path : []));
    await requireRoom(tx, vault, created);
    await store(tx, caller, vault, await revise(tx, vault, batch, current, authorship), authorship);
  }
}

type Revision = Awaited<ReturnType<typeof revise>>[number];

/** What each change makes of its page. */
async function revise(
  tx: Sql,
  { vaultId }: Vault,
  changes: (Change & { bytes: number })[],
  current: Current,
  { subject = null }: Authorship,
) {
  const lastVersions = await lastVersionsOf(tx, vaultId, changes);
  const revisions = [];
  for await (const { path, content, bytes } of paced(changes)) {
    const key = pathKey(path);
    const was = current.get(key);
    if (was) requireSameFile(was, path, subject);
    const { columns, passages, citations } = readOff(path, content ?? "");
    const page = {
      ...{ vaultId, pageId: was?.pageId ?? randomId("page"), path: was?.path ?? path, pathKey: key },
      ...{ version: (lastVersions.get(key) ?? 0) + 1, subject: was ? was.subject : subject },
      bytes,
      ...columns,
    };
    revisions.push({ was, page, content, passages, citations });
  }
  return revisions;
}

/** All that follows from a page's content. */
export function readOff(path: string, content: string) {
  const parsed = parsePage(content, path);
  const passages = passagesOf(path, parsed);
  const { title, type = null, description = null, aliases, links, citations } = parsed;
  return { columns: { title, type, description, aliases, links, passageCount: passages.length }, passages, citations };
}

async function lastVersionsOf(tx: Sql, vaultId: string, changes: Change[]): Promise<Map<string, number | null>> {
  const keys = changes.map(({ path }) => pathKey(path));
  const rows = await tx
    .select({ key: pageVersions.pathKey, version: max(pageVersions.version) })
    .from(pageVersions)
    .where(and(eq(pageVersions.vaultId, vaultId), anyOf(pageVersions.pathKey, keys)))
    .groupBy(pageVersions.pathKey);
  return new Map(rows.map(({ key, version }) => [key, version]));
}

async function store(tx: Sql, caller: Caller, vault: Vault, revisions: Revision[], authorship: Authorship) {
  const { draftId = null, app = caller.app } = authorship;
  const replacedIds = revisions.flatMap(({ was }) => was?.pageId ?? []);
  if (replacedIds.length > 0) await tx.delete(pages).where(anyOf(pages.pageId, replacedIds));

  const rows = revisions.flatMap(({ page, content }) => (content === null ? [] : { ...page, content }));
  const versions = revisions.map(({ page, content }) => {
    const { vaultId, pathKey, version, subject } = page;
    return { vaultId, pathKey, version, subject, content, draftId, app };
  });
  await insertMany(tx, pages, rows);
  await insertMany(tx, pageVersions, versions);
  await reindex(tx, vault, revisions);

  // A path can hold an end user's words, and an audit event cannot be erased.
  const events = revisions.map(({ was, page, content }) => ({
    targetType: "page",
    targetId: page.pageId,
    action: content === null ? "deleted" : was ? "edited" : "created",
    after: { vaultId: vault.vaultId, version: page.version, draftId },
  }));
  await recordAudit(tx, caller, events);
}

type Read = Pick<Revision, "passages" | "citations"> & {
  was?: PageSummary;
  page: Pick<PageSummary, "pageId" | "subject">;
};

/** Stores the citations of pages that have just been stored, and brings the search up to date with them. */
export async function reindex(tx: Sql, vault: Pick<Vault, "vaultId">, revisions: Read[]): Promise<void> {
  const cited = revisions.flatMap(({ page: { pageId }, citations }) =>
    citations.map(({ ref, hash }) => ({ pageId, refDigest: sha256(ref), hash })),
  );
  await insertMany(tx, pageCitations, cited);
  const surplus = revisions.flatMap(({ was, passages }) => (was ? entryIdsOf(was).slice(passages.length) : []));
  const entries = revisions.flatMap(({ page: { pageId, subject }, passages }) =>
    passages.map((text, position) => ({ entryId: entryIdOf(pageId, position), text, subject })),
  );
  if (surplus.length > 0) await removeEntries(tx, collectionOf(vault), surplus);
  if (entries.length > 0) await indexEntries(tx, collectionOf(vault), entries);
}

function entryIdsOf({ pageId, passageCount }: PageSummary): string[] {
  return Array.from({ length: passageCount }, (_, position) => entryIdOf(pageId, position));
}

import { posix } from "node:path";
import { and, eq, lt } from "drizzle-orm";
import { pageVersions } from "../../../../drizzle/schema/wiki.ts";
import type { Caller } from "../../../core/context.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { splitFrontMatter } from "../markdown/front-matter.ts";
import { asMarkdownText, hrefOf, markdownLink } from "../markdown/links.ts";
import { INDEX_PATH, isReserved, LOG_PATH, pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";
import { type Change, currentPages } from "./change.ts";
import { MAX_PAGE_BYTES, type PageSummary, type WikiPage } from "./page.ts";
import { findPage } from "./read.ts";
import { writePages } from "./write.ts";

/** The index and the log change with every ingest, so all their versions would weigh the square of the vault. */
const VERSIONS_KEPT = 20;

/**
 * Lists pages that a model has written in the vault's index and log, which hold nothing of an end user's.
 * Were this part of each draft, any two drafts would conflict.
 */
export async function catalogue(tx: Sql, caller: Caller, vault: Vault, changes: readonly Change[]): Promise<void> {
  const index = await keptIndex(tx, vault);
  if (!index) return;
  const written = [...(await currentPages(tx, vault, changes)).values()].filter(
    ({ path, subject }) => !subject && !isReserved(path),
  );
  if (written.length === 0) return;
  await rewrite(tx, caller, vault, index, (text) => written.reduce(withEntry, text));

  const created = new Set(changes.flatMap(({ path, baseVersion }) => (baseVersion === null ? pathKey(path) : [])));
  const entries = written.map(
    (page) => `* **${created.has(page.pathKey) ? "Creation" : "Update"}**: ${markdownLink(page.title, page.path)}\n`,
  );
  const log = await findPage(tx, vault, LOG_PATH);
  if (log && !log.subject) await rewrite(tx, caller, vault, log, (text) => withToday(text, entries.join("")));
}

/** Takes deleted pages out of the index. */
export async function uncatalogue(tx: Sql, caller: Caller, vault: Vault, changes: readonly Change[]): Promise<void> {
  const deleted = changes.filter(({ content }) => content === null);
  const index = deleted.length > 0 ? await keptIndex(tx, vault) : undefined;
  const stays = (line: string) => !deleted.some(({ path }) => isEntryOf(line, path));
  if (index) await rewrite(tx, caller, vault, index, (text) => text.split("\n").filter(stays).join("\n"));
}

/** An index that does not declare the format is somebody's own note. */
async function keptIndex(tx: Sql, vault: Vault): Promise<WikiPage | undefined> {
  const index = await findPage(tx, vault, INDEX_PATH);
  return index && !index.subject && splitFrontMatter(index.content).frontMatter.okf_version ? index : undefined;
}

async function rewrite(tx: Sql, caller: Caller, vault: Vault, page: WikiPage, edit: (text: string) => string) {
  const { path, version } = page;
  const edited = edit(page.content.replaceAll("\r\n", "\n"));
  const content = page.content.includes("\r\n") ? edited.replaceAll("\n", "\r\n") : edited;
  if (content === page.content || Buffer.byteLength(content) > MAX_PAGE_BYTES) return;
  await writePages(tx, caller, vault, [{ path, content, baseVersion: version }]);
  const ofPage = and(eq(pageVersions.vaultId, vault.vaultId), eq(pageVersions.pathKey, page.pathKey));
  await tx.delete(pageVersions).where(and(ofPage, lt(pageVersions.version, version + 2 - VERSIONS_KEPT)));
}

function isEntryOf(line: string, path: string): boolean {
  return /^\* \[(?:\\.|[^\\\]])*\]\(([^)]*)\)/.exec(line)?.[1] === hrefOf(path);
}

/** The index with the page's entry, in its old place or else at the end of the section for its top folder. */
function withEntry(index: string, { path, title, description }: PageSummary): string {
  const entry = `* ${markdownLink(title, path)}${description ? ` - ${asMarkdownText(description)}` : ""}`;
  const lines = index.trimEnd().split("\n");
  const folder = posix.dirname(path).split("/")[0]?.replace(/^\.$/, "pages") ?? "";
  const heading = `# ${asMarkdownText(folder.replace(/^./u, (first) => first.toUpperCase()))}`;
  const [known, start] = [lines.findIndex((line) => isEntryOf(line, path)), lines.indexOf(heading)];
  if (known !== -1) lines[known] = entry;
  else if (start === -1) lines.push("", heading, "", entry);
  else {
    const next = lines.findIndex((line, at) => at > start && line.startsWith("# "));
    lines.splice(lines.findLastIndex((line, at) => line && (next === -1 || at < next)) + 1, 0, entry);
  }
  return `${lines.join("\n")}\n`;
}

/** The log has a heading for each day, newest first. */
function withToday(log: string, entries: string): string {
  const heading = `## ${new Date().toISOString().slice(0, 10)}\n`;
  const at = log.search(/^## /m);
  if (at === -1) return `${log.trimEnd()}\n\n${heading}${entries}`;
  const rest = log.startsWith(heading, at) ? log.slice(at + heading.length) : `\n${log.slice(at)}`;
  return log.slice(0, at) + heading + entries + rest;
}

import { and, asc, eq, inArray, ne, sql } from "drizzle-orm";
import { ingestParts, ingests } from "../../../../drizzle/schema/ingests.ts";
import { draftChanges, drafts, pageCitations, pages } from "../../../../drizzle/schema/wiki.ts";
import { anyOf } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { composePage, lineIn, splitFrontMatter } from "../markdown/front-matter.ts";
import { markdownLink } from "../markdown/links.ts";
import { parsePage } from "../markdown/parse.ts";
import { SOURCES } from "../packs.ts";
import { type Change, currentPages } from "../pages/change.ts";
import { MAX_PAGE_BYTES, type WikiPage } from "../pages/page.ts";
import { pagesOf } from "../pages/read.ts";
import { pathKey, slugOf } from "../path.ts";
import type { Vault } from "../vault.ts";
import type { Ingest } from "./ingest.ts";
import { shrinkage } from "./policies.ts";
import { citationLine, generatedBy } from "./provenance.ts";
import { splitMarkdown } from "./split.ts";

/** Leaves room for the front matter, the links between parts and the citation. */
const MAX_TEXT_BYTES = MAX_PAGE_BYTES - 50_000;
const MAX_BYTES_PER_CHARACTER = 3;
const DESCRIPTION = { from: 5000, min: 30, max: 200 };
/** Names tried in one query, where others of the same title are taken. */
const NAMES_AT_ONCE = 50;

/** The whole source if a page can hold it. */
export function pageSizedParts(markdown: string): string[] {
  const fits = Buffer.byteLength(markdown) <= MAX_TEXT_BYTES;
  return splitMarkdown(markdown, fits ? Infinity : Math.floor(MAX_TEXT_BYTES / MAX_BYTES_PER_CHARACTER));
}

/** Without a model, the source is its own page, which takes the place of the one made from it before. */
export async function plainPages(tx: Sql, vault: Vault, ingest: Ingest) {
  const parts = await tx
    .select()
    .from(ingestParts)
    .where(eq(ingestParts.ingestId, ingest.ingestId))
    .orderBy(asc(ingestParts.part));
  const earlier = await earlierPages(tx, vault, ingest);
  const paths: string[] = [];
  for (const { part } of parts) {
    const stem = `${SOURCES.folder}/${slugOf(ingest.title ?? "")}${part > 1 ? `-part-${part}` : ""}`;
    paths.push(earlier[part - 1]?.path ?? (await freePath(tx, vault, ingest, stem)));
  }

  const written = parts.map(({ markdown }, index) => ({
    path: paths[index] ?? "",
    content: pageFor(ingest, markdown, paths, index, earlier[index]),
    baseVersion: earlier[index]?.version ?? null,
  }));
  const surplus = earlier
    .slice(parts.length)
    .map(({ path, version }) => ({ path, content: null, baseVersion: version }));
  const changes: Change[] = [...written, ...surplus];
  return {
    changes,
    warnings: written.flatMap(({ path, content }, at) => shrinkage(path, earlier[at]?.content, content)),
  };
}

const resourceOf = ({ url, ref }: Ingest) => url ?? ref;

/** In the order of their parts. */
async function earlierPages(tx: Sql, vault: Vault, ingest: Ingest): Promise<WikiPage[]> {
  const citers = tx
    .select({ pageId: pageCitations.pageId })
    .from(pageCitations)
    .where(eq(pageCitations.refDigest, ingest.refDigest));
  const sameSubject = sql`${pages.subject} is not distinct from ${ingest.subject}`;
  const found = await tx
    .select()
    .from(pages)
    .where(and(pagesOf(vault), eq(pages.type, SOURCES.type), sameSubject, inArray(pages.pageId, citers)));
  return found
    .map((page) => ({ page, fields: splitFrontMatter(page.content).frontMatter }))
    .filter(({ fields }) => fields.resource === resourceOf(ingest))
    .sort((a, b) => Number(a.fields.part ?? 1) - Number(b.fields.part ?? 1))
    .map(({ page }) => page);
}

/** A path that neither a page has nor another source's draft is waiting for. */
async function freePath(tx: Sql, vault: Vault, ingest: Ingest, stem: string): Promise<string> {
  for (let from = 1; ; from += NAMES_AT_ONCE) {
    const numbers = Array.from({ length: NAMES_AT_ONCE }, (_, offset) => from + offset);
    const files = numbers.map((number) => ({ path: `${stem}${number > 1 ? `-${number}` : ""}.md` }));
    const keys = files.map(({ path }) => pathKey(path));
    const taken = await currentPages(tx, vault, files);
    const awaited = await tx
      .select({ key: draftChanges.pathKey })
      .from(ingests)
      .innerJoin(drafts, and(eq(drafts.draftId, ingests.draftId), eq(drafts.status, "pending")))
      .innerJoin(draftChanges, and(eq(draftChanges.draftId, drafts.draftId), anyOf(draftChanges.pathKey, keys)))
      .where(and(eq(ingests.vaultId, vault.vaultId), ne(ingests.refDigest, ingest.refDigest)));
    const free = files[keys.findIndex((key) => !taken.has(key) && !awaited.some((each) => each.key === key))];
    if (free) return free.path;
  }
}

function pageFor(ingest: Ingest, markdown: string, paths: string[], index: number, earlier?: WikiPage): string {
  const isSplit = paths.length > 1;
  const neighbours = Object.entries({ "Previous part": paths[index - 1], "Next part": paths[index + 1] });
  const links = neighbours.flatMap(([label, path]) => (path ? markdownLink(label, `/${path}`) : [])).join(" · ");
  // What people have added, such as tags, stays. Their word that they verified the text was for the old one.
  const { verified, ...kept } = splitFrontMatter(earlier?.content ?? "").frontMatter;
  const fields = {
    ...kept,
    type: SOURCES.type,
    title: isSplit ? `${ingest.title} (part ${index + 1} of ${paths.length})` : ingest.title,
    description: descriptionOf(markdown),
    resource: resourceOf(ingest),
    part: isSplit ? index + 1 : undefined,
    generated: generatedBy(),
  };
  return composePage(fields, [links, markdown.trimEnd(), "# Citations", citationLine(ingest)].join("\n\n"));
}

/** The first sentence of the first real paragraph. */
function descriptionOf(markdown: string): string | undefined {
  const { prose } = parsePage(markdown.slice(0, DESCRIPTION.from));
  const paragraph =
    lineIn(
      prose.find((text) => text.trim().length >= DESCRIPTION.min),
      DESCRIPTION.from,
    ) ?? "";
  const sentence = /^.{20,}?([.!?](?= |$)|[。！？])/.exec(paragraph)?.[0] ?? paragraph;
  return sentence.length > DESCRIPTION.max ? `${lineIn(sentence, DESCRIPTION.max)}…` : sentence || undefined;
}

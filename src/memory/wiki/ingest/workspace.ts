import { and, eq } from "drizzle-orm";
import { ingestPages } from "../../../../drizzle/schema/ingests.ts";
import type { Sql } from "../../../platform/database/database.ts";
import { Refusal } from "../../../platform/errors.ts";
import { describeIssues } from "../../../platform/text.ts";
import { splitFrontMatter, withField } from "../markdown/front-matter.ts";
import { CONVENTIONS_PATH } from "../packs.ts";
import { pageContent } from "../pages/page.ts";
import { findPage } from "../pages/read.ts";
import { requireDistinct, requireRoom } from "../pages/room.ts";
import { isReserved, pagePath, pathKey } from "../path.ts";
import type { Vault } from "../vault.ts";
import type { Ingest } from "./ingest.ts";
import { writeError, writeWarnings } from "./policies.ts";
import { generatedBy } from "./provenance.ts";

/** A model that changes a page writes all of it again, which it cannot be trusted to do with a longer one. */
export const MAX_REWRITABLE = 40_000;
const MAX_PAGES_PER_PART = 50;

export interface StagedPage {
  path: string;
  content: string;
  baseVersion: number | null;
}

/**
 * One vault as the model sees it while it works on one part: the pages that may be shown for the ingest's subject,
 * under what it has written so far. Nothing here changes the vault. A refusal's message is for the model.
 */
export class Workspace {
  /** By path key. */
  readonly written = new Map<string, StagedPage>();
  /** The last refusal of each page that has not been written since. */
  readonly refused = new Map<string, string>();
  readonly #db: Sql;
  readonly #vault: Vault;
  readonly #ingest: Ingest;
  readonly #model: string;
  readonly #justRead = new Map<string, StagedPage>();
  readonly #seen = new Map<string, StagedPage>();

  constructor(db: Sql, vault: Vault, ingest: Ingest, model: string) {
    this.#db = db;
    this.#vault = vault;
    this.#ingest = ingest;
    this.#model = model;
  }

  async read(given: string): Promise<string> {
    const path = checkedPath(given);
    const page = await this.#find(path);
    if (!page || (page.subject && page.subject !== this.#ingest.subject)) throw refusal(`There is no page ${path}.`);
    if (page.content.length > MAX_REWRITABLE)
      throw refusal(`${path} is too long to read or change. Link to it instead.`);
    this.#justRead.set(pathKey(path), { path: page.path, content: page.content, baseVersion: page.baseVersion });
    return page.content;
  }

  /** A page has been read only once the model has had the reply: a write in the same turn was made blind. */
  endTurn(): void {
    for (const [key, page] of this.#justRead) this.#seen.set(key, page);
    this.#justRead.clear();
  }

  /** Returns its warnings. */
  async write(given: string, content: string): Promise<string[]> {
    const path = checkedPath(given);
    try {
      const warnings = await this.#stage(path, content);
      this.refused.delete(pathKey(path));
      return warnings;
    } catch (error) {
      if (error instanceof Refusal) this.refused.set(pathKey(path), `${path} was not written: ${error.message}`);
      throw error;
    }
  }

  async #stage(path: string, given: string): Promise<string[]> {
    const key = pathKey(path);
    if (isReserved(path) || key === CONVENTIONS_PATH) throw refusal("That page is not one for an ingest to write.");
    const existing = await this.#find(path);
    if (existing && existing.subject !== this.#ingest.subject) {
      throw refusal("That path is not this ingest's to change. Write a page at another.");
    }
    const before = this.written.get(key) ?? this.#seen.get(key);
    if (existing && !before) throw refusal("The page exists. Read it first, and keep what it says.");
    if (!before) await this.#requireRoomFor(path);

    const fault = pageContent.safeParse(given).error?.issues[0]?.message ?? writeError(before?.content, given);
    if (fault) throw refusal(fault);
    // What a page was written from decides when it is stale, so that is for Errata to say.
    const sources = splitFrontMatter(before?.content ?? "").frontMatter.sources ?? [];
    const content = withField(withField(given, "generated", generatedBy(this.#model)), "sources", sources);
    this.written.set(key, { path: before?.path ?? path, content, baseVersion: before?.baseVersion ?? null });
    return writeWarnings(path, before?.content, content);
  }

  async #requireRoomFor(path: string): Promise<void> {
    if (this.written.size >= MAX_PAGES_PER_PART) throw refusal(`A part may make at most ${MAX_PAGES_PER_PART} pages.`);
    const earlier = await stagedPaths(this.#db, this.#ingest);
    requireDistinct([...new Set([...earlier, ...[...this.written.values()].map((page) => page.path), path])]);
    await requireRoom(this.#db, this.#vault, [path]);
  }

  async #find(path: string): Promise<(StagedPage & { subject: string | null }) | undefined> {
    const { ingestId, subject } = this.#ingest;
    const here = and(eq(ingestPages.ingestId, ingestId), eq(ingestPages.pathKey, pathKey(path)));
    const staged = this.written.get(pathKey(path)) ?? (await this.#db.select().from(ingestPages).where(here))[0];
    if (staged) return { ...staged, subject };
    const page = await findPage(this.#db, this.#vault, path);
    return page && { ...page, baseVersion: page.version };
  }
}

/** The pages that earlier parts have written. */
export async function stagedPaths(db: Sql, { ingestId }: Ingest): Promise<string[]> {
  const rows = await db.select({ path: ingestPages.path }).from(ingestPages).where(eq(ingestPages.ingestId, ingestId));
  return rows.map(({ path }) => path).sort();
}

/** Links start with a slash at the top of the vault, so models give paths that way too. */
function checkedPath(given: string): string {
  const { data, error } = pagePath.safeParse(given.replace(/^\//, ""));
  if (error) throw refusal(`The path ${describeIssues(error)[0]}.`);
  return data;
}

const refusal = (message: string) => new Refusal("invalid_input", message);

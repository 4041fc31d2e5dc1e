import { and, eq, inArray } from "drizzle-orm";
import { ingestPages, ingestParts, ingests } from "../../../../drizzle/schema/ingests.ts";
import { jobs } from "../../../../drizzle/schema/jobs.ts";
import { sources, sourceVersions } from "../../../../drizzle/schema/sources.ts";
import { dropSources } from "../../../core/sources/delete.ts";
import type { Erased } from "../../../core/subjects.ts";
import { deleteCounting } from "../../../platform/database/bulk.ts";
import type { Sql } from "../../../platform/database/database.ts";

/**
 * Deletes an end user's ingests, and the sources that were tracked for them, with all their texts. The transaction
 * must hold every vault's lock. An ingest that has lost its row saves nothing more.
 */
export async function eraseIngests(tx: Sql, subject: string): Promise<Erased> {
  const theirIngests = tx.select({ ingestId: ingests.ingestId }).from(ingests).where(eq(ingests.subject, subject));
  const theirSources = tx.select({ sourceId: sources.sourceId }).from(sources).where(eq(sources.subject, subject));
  await tx.delete(jobs).where(and(eq(jobs.kind, "ingest-source"), inArray(jobs.targetId, theirIngests)));
  return {
    ingest_parts: await deleteCounting(tx, ingestParts, inArray(ingestParts.ingestId, theirIngests)),
    ingest_pages: await deleteCounting(tx, ingestPages, inArray(ingestPages.ingestId, theirIngests)),
    ingests: await deleteCounting(tx, ingests, eq(ingests.subject, subject)),
    source_versions: await deleteCounting(tx, sourceVersions, inArray(sourceVersions.sourceId, theirSources)),
    sources: (await dropSources(tx, eq(sources.subject, subject))).length,
  };
}

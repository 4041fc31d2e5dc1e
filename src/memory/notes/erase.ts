import { eq } from "drizzle-orm";
import { notes } from "../../../drizzle/schema/notes.ts";
import type { Erased } from "../../core/subjects.ts";
import { deleteCounting } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";

/** Removes a subject's notes from every archive. `eraseFromSearch` takes their entries. */
export async function eraseNotes(tx: Sql, subject: string): Promise<Erased> {
  return { notes: await deleteCounting(tx, notes, eq(notes.subject, subject)) };
}

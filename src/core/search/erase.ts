import { eq } from "drizzle-orm";
import { searchShelves } from "../../../drizzle/schema/search.ts";
import type { Sql } from "../../platform/database/database.ts";
import type { Erased } from "../subjects.ts";
import { removeShelves } from "./shelves.ts";

/** Removes a subject's entries of every kind, with their words and vectors. */
export function eraseFromSearch(tx: Sql, subject: string): Promise<Erased> {
  return removeShelves(tx, eq(searchShelves.subject, subject));
}

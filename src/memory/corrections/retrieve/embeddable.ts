import { type SQL, sql } from "drizzle-orm";
import { corrections } from "../../../../drizzle/schema/corrections.ts";
import type { Embeddable } from "../../../core/embeddings/embeddable.ts";
import type { Texts } from "../claim/texts.ts";
import { claimText } from "./collection.ts";

/** The text that stands for a correction among vectors. A query is nearer to a question than to any answer. */
export function meaningOf({ question, wrongPattern, correctAnswer }: Texts): string {
  return question ?? [wrongPattern, correctAnswer].filter(Boolean).join("\n");
}

/** Active corrections, by domain, in the space of the model that serves the tenant. */
export const embeddableCorrections = embeddableAs("correction", meaningOf);

/** Their claims, in the claim embedder's space. */
export const embeddableClaims = embeddableAs("claim", claimText);

/** The corrections that changed after a cursor. */
export function correctionsAfter(cursor: string | undefined): SQL | undefined {
  const last: [number, string] | undefined = cursor && JSON.parse(cursor);
  return last && sql`(${corrections.revision}, ${corrections.correctionId}) > (${last[0]}, ${last[1]})`;
}

function embeddableAs(kind: string, textOf: (correction: Texts) => string): Embeddable {
  return {
    kind,
    async changesAfter(db, cursor, limit) {
      const { revision, correctionId } = corrections;
      const page = await db
        .select()
        .from(corrections)
        .where(correctionsAfter(cursor))
        .orderBy(revision, correctionId)
        .limit(limit);
      return page.map((correction) => ({
        itemId: correction.correctionId,
        text: correction.status === "active" ? textOf(correction) : null,
        scope: correction.domain,
        subject: correction.subject,
        cursor: JSON.stringify([correction.revision, correction.correctionId]),
      }));
    },
  };
}

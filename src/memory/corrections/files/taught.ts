import { z } from "zod";
import { randomId } from "../../../platform/digest.ts";
import { givenId, instant, optional, storedText } from "../../../platform/text.ts";
import type { Example, StoredClaim } from "../correction.ts";
import { claimStatements, claimText, MAX_EXAMPLES, newExample } from "../fields.ts";

/** A claim as a file has it. One that names no maker was written by a person. */
export const filedClaim: z.ZodType<StoredClaim> = z.union([
  claimStatements.extend({ madeBy: z.literal("reviewer").default("reviewer") }),
  // It is cut from the correction's texts, so it has their limits.
  z.object({ subject: storedText(20_000), wrong: claimText, right: claimText, madeBy: z.literal("verifier") }),
]);

export const filedExamples: z.ZodType<Example[]> = z
  .array(
    newExample
      .extend({ exampleId: optional(givenId), addedAt: optional(instant) })
      .transform(({ exampleId, answer, query, expect, subject, addedAt }) => ({
        exampleId: exampleId ?? randomId("ex"),
        answer,
        query: query ?? null,
        expect,
        subject: subject ?? null,
        addedAt: addedAt ?? new Date().toISOString(),
      })),
  )
  .max(MAX_EXAMPLES);

import { z } from "zod";
import { instant, optional, storedText } from "../../../platform/text.ts";
import type { Example, StoredClaim } from "../correction.ts";
import { claimStatements, claimText, MAX_EXAMPLES, newExample } from "../fields.ts";
import { exampleOf, excessOf } from "../lifecycle/example.ts";

/** A claim as a file has it. One that names no maker was written by a person. */
export const filedClaim: z.ZodType<StoredClaim> = z
  .discriminatedUnion("madeBy", [
    claimStatements.extend({ madeBy: z.literal("reviewer").optional() }),
    // It is cut from the correction's texts, so it has their limits.
    z.object({ subject: storedText(10_000), wrong: claimText, right: claimText, madeBy: z.literal("verifier") }),
  ])
  .transform(({ madeBy = "reviewer", ...statements }) => ({ ...statements, madeBy }));

export const filedExamples: z.ZodType<Example[]> = z
  .array(newExample.extend({ addedAt: optional(instant) }))
  .max(MAX_EXAMPLES)
  .transform((list, issues) => {
    const examples = list.map((each) => exampleOf(each, each.addedAt ?? new Date().toISOString()));
    const hasRepeat = new Set(examples.map(({ exampleId }) => exampleId)).size < examples.length;
    const message = hasRepeat ? "has the same answer and query twice" : excessOf(examples);
    if (message) issues.addIssue({ code: "custom", message });
    return examples;
  });

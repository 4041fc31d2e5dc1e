import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../../platform/errors.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction, Example } from "../correction.ts";
import type { Decision, NewExample } from "../fields.ts";
import { getCorrection } from "../read.ts";
import type { ChangeSet } from "./change-set.ts";
import { decide } from "./decide.ts";
import { exampleOf, excessOf } from "./example.ts";
import { objectionTo } from "./example-verdicts.ts";

/** More to do in an example's transaction. It returns what else changes in the correction. */
export type Alongside = (changes: ChangeSet, correction: Correction) => Promise<Partial<Correction>>;

/** Gives a correction an example, in place of any that has the same answer and query. */
export async function addExample(
  ctx: CorrectionsContext,
  decision: Decision,
  given: NewExample,
  alongside?: Alongside,
): Promise<Example> {
  let example = exampleOf(given, new Date().toISOString());
  const judged = await getCorrection(ctx, decision.id);
  const objection = await objectionTo(ctx, judged, example);
  if (objection) throw new Refusal("invalid_input", `answer: ${objection}.`);

  await decide(
    ctx,
    { ...decision, version: decision.version ?? judged.version },
    async (changes, correction, cause) => {
      const known = correction.examples.find(({ exampleId }) => exampleId === example.exampleId);
      // Its words do not stop being an end user's because a repeat leaves them out.
      if (known) example = { ...known, expect: example.expect, subject: example.subject ?? known.subject };
      const examples = known
        ? correction.examples.map((each) => (each === known ? example : each))
        : [...correction.examples, example];
      const excess = excessOf(examples);
      if (excess) throw new Refusal("conflict", `There is no room for this example: ${excess}. Remove one first.`);

      const taught = { ...correction, examples, ...(await alongside?.(changes, correction)) };
      return isDeepStrictEqual(taught, correction) ? correction : changes.apply(correction, "teach", taught, cause);
    },
  );
  return example;
}

export async function removeExample(ctx: CorrectionsContext, decision: Decision, exampleId: string): Promise<void> {
  await decide(ctx, decision, (changes, correction, cause) => {
    const examples = correction.examples.filter((example) => example.exampleId !== exampleId);
    if (examples.length === correction.examples.length) {
      throw new Refusal("not_found", `${correction.correctionId} has no example ${exampleId}.`);
    }
    return changes.apply(correction, "unteach", { examples }, cause);
  });
}

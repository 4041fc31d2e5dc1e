import { z } from "zod";
import { domainName } from "../../../../core/domains.ts";
import { Refusal } from "../../../../platform/errors.ts";
import { Findings, invalid, shortened } from "../../../../platform/files/findings.ts";
import { optional } from "../../../../platform/text.ts";
import type { CorrectionsContext } from "../../context.ts";
import { decision } from "../../fields.ts";
import { type ChangeSet, changeCorrections } from "../../lifecycle/change-set.ts";
import { brokenBy } from "../../lifecycle/example-verdicts.ts";
import { rehearse } from "../long-change.ts";
import { offersLast } from "../order.ts";
import { type ImportedFile, readEntries, rowOptions } from "../read.ts";
import { readKeptFolder } from "./folder.ts";
import { type Plan, planOf, planToken } from "./plan.ts";
import { type Reconciled, reconcile, type Wanted } from "./reconcile.ts";

const NOTHING_CHANGED = "Nothing was changed.";

// Strict, because a diff that passed over a misspelt option would show another apply than the one that is meant.
export const diffOptions = z.strictObject({
  ...rowOptions.shape,
  prune: optional(
    z
      .string()
      .transform((list) => list.split(","))
      .pipe(z.array(domainName)),
  ).describe("Domains, separated by commas, in which to deprecate what the file lacks. Default: it is left alone."),
});

export const applyOptions = diffOptions.extend({
  plan: optional(planToken).describe("From /diff. If the file or the target has changed since, 409."),
  ...decision.pick({ by: true, reason: true }).shape,
});

type ApplyOptions = z.output<typeof applyOptions>;

/** What an apply would do, found by doing it and rolling it back. */
export interface Rehearsal {
  plan: Plan;
  wanted: Wanted;
  reconciled: Reconciled;
}

export async function diffFile(ctx: CorrectionsContext, file: ImportedFile, options: ApplyOptions): Promise<Rehearsal> {
  const findings = new Findings(NOTHING_CHANGED);
  const entries = await readEntries(ctx.caller, file, options, findings, (zip) => readKeptFolder(zip, findings));
  findings.refuseIfFaulty();
  const { prune = [], by = ctx.caller.app, reason } = options;
  // A wrong path or a misspelt domain would otherwise empty it.
  const unmet = prune.find((domain) => !entries.some(({ correction }) => correction.domain === domain));
  if (unmet) throw invalid(`prune: the file has no row of the domain "${shortened(unmet)}". ${NOTHING_CHANGED}`);

  const wanted = { entries: offersLast(entries), prune, cause: { actor: { name: by }, reason } };
  const { plan, reconciled } = await rehearse(ctx, (changes) => carryOut(changes, wanted, findings));
  const conflicts = [...plan.conflicts, ...(await brokenExamples(ctx, reconciled))];
  return { plan: { ...plan, conflicts, ...findings.remarks }, wanted, reconciled };
}

/** Makes all of a diff's changes in one transaction, or none. */
export async function applyFile(ctx: CorrectionsContext, file: ImportedFile, options: ApplyOptions): Promise<Plan> {
  const { plan, wanted } = await diffFile(ctx, file, options);
  const { changes, conflicts } = plan;
  // So a step of a pipeline may be run again, with the plan that it has already carried out.
  if (changes.length + conflicts.length === 0) return plan;
  requireSame(options.plan ?? plan.plan, plan.plan);
  if (conflicts.length > 0) throw new Refusal("conflict", `${NOTHING_CHANGED} ${conflicts[0]}`, { details: conflicts });

  return changeCorrections(ctx, async (changes) => {
    requireSame(plan.plan, (await carryOut(changes, wanted, new Findings(NOTHING_CHANGED))).plan.plan);
    return plan;
  });
}

async function carryOut(changes: ChangeSet, wanted: Wanted, findings: Findings) {
  const reconciled = await reconcile(changes, wanted, findings);
  return { reconciled, plan: await planOf(changes.tenant.tenantId, wanted, reconciled) };
}

function requireSame(seen: string, current: string): void {
  if (seen === current) return;
  const isSameFile = seen.split("_")[1] === current.split("_")[1];
  const cause = isSameFile ? "the target has moved since the diff" : "the diff was of another file, or other options";
  throw new Refusal("conflict", `plan: ${cause}. ${NOTHING_CHANGED} Look at a new diff.`);
}

/** An example overrules the texts, so one that an edit has left behind would keep the old answer passing. */
async function brokenExamples(ctx: CorrectionsContext, { pairs, found, left }: Reconciled): Promise<string[]> {
  const conflicts: string[] = [];
  for (const { id = "", entry } of pairs) {
    const [was, is] = [found.get(id), left.get(id)];
    if (!was || is?.status !== "active" || was.fingerprint === is.fingerprint) continue;
    const examples = was.examples.filter(({ exampleId, expect }) =>
      is.examples.some((kept) => kept.exampleId === exampleId && kept.expect === expect),
    );
    for (const { example, why } of examples.length > 0 ? await brokenBy(ctx, { ...was, examples }, is) : []) {
      conflicts.push(`${entry.place}: the example "${shortened(example.answer)}" ${why}. Mend it, or remove it.`);
    }
  }
  return conflicts;
}

import { createHash } from "node:crypto";
import { z } from "zod";
import { paced } from "../../../../platform/pace.ts";
import type { Correction, Example } from "../../correction.ts";
import { exampleRecord, status } from "../../record.ts";
import { standingAt } from "../../standing.ts";
import { exported, nameOf } from "../columns.ts";
import { remarks } from "../read.ts";
import { APPLIED, differing } from "./fields.ts";
import { isLive } from "./pair.ts";
import type { Reconciled, Wanted } from "./reconcile.ts";

const ACTIONS = ["added", "edited", "activated", "deprecated", "replaced", "quarantined"] as const;
const DIGEST_LENGTH = 20;

const example = exampleRecord.pick({ answer: true, query: true, expect: true });

const change = z.object({
  action: z.enum(ACTIONS).describe("One whose status changes may be edited too."),
  correctionId: z.string(),
  place: z.string().nullable().describe("Its row. Null: it has none, and is replaced or pruned."),
  domain: z.string(),
  status: status.describe("Afterwards."),
  question: z.string().nullable(),
  correctAnswer: z.string(),
  fields: z.array(z.object({ field: z.string(), from: z.unknown(), to: z.unknown() })),
  examples: z.object({ added: z.array(example), removed: z.array(example) }),
  replaces: z.array(z.string()).describe("The corrections that leave service for it."),
  overrides: z.array(z.string()).describe("Those that give way to it for a time, or for an audience."),
});

export const planReply = z.object({
  plan: z.string().describe("Send it with the same file to /apply, which then makes these changes or none."),
  counts: z.object({
    ...(Object.fromEntries(ACTIONS.map((action) => [action, z.int()])) as Record<(typeof ACTIONS)[number], z.ZodInt>),
    unchanged: z.int().describe("Rows that change nothing."),
    absent: z.int().describe("Corrections of the file's domains that it lacks, and that are left alone."),
  }),
  changes: z.array(change),
  conflicts: z.array(z.string()).describe("Rows that cannot be applied. While there is one, nothing can."),
  ...remarks.shape,
});

export type Plan = z.infer<typeof planReply>;
type Change = z.infer<typeof change>;

/** The digests of the file and of the target, so that a refusal can say which of them has moved. */
export const planToken = z
  .string()
  .regex(new RegExp(`^plan_[0-9a-f]{${DIGEST_LENGTH}}_[0-9a-f]{${DIGEST_LENGTH}}$`), "must be as a diff gave it");

export async function planOf(tenantId: string, wanted: Wanted, reconciled: Reconciled): Promise<Plan> {
  const { pairs, found, left, conflicts } = reconciled;
  const places = new Map(pairs.map(({ id, entry }) => [id, entry.place]));
  const changes = new Map<string, Change>();
  let absent = 0;
  for await (const [id, is] of paced(left)) {
    const was = found.get(id);
    const change = was === is ? undefined : changeOf(was, is, places.get(id) ?? null);
    if (change) changes.set(id, change);
    if (!places.has(id) && isLive(is)) absent++;
  }
  for (const [id, { replacedBy, overriddenBy }] of left) {
    if (replacedBy && found.get(id)?.status === "active") changes.get(replacedBy)?.replaces.push(id);
    for (const { correctionId } of overriddenBy) changes.get(correctionId)?.overrides.push(id);
  }

  const all = [...changes.values()];
  const counts = Object.fromEntries(ACTIONS.map((name) => [name, all.filter(({ action }) => action === name).length]));
  const unchanged = pairs.filter(({ id = "" }) => !changes.has(id)).length;
  const file = await digestOf([wanted.prune, ...wanted.entries.map(({ correction }) => stateOf(correction))]);
  return {
    plan: `plan_${file}_${await digestOf([tenantId, ...targetOf(reconciled), ...all])}`,
    counts: { ...counts, unchanged, absent } as Plan["counts"],
    changes: all,
    conflicts,
  };
}

function changeOf(was: Correction | undefined, is: Correction, place: string | null): Change | undefined {
  const edited = was ? differing(was, is) : APPLIED.filter((field) => !isDefault(field, is));
  const action = actionOf(was, is);
  if (action === "edited" && edited.length === 0) return undefined;
  const { correctionId, domain, status, question, correctAnswer } = is;
  return {
    ...{ action, correctionId, place, domain, status, question, correctAnswer },
    fields: edited
      .filter((field) => field !== "examples")
      .map((field) => ({ field: nameOf(field), from: was ? exported(was, field) : null, to: exported(is, field) })),
    examples: { added: lacking(was?.examples, is.examples), removed: lacking(is.examples, was?.examples) },
    replaces: [],
    overrides: [],
  };
}

function actionOf(was: Correction | undefined, is: Correction): Change["action"] {
  if (!was) return "added";
  const now = new Date().toISOString();
  if (standingAt(was, now) === "overridden" && standingAt(is, now) === "in_service") return "activated";
  if (is.status === was.status || is.status === "suggested") return "edited";
  if (is.status === "active") return "activated";
  if (is.status === "deprecated") return "deprecated";
  return is.replacedBy ? "replaced" : "quarantined";
}

function isDefault(field: (typeof APPLIED)[number], correction: Correction): boolean {
  const value = exported(correction, field);
  return field === "domain" || !value || value === "fact" || (Array.isArray(value) && value.length === 0);
}

/** Those of `examples` that `list` does not have, with the same verdict. */
function lacking(list: readonly Example[] = [], examples: readonly Example[] = []): z.infer<typeof example>[] {
  return examples
    .filter(({ exampleId, expect }) => !list.some((each) => each.exampleId === exampleId && each.expect === expect))
    .map(({ answer, query, expect }) => ({ answer, query, expect }));
}

/** A busy tenant gets suggestions, repeats and reports all day, and they must not keep a plan from being applied. */
function targetOf({ pairs, found }: Reconciled): unknown[] {
  const paired = new Set(pairs.map(({ id }) => id));
  return [...found]
    .filter(([id, correction]) => paired.has(id) || isLive(correction))
    .map(([, correction]) => stateOf(correction));
}

function stateOf(correction: Correction): unknown[] {
  const fields = APPLIED.map((field) =>
    field === "examples" ? lacking([], correction.examples) : exported(correction, field),
  );
  return [correction.correctionId, correction.status, ...fields];
}

async function digestOf(parts: readonly unknown[]): Promise<string> {
  const hash = createHash("sha256");
  for await (const part of paced(parts)) hash.update(`${JSON.stringify(part)}\n`);
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

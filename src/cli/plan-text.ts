import type { Reply } from "../client/index.ts";
import { writeConditions } from "../memory/corrections/files/conditions.ts";
import { remarksOn } from "./corrections-file.ts";
import { type Line, table } from "./terminal.ts";

type Plan = Reply<"POST /diff">;
type Change = Plan["changes"][number];

const SIGNS = { added: "+", activated: "+", edited: "~", deprecated: "-", replaced: "-", quarantined: "-" };
const LABELS: Record<string, string> = { wrongPattern: "wrong", correctAnswer: "correct", sourceRef: "source" };

export function describePlan(plan: Plan): Line[] {
  return [
    ...plan.changes.flatMap(describeChange),
    ...plan.conflicts.map((conflict) => `Conflict: ${conflict}`),
    ...remarksOn(plan),
  ];
}

export function summaryOf({ counts: { absent, unchanged, ...changed } }: Plan): string {
  const parts = Object.entries(changed).flatMap(([action, count]) => (count > 0 ? `${count} ${action}` : []));
  return [...parts, `${unchanged} unchanged`, ...(absent > 0 ? [`${absent} not in the file and left alone`] : [])].join(
    ", ",
  );
}

function describeChange(change: Change): string[] {
  const { action, correctionId, domain, place, status, fields, examples, replaces, overrides } = change;
  const isNew = action === "added";
  const unedited = (["question", "correctAnswer"] as const).filter(
    (name) => change[name] && !fields.some(({ field }) => field === name),
  );
  const example = (sign: string) => (each: Change["examples"]["added"][number]) => [
    `  ${sign} must ${each.expect}`,
    each.query ? `${each.query} → ${each.answer}` : each.answer,
  ];
  const as = isNew && status !== "active" ? ` as ${status}` : "";
  return [
    `${SIGNS[action]} ${action}${as}  ${correctionId}  ${domain}${place ? `  (${place})` : ""}`,
    ...table([
      ...unedited.map((name) => [`    ${LABELS[name] ?? name}`, change[name] ?? ""]),
      ...fields.flatMap(({ field, from, to }) =>
        [
          [`  - ${LABELS[field] ?? field}`, shown(field, from)],
          [`  + ${LABELS[field] ?? field}`, shown(field, to)],
        ].filter(([, value]) => value),
      ),
      ...examples.removed.map(example("-")),
      ...examples.added.map(example("+")),
      ...replaces.map((id) => ["    replaces", id]),
      ...overrides.map((id) => ["    overrides", id]),
    ]),
    "",
  ];
}

function shown(field: string, value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value)) return value.join(" | ");
  return field === "when" ? writeConditions(value as Record<string, string[]>) : JSON.stringify(value);
}

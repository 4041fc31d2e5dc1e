import type { Reply } from "errata/client";
import { Runs, useDiff } from "./diff.tsx";
import { sentence } from "./format.ts";

type AuditEvent = Reply<"GET /audit">["events"][number];

/** Bookkeeping, which the event's own line already tells. */
const UNSHOWN = new Set([
  "version",
  "fingerprint",
  "validatedAt",
  "lastValidatedAt",
  "deprecatedAt",
  "deprecatedReason",
]);

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "string" ? value : value === null || value === undefined ? "" : JSON.stringify(value);
}

/** An audit event's reason, and each field before and after. */
export function EventChanges({ event: { reason, before, after } }: { event: AuditEvent }) {
  const fields = Object.keys(before ?? {}).filter((field) => !UNSHOWN.has(field));
  return (
    <>
      {reason && <p class="prose">{reason}</p>}
      {fields.map((field) => (
        <Change key={field} field={field} before={shown(before?.[field])} after={shown(after?.[field])} />
      ))}
    </>
  );
}

function Change({ field, before, after }: { field: string; before: string; after: string }) {
  const runs = useDiff(before, after);
  return (
    <p class="change">
      <span class="muted">{sentence(field)}: </span>
      <Runs of={runs.before} mark="del" />
      {before && after && <span class="muted"> → </span>}
      <Runs of={runs.after} mark="ins" />
    </p>
  );
}

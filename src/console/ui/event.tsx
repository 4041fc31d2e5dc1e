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

/** As git does. The API has the whole of it. */
const withShortHashes = (text: string) => text.replace(/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, "$1");

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "string"
    ? withShortHashes(value)
    : value === null || value === undefined
      ? ""
      : JSON.stringify(value);
}

/** An audit event's reason, and each field before and after. */
export function EventChanges({ event: { reason, before, after } }: { event: AuditEvent }) {
  const fields = Object.keys(before ?? {}).filter((field) => !UNSHOWN.has(field));
  return (
    <>
      {reason && <p class="prose">{withShortHashes(reason)}</p>}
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

import "./correction.css";
import type { Correction } from "errata/client";
import { Link } from "wouter-preact";
import { useRead } from "../api/queries.ts";
import { Diff } from "../ui/diff.tsx";
import { sentence } from "../ui/format.ts";
import { Badge, type Tone } from "../ui/text.tsx";

const TONES: Record<Correction["status"], Tone | undefined> = {
  suggested: "info",
  validated: "info",
  active: "good",
  quarantined: "warn",
  deprecated: undefined,
};

export const pathOf = (id: string) => `/corrections/${encodeURIComponent(id)}`;

export function Status({ of: { status, staleness, replacedBy } }: { of: Correction }) {
  if (status === "quarantined" && replacedBy) return <Badge>Replaced</Badge>;
  if (status === "active" && staleness === "expired") return <Badge tone="warn">Expired</Badge>;
  return <Badge tone={TONES[status]}>{sentence(status)}</Badge>;
}

/** The wrong text against the correct one, under the question if there is one. */
export function Claim({ of, size }: { of: Correction; size: "large" | "line" }) {
  // A line shows only the start, and a list has many.
  const clip = (text: string) => (size === "line" ? text.slice(0, 400) : text);
  return (
    <span class="claim" data-size={size}>
      {of.question && <bdi class="question">{of.question}</bdi>}
      <Diff before={clip(of.wrongPattern)} after={clip(of.correctAnswer)} labels={["Wrong", "Correct"]} size={size} />
    </span>
  );
}

export function ClaimLink({ to }: { to: Correction }) {
  return (
    <Link href={pathOf(to.correctionId)} className="plain">
      <Claim of={to} size="line" />
    </Link>
  );
}

/** For a reply that gives only the id. */
export function ClaimById({ id }: { id: string }) {
  const { data } = useRead("GET /corrections/:id", { id });
  return data ? <ClaimLink to={data} /> : <Link href={pathOf(id)}>{id}</Link>;
}

import "./correction.css";
import type { Correction } from "errata/client";
import { Link } from "wouter-preact";
import { useRead } from "../api/queries.ts";
import { Diff, Statement } from "../ui/diff.tsx";
import { sentence } from "../ui/format.ts";
import { Badge, Tags, type Tone } from "../ui/text.tsx";
import { linesOf } from "./audience.ts";

const TONES: Record<Correction["status"], Tone | undefined> = {
  suggested: "info",
  validated: "info",
  active: "good",
  quarantined: "warn",
  deprecated: undefined,
};

export const pathOf = (id: string) => `/corrections/${encodeURIComponent(id)}`;

export function Status({ of: { status, standing, staleness, replacedBy } }: { of: Correction }) {
  if (standing === "scheduled") return <Badge tone="info">Scheduled</Badge>;
  if (standing === "overridden") return <Badge>Overridden</Badge>;
  if (status === "quarantined" && replacedBy) return <Badge>Replaced</Badge>;
  if (status === "active" && staleness === "expired") return <Badge tone="warn">Expired</Badge>;
  return <Badge tone={TONES[status]}>{sentence(status)}</Badge>;
}

/** Who it applies to. Nothing, if that is everyone. */
export function Audience({ of: { when } }: { of: Correction }) {
  return when && <Tags items={linesOf(when)} />;
}

/** Its domain, and the audience within that. */
export function Reach({ of: { domain, when } }: { of: Correction }) {
  return <Tags items={[domain, ...linesOf(when)]} />;
}

export function kindOf({ kind, wrongPattern }: Correction): string {
  return kind === "rule" ? "Rule" : wrongPattern ? "Correction" : "Fact";
}

/** A fact, a rule, or the wrong text against the correct one, under the question if there is one. */
export function Claim({ of, size }: { of: Correction; size: "large" | "line" }) {
  // A line shows only the start, and a list has many.
  const clip = (text: string) => (size === "line" ? text.slice(0, 400) : text);
  return (
    <span class="claim" data-size={size}>
      {of.question && <bdi class="question">{of.question}</bdi>}
      {of.wrongPattern && of.kind === "fact" ? (
        <Diff before={clip(of.wrongPattern)} after={clip(of.correctAnswer)} labels={["Wrong", "Correct"]} size={size} />
      ) : (
        <Statement label={kindOf(of)} text={clip(of.correctAnswer)} size={size} />
      )}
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

import type { Correction, Reply } from "errata/client";
import { count } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Badge } from "../ui/text.tsx";
import { ClaimLink } from "./summary.tsx";

const MAX_SHOWN = 10;

const EFFECTS = {
  replaces: "Approving replaces it",
  old_news: "Knows better; approving replaces it",
  overrides: "Gives way for this one's time or audience",
  yields: "Wins for its own time or audience",
  unlinked: "Stays in service",
};

export function Rivals({ of, rivals }: { of: Correction; rivals: Reply<"GET /corrections/:id/rivals">["rivals"] }) {
  if (rivals.length === 0) return null;
  return (
    <Section title="Rivals" about="In service, and about the same thing.">
      <ul class="items">
        {rivals.slice(0, MAX_SHOWN).map((rival) => (
          <li key={rival.correctionId}>
            <ClaimLink to={rival} />
            {of.status !== "active" && of.status !== "deprecated" && (
              <Badge tone={rival.relation === "unlinked" ? undefined : "warn"}>{EFFECTS[rival.relation]}</Badge>
            )}
          </li>
        ))}
      </ul>
      {rivals.length > MAX_SHOWN && <small>And {count(rivals.length - MAX_SHOWN, "other")}.</small>}
    </Section>
  );
}

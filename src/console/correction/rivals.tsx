import type { Correction, Reply } from "errata/client";
import { count } from "../ui/format.ts";
import { Section } from "../ui/layout.tsx";
import { Badge } from "../ui/text.tsx";
import { Audience, ClaimLink, Status } from "./summary.tsx";

const MAX_SHOWN = 10;

const EFFECTS = {
  replaces: "Approving replaces it",
  old_news: "Knows better; approving replaces it",
  overrides: "Approving overrides it",
  yields: "Overrides this one",
  unlinked: "Stays in service",
};

type Rival = Reply<"GET /corrections/:id/rivals">["rivals"][number];

export const displaces = ({ relation }: Rival) => relation === "replaces" || relation === "old_news";

export function Rivals({ of, rivals }: { of: Correction; rivals: Rival[] }) {
  if (rivals.length === 0) return null;
  return (
    <Section title="Rivals" about="In service or scheduled, and about the same thing.">
      <ul class="items rivals">
        {rivals.slice(0, MAX_SHOWN).map((rival) => (
          <li key={rival.correctionId}>
            <ClaimLink to={rival} />
            {rival.standing !== "in_service" && <Status of={rival} />}
            <Audience of={rival} />
            {of.status !== "active" && of.status !== "deprecated" && (
              <Badge tone={displaces(rival) ? "warn" : undefined}>{EFFECTS[rival.relation]}</Badge>
            )}
          </li>
        ))}
      </ul>
      {rivals.length > MAX_SHOWN && <small>And {count(rivals.length - MAX_SHOWN, "other")}.</small>}
    </Section>
  );
}

import type { Correction } from "errata/client";
import { count, dateTime } from "../ui/format.ts";
import { Facts, Tags } from "../ui/text.tsx";
import { Audience } from "./summary.tsx";

export function Details({ of: correction }: { of: Correction }) {
  const { trigger, aliases, inheritedWrong, confirmCount, effectiveAt, expiresAt, submittedBy, submittedRole } =
    correction;
  const tags = (items: string[]) => items.length > 0 && <Tags items={items} />;
  const repeats = confirmCount > 0 ? `, and again ${count(confirmCount, "time")}` : "";
  return (
    <Facts
      of={{
        "Applies to": correction.when ? <Audience of={correction} /> : "Everyone",
        Starts: effectiveAt && dateTime(effectiveAt),
        Expires: expiresAt && dateTime(expiresAt),
        Served: correction.always && "With every request",
        "Broken by": correction.kind === "rule" && correction.wrongPattern,
        Explanation: correction.explanation,
        Source: correction.sourceRef,
        Submitted: `${dateTime(correction.submittedAt)} by ${submittedBy} (${submittedRole})${repeats}`,
        Keywords: tags(trigger.keywords),
        Entities: tags(trigger.entities),
        Aliases: tags(aliases),
        "Also blocks": inheritedWrong.join("\n"),
        "Deprecated for": correction.deprecatedReason,
      }}
    />
  );
}

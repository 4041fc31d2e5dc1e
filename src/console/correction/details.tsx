import type { Correction } from "errata/client";
import { count, dateTime } from "../ui/format.ts";
import { Facts, Tags } from "../ui/text.tsx";

export function Details({ of: correction }: { of: Correction }) {
  const { trigger, aliases, inheritedWrong, confirmCount, expiresAt, submittedBy, submittedRole } = correction;
  const tags = (items: string[]) => items.length > 0 && <Tags items={items} />;
  const repeats = confirmCount > 0 ? `, and again ${count(confirmCount, "time")}` : "";
  return (
    <Facts
      of={{
        Explanation: correction.explanation,
        Source: correction.sourceRef,
        Submitted: `${dateTime(correction.submittedAt)} by ${submittedBy} (${submittedRole})${repeats}`,
        Keywords: tags(trigger.keywords),
        Entities: tags(trigger.entities),
        Aliases: tags(aliases),
        "Also blocks": inheritedWrong.join("\n"),
        Expires: expiresAt && dateTime(expiresAt),
        "Deprecated for": correction.deprecatedReason,
      }}
    />
  );
}

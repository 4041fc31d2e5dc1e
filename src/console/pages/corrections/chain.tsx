import { useQuery } from "@tanstack/preact-query";
import type { Correction, Errata } from "errata/client";
import { useSession } from "../../api/session.ts";
import { ClaimLink, Status } from "../../correction/summary.tsx";
import { Section } from "../../ui/layout.tsx";
import { Failure } from "../../ui/states.tsx";
import { Time } from "../../ui/text.tsx";

/** In each direction. Opening the last link shows more. */
const MAX_LINKS = 10;

/** What a correction replaced, itself, and what replaced it. */
async function chainOf(api: Errata, correction: Correction): Promise<Correction[]> {
  const earlier: Correction[] = [];
  for (
    let link: Correction | undefined = correction, next = 0;
    link && earlier.length < MAX_LINKS;
    link = earlier[next++]
  ) {
    const filter = { replacedBy: link.correctionId, order: "newest", limit: MAX_LINKS - earlier.length } as const;
    earlier.push(...(await api.call("GET /corrections", filter)).corrections);
  }
  const later: Correction[] = [];
  for (let id = correction.replacedBy; id && later.length < MAX_LINKS; ) {
    const successor = await api.get(id);
    if (successor) later.push(successor);
    id = successor?.replacedBy ?? null;
  }
  return [...earlier.toReversed(), correction, ...later];
}

export function Chain({ of: correction }: { of: Correction }) {
  const { api } = useSession();
  const {
    data = [],
    error,
    refetch,
  } = useQuery({ queryKey: ["chain", correction], queryFn: () => chainOf(api, correction) });
  if (error) return <Failure error={error} retry={() => refetch()} />;
  if (data.length < 2) return null;
  return (
    <Section card title="Chain" about="Oldest first. The newest blocks the earlier answers too.">
      <ol class="timeline">
        {data.map((link) => (
          <li key={link.correctionId} aria-current={link.correctionId === correction.correctionId}>
            <div class="row">
              <Status of={link} />
              {link.correctionId === correction.correctionId && <strong>This one</strong>}
              <small class="push">
                <Time at={link.submittedAt} />
              </small>
            </div>
            <ClaimLink to={link} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

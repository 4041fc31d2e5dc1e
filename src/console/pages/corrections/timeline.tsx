import type { Reply } from "errata/client";
import { useRead } from "../../api/queries.ts";
import { Audience, ClaimLink, Status } from "../../correction/summary.tsx";
import { dateTime } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Failure } from "../../ui/states.tsx";

type Entry = Reply<"GET /corrections/:id/timeline">["timeline"][number];

function periodOf({ from, until }: Entry): string {
  if (!from) return "Has not been in force";
  return until ? `${dateTime(from)} to ${dateTime(until)}` : `From ${dateTime(from)}`;
}

/** What an entry is to the correction whose page this is. */
function roleOf(entry: Entry, own: Entry): string | undefined {
  if (entry === own) return "This one";
  if (entry.replacedBy === own.correctionId) return "Replaced by this one";
  if (own.replacedBy === entry.correctionId) return "Replaced this one";
  if (own.overriddenBy.includes(entry.correctionId)) return "Overrides this one";
  return entry.overriddenBy.includes(own.correctionId) ? "Gives way to this one" : undefined;
}

export function Timeline({ id }: { id: string }) {
  const { data, error, refetch } = useRead("GET /corrections/:id/timeline", { id });
  if (error) return <Failure error={error} retry={() => refetch()} />;
  const own = data?.timeline.find(({ correctionId }) => correctionId === id);
  if (!data || !own || (data.timeline.length < 2 && !own.effectiveAt && !own.expiresAt)) return null;
  return (
    <Section card title="Timeline" about="What has been, is and will be in force on this subject, and for whom.">
      <ol class="timeline">
        {data.timeline.map((entry) => (
          <li key={entry.correctionId} aria-current={entry === own}>
            <div class="row">
              <Status of={entry} />
              <strong>{roleOf(entry, own)}</strong>
              <Audience of={entry} />
            </div>
            <ClaimLink to={entry} />
            <small>{periodOf(entry)}</small>
          </li>
        ))}
      </ol>
      {!data.complete && <small>These are the nearest. Open one at either end to see more.</small>}
    </Section>
  );
}

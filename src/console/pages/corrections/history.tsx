import { useState } from "preact/hooks";
import { PAGE_SIZE, useRead } from "../../api/queries.ts";
import { Button } from "../../ui/button.tsx";
import { EventChanges } from "../../ui/event.tsx";
import { sentence } from "../../ui/format.ts";
import { Section } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/text.tsx";

export function History({ id }: { id: string }) {
  const query = useRead("GET /corrections/:id/audit", { id });
  const [shown, setShown] = useState(PAGE_SIZE);
  return (
    <Section card title="History" about="Newest first.">
      <Loaded query={query}>
        {({ history }) => (
          <>
            <ol class="timeline">
              {history
                .slice(-shown)
                .toReversed()
                .map((event) => (
                  <li key={event.eventId}>
                    <div class="row">
                      <strong>{sentence(event.action)}</strong>
                      <bdi class="muted">by {event.actor}</bdi>
                      <small class="push">
                        <Time at={event.timestamp} />
                      </small>
                    </div>
                    <EventChanges event={event} />
                  </li>
                ))}
            </ol>
            {history.length > shown && <Button onClick={() => setShown(shown + PAGE_SIZE)}>Show earlier events</Button>}
          </>
        )}
      </Loaded>
    </Section>
  );
}

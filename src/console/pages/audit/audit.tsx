import { ScrollText } from "lucide-preact";
import { Link } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { pathOf } from "../../correction/summary.tsx";
import { EventChanges } from "../../ui/event.tsx";
import { sentence } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tags, Time } from "../../ui/text.tsx";

export function Audit() {
  const { query, paging } = usePaged("GET /audit", {});
  return (
    <Page title="Audit trail" about="Every change, newest first. An event cannot be edited or deleted.">
      <Loaded query={query}>
        {({ events }) => (
          <Table
            rows={events}
            keyOf={(event) => event.eventId}
            paging={paging}
            empty={<Empty icon={ScrollText} title="Nothing has changed yet" />}
            columns={[
              {
                title: "Change",
                kind: "main",
                cell: (event) => {
                  const { action, targetType, targetId } = event;
                  const id = targetId !== targetType && <code>{targetId}</code>;
                  return (
                    <div class="lines">
                      <span>
                        <strong>{sentence(`${action} ${targetType}`)}</strong>{" "}
                        {targetType === "correction" ? <Link href={pathOf(targetId)}>{id}</Link> : id}
                      </span>
                      <EventChanges event={event} />
                    </div>
                  );
                },
              },
              { title: "By", cell: (event) => <Tags items={[event.actor]} /> },
              { title: "When", cell: (event) => <Time at={event.timestamp} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}

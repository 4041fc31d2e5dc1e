import "./misses.css";
import { CheckCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import { useRead } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { Button } from "../../ui/button.tsx";
import { Tabs } from "../../ui/fields.tsx";
import { DomainFilter, useChoice, useFilter } from "../../ui/filters.tsx";
import { number } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Badge, Tags, Time } from "../../ui/text.tsx";
import { Attach, Convert, Dismiss, type Group } from "./settle.tsx";

const KINDS = { "": "All", miss: "Queries", feedback: "Feedback" };
const WAYS = { "New correction": Convert, "Add to existing": Attach, Dismiss };

export function Misses() {
  const { isAdmin } = useSession();
  const [domain] = useFilter("domain");
  const kinds = useChoice("kind", KINDS, "");
  const query = useRead("GET /groups", { domain, kind: kinds.value || undefined }, { keepPrevious: true });
  const [settling, setSettling] = useState<{ group: Group; Dialog: typeof Convert }>();
  return (
    <Page
      title="Misses"
      about={`What people ask or complain about that no correction answers, grouped by ${query.data?.groupedBy ?? "meaning"}.`}
      actions={
        <>
          <DomainFilter />
          <Tabs label="Kind" {...kinds} />
        </>
      }
    >
      <Loaded query={query}>
        {({ groups, total, complete }) => (
          <>
            <Table
              rows={groups}
              keyOf={(group) => group.memberIds.join()}
              columns={[
                { title: "Times", cell: (group) => <Size of={group} largest={groups[0]?.count} /> },
                { title: "Group", kind: "main", cell: (group) => <Wordings of={group} /> },
                { title: "Domain", cell: (group) => <Tags items={[group.domain]} /> },
                { title: "Last seen", cell: (group) => <Time at={group.lastSeenAt} /> },
                isAdmin && {
                  title: "Actions",
                  kind: "actions",
                  cell: (group) => (
                    <div class="row">
                      {Object.entries(WAYS).map(([label, Dialog]) => (
                        <Button
                          key={label}
                          tone={Dialog === Convert ? undefined : "quiet"}
                          onClick={() => setSettling({ group, Dialog })}
                        >
                          {label}
                        </Button>
                      ))}
                    </div>
                  ),
                },
              ]}
              empty={
                <Empty icon={CheckCheck} title="No misses">
                  <p>Queries that find no correction gather here, with pending feedback, largest group first.</p>
                </Empty>
              }
            />
            {(total > groups.length || !complete) && (
              <small>
                These are the {groups.length} largest of {complete ? "" : "more than "}
                {number(total)} groups. Others move up as you deal with them.
              </small>
            )}
          </>
        )}
      </Loaded>
      {settling && <settling.Dialog group={settling.group} onClose={() => setSettling(undefined)} />}
    </Page>
  );
}

function Size({ of: { count }, largest = count }: { of: Group; largest?: number }) {
  return (
    <span class="size">
      <strong>{number(count)}</strong>
      <span style={{ width: `${(count / largest) * 100}%` }} />
    </span>
  );
}

function Wordings({ of: { label, examples, feedback } }: { of: Group }) {
  const others = examples.filter(({ text }) => text !== label);
  return (
    <div class="lines wordings">
      <strong class="clipped" dir="auto">
        {label} {feedback > 0 && <Badge tone="warn">{number(feedback)} feedback</Badge>}
      </strong>
      {others.length > 0 && (
        <details>
          <summary>{others.length === 1 ? "Another wording" : `${others.length} other wordings`}</summary>
          <ul>
            {others.map(({ text, count }) => (
              <li key={text} class="clipped">
                <small>{number(count)}×</small> <bdi>{text}</bdi>
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

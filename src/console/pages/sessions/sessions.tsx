import { Bot, MessagesSquare, User } from "lucide-preact";
import { Link, Route, Switch } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { TextFilter, useFilter } from "../../ui/filters.tsx";
import { number } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Time } from "../../ui/text.tsx";
import { SessionPage } from "./detail.tsx";

export function Sessions() {
  return (
    <Switch>
      <Route path="/sessions/:sessionId">{({ sessionId }) => <SessionPage sessionId={sessionId} />}</Route>
      <Route component={SessionList} />
    </Switch>
  );
}

function SessionList() {
  const [[agent], [subject]] = [useFilter("agent"), useFilter("subject")];
  const { query, paging } = usePaged("GET /sessions", { agent, subject });
  return (
    <Page title="Sessions" about="Conversations, remembered by topic.">
      <div class="row">
        <TextFilter name="agent" label="Agent" icon={Bot} />
        <TextFilter name="subject" label="Subject" icon={User} />
      </div>
      <Loaded query={query}>
        {({ sessions }) => (
          <Table
            rows={sessions}
            keyOf={(session) => session.sessionId}
            paging={paging}
            columns={[
              {
                title: "Session",
                kind: "main",
                cell: ({ sessionId, agent }) => (
                  <Link href={`/sessions/${sessionId}`} className="plain lines">
                    <strong class="clipped">{agent}</strong>
                    <small class="clipped">{sessionId}</small>
                  </Link>
                ),
              },
              { title: "Subject", cell: (session) => <bdi>{session.subject}</bdi> },
              { title: "Color", cell: (session) => <bdi>{session.color}</bdi> },
              { title: "Messages", kind: "number", cell: (session) => number(session.messageCount) },
              { title: "Started", cell: (session) => <Time at={session.createdAt} /> },
            ]}
            empty={
              <Empty icon={MessagesSquare} title="No sessions">
                <p>An app starts one through the API, or by naming an agent at the gateway.</p>
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}

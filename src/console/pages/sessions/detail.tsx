import { Link } from "wouter-preact";
import { usePaged, useRead } from "../../api/queries.ts";
import { Tabs } from "../../ui/fields.tsx";
import { useChoice } from "../../ui/filters.tsx";
import { number, sentence } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Facts, Prose, Time } from "../../ui/text.tsx";
import { Topics } from "./topics.tsx";

export function SessionPage({ sessionId }: { sessionId: string }) {
  const query = useRead("GET /sessions/:sessionId", { sessionId });
  const view = useChoice("view", { topics: "Topics", messages: "Messages" }, "topics");
  return (
    <Page
      title="Session"
      about={
        <>
          <Link href="/sessions">Sessions</Link> / {sessionId}
        </>
      }
      actions={<Tabs label="View" {...view} />}
    >
      <Loaded query={query}>
        {({ agent, subject, color, drift, messageCount, ingestedCount }) => (
          <>
            <div class="card padded">
              <Facts
                of={{
                  Agent: agent,
                  Subject: subject,
                  Color: color,
                  "Drift mode": sentence(drift.mode),
                  Messages: number(messageCount),
                  "Not in a topic yet": ingestedCount < messageCount && number(messageCount - ingestedCount),
                }}
              />
            </div>
            {view.value === "topics" ? <Topics sessionId={sessionId} /> : <Messages sessionId={sessionId} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Messages({ sessionId }: { sessionId: string }) {
  const { query, paging } = usePaged("GET /sessions/:sessionId/messages", { sessionId });
  return (
    <Loaded query={query}>
      {({ messages }) => (
        <Table
          rows={messages}
          keyOf={(message) => message.index}
          paging={paging}
          columns={[
            { title: "Index", kind: "number", cell: (message) => message.index },
            { title: "Role", cell: (message) => sentence(message.role) },
            { title: "Message", kind: "main", cell: (message) => <Prose text={message.content} /> },
            { title: "Sent", cell: (message) => <Time at={message.createdAt} /> },
          ]}
          empty={<p class="padded muted">Nothing has been said yet.</p>}
        />
      )}
    </Loaded>
  );
}

import { Bot, User } from "lucide-preact";
import { Link } from "wouter-preact";
import { usePaged } from "../../api/queries.ts";
import { TextFilter, useFilter } from "../../ui/filters.tsx";
import { number } from "../../ui/format.ts";
import { Page } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { Tags, Time } from "../../ui/text.tsx";
import { Blocks } from "./blocks.tsx";
import { Notes } from "./notes.tsx";

export function Agents() {
  // Not in the path, which the router decodes only in part.
  const [agent] = useFilter("name");
  return agent ? <AgentPage agent={agent} /> : <AgentList />;
}

function AgentPage({ agent }: { agent: string }) {
  const [subject] = useFilter("subject");
  return (
    <Page
      title="Agent"
      about={
        <>
          <Link href="/agents">Agents</Link> / <bdi>{agent}</bdi>
        </>
      }
      actions={<TextFilter name="subject" label="As seen by subject" icon={User} />}
    >
      <Blocks agent={agent} subject={subject} />
      <Notes agent={agent} subject={subject} />
    </Page>
  );
}

function AgentList() {
  const { query, paging } = usePaged("GET /agents", {});
  return (
    <Page title="Agents" about="What each agent always knows, and what it has noted.">
      <Loaded query={query}>
        {({ agents }) => (
          <Table
            rows={agents}
            keyOf={(agent) => agent.name}
            paging={paging}
            columns={[
              {
                title: "Agent",
                kind: "main",
                cell: ({ name }) => (
                  <Link href={`/agents?${new URLSearchParams({ name })}`} className="plain clipped">
                    <strong>{name}</strong>
                  </Link>
                ),
              },
              { title: "Domains", cell: ({ domains }) => (domains ? <Tags items={domains} /> : "All") },
              { title: "Notes", kind: "number", cell: (agent) => number(agent.noteCount) },
              { title: "First wrote", cell: (agent) => <Time at={agent.createdAt} /> },
            ]}
            empty={
              <Empty icon={Bot} title="No agents">
                <p>An agent appears with its first block or note.</p>
              </Empty>
            }
          />
        )}
      </Loaded>
    </Page>
  );
}

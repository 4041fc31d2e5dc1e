import type { Reply } from "errata/client";
import { Waypoints } from "lucide-preact";
import { usePaged } from "../../api/queries.ts";
import { CorrectedBy } from "../../correction/corrected-by.tsx";
import { useFilter } from "../../ui/filters.tsx";
import { sentence } from "../../ui/format.ts";
import { Graph, type GraphNode } from "../../ui/graph.tsx";
import { Section } from "../../ui/layout.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Pager } from "../../ui/table.tsx";
import { Badge, Facts, Prose } from "../../ui/text.tsx";

type Topic = Reply<"GET /sessions/:sessionId/topics">["nodes"][number];

const LINES = { temporal: undefined, semantic: "dashed", grafted: "dotted" } as const;

/** Topics are cut in the background. */
const WATCHING = { refetchInterval: 5000 };

function nodeOf({ id, label, correctedBy, originId }: Topic): GraphNode {
  return { id, label, tone: correctedBy.length > 0 ? "warn" : originId ? "good" : "info" };
}

export function Topics({ sessionId }: { sessionId: string }) {
  const { query, paging } = usePaged("GET /sessions/:sessionId/topics", { sessionId }, WATCHING);
  const [chosen, choose] = useFilter("topic");
  return (
    <Loaded query={query}>
      {({ nodes, edges }) => {
        const topic = nodes.find(({ id }) => id === chosen) ?? nodes[0];
        if (!topic) return <Empty icon={Waypoints} title="No topics yet" />;
        return (
          <>
            <Graph
              label="Topics"
              nodes={nodes.map(nodeOf)}
              edges={edges.map(({ fromId, toId, type }) => ({ from: fromId, to: toId, line: LINES[type] }))}
              selected={topic.id}
              onSelect={choose}
            />
            <p class="muted">
              A line joins a topic to the next, and a dashed one joins topics that are alike. Green was grafted from
              another session, and amber is overruled by a correction.
            </p>
            <Pager paging={paging} shown={nodes.length} />
            <TopicCard topic={topic} />
          </>
        );
      }}
    </Loaded>
  );
}

function TopicCard({ topic }: { topic: Topic }) {
  const { label, summary, open, startIndex, endIndex, driftScore, originId, agent, color, subject } = topic;
  return (
    <Section card title={label} actions={open && <Badge tone="info">Still open</Badge>}>
      <Prose text={summary} />
      <CorrectedBy ids={topic.correctedBy} />
      <Facts
        of={{
          Messages: startIndex !== null && `${startIndex} to ${endIndex}`,
          Drift: driftScore.toFixed(2),
          "Grafted from": originId && (agent ?? "Given text"),
          Color: color,
          Subject: subject,
        }}
      />
      {topic.messages.map(({ role, content }, index) => (
        <div key={index}>
          <small>{sentence(role)}</small>
          <Prose text={content} />
        </div>
      ))}
    </Section>
  );
}

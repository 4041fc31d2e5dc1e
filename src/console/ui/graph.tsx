import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { useMemo } from "preact/hooks";
import { count, number } from "./format.ts";
import type { Tone } from "./text.tsx";
import "./graph.css";

/** More than this cannot be told apart, and would take seconds to lay out. */
const MAX_NODES = 150;
const MAX_LABEL = 26;
const LINK_LENGTH = 110;
const TICKS = 200;
/** Room for the outermost labels, and a least size, so that a small graph is not blown up. */
const MARGIN = { x: 110, y: 40 };
const LEAST = { width: 720, height: 280 };

export interface GraphNode {
  id: string;
  label: string;
  tone?: Tone;
}

export interface GraphEdge {
  from: string;
  to: string;
  line?: "dashed" | "dotted";
}

interface GraphProps {
  label: string;
  nodes: readonly GraphNode[];
  edges: readonly GraphEdge[];
  selected?: string;
  onSelect: (id: string) => void;
}

export function Graph({ label, nodes, edges, selected, onSelect }: GraphProps) {
  const { placed, lines, viewBox } = useMemo(() => layOut(nodes, edges), [JSON.stringify([nodes, edges])]);
  return (
    <figure class="card graph">
      <svg viewBox={viewBox} aria-label={label}>
        {lines.map(({ source, target, line }, index) => (
          <line key={index} x1={source.x} y1={source.y} x2={target.x} y2={target.y} data-line={line} />
        ))}
        {placed.map((node) => (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
          <g
            key={node.id}
            role="button"
            tabindex={0}
            aria-label={node.label}
            aria-pressed={node.id === selected}
            data-tone={node.tone ?? "info"}
            transform={`translate(${node.x} ${node.y})`}
            onClick={() => onSelect(node.id)}
            onKeyDown={({ key }) => (key === "Enter" || key === " ") && onSelect(node.id)}
          >
            <title>{node.label}</title>
            <circle r={7 + Math.min(9, Math.sqrt(node.degree))} />
            <text y={30}>{shortened(node.label)}</text>
          </g>
        ))}
      </svg>
      {placed.length < nodes.length && (
        <figcaption class="muted">
          The {number(placed.length)} most linked of {count(nodes.length, "node")}.
        </figcaption>
      )}
    </figure>
  );
}

function shortened(label: string): string {
  const characters = [...label];
  return characters.length > MAX_LABEL ? `${characters.slice(0, MAX_LABEL - 1).join("")}…` : label;
}

function layOut(nodes: readonly GraphNode[], edges: readonly GraphEdge[]) {
  const ends = Map.groupBy(
    edges.flatMap(({ from, to }) => [from, to]),
    (id) => id,
  );
  const weighed = nodes.map((node) => ({ ...node, degree: ends.get(node.id)?.length ?? 0 }));
  const kept = new Set(weighed.toSorted((a, b) => b.degree - a.degree).slice(0, MAX_NODES));
  // NaN asks the simulation to choose where each starts.
  const placed = weighed.filter((node) => kept.has(node)).map((node) => ({ ...node, x: NaN, y: NaN }));
  const byId = new Map(placed.map((node) => [node.id, node]));
  const lines = edges.flatMap(({ from, to, line }) => {
    const [source, target] = [byId.get(from), byId.get(to)];
    return source && target ? [{ source, target, line }] : [];
  });

  forceSimulation(placed)
    .force("link", forceLink(lines).distance(LINK_LENGTH))
    .force("apart", forceManyBody().strength(-500))
    .force("labels", forceCollide(LINK_LENGTH / 2))
    .force("x", forceX().strength(0.03))
    .force("y", forceY().strength(0.15))
    .stop()
    .tick(TICKS);

  const extent = (axis: "x" | "y", least: number) => {
    const values = placed.map((node) => node[axis]);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const size = Math.max(least, high - low + 2 * MARGIN[axis]);
    return { start: (low + high - size) / 2, size };
  };
  const [x, y] = [extent("x", LEAST.width), extent("y", LEAST.height)];
  return { placed, lines, viewBox: `${x.start} ${y.start} ${x.size} ${y.size}` };
}

import type { ComponentChildren } from "preact";
import type { Tone } from "./text.tsx";

interface Span {
  start: number;
  end: number;
  tone: Tone;
}

/** A text with parts of it highlighted. Where spans overlap, the earlier one wins. */
export function Marked({ text, spans }: { text: string; spans: Span[] }) {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, tone } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push(text.slice(done, from), <mark data-tone={tone}>{text.slice(from, end)}</mark>);
    done = end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}

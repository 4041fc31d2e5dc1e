import type { ComponentChildren } from "preact";
import { dateTime, fromNow } from "./format.ts";

export type Tone = "good" | "warn" | "bad" | "info";

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }) {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Tags({ items }: { items: readonly string[] }) {
  return (
    <span class="tags">
      {items.map((item) => (
        <bdi key={item} class="tag">
          {item}
        </bdi>
      ))}
    </span>
  );
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={dateTime(at)}>
      {fromNow(at)}
    </time>
  );
}

/** Named values. An empty one is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  const given = Object.entries(of).filter(([, value]) => value);
  return (
    <dl class="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Stat({ label, value, note }: { label: string; value: string; note?: ComponentChildren }) {
  return (
    <div class="stat">
      <span class="muted">{label}</span>
      <strong>{value}</strong>
      {note && <small>{note}</small>}
    </div>
  );
}

/** Someone's own words, with their line breaks and direction. */
export function Prose({ text }: { text: string }) {
  return (
    <p class="prose" dir="auto">
      {text}
    </p>
  );
}

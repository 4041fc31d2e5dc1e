import type { UseQueryResult } from "@tanstack/preact-query";
import { ErrataError } from "errata/client";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "./button.tsx";
import type { Tone } from "./text.tsx";

const ICONS = { good: CircleCheck, warn: TriangleAlert, bad: CircleAlert, info: Info };

export function Notice({ tone, title, children }: { tone: Tone; title?: string; children?: ComponentChildren }) {
  const Icon = ICONS[tone];
  return (
    <div class="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }) {
  const known = error instanceof ErrataError ? error : undefined;
  const details = known?.details.filter((detail) => !error.message.includes(detail)) ?? [];
  return (
    <Notice tone="bad">
      <p>{error.message}</p>
      {details.length > 0 && <Sentences items={details} />}
      {known?.isOutage && known.requestId && <small>Request {known.requestId}</small>}
      {retry && (
        <p class="retry">
          <Button onClick={retry}>Try again</Button>
        </p>
      )}
    </Notice>
  );
}

export function Sentences({ items }: { items: readonly string[] }) {
  return (
    <ul class="sentences">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div class="skeleton" role="status" aria-label="Loading" aria-busy="true">
      <span />
      <span />
      <span />
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ComponentChildren;
}

/** A read in each of its states. If a refresh fails, what was on screen stays, under the failure. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const { data, error, refetch } = query;
  const mayPass = !(error instanceof ErrataError) || error.isOutage || error.code === "rate_limited";
  return (
    <>
      {error && <Failure error={error} retry={mayPass ? () => refetch() : undefined} />}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

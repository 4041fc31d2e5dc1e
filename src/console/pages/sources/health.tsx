import type { Reply } from "errata/client";
import { Badge } from "../../ui/text.tsx";

export type Source = Reply<"GET /sources">["sources"][number];

/** Fetches happen in the background. */
export const WATCHING = { refetchInterval: 10_000 };

export function Health({ of: { error, hash } }: { of: Source }) {
  if (error) return <Badge tone="bad">Failing</Badge>;
  return hash ? <Badge tone="good">Tracked</Badge> : <Badge>Not fetched yet</Badge>;
}

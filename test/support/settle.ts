import { expect, vi } from "vitest";

/** Waits until the tenant has no pending job. */
export function settle(client) {
  return vi.waitFor(async () => expect((await client.get("/v1/jobs/summary")).pending).toBe(0), 60_000);
}

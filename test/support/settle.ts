import { expect } from "vitest";

/** Waits until the tenant has no pending job. */
export function settle(client) {
  return expect.poll(async () => (await client.get("/v1/jobs/summary")).pending).toBe(0);
}

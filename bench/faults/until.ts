import { setTimeout as sleep } from "node:timers/promises";

/** Far more than a slow machine needs. What has not happened by then is taken never to. */
export const PATIENCE_MS = 180_000;
const POLL_MS = 50;

/** Resolves to the first truthy answer. `what` completes "waited in vain until …". */
export async function until<Found>(
  what: string,
  look: () => Found | false | undefined | Promise<Found | false | undefined>,
): Promise<Found> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited in vain until ${what}.`);
}

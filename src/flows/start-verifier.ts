import type { Context } from "../core/context.ts";
import { askEveryTenant } from "../core/jobs/relay.ts";
import type { Database } from "../platform/database/database.ts";

/** Loads the verifier, and asks for the claims of corrections that were stored while there was none. */
export async function startVerifier(
  { verifier, log }: Pick<Context, "verifier" | "log">,
  database: Database,
): Promise<void> {
  const catchUp = () =>
    askEveryTenant(database, "make-claim").catch((error: unknown) =>
      log.warn({ error }, "tenants were not asked to catch up on their claims"),
    );

  verifier.start();
  verifier.on("ready", catchUp);
  if (verifier.state !== "off") await catchUp();
}

import type { Command } from "commander";
import { connect } from "../connect.ts";
import { fillWithSample } from "../demo/fill.ts";
import { DAYS_OF_HISTORY } from "../demo/history.ts";
import { UsageError } from "../failure.ts";
import { counted, present, withProgress } from "../terminal.ts";

export function demoCommands(program: Command): void {
  program
    .commandsGroup("Server:")
    .command("demo")
    .description("fill a tenant with sample corrections and traffic")
    .option("--force", "even if it has corrections already")
    .action(async ({ force }: { force?: boolean }, command: Command) => {
      const admin = connect(command);
      const { role, domains } = await admin.call("GET /me", {});
      if (role !== "admin" || domains) throw new UsageError("The sample needs an admin key for every domain.");
      const count = async () => (await admin.call("GET /corrections", { limit: 1 })).total;
      if (!force && (await count()) > 0) {
        throw new UsageError(
          "This tenant has corrections already, and the sample's would go into service beside them for good. " +
            "Use the key of a new tenant (`errata tenants create demo`), or pass --force.",
        );
      }

      await withProgress("Writing the sample", () => fillWithSample(admin));
      const { total: reviews } = await admin.call("GET /reviews", { limit: 1 });
      const filled = { corrections: await count(), reviews, days: DAYS_OF_HISTORY, console: `${admin.url}/console` };
      present(command, filled, () => [
        `The tenant now has ${counted(filled.corrections, "correction")}, ${reviews} of them up for review, and ${filled.days} days of sample traffic.`,
        `Open ${filled.console} and sign in with the same key, or try:`,
        "",
        "  errata reviews",
        '  errata check "You get twenty days of annual leave."',
        "  errata report",
      ]);
    });
}

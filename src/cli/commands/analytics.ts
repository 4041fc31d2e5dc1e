import type { Command } from "commander";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";
import { labelled, present, table } from "../terminal.ts";

const TENANT_FLAG = ["--tenant <tenantId>", "default: the tenant of ERRATA_API_KEY"] as const;

export function analyticsCommands(program: Command): void {
  const analytics = program
    .commandsGroup("Access:")
    .command("analytics")
    .description("manage read-only Postgres logins for SQL analytics, as the operator");

  analytics
    .command("grant")
    .description("make a login that reads one tenant's analytics views")
    .option(...TENANT_FLAG)
    .action(async (_flags, command: Command) => {
      const { operator, id } = await target(command);
      const made = await operator.call("POST /tenants/:id/analytics-logins", { id }, { repeatable: true });
      present(command, { tenantId: id, ...made }, () => [
        `Made a read-only login for tenant ${id}. Its password is shown only this once:`,
        "",
        ...labelled({ User: made.login, Password: made.password, Database: made.database }, "  "),
        "",
        "The host and port are those of the server's DATABASE_URL. Try: select * from analytics.daily_totals;",
      ]);
    });

  analytics
    .command("list", { isDefault: true })
    .description("list a tenant's logins")
    .option(...TENANT_FLAG)
    .action(async (_flags, command: Command) => {
      const { operator, id } = await target(command);
      present(command, await operator.call("GET /tenants/:id/analytics-logins", { id }), ({ logins }) =>
        logins.length === 0
          ? ["No logins. Make one with `errata analytics grant`."]
          : table([["LOGIN", "CREATED"], ...logins.map(({ login, createdAt }) => [login, createdAt])]),
      );
    });

  analytics
    .command("revoke <login>")
    .description("drop a login, and end its sessions")
    .option(...TENANT_FLAG)
    .action(async (login: string, _flags, command: Command) => {
      const { operator, id } = await target(command);
      const reply = await operator.call("DELETE /tenants/:id/analytics-logins/:login", { id, login });
      present(command, reply, () => [`${login} is revoked.`]);
    });
}

async function target(command: Command) {
  const operator = connect(command, "ERRATA_OPERATOR_KEY");
  const { tenant, key } = command.optsWithGlobals<{ tenant?: string; key?: string }>();
  if (tenant) return { operator, id: tenant };
  if (key || !process.env.ERRATA_API_KEY) {
    throw new UsageError("Say whose data it is for: pass --tenant with an id from `errata tenants list`.");
  }
  return { operator, id: (await connect(command).call("GET /me", {})).tenant.tenantId };
}

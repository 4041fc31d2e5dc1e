import type { Command } from "commander";
import type { Errata, Input, Reply } from "../../client/index.ts";
import { collect, FULL_PAGE } from "../../client/lists.ts";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";
import { PATIENTLY } from "../file-transfer.ts";
import { wholeNumber } from "../flags.ts";
import { present, table, withProgress } from "../terminal.ts";
import { shownOnce } from "./keys.ts";

type Tenant = Reply<"PATCH /tenants/:id">;
type Changes = Omit<Input<"PATCH /tenants/:id">, "id">;

const NO_CEILING = "none";

const SUSPENSIONS = [
  ["suspend", "refuse all of a tenant's keys, keeping its data", true],
  ["resume", "end a tenant's suspension", false],
] as const;

export function tenantCommands(program: Command): void {
  const tenants = program.commandsGroup("Access:").command("tenants").description("manage tenants, as the operator");

  withCeilings(tenants.command("create <name>"))
    .description("make a tenant and its first admin key")
    .action(async (name: string, flags: object, command: Command) => {
      const made = await asOperator(command).call("POST /tenants", { ...ceilings(flags), name }, { repeatable: true });
      present(command, made, () => [`Made tenant ${made.tenantId} and its admin key.`, ...shownOnce(made.apiKey)]);
    });

  tenants
    .command("list", { isDefault: true })
    .description("list tenants")
    .action(async (_flags, command: Command) => {
      const pages = asOperator(command).pages("GET /tenants", { limit: FULL_PAGE });
      const all = await collect(pages, (page) => page.tenants);
      present(command, { tenants: all }, () => describe(all));
    });

  withCeilings(tenants.command("update <id>"))
    .description("rename a tenant or set its ceilings")
    .option("--name <name>")
    .action((id: string, { name, ...flags }: { name?: string }, command: Command) =>
      update(command, id, { ...ceilings(flags), name }),
    );

  for (const [verb, description, suspended] of SUSPENSIONS) {
    tenants
      .command(`${verb} <id>`)
      .description(description)
      .action((id: string, _flags, command: Command) => update(command, id, { suspended }));
  }

  tenants
    .command("key <id>")
    .description("make a new admin key for a tenant that has lost its own")
    .action(async (id: string, _flags, command: Command) => {
      const key = await asOperator(command).call("POST /tenants/:id/keys", { id }, { repeatable: true });
      present(command, key, () => [`Made ${key.keyId}, an admin key.`, ...shownOnce(key.apiKey)]);
    });

  tenants
    .command("delete <id>")
    .description("delete a tenant and all its data")
    .option("--yes", "confirm it, since it cannot be undone")
    .action(async (id: string, { yes }: { yes?: true }, command: Command) => {
      if (!yes) throw new UsageError("This deletes all of the tenant's data for good. Add --yes to go ahead.");
      const errata = asOperator(command);
      const reply = await withProgress("Deleting", () => errata.call("DELETE /tenants/:id", { id }, PATIENTLY));
      present(command, reply, () => [`Tenant ${id} is deleted.`]);
    });
}

function asOperator(command: Command): Errata {
  return connect(command, "ERRATA_OPERATOR_KEY");
}

async function update(command: Command, id: string, changes: Changes): Promise<void> {
  const tenant = await asOperator(command).call("PATCH /tenants/:id", { ...changes, id });
  present(command, tenant, () => describe([tenant]));
}

function withCeilings(command: Command): Command {
  // Commander would turn a null into an empty string, so "none" is kept until `ceilings` reads it.
  const ceiling = (value: string) => (value === NO_CEILING ? value : wholeNumber(value));
  return command
    .option("--rate-limit-per-minute <requests>", "over all the tenant's keys, or none", ceiling)
    .option("--max-corrections <count>", "stored and not deprecated, or none", ceiling)
    .option("--max-model-tokens-per-day <tokens>", "of the operator's models, or none", ceiling);
}

function ceilings(flags: object): Omit<Changes, "name" | "suspended"> {
  return Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, value === NO_CEILING ? null : value]));
}

function describe(tenants: Tenant[]): string[] {
  return table([
    ["ID", "STATE", "REQUESTS/MIN", "CORRECTIONS", "TOKENS/DAY", "NAME"],
    ...tenants.map((tenant) => [
      tenant.tenantId,
      tenant.suspended ? "suspended" : "active",
      ...[tenant.rateLimitPerMinute, tenant.maxCorrections, tenant.maxModelTokensPerDay].map(
        (max) => max ?? "no limit",
      ),
      tenant.name,
    ]),
  ]);
}

import type { Command } from "commander";
import type { Input, Reply } from "../../client/index.ts";
import { collect, FULL_PAGE } from "../../client/lists.ts";
import { connect } from "../connect.ts";
import { commaList, wholeNumber } from "../flags.ts";
import { present, table } from "../terminal.ts";

type Key = Reply<"GET /keys">["keys"][number];

export function keyCommands(program: Command): void {
  const keys = program.commandsGroup("Access:").command("keys").description("make, list and revoke the tenant's keys");

  keys
    .command("create")
    .description("make a key for an app")
    .requiredOption("--app <name>", "the app that will hold the key")
    .requiredOption("--role <role>", "customer, agent or admin")
    .option("--domains <domains>", "limit it to these, separated by commas", commaList)
    .option("--expires-at <time>", "an ISO 8601 date or time")
    .option("--rate-limit-per-minute <requests>", "0: none; default: the server's", wholeNumber)
    .action(async (wanted: Input<"POST /keys">, command: Command) => {
      present(command, await connect(command).call("POST /keys", wanted, { repeatable: true }), (key) => [
        `Made ${key.keyId} for ${key.app}, with the ${key.role} role.`,
        ...shownOnce(key.apiKey),
      ]);
    });

  keys
    .command("list", { isDefault: true })
    .description("list keys, revoked ones included")
    .action(async (_flags, command: Command) => {
      const all = await collect(connect(command).pages("GET /keys", { limit: FULL_PAGE }), (page) => page.keys);
      present(command, { keys: all }, () =>
        table([
          ["ID", "ROLE", "STATE", "DOMAINS", "APP"],
          ...all.map((key) => [key.keyId, key.role, stateOf(key), key.domains?.join(",") ?? "all", key.app]),
        ]),
      );
    });

  keys
    .command("revoke <keyId>")
    .description("revoke a key, from its next request on")
    .action(async (keyId: string, _flags, command: Command) => {
      present(command, await connect(command).call("DELETE /keys/:keyId", { keyId }), () => [`${keyId} is revoked.`]);
    });
}

export function shownOnce(apiKey: string): string[] {
  return ["The key is shown only this once:", "", `  ${apiKey}`];
}

function stateOf({ revokedAt, expiresAt }: Key): string {
  if (revokedAt) return "revoked";
  if (!expiresAt) return "active";
  return Date.parse(expiresAt) <= Date.now() ? "expired" : `until ${expiresAt}`;
}

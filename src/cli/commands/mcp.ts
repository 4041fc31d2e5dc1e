import { type Command, Option } from "commander";
import { DEFAULT_LEVEL, LEVELS, type Level } from "../../api/mcp/levels.ts";
import { connect } from "../connect.ts";

export function mcpCommands(program: Command): void {
  program.commandsGroup("Agents:");

  program
    .command("mcp")
    .description("offer the server's tools to an MCP client, over standard input and output")
    .addOption(new Option("--level <level>", "which tools").choices(LEVELS).default(DEFAULT_LEVEL))
    .action(async ({ level }: { level: Level }, command: Command) => {
      const errata = connect(command);
      const { relayStdio } = await import("../../api/mcp/stdio.ts");
      relayStdio((message, options) => errata.mcp(message, level, options));
    });
}

import { Command } from "commander";
import { DEFAULT_URL } from "../client/connection.ts";
import { VERSION } from "../platform/package.ts";
import { analyticsCommands } from "./commands/analytics.ts";
import { answerCommands } from "./commands/answers.ts";
import { applyCommands } from "./commands/apply.ts";
import { archiveCommands } from "./commands/archive.ts";
import { correctionCommands } from "./commands/corrections.ts";
import { demoCommands } from "./commands/demo.ts";
import { erasureCommands } from "./commands/erase.ts";
import { evaluationCommands } from "./commands/evaluate.ts";
import { fileCommands } from "./commands/files.ts";
import { keyCommands } from "./commands/keys.ts";
import { mcpCommands } from "./commands/mcp.ts";
import { modelCommands } from "./commands/models.ts";
import { promptCommands } from "./commands/prompt.ts";
import { proposalCommands } from "./commands/proposals.ts";
import { reportCommands } from "./commands/report.ts";
import { reviewCommands } from "./commands/review.ts";
import { serverCommands } from "./commands/server.ts";
import { sessionCommands } from "./commands/sessions.ts";
import { sourceCommands } from "./commands/sources.ts";
import { tenantCommands } from "./commands/tenants.ts";
import { webhookCommands } from "./commands/webhooks.ts";
import { wikiCommands } from "./commands/wiki.ts";

const GROUPS = [
  serverCommands,
  modelCommands,
  demoCommands,
  correctionCommands,
  answerCommands,
  reviewCommands,
  proposalCommands,
  reportCommands,
  fileCommands,
  applyCommands,
  archiveCommands,
  promptCommands,
  sessionCommands,
  wikiCommands,
  erasureCommands,
  mcpCommands,
  evaluationCommands,
  sourceCommands,
  webhookCommands,
  keyCommands,
  tenantCommands,
  analyticsCommands,
];

export function createProgram(): Command {
  const program = new Command("errata")
    .description("Correct an AI app's wrong answer once, and block answers that repeat it.")
    // No -V, which would claim any text that starts with those two characters.
    .version(VERSION, "--version")
    .option("--url <url>", `the server; default: ERRATA_URL, or ${DEFAULT_URL}`)
    .option("--key <key>", "default: ERRATA_API_KEY, or ERRATA_OPERATOR_KEY for tenants")
    .option("--json", "print the result, or the error, as JSON")
    .configureHelp({ showGlobalOptions: true })
    // Commander's errors are thrown and not printed, so that they are reported like all others.
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  for (const addCommands of GROUPS) addCommands(program);
  return program;
}

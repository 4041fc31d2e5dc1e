import type { Command } from "commander";
import type { ChatMessage, Input, Reply } from "../../client/index.ts";
import { connect } from "../connect.ts";
import { textArgument } from "../file-transfer.ts";
import { agentOption, wholeNumber } from "../flags.ts";
import { historyOption } from "../history-option.ts";
import { warnOfDomains, withScope } from "../scope-options.ts";
import { counted, inertText, present, writeJson, writeLines } from "../terminal.ts";

interface BlockFlags {
  agent: string;
  subject?: string;
  shared?: true;
  append?: true;
  ifVersion?: number;
}

type PromptFlags = Pick<Input<"POST /prompt">, "agent" | "subject" | "domain" | "attributes"> & {
  history?: ChatMessage[];
  session?: string;
  vault?: string;
  tokenBudget?: number;
};

export function promptCommands(program: Command): void {
  program
    .command("core-set")
    .description("set a core block, which is in every prompt of its agent")
    .argument("<label>", "such as persona, human or notes")
    .argument("<text>", "the block's text, or - to read it from standard input")
    .addOption(agentOption())
    .option("--subject <id>", "the end user whose own block it is; default: the one with no subject")
    .option("--shared", "put it in every end user's prompt, though a model has written it")
    .option("--append", "add the text on a new line")
    .option("--if-version <version>", "refuse if the block has changed since; 0: if it exists", wholeNumber)
    .action(async (label: string, given: string, { append, ifVersion, ...flags }: BlockFlags, command: Command) => {
      const errata = connect(command);
      const input = { ...flags, label, version: ifVersion, text: await textArgument(given) };
      const block = await (append
        ? errata.call("POST /agents/:agent/blocks/:label/append", input, { repeatable: true })
        : errata.call("PUT /agents/:agent/blocks/:label", input));
      present(command, block, ({ label, version, text, correctedBy }) => [
        `${label} is at version ${version}, with ${counted(text.length, "character")}.`,
        correctedBy.length > 0 && `It goes against ${correctedBy.join(", ")}, which will go with it into prompts.`,
      ]);
    });

  withScope(program.command("prompt"))
    .description("print corrections and memory as one prompt")
    .argument("[query]", "the user's question; without one, only the core blocks", "")
    .addOption(agentOption())
    .addOption(historyOption())
    .option("--session <id>", "use its topics")
    .option("--vault <id>", "use its pages")
    .option("--subject <id>", "also use this end user's own memory")
    .option("--token-budget <tokens>", "the most that the prompt may take", wholeNumber)
    .action(async (query: string, { session, vault, ...flags }: PromptFlags, command: Command) => {
      // A session brings its own agent, which the default must not replace.
      if (session && command.getOptionValueSource("agent") === "default") delete flags.agent;
      const reply = await connect(command).prompt(query, { ...flags, sessionId: session, vaultId: vault });
      warnOfDomains(reply);
      if (command.optsWithGlobals().json) return writeJson(reply);
      // Only the prompt goes to standard output, so that it can be piped into a model.
      if (reply.prompt) process.stdout.write(`${inertText(reply.prompt)}\n`);
      writeLines(process.stderr, [summaryOf(reply), reply.notice]);
    });
}

function summaryOf({ tokenCount, parts, leftOut }: Reply<"POST /prompt">): string {
  const tooLong = leftOut.filter(({ reason }) => reason === "over_budget").length;
  const dropped = tooLong > 0 ? ` ${counted(tooLong, "part")} did not fit.` : "";
  return `${counted(tokenCount, "token")} in ${counted(parts.length, "part")}.${dropped}`;
}

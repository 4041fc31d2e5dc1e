import type { Command } from "commander";
import type { ChatMessage, CheckResult } from "../../client/index.ts";
import { connect } from "../connect.ts";
import { EXIT } from "../failure.ts";
import { textArgument } from "../file-transfer.ts";
import { wholeNumber } from "../flags.ts";
import { historyOption } from "../history-option.ts";
import { warnOfDomains, withScope } from "../scope-options.ts";
import { labelled, present } from "../terminal.ts";

interface Flags {
  domain?: string[];
  attributes?: Record<string, string[]>;
  history?: ChatMessage[];
}

export function answerCommands(program: Command): void {
  program.commandsGroup("Answers:");

  withScope(program.command("check"))
    .description("check an answer for known mistakes; exits with 1 if it is blocked")
    .usage("[options] [query] <answer>")
    .argument("<query>", "the question that was asked; alone, this is the answer")
    .argument("[answer]", "the answer, or - to read it from standard input")
    .addOption(historyOption())
    .action(async (first: string, second: string | undefined, flags: Flags, command: Command) => {
      const errata = connect(command);
      const [query, given] = second === undefined ? [undefined, first] : [first, second];
      const answer = await textArgument(given);
      const verdict = await errata.check(answer, { ...flags, query });
      warnOfDomains(verdict);
      if (!verdict.ok) process.exitCode = EXIT.blocked;
      present(command, verdict, ({ ok, corrections, warnings }) => [
        ok ? "OK: the answer repeats no known mistake." : "BLOCKED: the answer repeats a known mistake.",
        ...corrections.flatMap((hit) => ["", hit.id, ...describeHit(answer, hit)]),
        ...warnings.flatMap((hit) => ["", `Warning (${hit.reason}): ${hit.id}`, ...describeHit(answer, hit)]),
      ]);
    });

  withScope(program.command("context <query>"))
    .alias("match")
    .description("print the corrections that bear on a question, as text for a prompt")
    .addOption(historyOption())
    .option("--limit <count>", "default: 5", wholeNumber)
    .option("--token-budget <tokens>", "the most that the text may take", wholeNumber)
    .action(async (query: string, flags: Flags & { limit?: number; tokenBudget?: number }, command: Command) => {
      const served = await connect(command).context(query, flags);
      warnOfDomains(served);
      present(command, served, ({ context }) =>
        context ? context.split("\n") : ["No correction bears on this question."],
      );
    });
}

function describeHit(answer: string, { span, correct, source }: CheckResult["corrections"][number]): string[] {
  return labelled({ Said: answer.slice(span.start, span.end), Correct: correct, Source: source }, "  ");
}

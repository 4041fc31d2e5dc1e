import type { Command } from "commander";
import type { Correction, CorrectionFilter, Input } from "../../client/index.ts";
import { FULL_PAGE } from "../../client/lists.ts";
import { writeConditions } from "../../memory/corrections/files/conditions.ts";
import { connect } from "../connect.ts";
import { inBrief, inFull } from "../correction-text.ts";
import { commaList, conditions, dropBrokenOption, revisionOption, wholeNumber } from "../flags.ts";
import { counted, present, table, withProgress } from "../terminal.ts";
import { claimCommand, exampleCommands } from "./teach.ts";

export function correctionCommands(program: Command): void {
  program.commandsGroup("Corrections:");

  withFields(
    program
      .command("add")
      .description("correct a wrong answer, or add a fact or a rule")
      .option("--wrong <text>", "what was said, and is wrong; a fact or a rule needs none")
      .requiredOption("--correct <text>", "what is right, or the rule"),
  )
    .option("--role <role>", "customer makes it a suggestion that waits for approval")
    .action(async (fields: Input<"POST /correct">, command: Command) => {
      present(command, await connect(command).correct(fields), (correction) => inBrief(correction));
    });

  program
    .command("list")
    .description("list corrections, oldest first")
    .option("--status <status>", "suggested, validated, active, quarantined or deprecated")
    .option("--standing <standing>", "in_service, scheduled, overridden or any; default with active: in_service")
    .option("--kind <kind>", "fact or rule")
    .option("--staleness <staleness>", "fresh, source_changed, conflict or expired")
    .option("--domain <domain>")
    .option("--keyword <text>", "text in its keywords, entities, question or answers")
    .option("--order <order>", "oldest or newest")
    .option("--limit <count>", "default: all", wholeNumber)
    .action(async ({ limit = Infinity, ...filter }: CorrectionFilter & { limit?: number }, command: Command) => {
      const pages = connect(command).pages("GET /corrections", { ...filter, limit: Math.min(limit, FULL_PAGE) });
      const found = { corrections: [] as Correction[], total: 0 };
      await withProgress("Listing", async (update) => {
        for await (const page of pages) {
          found.corrections.push(...page.corrections.slice(0, limit - found.corrections.length));
          found.total = page.total;
          if (found.corrections.length >= limit) break;
          update(`Listed ${found.corrections.length} of ${found.total}`);
        }
      });
      present(command, found, ({ corrections, total }) => [
        ...corrections.flatMap((correction) => [...inBrief(correction), ""]),
        `${corrections.length < total ? `${corrections.length} of ` : ""}${counted(total, "correction")}`,
      ]);
    });

  program
    .command("show <id>")
    .description("show a correction in full")
    .action(async (id: string, _flags, command: Command) => {
      present(command, await connect(command).call("GET /corrections/:id", { id }), inFull);
    });

  withFields(
    program
      .command("edit <id>")
      .description("change a correction, which makes a new version; an empty value clears a field")
      .option("--wrong <text>")
      .option("--correct <text>"),
  )
    .option("--no-always", "serve it only when it bears on the conversation")
    .option("--reason <text>", "for the audit trail")
    .addOption(revisionOption())
    .addOption(dropBrokenOption())
    .action(async (id: string, changes: Omit<Input<"PATCH /corrections/:id">, "id">, command: Command) => {
      for (const field of ["question", "sourceHash", "effectiveAt", "expiresAt"] as const) {
        if (changes[field] === "") changes[field] = null;
      }
      present(command, await connect(command).call("PATCH /corrections/:id", { ...changes, id }), inFull);
    });

  program
    .command("audit <id>")
    .description("show a correction's history")
    .action(async (id: string, _flags, command: Command) => {
      present(command, await connect(command).call("GET /corrections/:id/audit", { id }), ({ history }) =>
        table(history.map(({ timestamp, action, actor, reason }) => [timestamp, action, actor, reason])),
      );
    });

  program
    .command("timeline <id>")
    .description("show all that was, is or will be said on a correction's subject, and to whom")
    .action(async (id: string, _flags, command: Command) => {
      present(command, await connect(command).call("GET /corrections/:id/timeline", { id }), ({ timeline }) =>
        table([
          ["From", "Until", "Id", "Standing", "When", "Correct"],
          ...timeline.map(({ from, until, correctionId, standing, status, when, correctAnswer }) => [
            ...[from ?? "", until ?? "", correctionId, standing ?? status],
            ...[when ? writeConditions(when) : "", correctAnswer],
          ]),
        ]),
      );
    });

  claimCommand(program);
  exampleCommands(program);
}

function withFields(command: Command): Command {
  return command
    .option("--domain <domain>", "the subject area that it belongs to")
    .option("--question <text>", "the question that both texts answer; give it when they are bare values")
    .option("--kind <kind>", "fact, or rule for what must not be said")
    .option("--always", "serve this rule with every request")
    .option("--when <conditions>", 'who it applies to, such as "region=eu; plan=pro,team"', conditions)
    .option("--keywords <words>", "more words to find it by, separated by commas", commaList)
    .option("--entities <names>", "separated by commas", commaList)
    .option("--explanation <text>")
    .option("--source <ref>", "where the right answer comes from")
    .option("--source-hash <hash>", "of the version of the source that says so")
    .option("--effective-at <time>", "an ISO 8601 date or time, before which it is not served")
    .option("--expires-at <time>", "an ISO 8601 date or time")
    .option("--by <name>", "who is doing this");
}

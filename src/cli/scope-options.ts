import type { Command } from "commander";
import type { CheckResult } from "../client/index.ts";
import { commaList, conditions } from "./flags.ts";
import { writeLines } from "./terminal.ts";

/** The options by which a request says whose corrections bind it. */
export function withScope(command: Command): Command {
  return command
    .option("--domain <domains>", "whose corrections apply, separated by commas; default: every domain", commaList)
    .option("--attributes <values>", 'who is asking, such as "region=eu; plan=pro"', conditions);
}

/** On standard error, since the output may be piped into a prompt. */
export function warnOfDomains({ unknownDomains = [] }: Pick<CheckResult, "unknownDomains">): void {
  writeLines(
    process.stderr,
    unknownDomains.map(
      ({ domain, nearest }) =>
        `Warning: no correction has the domain "${domain}".${nearest ? ` Did you mean "${nearest}"?` : ""}`,
    ),
  );
}

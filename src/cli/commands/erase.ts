import type { Command } from "commander";
import { connect } from "../connect.ts";
import { PATIENTLY } from "../file-transfer.ts";
import { labelled, present, withProgress } from "../terminal.ts";

export function erasureCommands(program: Command): void {
  program
    .commandsGroup("Access:")
    .command("erase")
    .description("erase all that is tied to one end user; it cannot be undone")
    .argument("<subject>", "the end user's id")
    .action(async (subject: string, _flags, command: Command) => {
      const errata = connect(command);
      const receipt = await withProgress("Erasing", () => errata.call("POST /erasures", { subject }, PATIENTLY));
      present(command, receipt, ({ erasureId, rows, keptCorrectionIds: kept }) => {
        const counts = labelled(Object.fromEntries(Object.entries(rows).filter(([, count]) => count > 0)), "  ");
        return [
          `Receipt ${erasureId}: ${counts.length > 0 ? "rows deleted or blanked" : "nothing was tied to this subject"}.`,
          ...counts,
          kept.length > 0 && `These corrections stay, without their author: ${kept.join(", ")}.`,
        ];
      });
    });
}

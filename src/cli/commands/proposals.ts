import type { Command } from "commander";
import type { Errata, Proposal } from "../../client/index.ts";
import { connect } from "../connect.ts";
import { inBrief } from "../correction-text.ts";
import { EXIT } from "../failure.ts";
import { PATIENTLY } from "../file-transfer.ts";
import { counted, present, withProgress } from "../terminal.ts";
import { idOf } from "./sources.ts";

const FROM = "a crawl's id, or a source's id or ref";

export function proposalCommands(program: Command): void {
  const proposals = program
    .commandsGroup("Review:")
    .command("proposals")
    .description("review the facts that were proposed from a crawl or a source");

  proposals
    .command("list", { isDefault: true })
    .description("list those that wait, each with its passage")
    .argument("[from]", FROM)
    .action(async (from: string | undefined, _flags, command: Command) => {
      const all = await waiting(connect(command), from);
      present(command, { proposals: all }, () => [
        ...all.flatMap(({ correction, passage }) => [...inBrief(correction), `  Passage: ${passage}`, ""]),
        `${counted(all.length, "fact")} to review`,
      ]);
    });

  for (const [verb, status] of [
    ["approve", "approved"],
    ["reject", "rejected"],
  ] as const) {
    proposals
      .command(verb)
      .description(`${verb} all that wait`)
      .argument("<from>", FROM)
      .option("--by <name>", "who decided; default: the key's app")
      .option("--reason <text>", "for the audit trail")
      .action(async (from: string, flags: { by?: string; reason?: string }, command: Command) => {
        const errata = connect(command);
        const all = await waiting(errata, from);
        const result = await withProgress("Deciding", () =>
          errata.decideProposals(all, { ...flags, status }, PATIENTLY),
        );
        present(command, result, ({ decided, refused }) => [
          `${counted(decided.length, "fact")} ${status}.`,
          ...refused.map(({ id, reason }) => `Left ${id}: ${reason}`),
        ]);
        if (result.refused.length > 0) process.exitCode = EXIT.blocked;
      });
  }
}

async function waiting(errata: Errata, from: string | undefined): Promise<Proposal[]> {
  if (from === undefined) return errata.proposals();
  if (from.startsWith("crawl_")) return errata.proposals({ crawlId: from });
  return errata.proposals({ sourceId: from.startsWith("src_") ? from : await idOf(errata, from) });
}

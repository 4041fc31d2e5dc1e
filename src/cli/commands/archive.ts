import { type Command, InvalidArgumentError } from "commander";
import type { Input, Reply } from "../../client/index.ts";
import { collect } from "../../client/lists.ts";
import { connect } from "../connect.ts";
import { PATIENTLY, readUpload, STANDARD_STREAM, saveDownload, textArgument } from "../file-transfer.ts";
import { agentOption, wholeNumber } from "../flags.ts";
import { counted, type Line, present, table, withProgress } from "../terminal.ts";

type NoteFlags = Omit<Input<"POST /agents/:agent/archive">, "text">;
type RecallFlags = Omit<Input<"POST /agents/:agent/recall">, "query">;
type Note = Reply<"GET /agents/:agent/notes/:noteId">;

export function archiveCommands(program: Command): void {
  program.commandsGroup("Notes:");

  program
    .command("remember")
    .description("add a note to an agent's archive")
    .argument("<text>", "the note, or - to read it from standard input")
    .addOption(agentOption())
    .option("--meta <json>", "an object that comes back with the note", parseMeta)
    .option("--subject <subject>", "the end user whose note it is")
    .action(async (given: string, flags: NoteFlags, command: Command) => {
      const errata = connect(command);
      const text = await textArgument(given);
      const note = await errata.call("POST /agents/:agent/archive", { ...flags, text }, { repeatable: true });
      present(command, note, ({ id }) => [`Remembered as ${id}.`]);
    });

  program
    .command("recall <query>")
    .description("find an agent's notes by keywords, meaning and recency")
    .addOption(agentOption())
    .option("--limit <count>", "default: 10", wholeNumber)
    .option("--subject <subject>", "also search this end user's notes")
    .option("--domain <domain>", "whose corrections overrule; default: every domain")
    .option("--rerank", "have the chat model put the notes in order")
    .option("--answer", "have the chat model answer from them")
    .action(async (query: string, flags: RecallFlags, command: Command) => {
      const found = await connect(command).call("POST /agents/:agent/recall", { ...flags, query });
      present(command, found, ({ hits, answer, degraded }) => [
        ...(answer ? [...answer.split("\n"), ""] : []),
        ...hits.flatMap((hit) => describeNote(hit.score.toFixed(2), hit)),
        hits.length === 0 && `No note of ${flags.agent} bears on this.`,
        degraded && "A model was missing or failed, so this is the result without it.",
      ]);
    });

  program
    .command("agents")
    .description("list the agents that have blocks or notes")
    .action(async (_flags: object, command: Command) => {
      const agents = await collect(connect(command).pages("GET /agents"), (page) => page.agents);
      const rows = agents.map(({ name, noteCount, domains }) => [name, noteCount, domains?.join(", ") ?? "all"]);
      present(command, { agents }, () =>
        rows.length > 0 ? table([["NAME", "NOTES", "DOMAINS"], ...rows]) : ["No agents."],
      );
    });

  const archive = program.command("archive").description("list, import and export an agent's notes");

  archive
    .command("list")
    .description("list the newest notes")
    .addOption(agentOption())
    .option("--limit <count>", "default: 100", wholeNumber)
    .option("--subject <subject>", "also list this end user's notes")
    .action(async (flags: Input<"GET /agents/:agent/archive">, command: Command) => {
      present(command, await connect(command).call("GET /agents/:agent/archive", flags), ({ notes }) =>
        notes.length > 0 ? notes.flatMap((note) => describeNote(note.createdAt, note)) : ["No notes."],
      );
    });

  archive
    .command("import")
    .description("import notes from JSON Lines: all of them, or none")
    .argument("[file]", "a file, or - for standard input", STANDARD_STREAM)
    .addOption(agentOption())
    .action(async (file: string, flags: { agent: string }, command: Command) => {
      const errata = connect(command);
      const upload = { mediaType: "application/x-ndjson", body: await readUpload(file) };
      const result = await withProgress("Importing", () =>
        errata.call("POST /agents/:agent/archive/import", flags, { upload, ...PATIENTLY }),
      );
      present(command, result, ({ imported, skipped, ignoredColumns }) => [
        `Imported ${counted(imported, "note")}, skipped ${skipped}.`,
        ignoredColumns && `Ignored fields: ${ignoredColumns.join(", ")}.`,
      ]);
    });

  archive
    .command("export")
    .description("export notes as JSON Lines")
    .argument("[file]", "a file, or - for standard output", STANDARD_STREAM)
    .addOption(agentOption())
    .option("--subject <subject>", "only this end user's notes; default: all")
    .action(async (file: string, flags: Input<"GET /agents/:agent/archive/export">, command: Command) => {
      const errata = connect(command);
      const request = () => errata.call("GET /agents/:agent/archive/export", flags, PATIENTLY);
      await saveDownload(command, { file, format: "jsonl" }, request);
    });
}

function describeNote(heading: string, { id, text, correctedBy }: Note): Line[] {
  return [
    `${heading}  ${id}`,
    ...text.split("\n").map((line) => `  ${line}`),
    correctedBy.length > 0 && `Corrected by ${correctedBy.join(", ")}.`,
  ];
}

function parseMeta(value: string): unknown {
  try {
    return JSON.parse(value);
  } catch {
    throw new InvalidArgumentError('It must be JSON, such as {"source": "chat"}.');
  }
}

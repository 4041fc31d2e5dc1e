import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import type { Input, Reply } from "../../client/index.ts";
import { formatInFolder } from "../../memory/corrections/files/formats/folder-files.ts";
import { connect } from "../connect.ts";
import { type FileFlags, fileUpload, folderUpload, openSource, remarksOn, takingFile } from "../corrections-file.ts";
import { EXIT, UsageError } from "../failure.ts";
import { PATIENTLY, textOf } from "../file-transfer.ts";
import { commaList } from "../flags.ts";
import { describePlan, summaryOf } from "../plan-text.ts";
import { counted, labelled, present, withProgress } from "../terminal.ts";
import { writeWhole } from "../write-whole.ts";

type Flags = FileFlags & { prune?: string[] };
type ApplyFlags = Flags & Pick<Input<"POST /apply">, "by" | "reason"> & { plan?: string };

const PLAN = /\bplan_[0-9a-f]+_[0-9a-f]+\b/;

export function applyCommands(program: Command): void {
  const withFile = (name: string) =>
    takingFile(program.command(name)).option(
      "--prune <domains>",
      "in these domains, deprecate what the file lacks; default: leave it alone",
      commaList,
    );

  withFile("diff")
    .description("show what `apply` would change; exits with 1 if it would refuse")
    .option("--out <file>", "save the plan, for `apply --plan`")
    .option("--exit-code", "also exit with 1 if there are changes")
    .action(async (path: string, given: Flags & { out?: string; exitCode?: true }, command: Command) => {
      const { out, exitCode, ...flags } = given;
      const plan = await send(command, "POST /diff", path, flags);
      if (out) await writeWhole(out, [Buffer.from(`${JSON.stringify(plan, null, 2)}\n`)]);
      const { changes, conflicts } = plan;
      if (conflicts.length > 0 || (exitCode && changes.length > 0)) process.exitCode = EXIT.blocked;
      present(command, plan, () => [
        ...describePlan(plan),
        `${changes.length > 0 ? "Would change" : "No changes"}: ${summaryOf(plan)}.`,
        changes.length > 0 &&
          conflicts.length === 0 &&
          `To make just these changes, apply with --plan ${out ?? plan.plan}`,
      ]);
    });

  withFile("apply")
    .description("add, edit and deprecate corrections so that they say what a file says: all of it, or nothing")
    .option("--plan <plan>", "a diff's token or saved plan; refuse if the file or the target has changed since")
    .option("--by <name>", "who is doing this")
    .option("--reason <text>", "for the audit trail, such as a commit")
    .action(async (path: string, { plan: given, ...flags }: ApplyFlags, command: Command) => {
      const plan = await send(command, "POST /apply", path, { ...flags, plan: await tokenIn(given) });
      present(command, plan, ({ changes }) => [
        ...describePlan(plan),
        `${changes.length > 0 ? "Applied" : "No changes"}: ${summaryOf(plan)}.`,
      ]);
    });

  withFile("test")
    .description("try a file's facts and examples as they would be once applied; exits with 1 if any fails")
    .option("--strict", "also fail an example that gets its verdict only by being an example")
    .action(async (path: string, { strict, ...flags }: Flags & { strict?: true }, command: Command) => {
      const result = await send(command, "POST /test", path, { ...flags, strict: strict && "true" });
      if (!result.ok) process.exitCode = EXIT.blocked;
      present(command, result, describeTests);
    });
}

function send<Route extends "POST /diff" | "POST /apply" | "POST /test">(
  command: Command,
  route: Route,
  path: string,
  { format, charset, prune, ...flags }: ApplyFlags & { strict?: string },
): Promise<Reply<Route>> {
  const errata = connect(command);
  return withProgress("Reading", async (update) => {
    const source = await openSource(path, format);
    if (source?.isTenant) throw new UsageError("This is the export of a whole tenant. Export it without --all.");
    const upload = await (source
      ? fileUpload(source, path, { format, charset })
      : folderUpload(path, (name) => formatInFolder(name) !== undefined, update));
    update("Waiting for the server");
    const input = { ...flags, prune: prune?.join(",") };
    return errata.call(route as "POST /diff", input, { upload, ...PATIENTLY }) as Promise<Reply<Route>>;
  });
}

/** An empty value is refused, since it is what an unset variable gives. */
async function tokenIn(given: string | undefined): Promise<string | undefined> {
  if (given === undefined || PLAN.exec(given)?.[0] === given) return given;
  const saved = await readFile(given).catch(() => undefined);
  const token = saved && PLAN.exec(textOf(saved, given))?.[0];
  if (token) return token;
  throw new UsageError(`--plan: "${given}" is neither a diff's token nor a file that \`diff --out\` wrote.`);
}

function describeTests({ passed, failures, conflicts, ...remarks }: Reply<"POST /test">) {
  return [
    ...failures.flatMap(({ place, query, answer, why }) => [
      `FAIL ${place}: ${why}`,
      ...labelled({ Query: query, Answer: answer }, "  "),
      "",
    ]),
    ...conflicts.map((conflict) => `Conflict: ${conflict}`),
    ...remarksOn(remarks),
    `${counted(passed, "test")} passed, ${failures.length} failed${conflicts.length > 0 ? `, ${counted(conflicts.length, "conflict")}` : ""}.`,
  ];
}

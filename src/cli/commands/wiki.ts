import { readFile, stat } from "node:fs/promises";
import { type Command, Option } from "commander";
import type { Input } from "../../client/index.ts";
import { connect } from "../connect.ts";
import { EXIT } from "../failure.ts";
import { PATIENTLY, requireUploadable, saveDownload } from "../file-transfer.ts";
import { commaList, wholeNumber } from "../flags.ts";
import { counted, present, table, withProgress } from "../terminal.ts";
import { cancelCrawl, crawl, decideCrawl, showCrawls } from "../wiki/crawl.ts";
import { extract, ingest, progressOf } from "../wiki/ingest.ts";
import { allVaults, openVault } from "../wiki/vault-named.ts";

const SOURCE = "an http or https URL, a file, a folder, or - for standard input";

type Subject = { subject?: string };

export function wikiCommands(program: Command): void {
  const wiki = program.command("wiki").description("keep a wiki that models write and people approve");
  const onVault = (name: string, description: string) =>
    wiki.command(name).description(description).argument("<vault>", "its name or id");
  const formatOption = () =>
    new Option("--format <format>", "default: by its name or how it starts").choices([
      "markdown",
      "text",
      "html",
      "pdf",
      "docx",
    ]);

  wiki
    .command("init <name>")
    .description("create a vault")
    .option("--pack <pack>", "personal (default), research or data-catalog")
    .option("--domains <domains>", "default: all of the key's", commaList)
    .action(async (name: string, flags: Omit<Input<"POST /vaults">, "name">, command: Command) => {
      const vault = await connect(command).call("POST /vaults", { name, ...flags }, { repeatable: true });
      present(command, vault, ({ vaultId }) => [`Created ${name} as ${vaultId}.`]);
    });

  wiki
    .command("list")
    .description("list vaults")
    .action(async (_: object, command: Command) => {
      present(command, { vaults: await allVaults(connect(command)) }, ({ vaults }) =>
        vaults.length > 0 ? table(vaults.map(({ vaultId, pack, name }) => [vaultId, pack, name])) : ["No vaults."],
      );
    });

  onVault("ingest", "work a source into a vault, as a draft")
    .argument("<source>", SOURCE)
    .option("--title <title>", "default: the source's own")
    .option("--ref <ref>", "its name as a tracked source")
    .option("--emphasis <text>", "what matters most in it")
    .option("--subject <id>", "the end user whose words it holds")
    .addOption(formatOption())
    .option("--skip-validate", "take it whatever the rules and the model would say")
    .option("--skip-tuning", "write without a plan")
    .option("--no-extract", "take the text as it stands")
    .option("--no-draft", "apply the changes without review; for admins")
    .option("--no-wait", "print the ingest's id, and leave it running")
    .action(ingest);

  onVault("ingests", "list the latest ingests, and how far they are")
    .option("--subject <id>", "also this end user's")
    .action(listIngests);

  onVault("crawl", "crawl a site into a vault, as a draft for each page, or crawl it again")
    .argument("<url>", "a sitemap or a start page")
    .option("--under <path>", "only pages whose path starts with this")
    .option("--max-pages <count>", "default: 2,000", wholeNumber)
    .option("--max-depth <links>", "default: 20", wholeNumber)
    .option("--interval <seconds>", "until it runs again; default: a day, and 0 for never", wholeNumber)
    .option("--max-facts <count>", "how many proposed facts may wait; default: 500, and 0 for none", wholeNumber)
    .option("--domain <domain>", "of those facts")
    .option("--no-wait", "print the crawl's id, and leave it running")
    .action(crawl);

  onVault("crawls", "list the crawls, or what one made of each page").argument("[crawl]").action(showCrawls);

  onVault("cancel", "stop a crawl, and its later rounds").argument("<crawl>", "its id").action(cancelCrawl);

  wiki
    .command("extract")
    .description("print a source as Markdown, and store nothing")
    .argument("<source>", SOURCE)
    .addOption(formatOption())
    .action(extract);

  onVault("drafts", "list the drafts that wait, or show one's diff")
    .argument("[draft]")
    .option("--subject <id>", "also this end user's")
    .option("--crawl <id>", "only this crawl's")
    .action(showDrafts);

  for (const [verb, done] of [
    ["approve", "Approved"],
    ["reject", "Rejected"],
  ] as const) {
    const deciding = onVault(verb, `${verb} a draft, or all of a crawl's`)
      .argument("<draft>", "its id, or a crawl's")
      .option("--reason <reason>")
      .action(async (vault: string, draftId: string, flags: { reason?: string }, command: Command) => {
        const status = verb === "approve" ? "approved" : "rejected";
        if (draftId.startsWith("crawl_")) return decideCrawl(vault, draftId, { ...flags, status }, command);
        const { errata, vaultId } = await openVault(command, vault);
        const decision = { vaultId, draftId, ...flags };
        const draft = await errata.call(`POST /vaults/:vaultId/drafts/:draftId/${verb}`, decision, PATIENTLY);
        present(command, draft, () => [`${done} ${draftId}.`]);
      });
    const keep = new Option("--keep <side>", "where a page's edits and its source conflict").choices([
      "edits",
      "source",
    ]);
    if (verb === "approve") deciding.addOption(keep);
  }

  onVault("query", "answer a question, with citations")
    .argument("<question...>")
    .option("--save", "also file the answer as a draft page")
    .option("--subject <id>", "also use this end user's pages")
    .action(query);

  onVault("lint", "find contradictions, stale pages, orphans and broken links")
    .option("--min-score <score>", "exit with 1 if the health score is lower", wholeNumber)
    .action(lint);

  onVault("graph", "list the links between pages").action(graph);

  onVault("import", "import a folder, such as an Obsidian vault, or a zip of one")
    .argument("<folder>")
    .option("--subject <id>", "the end user whose files they are")
    .action(importFolder);

  onVault("export", "export to a new or empty folder, or to a .zip file")
    .argument("<folder>")
    .option("--subject <id>", "this end user's files, in place of the shared ones")
    .action(exportFolder);
}

async function listIngests(vault: string, { subject }: { subject?: string }, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  present(command, await errata.call("GET /vaults/:vaultId/ingests", { vaultId, subject }), ({ ingests }) => [
    ingests.length === 0 && "No ingests.",
    ...table(
      ingests.map((each) => [
        each.ingestId,
        each.status,
        `${each.title ?? each.url ?? each.ref}: ${each.reason ?? each.draftId ?? progressOf(each)}`,
      ]),
    ),
  ]);
}

async function showDrafts(
  vault: string,
  draftId: string | undefined,
  { subject, crawl: crawlId }: Subject & { crawl?: string },
  command: Command,
): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  if (draftId) {
    const draft = await errata.call("GET /vaults/:vaultId/drafts/:draftId", { vaultId, draftId, subject });
    return present(command, draft, ({ title, status, warnings, diff }) => [
      `${title} (${status})`,
      ...warnings.map((warning) => `Warning: ${warning}`),
      "",
      ...linesOf(diff),
    ]);
  }
  const drafts = await errata.vault(vaultId, { subject }).drafts({ status: "pending", crawlId });
  present(command, { drafts }, ({ drafts }) =>
    drafts.length > 0 ? table(drafts.map((each) => [each.draftId, each.createdAt, each.title])) : ["No drafts wait."],
  );
}

async function query(
  vault: string,
  words: string[],
  flags: Subject & { save?: true },
  command: Command,
): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  const request = { vaultId, question: words.join(" "), ...flags };
  const reply = await withProgress("Asking", () => errata.call("POST /vaults/:vaultId/query", request, PATIENTLY));
  present(command, reply, ({ answer, citations, draftId }) => [
    ...linesOf(answer),
    citations.length > 0 && "",
    ...citations.map(
      ({ path, correctedBy, stale }) =>
        `From ${path}${stale ? ", whose source has changed" : ""}${correctedBy.length > 0 ? `, corrected by ${correctedBy.join(", ")}` : ""}`,
    ),
    draftId && `Saved as ${draftId}, which waits for approval.`,
  ]);
}

async function lint(vault: string, { minScore = 0 }: { minScore?: number }, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  const report = await withProgress("Linting", () => errata.call("POST /vaults/:vaultId/lint", { vaultId }, PATIENTLY));
  present(command, report, ({ score, findings }) => [
    ...table(findings.map(({ severity, kind, path, message }) => [severity, kind, `${path}: ${message}`])),
    `Health ${score} of 100, with ${counted(findings.length, "finding")} listed.`,
  ]);
  if (report.score < minScore) process.exitCode = EXIT.blocked;
}

async function graph(vault: string, _: object, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  present(command, await errata.call("GET /vaults/:vaultId/graph", { vaultId }), ({ nodes, edges }) => [
    ...edges.map(({ from, to }) => `${from} -> ${to}`),
    `${counted(nodes.length, "page")}, ${counted(edges.length, "link")}.`,
  ]);
}

async function importFolder(vault: string, path: string, flags: Subject, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  const { zipVault } = await import("../wiki/folder.ts");
  const result = await withProgress("Importing", async () => {
    const found = await stat(path);
    if (!found.isDirectory()) requireUploadable(found.size);
    const { zip, skipped } = found.isDirectory() ? await zipVault(path) : { zip: await readFile(path), skipped: [] };
    requireUploadable(zip.length);
    const upload = { mediaType: "application/zip", body: zip };
    const reply = await errata.call("POST /vaults/:vaultId/import", { vaultId, ...flags }, { upload, ...PATIENTLY });
    return { ...reply, ignoredFiles: [...skipped, ...reply.ignoredFiles] };
  });
  present(command, result, ({ imported, attachments, skipped, ignoredFiles, warnings }) => [
    `Imported ${counted(imported, "page")} and ${counted(attachments, "attachment")}; ${skipped} unchanged.`,
    ...ignoredFiles.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ]);
}

async function exportFolder(vault: string, folder: string, flags: Subject, command: Command): Promise<void> {
  const { errata, vaultId } = await openVault(command, vault);
  const download = () => errata.call("GET /vaults/:vaultId/export", { vaultId, ...flags }, PATIENTLY);
  if (/\.zip$/i.test(folder)) return saveDownload(command, { file: folder, format: "zip" }, download);
  const { requireUnused, unzipVault } = await import("../wiki/folder.ts");
  await requireUnused(folder);
  const files = await withProgress("Exporting", async () =>
    unzipVault(new Uint8Array(await (await download()).arrayBuffer()), folder),
  );
  present(command, { folder, files }, () => [`Wrote ${counted(files, "file")} to ${folder}.`]);
}

/** A tab would be printed as its escape. */
function linesOf(text: string): string[] {
  return text.trimEnd().replaceAll("\t", "    ").split(/\r?\n/);
}

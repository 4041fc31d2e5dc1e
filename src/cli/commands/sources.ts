import { readFile } from "node:fs/promises";
import { type Command, InvalidArgumentError } from "commander";
import type { Errata, Input, Reply } from "../../client/index.ts";
import { collect, FULL_PAGE } from "../../client/lists.ts";
import { sha256 } from "../../platform/digest.ts";
import { decode, isMisread, withItsMark } from "../../platform/files/decode.ts";
import { kindIn } from "../../platform/files/kinds.ts";
import { connect } from "../connect.ts";
import { UsageError } from "../failure.ts";
import { PATIENTLY } from "../file-transfer.ts";
import { commaList, wholeNumber } from "../flags.ts";
import { counted, type Line, labelled, present, table } from "../terminal.ts";

/** JSON can double a text's size, and a request's body is at most 1,000,000 bytes. */
const MAX_PUSHED_BYTES = 450_000;

type Source = Reply<"GET /sources">["sources"][number];
type Change = Reply<"GET /corrections/:id/source-change">["change"];
type Headers = Record<string, string>;
type PutFlags = Omit<Input<"PUT /sources">, "ref"> & {
  file?: string;
  fetch?: string;
  header?: Headers;
  allDomains?: boolean;
};

export function sourceCommands(program: Command): void {
  const sources = program
    .commandsGroup("Integrations:")
    .command("sources")
    .description("track the documents that corrections cite");

  sources
    .command("put <ref>")
    .description("push a source's current version, or have its URL swept")
    .option("--hash <hash>", "any text that names the version")
    .option("--file <path>", "push this text file or .docx; of any other, or a large one, only the hash")
    .option("--fetch <url>", "fetch it from here, now and at every interval")
    .option("--header <header>", "'Name: value', sent with each fetch; may be repeated", header)
    .option("--interval-seconds <seconds>", "default: 3600", wholeNumber)
    .option("--main-text", "hash only the page's main text")
    .option("--no-main-text", "hash all its bytes")
    .option("--domains <domains>", "the domains that follow it; default: as it was, or all of the key's", commaList)
    .option("--all-domains", "have all of the key's domains follow it")
    .action(
      async (ref: string, { file, fetch: url, header: headers, allDomains, ...rest }: PutFlags, command: Command) => {
        if ([rest.hash, file, url].filter(Boolean).length !== 1)
          throw new UsageError("Give one of --hash, --file and --fetch.");
        const request = {
          ref,
          url,
          headers,
          ...(allDomains && { domains: null }),
          ...rest,
          ...(file && (await pushed(file))),
        };
        present(command, await connect(command).call("PUT /sources", request), (source) => [
          source.url
            ? `${ref} is fetched every ${counted(source.intervalSeconds ?? 0, "second")}.`
            : `${ref} is at ${source.hash}.`,
          file && request.hash && `Only its hash was sent, as ${file} is too large, or is neither text nor a .docx.`,
          source.held > 0 && `Held ${counted(source.held, "correction")} for review.`,
        ]);
      },
    );

  sources
    .command("list", { isDefault: true })
    .description("list sources")
    .action(async (_flags, command: Command) => {
      const all = await collect(connect(command).pages("GET /sources", { limit: FULL_PAGE }), (page) => page.sources);
      present(command, { sources: all }, () =>
        table([
          ["HASH", "STATE", "LAST SUCCESS", "CITED", "REF"],
          ...all.map((each) => [
            each.hash?.slice(0, 12) ?? "none",
            stateOf(each),
            each.lastSuccessAt ?? "never",
            each.correctionCount,
            each.ref,
          ]),
        ]),
      );
    });

  sources
    .command("show <ref>")
    .description("show a source and its last change")
    .action(async (ref: string, _flags, command: Command) => {
      const errata = connect(command);
      const source = await errata.call("GET /sources/:sourceId", { sourceId: await idOf(errata, ref) });
      present(command, source, ({ url, hash, error, lastSuccessAt, correctionCount, lastChange }) => [
        ...labelled({ ref, url, hash, error, "last success": lastSuccessAt, corrections: correctionCount }),
        ...describe(lastChange),
      ]);
    });

  sources
    .command("propose <ref>")
    .description("propose the facts that a source states, for review")
    .option("--domain <domain>", "of the facts")
    .option("--max-facts <count>", "default: 20", wholeNumber)
    .action(async (ref: string, flags: { domain?: string; maxFacts?: number }, command: Command) => {
      const errata = connect(command);
      const request = { ...flags, sourceId: await idOf(errata, ref) };
      const reply = await errata.call("POST /sources/:sourceId/proposals", request, PATIENTLY);
      present(command, reply, ({ correctionIds, hasMore, degraded }) => [
        `Proposed ${counted(correctionIds.length, "fact")}. Review them with: errata proposals list ${request.sourceId}`,
        hasMore && "A higher --max-facts may find more.",
        degraded && "The chat model failed, so the source was read without it.",
      ]);
    });

  sources
    .command("diff <correctionId>")
    .description("show how a correction's source has changed since it was pinned")
    .action(async (id: string, _flags, command: Command) => {
      const reply = await connect(command).call("GET /corrections/:id/source-change", { id });
      present(command, reply, ({ change }) => (change ? describe(change) : ["No change is known."]));
    });

  sources
    .command("delete <ref>")
    .description("stop tracking a source; its corrections stay as they are")
    .action(async (ref: string, _flags, command: Command) => {
      const errata = connect(command);
      const reply = await errata.call("DELETE /sources/:sourceId", { sourceId: await idOf(errata, ref) });
      present(command, reply, () => [`${ref} is no longer tracked.`]);
    });
}

function header(line: string, earlier: Headers = {}): Headers {
  const colon = line.indexOf(":");
  if (colon < 1) throw new InvalidArgumentError("It must look like 'Name: value'.");
  return { ...earlier, [line.slice(0, colon).trim()]: line.slice(colon + 1).trim() };
}

/** The hash of a UTF-8 file is the same either way. */
async function pushed(path: string): Promise<{ content: string } | { hash: string }> {
  const bytes = await readFile(path);
  const content = await contentOf(bytes, path);
  return content === undefined || Buffer.byteLength(content) > MAX_PUSHED_BYTES ? { hash: sha256(bytes) } : { content };
}

async function contentOf(bytes: Buffer, path: string): Promise<string | undefined> {
  const kind = kindIn(bytes);
  if (kind === "docx") {
    const { docxMarkdown, UnreadableDocument } = await import("../../platform/documents/read.ts");
    const { markdown } = await docxMarkdown(bytes).catch((error: unknown) => {
      throw error instanceof UnreadableDocument ? new UsageError(error.message) : error;
    });
    return markdown;
  }
  if (kind || bytes.length > MAX_PUSHED_BYTES) return undefined;
  const text = withItsMark(decode(bytes, { isHtml: /\.html?$/i.test(path) }), bytes);
  return text.includes("\0") || isMisread(text, bytes) ? undefined : text;
}

export async function idOf(errata: Errata, ref: string): Promise<string> {
  const [source] = (await errata.call("GET /sources", { ref })).sources;
  if (!source) throw new UsageError(`There is no source ${ref}.`);
  return source.sourceId;
}

function stateOf({ error, url }: Source): string {
  if (error) return "failing";
  return url ? "fetched" : "pushed";
}

function describe(change: Change): Line[] {
  if (!change) return [];
  return [`Changed from ${change.fromHash} to ${change.toHash}.`, ...(change.diff?.trimEnd().split("\n") ?? [])];
}

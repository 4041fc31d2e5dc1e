import { existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, extname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { KNOWN_SECRET, withoutSecrets } from "../../core/sources/secrets.ts";
import { fenced, withRelativeLinks } from "../../memory/wiki/ingest/code-blocks.ts";
import { extract, MAX_SOURCE_LENGTH } from "../../memory/wiki/ingest/extract.ts";
import { formatOf, isText, textOf } from "../../memory/wiki/ingest/material.ts";
import { ruleAgainst } from "../../memory/wiki/ingest/rules.ts";
import { splitMarkdown } from "../../memory/wiki/ingest/split.ts";
import { Refusal } from "../../platform/errors.ts";
import { decode, isMisread } from "../../platform/files/decode.ts";
import { UsageError } from "../failure.ts";
import { megabytes } from "../terminal.ts";

const DOCUMENT = /\.(md|markdown|mdx|txt|html?|pdf|docx)$/i;
/** Past these a file is data, not something that a person wrote. */
const MAX_BYTES = { document: 50 * 2 ** 20, other: 2 ** 20 };
const NOT_WRITTEN_BY_HAND = ignore().add([
  ...[".git", ".hg", ".svn", ".obsidian", ".DS_Store", "node_modules", "__pycache__", ".venv"],
  ...["package-lock.json", "pnpm-lock.yaml", "*.lock", "go.sum", "*.min.js", "*.min.css", "*.map", "*.svg"],
]);
const NAMED_LIKE_SECRETS = ignore().add([
  ...[".env", ".env.*", "*.env", ".envrc", ".npmrc", ".pypirc", ".netrc", ".pgpass", ".htpasswd", ".git-credentials"],
  ...[".ssh", ".aws", ".gnupg", ".kube", ".docker", "id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*"],
  ...["*.pem", "*.key", "*.p12", "*.pfx", "*.jks", "*.tfstate*", "*.tfvars"],
  ...["credentials", "secret", "secrets"].flatMap((name) =>
    ["json", "yaml", "yml", "toml"].map((type) => `${name}.${type}`),
  ),
]);

export interface Skipped {
  path: string;
  reason: string;
}

/** A .gitignore, and the folder that its patterns start from. */
interface Rules {
  folder: string;
  patterns: Ignore;
}

/** A folder's files as one Markdown text, with a heading for each. Links are never followed. */
export async function readRepository(given: string, onFile: (path: string) => void) {
  const root = await realpath(given);
  const sections: string[] = [];
  const skipped: Skipped[] = [];
  let length = 0;

  async function walk(folder: string, inherited: Rules[]): Promise<void> {
    const rules = [...inherited, ...(await rulesIn(folder))];
    const entries = await readdir(folder, { withFileTypes: true });
    // A README comes first, since it says what the rest is.
    const rank = ({ name }: { name: string }) => `${/^readme/i.test(name) ? 0 : 1}${name}`;
    for (const entry of entries.sort((a, b) => (rank(a) < rank(b) ? -1 : 1))) {
      const file = join(folder, entry.name);
      const path = pathFrom(root, file, entry.isDirectory());
      const skip = (reason: string) => void skipped.push({ path, reason });
      if (NAMED_LIKE_SECRETS.ignores(path)) skip("may hold secrets");
      else if (NOT_WRITTEN_BY_HAND.ignores(path)) skip("not written by hand");
      else if (isIgnored(rules, file, entry.isDirectory())) skip("in .gitignore");
      else if (entry.isSymbolicLink()) skip("a symbolic link");
      else if (entry.isDirectory()) await walk(file, rules);
      else if (!entry.isFile()) skip("not a regular file");
      else {
        onFile(path);
        const read = await markdownOf(file).catch(asReason);
        if ("reason" in read) skip(read.reason);
        else add(`# ${path.replace(/[\\`*[\]<>\n]/g, "_")}\n\n${read.markdown}`);
      }
    }
  }

  function add(section: string): void {
    sections.push(section);
    length += section.length + 2;
    if (length <= MAX_SOURCE_LENGTH) return;
    const limit = MAX_SOURCE_LENGTH.toLocaleString("en");
    throw new UsageError(`${given} holds more than ${limit} characters of text. Ingest its folders one by one.`);
  }

  await walk(root, await rulesAbove(root));
  return { text: sections.join("\n\n"), files: sections.length, skipped };
}

async function markdownOf(file: string): Promise<{ markdown: string } | { reason: string }> {
  const isDocument = DOCUMENT.test(file);
  const maxBytes = isDocument ? MAX_BYTES.document : MAX_BYTES.other;
  if ((await stat(file)).size > maxBytes) return { reason: `larger than ${megabytes(maxBytes)}` };
  const bytes = await readFile(file).catch(() => undefined);
  if (!bytes) return { reason: "cannot be read" };
  if (bytes.length === 0) return { reason: "empty" };
  const format = formatOf(bytes, "", file);
  const text = isText(format) ? textOf({ bytes, format }) : "";
  if (text.includes("\0") || isMisread(text, bytes)) return { reason: "binary" };
  if (KNOWN_SECRET.test(text)) return { reason: "holds what looks like a key or token" };
  if (!isDocument && isText(format)) {
    return {
      markdown: withoutSecrets(fenced(text.replace(/\r\n?/g, "\n"), extname(file).slice(1).replace(/\W/g, ""))),
    };
  }

  const extraction = await extract({ bytes, format });
  const objection = format === "html" || format === "pdf" ? ruleAgainst(extraction) : undefined;
  if (objection) return { reason: objection };
  // A code block that one file leaves open must not swallow the next.
  const [closed = ""] = splitMarkdown(extraction.markdown, Infinity);
  return { markdown: withoutSecrets(withRelativeLinks(closed, (label) => label.replace(/^!?\[|\]$/g, ""))) };
}

function asReason(error: unknown): { reason: string } {
  if (error instanceof Refusal) return { reason: error.message };
  throw error;
}

function pathFrom(folder: string, file: string, isFolder: boolean): string {
  return relative(folder, file).replaceAll(sep, "/") + (isFolder ? "/" : "");
}

/** The nearest .gitignore that says anything of a file decides. */
function isIgnored(rules: Rules[], file: string, isFolder: boolean): boolean {
  const verdicts = rules.map(({ folder, patterns }) => patterns.test(pathFrom(folder, file, isFolder)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

async function rulesIn(folder: string): Promise<Rules[]> {
  const read = (name: string) => readFile(join(folder, name)).then(decode, () => "");
  const lines = [await read(".git/info/exclude"), await read(".gitignore")].join("\n");
  return lines.trim() ? [{ folder, patterns: ignore({ allowRelativePaths: true }).add(lines) }] : [];
}

/** Those of the repository that a folder is in, unless they ignore the folder itself, which the user has named. */
async function rulesAbove(root: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  for (let folder = root; !existsSync(join(folder, ".git")); ) {
    if (dirname(folder) === folder) return [];
    folder = dirname(folder);
    rules.unshift(...(await rulesIn(folder)));
  }
  return isIgnored(rules, root, true) ? [] : rules;
}

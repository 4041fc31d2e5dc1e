import { Refusal } from "../../../platform/errors.ts";
import { readYaml, writeYaml } from "../../../platform/files/yaml.ts";
import { isObject } from "../../../platform/json.ts";

const BLOCK = /^(\uFEFF?---[ \t]*(\r\n?|\n))(.*?)(?<=[\r\n])---[ \t]*(?:\r\n?|\n|$)/s;
const MAX_LENGTH = 100_000;
/** YAML writers use a few for repeated values. Many can blow up into billions. */
const MAX_ALIASES = 5;

export type Fields = Record<string, unknown>;

export interface Split {
  /** Every scalar is a string, or null. Empty if there is no front matter, or it is broken. */
  frontMatter: Fields;
  body: string;
  /** Why the front matter cannot be read, as a sentence. */
  fault?: string;
}

/** Never refuses: broken front matter is read as the start of the body. */
export function splitFrontMatter(content: string): Split {
  const none = { frontMatter: {}, body: content.replace(/^\uFEFF/, "") };
  const [block, , , yaml = ""] = BLOCK.exec(content) ?? [];
  if (block === undefined) return none;
  const body = content.slice(block.length);
  if (!/^[ \t]*[^\s#]/m.test(yaml)) return { frontMatter: {}, body };
  const broken = (why: string) => ({ frontMatter: {}, body: `${yaml}\n${body}`, fault: `The front matter ${why}.` });
  if (yaml.length > MAX_LENGTH) return broken(`is longer than ${MAX_LENGTH.toLocaleString("en")} characters`);
  try {
    const frontMatter = readYaml(yaml, MAX_ALIASES);
    // Anything else is text between two horizontal rules.
    return isObject(frontMatter) ? { frontMatter, body } : none;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return broken(error.message);
  }
}

/** A new page. Fields that are undefined are left out. */
export function composePage(frontMatter: Fields, body: string): string {
  return `---\n${writeYaml(frontMatter)}---\n\n${body.trim()}\n`;
}

/** Sets one field, whose name is ours, and leaves every other line as it is. Refuses if the front matter is broken. */
export function withField(content: string, name: string, value: unknown): string {
  const { body, fault } = splitFrontMatter(content);
  if (fault) throw new Refusal("invalid_input", `content: ${fault}`);
  const [block, opening = "", lineEnd = "\n", yaml = ""] = BLOCK.exec(content) ?? [];
  if (!block || body.length > content.length - block.length) return composePage({ [name]: value }, body);

  const field = writeYaml({ [name]: value }).replaceAll("\n", lineEnd);
  const entries = yaml.split(/(?<=[\r\n])(?=[^\s-])/);
  const at = entries.findIndex((entry) => new RegExp(`^["']?${name}["']?\\s*:`).test(entry));
  entries[at === -1 ? entries.length : at] = field;
  return opening + entries.join("") + content.slice(opening.length + yaml.length);
}

/** A field that holds one line of text, as Postgres can store it: YAML's escapes can spell a NUL. */
export function lineIn(value: unknown, maxLength: number): string | undefined {
  if (typeof value !== "string") return undefined;
  const line = value.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.slice(0, maxLength).toWellFormed() || undefined;
}

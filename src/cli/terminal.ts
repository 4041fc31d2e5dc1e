import type { Command } from "commander";

/** Control characters, which a terminal obeys, and the marks that reorder or break a line. */
const COMMANDING = /[\p{Control}\u2028-\u202e\u2066-\u2069]/gu;
/** Work that ends sooner needs no sign of life. */
const QUIET_MS = 1000;
const REDRAW_MS = 250;
/** Where standard error is a log, each update is a line of its own. */
const LOG_EVERY_MS = 5000;

/** A line of output. One that is falsy but not empty is left out, so that lines can be conditional. */
export type Line = string | false | null | undefined;

/** Spells out what a terminal would obey, as JSON would, so that it is safe in JSON's strings too. */
function inert(line: string): string {
  return line.replace(COMMANDING, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** For text whose own line breaks and tabs are wanted. */
export function inertText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, inert);
}

/** All that commands print goes through here, so users' text can neither command the terminal nor forge a line. */
export function writeLines(stream: NodeJS.WritableStream, lines: Line[]): void {
  stream.write(lines.flatMap((line) => (typeof line === "string" ? `${inert(line)}\n` : [])).join(""));
}

export function writeJson(value: unknown): void {
  writeLines(process.stdout, JSON.stringify(value, null, 2).split("\n"));
}

/** Prints a command's result: as JSON with `--json`, and otherwise in words. */
export function present<Result>(command: Command, result: Result, describe: (result: Result) => Line[]): void {
  if (command.optsWithGlobals().json) writeJson(result);
  else writeLines(process.stdout, describe(result));
}

/** Aligns all columns but the last, which is the place for free text. */
export function table(rows: (string | number)[][]): string[] {
  const cells = rows.map((row) => row.map((cell) => inert(String(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return cells.map((row) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell)).join("  "),
  );
}

/** Labelled values, leaving out those that are blank. */
export function labelled(values: Record<string, string | number | null | undefined>, indent = ""): string[] {
  return table(
    Object.entries(values).flatMap(([label, value]) => (value || value === 0 ? [[indent + label, value]] : [])),
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function megabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** Keeps standard error told of what long work is doing. The work may `update` the words. */
export async function withProgress<Result>(
  doing: string,
  work: (update: (doing: string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const startedAt = performance.now();
  const erase = () => stderr.isTTY && stderr.write("\r\x1b[K");
  let current = doing;
  const show = () => {
    const line = inert(`${current}… ${Math.round((performance.now() - startedAt) / 1000)} s`);
    erase();
    stderr.write(stderr.isTTY ? line : `${line}\n`);
    timer = setTimeout(show, stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS);
  };
  let timer = setTimeout(show, QUIET_MS);
  try {
    return await work((next) => {
      current = next;
    });
  } finally {
    clearTimeout(timer);
    erase();
  }
}

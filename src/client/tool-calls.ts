/**
 * A tool call as the check reads it: a line of JSON, which follows the answer's text. `input` is an object, or the text
 * that the model wrote, which may be broken JSON or, for a tool that takes free text, none at all.
 */
export function callLine(name: unknown, input: unknown): string {
  const isJson = typeof input === "string" && input.trimStart().startsWith("{");
  const json = isJson ? input.replace(/[\r\n]+/g, " ") : JSON.stringify(input || {});
  return `\n{"name":${JSON.stringify(name ?? "")},"arguments":${json}}`;
}

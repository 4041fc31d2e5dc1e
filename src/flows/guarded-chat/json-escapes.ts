/** An escape, or as much of one as has arrived. */
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|(\\(?:u[\da-fA-F]{0,3})?$)/g;
const OPENS_AS_JSON = /^\s*[{[]/;

/** A JSON answer as its reader will see it: `\n` starts a line, and `\u00e9` is a letter. Any other is left as it is. */
export function unescaped(answer: string): string {
  return OPENS_AS_JSON.test(answer) ? decode(answer).text : answer;
}

/** The same, chunk by chunk. A chunk that ends within an escape gives undefined, and its text comes with the next. */
export function unescaper(): (chunk: string) => string | undefined {
  let isJson: boolean | undefined;
  let waiting = { text: "", unfinished: "" };
  return (chunk) => {
    if (chunk.trim()) isJson ??= OPENS_AS_JSON.test(chunk);
    if (!isJson) return chunk;
    const { text, unfinished } = decode(waiting.unfinished + chunk);
    const all = waiting.text + text;
    waiting = { text: unfinished && all, unfinished };
    return unfinished ? undefined : all;
  };
}

function decode(json: string): { text: string; unfinished: string } {
  let unfinished = "";
  const text = json.replace(ESCAPE, (sequence, start: string | undefined) => {
    unfinished = start ?? "";
    return start ? "" : JSON.parse(`"${sequence}"`);
  });
  return { text, unfinished };
}

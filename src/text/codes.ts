/** What must be typed letter for letter: a URL, an address, a flag, a path, an identifier, a promotion or dialling code. */
const CODE =
  /^(?:--?[a-z][\w-]*|[*#]\d+#?|\S*\w[_/@]\w\S*|\/\w\S*|[a-z]\w+(?:\.[a-z]\w+)+|[A-Z]{2,}[A-Z-]*\d\w*|[A-Z]{6,})$/;
const RATE_OR_DATE = /^[$€£¥]?\d[\d.,]*\w{0,3}\//;
const EDGES = /^[`"'“‘([{<]+|[`"'”’)\]}>.,;:!?/]+$|\*\*|\\/g;
const LONGEST = 200;

export function codesIn(text: string): string[] {
  const words = text.split(/[\s=]+/).flatMap((word) => (word.length > LONGEST ? [] : word.replace(EDGES, "")));
  return [...new Set(words.filter((word) => CODE.test(word) && !RATE_OR_DATE.test(word)))];
}

/** Whether a text holds a code whole, and not as the start or end of a longer one. */
export function holdsCode(text: string, code: string): boolean {
  const [folded, sought] = [text.replaceAll("\\", "").toLowerCase(), code.toLowerCase()];
  for (let at = folded.indexOf(sought); at >= 0; at = folded.indexOf(sought, at + 1)) {
    const after = folded.slice(at + sought.length, at + sought.length + 2);
    const isWhole = !/^\w|^[-.]\w/.test(after) && (!/[\w-]/.test(folded[at - 1] ?? "") || sought.startsWith("/"));
    if (isWhole) return true;
  }
  return false;
}

import { type Fence, fenceAfter } from "./code-blocks.ts";

/** Kept free in each part, to reopen and close a code block that is cut. */
const FENCE_ROOM = 410;
/** A better place to cut is worth a part that is only this full. */
const MIN_FILL = 0.5;
/** From best to worst. Each matches what ends a part. */
const CUTS = [/\n(?=#{1,2} )/g, /\n(?=#{3,6} )/g, /\n\n/g, /\n/g, /[.!?] |[。！？]/g, / /g];

/** Cuts Markdown into parts of at most `limit` characters, which lose nothing and each close their code blocks. */
export function splitMarkdown(markdown: string, limit: number): string[] {
  const room = limit - FENCE_ROOM;
  const parts: string[] = [];
  let open: Fence | undefined;
  for (let start = 0; start < markdown.length; ) {
    const window = markdown.slice(start, start + room);
    const text = start + room >= markdown.length ? window : window.slice(0, bestCut(window));
    const reopened = open ? `${open.opening}\n` : "";
    open = text.split("\n").reduce<Fence | undefined>((fence, line) => fenceAfter(line, fence), open);
    const closed = open ? `${text.endsWith("\n") ? "" : "\n"}${open.marks}` : "";
    parts.push(reopened + text + closed);
    start += text.length;
  }
  return parts;
}

function bestCut(window: string): number {
  const earliest = Math.floor(window.length * MIN_FILL);
  for (const cut of CUTS) {
    const last = [...window.slice(earliest).matchAll(cut)].at(-1);
    if (last) return earliest + last.index + last[0].length;
  }
  return /[\ud800-\udbff]$/.test(window) ? window.length - 1 : window.length;
}

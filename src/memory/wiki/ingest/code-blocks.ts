const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)/;
/** A longer line is not taken for a fence, so that one can always be repeated at the top of a part. */
const MAX_FENCE_LINE = 200;
const SPAN_OR_RELATIVE_LINK =
  /`[^`]+`|(!?\[(?:[^[\]]|\[[^[\]]*\]){0,1000}\])\((?![a-z][\w+.-]*:)([^\s()<>]+)(?: "[^"()]*")?\)/gi;

export interface Fence {
  marks: string;
  /** The whole line, with its language. */
  opening: string;
}

/** The code block that is open after a line, given the one that was open before it. */
export function fenceAfter(line: string, open: Fence | undefined): Fence | undefined {
  const [opening, marks, rest = ""] = (line.length <= MAX_FENCE_LINE && FENCE.exec(line)) || [];
  if (!opening || !marks) return open;
  if (open) return marks.startsWith(open.marks) && !rest.trim() ? undefined : open;
  return marks.startsWith("`") && rest.includes("`") ? undefined : { marks, opening };
}

/** Text as a code block that it cannot close. */
export function fenced(text: string, language = ""): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const marks = "`".repeat(longest + 1);
  return `${marks}${language}\n${text.trimEnd()}\n${marks}`;
}

/** What a text says in its own voice: all but its code blocks and code spans. */
export function outsideCode(markdown: string): string {
  let open: Fence | undefined;
  return markdown
    .split("\n")
    .filter((line) => {
      const before = open;
      open = fenceAfter(line, open);
      return !before && !open;
    })
    .join("\n")
    .replace(/`[^`\n]+`/g, "");
}

/**
 * Rewrites the inline links to a source's neighbours, which in a page would be broken links into the vault.
 * `label` comes with its brackets.
 */
export function withRelativeLinks(markdown: string, rewrite: (label: string, target: string) => string): string {
  let open: Fence | undefined;
  const relink = (all: string, label?: string, target?: string) => (label && target ? rewrite(label, target) : all);
  return markdown
    .split("\n")
    .map((line) => {
      open = fenceAfter(line, open);
      return open ? line : line.replace(SPAN_OR_RELATIVE_LINK, relink);
    })
    .join("\n");
}

import { isDeepStrictEqual } from "node:util";
import { splitFrontMatter } from "../markdown/front-matter.ts";
import { type ParsedPage, parsePage } from "../markdown/parse.ts";
import { folded } from "../path.ts";

/** A page that keeps less of its length than this has probably lost something. */
const MIN_KEPT = 0.6;
const CITATIONS = "citations";

const topHeadingsOf = ({ headings }: ParsedPage) => {
  const top = Math.min(...headings.filter(({ text }) => folded(text) !== CITATIONS).map(({ level }) => level));
  return headings.filter(({ level, text }) => level === top && folded(text) !== CITATIONS).map(({ text }) => text);
};

/** Why a model may not replace `before` with `after`, if it may not. */
export function writeError(before: string | undefined, after: string): string | undefined {
  const [was, is] = [parsePage(before ?? ""), parsePage(after)];
  if (is.fault) return is.fault;
  if (!is.type) return "The page needs YAML front matter, between --- lines, with a type.";
  if (!is.body.trim()) return "The page has no text after its front matter.";

  const { resource, verified } = was.frontMatter;
  if (resource && !isDeepStrictEqual(resource, is.frontMatter.resource)) {
    return "The page's `resource` front matter must stay as it is.";
  }
  if (is.frontMatter.verified && !isDeepStrictEqual(verified, is.frontMatter.verified)) {
    return "Only a reviewer may set `verified`.";
  }
  const kept = new Set(is.headings.map(({ text }) => folded(text)));
  const dropped = topHeadingsOf(was).filter((heading) => !kept.has(folded(heading)));
  return dropped.length > 0 ? `The page's top-level headings must stay. Missing: ${dropped.join("; ")}.` : undefined;
}

/** What a reviewer should know of a change that is allowed. */
export function writeWarnings(path: string, before: string | undefined, after: string): string[] {
  const isCited = parsePage(after).headings.some(({ text }) => folded(text) === CITATIONS);
  return [...shrinkage(path, before, after), ...(isCited ? [] : [`${path} has no # Citations.`])];
}

export function shrinkage(path: string, before: string | undefined, after: string): string[] {
  const lengthOf = (content: string) => splitFrontMatter(content).body.trim().length;
  const kept = before ? lengthOf(after) / lengthOf(before) : 1;
  return kept < MIN_KEPT ? [`${path} shrinks to ${Math.round(kept * 100)}% of its length.`] : [];
}

import { isObject } from "../../../platform/json.ts";
import { slugOf } from "../path.ts";
import { type Fields, lineIn, splitFrontMatter, withField } from "./front-matter.ts";
import { fromHref } from "./links.ts";

const MAX_HASH_LENGTH = 200;

/** A tracked source, at the version that a page was written from. */
export interface Citation {
  ref: string;
  hash: string;
  title?: string;
}

/** The entries of `sources`, the Open Knowledge Format's field for where a page came from. */
function sourcesIn({ sources }: Fields): unknown[] {
  return sources ? [sources].flat() : [];
}

/** An entry's `resource` is the source's ref. Its `hash` is our own addition to the format. */
export function citationsIn(frontMatter: Fields): Citation[] {
  const byRef = new Map<string, Citation>();
  for (const { resource: ref, hash: given } of sourcesIn(frontMatter).filter(isObject)) {
    const hash = lineIn(given, MAX_HASH_LENGTH);
    if (typeof ref === "string" && hash) byRef.set(ref, { ref, hash });
  }
  return [...byRef.values()];
}

/** The pages of the same vault that `sources` names. */
export function pagesCitedIn(frontMatter: Fields): string[] {
  return sourcesIn(frontMatter)
    .filter(isObject)
    .flatMap(({ resource, hash }) =>
      !hash && typeof resource === "string" && /^[./].*\.md$/i.test(resource) ? resource : [],
    );
}

/** The pages that a saved answer was drawn from, as they then read. `digest` is our own addition to the format. */
export function groundsIn(frontMatter: Fields): { path: string; digest: string }[] {
  return sourcesIn(frontMatter)
    .filter(isObject)
    .flatMap(({ resource, digest }) => {
      const target = typeof resource === "string" ? fromHref(resource)?.target : undefined;
      return target?.startsWith("/") && typeof digest === "string" ? { path: target.slice(1), digest } : [];
    });
}

/** The page with these citations in its `sources`. An entry for the same ref keeps its place and its other fields. */
export function withCitations(content: string, citations: readonly Citation[]): string {
  if (citations.length === 0) return content;
  const entries = sourcesIn(splitFrontMatter(content).frontMatter);
  for (const { ref, hash, title } of citations) {
    const known = entries.filter(isObject).filter(({ resource }) => resource === ref);
    for (const entry of known) entry.hash = hash;
    if (known.length === 0) entries.push({ id: unusedId(entries, slugOf(title ?? ref)), resource: ref, title, hash });
  }
  return withField(content, "sources", entries);
}

function unusedId(entries: unknown[], wanted: string): string {
  return entries.some((entry) => isObject(entry) && entry.id === wanted) ? `${wanted}-${entries.length + 1}` : wanted;
}

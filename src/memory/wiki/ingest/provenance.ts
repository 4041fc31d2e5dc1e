import { VERSION } from "../../../platform/package.ts";
import type { Citation } from "../markdown/citations.ts";
import { asMarkdownText } from "../markdown/links.ts";
import type { Ingest } from "./ingest.ts";

export function citationOf({ ref, hash, title }: Ingest): Citation {
  return { ref, hash: hash ?? "", title: title ?? undefined };
}

/** The source as an item under `# Citations`. */
export function citationLine({ title, url, fileName }: Ingest): string {
  const label = asMarkdownText(title ?? "");
  if (url) return `* [${label}](<${new URL(url).href}>)`;
  return fileName ? `* ${label} (${asMarkdownText(fileName)})` : `* ${label}`;
}

/** The Open Knowledge Format's `generated`: who wrote a page's text, and when. */
export function generatedBy(version = VERSION): { by: string; at: string } {
  return { by: `errata/${version}`, at: new Date().toISOString() };
}

import { paced } from "../../../platform/pace.ts";
import { CONVENTIONS_TYPE } from "../markdown/split.ts";
import type { PageSummary } from "../pages/page.ts";
import { folded, isReserved } from "../path.ts";
import type { File } from "../resolve.ts";
import type { Finding } from "./report.ts";

const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const MAX_WORDS = 8;
/** Shorter words are too often something else. */
const MIN_LONE_WORD_LENGTH = 4;
/** These are suggestions, and a page with many more links would be no better. */
const MAX_SUGGESTED = 5;

/** Finds where a page names another, by its title or an alias, and has no link to it. */
export class MentionCheck {
  /** Null: several pages go by this name, so a mention means none of them for sure. */
  readonly #named = new Map<string, PageSummary | null>();
  readonly #beginnings = new Set<string>();

  static async of(pages: readonly PageSummary[]): Promise<MentionCheck> {
    const check = new MentionCheck();
    for await (const page of paced(pages)) {
      if (page.subject || isReserved(page.path) || page.type === CONVENTIONS_TYPE) continue;
      for (const name of [page.title, ...page.aliases]) check.#add(name, page);
    }
    return check;
  }

  async findings(page: PageSummary, prose: readonly string[], linked: ReadonlySet<File>): Promise<Finding[]> {
    const missing = new Set<PageSummary>();
    for await (const paragraph of paced(prose)) {
      for (const other of this.#namedIn(paragraph)) if (other !== page && !linked.has(other)) missing.add(other);
    }
    return [...missing].slice(0, MAX_SUGGESTED).map(({ title, path: target }) => {
      const message = `It mentions "${title}" and does not link to ${target}.`;
      return { kind: "missing_link", severity: "info", path: page.path, target, message };
    });
  }

  #add(name: string, page: PageSummary): void {
    const words = folded(name).match(WORD) ?? [];
    if (words.length > MAX_WORDS || !/\p{L}/u.test(name) || name.length < MIN_LONE_WORD_LENGTH) return;
    const key = words.join(" ");
    this.#named.set(key, this.#named.has(key) && this.#named.get(key) !== page ? null : page);
    for (let count = 1; count <= words.length; count++) this.#beginnings.add(words.slice(0, count).join(" "));
  }

  /** The longest name wins, so that "New York Times" is no mention of "New York". */
  *#namedIn(paragraph: string): Generator<PageSummary> {
    const found = [...paragraph.matchAll(WORD)];
    const words = found.map(([word]) => folded(word));
    for (let start = 0, length = 1; start < words.length; start += length) {
      let page: PageSummary | null | undefined;
      length = 1;
      for (let end = start + 1, key = words[start] ?? ""; this.#beginnings.has(key); key += ` ${words[end++]}`) {
        if (this.#named.has(key)) [page, length] = [this.#named.get(key), end - start];
        if (end === words.length) break;
      }
      if (page && (length > 1 || isName(paragraph, found[start]?.index ?? 0))) yield page;
    }
  }
}

/** One word names a page only if it has a capital that the start of a sentence does not explain. */
function isName(paragraph: string, at: number): boolean {
  return /^[\p{Ll},] \p{Lu}$/u.test(paragraph.slice(Math.max(0, at - 2), at + 1));
}

import { paced } from "../../../platform/pace.ts";
import type { ParsedPage } from "../markdown/parse.ts";
import { CONVENTIONS_TYPE } from "../markdown/split.ts";
import type { PageSummary } from "../pages/page.ts";
import { folded, isReserved } from "../path.ts";
import type { File, Resolver } from "../resolve.ts";
import { type Finding, MAX_PER_PAGE } from "./report.ts";

/** Obsidian's `^block`, `{#id}` after a heading, and HTML's `id` and `name`. */
const NAMED_PLACE = /\^([\w-]{1,100})[ \t]*$|\{ ?#([\w-]{1,100}) ?\}|\b(?:id|name)=["']([^"'\n]{1,100})["']/gm;

/** Obsidian spells a heading out and GitHub makes a slug of it, but both keep its letters and digits. */
const anchorKey = (anchor: string) => folded(anchor).replace(/[^\p{L}\p{N}]/gu, "");

/** Follows each page's links as it is read, and at the end knows the broken ones and the orphans. */
export class LinkCheck {
  readonly #resolve: Resolver<File>;
  readonly #linked = new Set<File>();
  readonly #anchors = new Map<File, Set<string>>();
  readonly #anchored: { from: File; to: File; anchor: string; target: string }[] = [];
  readonly #broken: Finding[] = [];

  constructor(resolve: Resolver<File>) {
    this.#resolve = resolve;
  }

  /** Returns the files that the page links to. */
  async read(from: File, { links, headings, body }: ParsedPage): Promise<Set<File>> {
    const places = [...body.matchAll(NAMED_PLACE)].map(([, block, id, name]) => block ?? id ?? name ?? "");
    this.#anchors.set(from, new Set(["top", ...headings.map(({ text }) => text), ...places].map(anchorKey)));

    const reached = new Set<File>();
    const broken = new Set<string>();
    for await (const link of paced(links)) {
      const { target, anchor } = link;
      const to = this.#resolve(link, from);
      if (!to && broken.size < MAX_PER_PAGE) broken.add(target);
      if (!to || to === "folder") continue;
      reached.add(to);
      if (to !== from) this.#linked.add(to);
      if (anchor) this.#anchored.push({ from, to, anchor, target: `${target}#${anchor}` });
    }
    for (const target of broken) {
      const message = `It links to ${target}, which is not in the vault.`;
      this.#broken.push({ kind: "broken_link", severity: "error", path: from.path, target, message });
    }
    return reached;
  }

  *findings(pages: readonly PageSummary[]): Generator<Finding> {
    yield* this.#broken;
    const reported = new Map<File, number>();
    for (const { from, to, anchor, target } of this.#anchored) {
      const count = reported.get(from) ?? 0;
      if (count === MAX_PER_PAGE || this.#has(to, anchor)) continue;
      reported.set(from, count + 1);
      const message = `It links to ${target}, but ${to.path} has no such heading or block.`;
      yield { kind: "broken_link", severity: "warning", path: from.path, target, message };
    }
    for (const page of pages) {
      // No shared page should link to an end user's.
      if (this.#linked.has(page) || page.subject || isReserved(page.path) || page.type === CONVENTIONS_TYPE) continue;
      yield { kind: "orphan", severity: "warning", path: page.path, message: "No other page links to it." };
    }
  }

  /** An attachment's anchors, such as a PDF's page, are not known. GitHub numbers a heading that is repeated. */
  #has(file: File, anchor: string): boolean {
    const anchors = this.#anchors.get(file);
    return !anchors || [anchor, anchor.replace(/-\d+$/, "")].some((each) => anchors.has(anchorKey(each)));
  }
}

import { posix } from "node:path";
import type { Link } from "../../../drizzle/schema/wiki.ts";
import { paced } from "../../platform/pace.ts";
import { folded, INDEX_PATH, pathKey } from "./path.ts";

const MAX_SITE_DEPTH = 4;

/** A page or an attachment. */
export interface File {
  path: string;
  pathKey: string;
  title?: string;
  aliases?: readonly string[];
}

/** The file that a link leads to, or `folder` for a folder without an index. Undefined: the link is broken. */
export type Resolver<F extends File> = (link: Link, from: F) => F | "folder" | undefined;

/** Resolves links as Markdown readers do and, failing that, as Obsidian does. Neither case nor Unicode form counts. */
export async function resolverFor<F extends File>(files: readonly F[]): Promise<Resolver<F>> {
  const byKey = new Map<string, F>();
  const byEnding = new Map<string, F>();
  const byAlias = new Map<string, F>();
  const byTitle = new Map<string, F>();
  const folders = new Set(["."]);
  for await (const file of paced(files)) {
    const { pathKey: key, aliases = [], title } = file;
    byKey.set(key, file);
    for (const { index } of key.matchAll(/\//g)) {
      folders.add(key.slice(0, index));
      keepShortest(byEnding, key.slice(index + 1), file);
    }
    for (const alias of aliases) keepShortest(byAlias, folded(alias), file);
    if (title) keepShortest(byTitle, folded(title), file);
  }

  const named = (index: Map<string, F>, key: string) => index.get(`${key}.md`) ?? index.get(key);
  /** In a site's documentation, /docs/api/client.md is the vault's api/client.md. A name alone would be a guess. */
  const belowSite = (key: string) => {
    const [root, top = "", ...rest] = key.split("/");
    if (root || folders.has(top)) return undefined;
    const endings = rest
      .slice(0, Math.min(MAX_SITE_DEPTH, rest.length - 1))
      .map((_, start) => rest.slice(start).join("/"));
    return endings.map((ending) => named(byKey, ending)).find(Boolean);
  };
  return ({ target, isWikilink }, from) => {
    if (!target) return from;
    const key = target.split("/").map(keyOfPart).join("/");
    const [fromTop, fromHere] = [joined(".", key), joined(posix.dirname(from.pathKey), key)];
    const isAnchored = /^\.{0,2}\//.test(key);
    const anchored = key.startsWith("/") ? fromTop : fromHere;
    const places = isAnchored ? [anchored] : isWikilink ? [fromTop, fromHere] : [fromHere, fromTop];

    const file = places.map((place) => named(byKey, place)).find(Boolean);
    const loose = isAnchored ? belowSite(key) : named(byEnding, key);
    if (isWikilink) return file ?? loose ?? byAlias.get(folded(target)) ?? byTitle.get(folded(target));
    const folder = places.find((place) => folders.has(place));
    return file ?? (folder ? (byKey.get(posix.join(folder, INDEX_PATH)) ?? "folder") : loose);
  };
}

const keyOfPart = (part: string) => (part === "." || part === ".." ? part : pathKey(part));

const joined = (folder: string, key: string) => posix.join(folder, key).replace(/\/$/, "");

function keepShortest<F extends File>(index: Map<string, F>, name: string, file: F): void {
  const known = index.get(name);
  if (!known || file.pathKey.length < known.pathKey.length) index.set(name, file);
}

import { and } from "drizzle-orm";
import { z } from "zod";
import { pages } from "../../../drizzle/schema/wiki.ts";
import type { Context } from "../../core/context.ts";
import type { Visibility } from "../../core/subjects.ts";
import { paced } from "../../platform/pace.ts";
import { readWholeListing } from "./listing.ts";
import { noSuchPage, pageRecord, SUMMARY } from "./pages/page.ts";
import { pagesOf } from "./pages/read.ts";
import { isLog, pathKey } from "./path.ts";
import { resolverFor } from "./resolve.ts";
import type { Vault } from "./vault.ts";

export const graphReply = z.object({
  nodes: z.array(pageRecord.pick({ path: true, title: true, type: true })),
  edges: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      targets: z.array(z.string()).describe("How the page's links spell it, less any anchor."),
    }),
  ),
});

type Graph = z.infer<typeof graphReply>;

/** The pages and the links between them or, `around` one page, only its own links and those to it. */
export async function graphOf(ctx: Context, vault: Vault, visible: Visibility, around?: string): Promise<Graph> {
  const wanted = and(pagesOf(vault), visible(pages.subject));
  const all = await readWholeListing(pages.pathKey, wanted, ({ where, orderBy, limit }) =>
    ctx
      .inIndexOrder()
      .select({ ...SUMMARY, links: pages.links })
      .from(pages)
      .where(where)
      .orderBy(orderBy)
      .limit(limit),
  );
  const centreKey = around && pathKey(around);
  const centre = all.find((page) => page.pathKey === centreKey);
  if (around && !centre) throw noSuchPage(around);

  const resolve = await resolverFor(all);
  const edges: Graph["edges"] = [];
  for await (const page of paced(all)) {
    // A log mentions every page, which relates none of them.
    if (isLog(page.path) && page !== centre) continue;
    const spellings = new Map<string, Set<string>>();
    for (const link of page.links) {
      const to = resolve(link, page);
      if (!to || to === "folder" || to === page || (centre && page !== centre && to !== centre)) continue;
      spellings.set(to.path, (spellings.get(to.path) ?? new Set<string>()).add(link.target));
    }
    for (const [to, targets] of spellings) edges.push({ from: page.path, to, targets: [...targets] });
  }
  const near = centre && new Set([centre.path, ...edges.flatMap(({ from, to }) => [from, to])]);
  const nodes = all.filter(({ path }) => near?.has(path) ?? true);
  return { nodes: nodes.map(({ path, title, type }) => ({ path, title, type })), edges };
}

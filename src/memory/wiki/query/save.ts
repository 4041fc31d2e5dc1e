import type { Context } from "../../../core/context.ts";
import { sha256 } from "../../../platform/digest.ts";
import { createDraft } from "../drafts/create.ts";
import type { Draft } from "../drafts/draft.ts";
import { composePage, lineIn } from "../markdown/front-matter.ts";
import { hrefOf, markdownLink } from "../markdown/links.ts";
import { ANSWERS } from "../packs.ts";
import { currentPages } from "../pages/change.ts";
import { digestsOf } from "../pages/grounds.ts";
import { findPage } from "../pages/read.ts";
import { pathKey, slugOf } from "../path.ts";
import { lockVault } from "../vault.ts";
import type { Answer } from "./compose.ts";

const MAX_TITLE_LENGTH = 200;

export interface Saved {
  vaultId: string;
  question: string;
  subject?: string;
  /** Who wrote the answer, as the Open Knowledge Format names a producer. */
  by: string;
}

/** Proposes an answer as a page. Undefined if a page that it cites has changed or gone meanwhile, as by an erasure. */
export function saveAnswer(ctx: Context, answer: Answer, saved: Saved): Promise<Draft | undefined> {
  const { vaultId, question, subject } = saved;
  const title = lineIn(question, MAX_TITLE_LENGTH) ?? "Answer";
  // The same question updates its page. Questions that begin alike, or are two end users', each have their own.
  const path = `${ANSWERS.folder}/${slugOf(title)}-${sha256(JSON.stringify([question, subject])).slice(0, 8)}.md`;
  return ctx.transaction(async (tx) => {
    const vault = await lockVault(tx, ctx.caller, vaultId);
    const current = await currentPages(tx, vault, answer.cited);
    if (answer.cited.some((page) => current.get(pathKey(page.path))?.version !== page.version)) return undefined;
    const digests = await digestsOf(tx, vault, answer.cited);
    const baseVersion = (await findPage(tx, vault, path))?.version ?? null;
    const changes = [{ path, content: pageOf(title, answer, digests, saved), baseVersion }];
    return createDraft(tx, ctx.caller, vaultId, { origin: "query", title, changes, subject });
  });
}

function pageOf(title: string, { text, cited }: Answer, digests: Map<string, string>, { by }: Saved): string {
  const sources = cited.map((page) => ({
    resource: `/${hrefOf(page.path)}`,
    title: page.title,
    digest: digests.get(pathKey(page.path)),
  }));
  const citations = cited.map((page, at) => `${at + 1}. ${markdownLink(page.title, `/${page.path}`)}`);
  const fields = { type: ANSWERS.type, title, generated: { by, at: new Date().toISOString() }, sources };
  return composePage(fields, [text, "", "# Citations", "", ...citations].join("\n"));
}

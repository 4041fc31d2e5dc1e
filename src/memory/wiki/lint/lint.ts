import { and } from "drizzle-orm";
import { z } from "zod";
import { attachments, pages as pageRows } from "../../../../drizzle/schema/wiki.ts";
import type { Context } from "../../../core/context.ts";
import { chatModelOf } from "../../../core/models/endpoint.ts";
import { audience, type Visibility, visibilityFor } from "../../../core/subjects.ts";
import { paced } from "../../../platform/pace.ts";
import { optional } from "../../../platform/text.ts";
import { allAttachments } from "../folder/attachments.ts";
import { lineIn } from "../markdown/front-matter.ts";
import { type ParsedPage, parsePage } from "../markdown/parse.ts";
import { changedGrounds } from "../pages/grounds.ts";
import { mistakesIn, type Overruler } from "../pages/mistakes.ts";
import type { PageSummary } from "../pages/page.ts";
import { allPages, pagesOf, withContent } from "../pages/read.ts";
import { type StaleCitation, staleCitations } from "../pages/stale.ts";
import { isLog, isReserved } from "../path.ts";
import { type File, resolverFor } from "../resolve.ts";
import type { Vault } from "../vault.ts";
import { LinkCheck } from "./links.ts";
import { MentionCheck } from "./mentions.ts";
import { contradictionsByModel } from "./opinion.ts";
import { type Finding, type lintReply, summarise } from "./report.ts";
import { StatementCheck } from "./statements.ts";

const DEFAULT_LIMIT = 1000;
const DEFAULT_MODEL_PAGES = 20;
/** Tells the format's log from somebody's own note of that name. */
const LOG_ENTRY = /^[*-] \*\*\w+\*\*:/m;

export const lintOptions = audience.extend({
  limit: optional(z.int().min(0).max(100_000)).describe("The most findings to return. Default: 1,000."),
  modelPages: optional(z.int().min(0).max(200)).describe(
    "How many of the pages that changed last a chat model checks for contradictions, one call each. Default: 20.",
  ),
});

/** Reads every page once, and changes nothing. */
export async function lint(
  ctx: Context,
  vault: Vault,
  overrule: Overruler,
  { limit = DEFAULT_LIMIT, modelPages = DEFAULT_MODEL_PAGES, ...whose }: z.output<typeof lintOptions>,
): Promise<z.infer<typeof lintReply>> {
  const visible = visibilityFor(ctx.caller, whose);
  const pages = await allPages(ctx, vault, visible(pageRows.subject));
  const findings = await findByRule(ctx, vault, visible, pages, overrule);

  const newest = chatModelOf(ctx, "llm") ? pages.filter((page) => page.passageCount > 0).sort(newestFirst) : [];
  const { readByModel, degraded, ...opinion } = await contradictionsByModel(ctx, vault, newest.slice(0, modelPages));
  const pairOf = ({ path, target }: Finding) => `${path}\n${target}`;
  const known = new Set(findings.filter(({ kind }) => kind === "contradiction").map(pairOf));
  const news = new Map(opinion.findings.filter((each) => !known.has(pairOf(each))).map((each) => [pairOf(each), each]));

  const summary = summarise([...findings, ...news.values()], pages.length, limit);
  return { ...summary, readByModel, ...(degraded && { degraded }) };
}

const newestFirst = (a: PageSummary, b: PageSummary) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt);

async function findByRule(
  ctx: Context,
  vault: Vault,
  visible: Visibility,
  pages: PageSummary[],
  overrule: Overruler,
): Promise<Finding[]> {
  const files = [...pages, ...(await allAttachments(ctx, vault, visible(attachments.subject)))];
  const links = new LinkCheck(await resolverFor<File>(files));
  const mentions = await MentionCheck.of(pages);
  const statements = new StatementCheck();
  const stale = await staleCitations(ctx.db, and(pagesOf(vault), visible(pageRows.subject)));
  const findings = stale.map(citesChangedSource);

  for await (const [page, content] of paced(withContent(ctx.db, pages))) {
    const { path } = page;
    const parsed = parsePage(content, path);
    findings.push(...(await corrected(path, parsed, overrule)));
    // A log tells of what was: its links may lead to pages that are gone, and they save no page from being an orphan.
    if (isLog(path) && LOG_ENTRY.test(parsed.body)) continue;
    const linked = await links.read(page, parsed);
    if (isReserved(path)) continue;
    findings.push(...byFrontMatter(path, parsed), ...(await mentions.findings(page, parsed.prose, linked)));
    for (const target of await changedGrounds(ctx.db, vault, parsed.frontMatter)) {
      const message = `It was drawn from ${target}, which has changed or gone.`;
      findings.push({ kind: "stale", severity: "warning", path, target, message });
    }
    if (parsed.frontMatter.status !== "deprecated") await statements.read(page, parsed.prose);
  }
  return [...findings, ...links.findings(pages), ...statements.findings()];
}

async function corrected(path: string, page: ParsedPage, overrule: Overruler): Promise<Finding[]> {
  return (await mistakesIn(path, page, overrule)).map(({ correctionId, correctAnswer }) => ({
    kind: "corrected",
    severity: "error",
    path,
    message: `It states what a correction calls wrong. The correction says "${correctAnswer}".`,
    correctedBy: [correctionId],
  }));
}

function citesChangedSource({ path, ref }: StaleCitation): Finding {
  return { kind: "stale", severity: "warning", path, target: ref, message: `Its source ${ref} has changed.` };
}

function* byFrontMatter(path: string, { fault, type, frontMatter }: ParsedPage): Generator<Finding> {
  const day = lineIn(frontMatter.stale_after, 100)?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  if (day && day <= new Date().toISOString()) {
    yield { kind: "stale", severity: "warning", path, message: `Its stale_after date, ${day}, has come.` };
  }
  if (fault) yield { kind: "nonconforming", severity: "warning", path, message: fault };
  else if (!type) {
    const message = "The Open Knowledge Format asks for front matter with a type.";
    yield { kind: "nonconforming", severity: "info", path, message };
  }
}

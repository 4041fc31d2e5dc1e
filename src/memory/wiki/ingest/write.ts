import { sql } from "drizzle-orm";
import pLimit from "p-limit";
import { z } from "zod";
import { ingestPages, ingests } from "../../../../drizzle/schema/ingests.ts";
import type { Context } from "../../../core/context.ts";
import { agentModel } from "../../../core/models/chat.ts";
import { insertMany } from "../../../platform/database/bulk.ts";
import { Refusal } from "../../../platform/errors.ts";
import { asData, asWritten, DATA_NOTICE } from "../../../platform/models/prompt-data.ts";
import type { Vault } from "../vault.ts";
import { BRIEFING_KEY, briefingFor, pagesAbout } from "./briefing.ts";
import { type Ingest, identified, lockUnmoved, stepAfter, withWarnings } from "./ingest.ts";
import { Workspace } from "./workspace.ts";

/** For one part: a read and a write for each of ten pages, with a few to mend refusals. */
export const MAX_STEPS = 25;

const INSTRUCTIONS = `You keep a wiki of linked Markdown pages. Work a source into it with your tools, then reply "done".
${BRIEFING_KEY}
- plan, if any: the pages to write, and what to leave out.
Rules:
- Write only what the source supports, in its language. Keep its numbers, names and conditions exact.
- A page starts with YAML front matter between --- lines, with type, title and description.
- write_page replaces the whole page. Read a page before you change it, and keep its top-level headings, its resource and all that is still true. Where the source contradicts another source, say so on the page.
- Link to other pages as [Title](/folder/name.md).
- End each page with a "# Citations" list that includes the line given as citation.
- If a write is refused, mend it and write again.
${DATA_NOTICE}`;

const REPLACE_EARLIER = sql`on conflict (tenant_id, ingest_id, path_key) do update set content = excluded.content`;

/** Has the model write the next part into pages, which are kept aside until the draft. */
export async function writePart(ctx: Context, vault: Vault, ingest: Ingest, signal: AbortSignal): Promise<void> {
  const { workspace, ending } = await runAgent(ctx, vault, ingest, signal);
  const partsDone = ingest.partsDone + 1;
  const trouble = ending ?? (workspace.written.size === 0 && "wrote no page");
  const warnings = withWarnings(ingest, [
    ...workspace.refused.values(),
    ...(trouble ? [`The model ${trouble} in part ${partsDone} of ${ingest.parts}, so some of it may be missing.`] : []),
  ]);
  const rows = [...workspace.written].map(([pathKey, page]) => ({ ingestId: ingest.ingestId, pathKey, ...page }));
  await ctx.transaction(async (tx) => {
    if (!(await lockUnmoved(tx, ingest))) return;
    await insertMany(tx, ingestPages, rows, REPLACE_EARLIER);
    await tx
      .update(ingests)
      .set({ partsDone, step: stepAfter(ingest, partsDone), plan: null, warnings })
      .where(identified(ingest));
  });
}

async function runAgent(ctx: Context, vault: Vault, ingest: Ingest, signal: AbortSignal) {
  const { generateText, stepCountIs, tool } = await import("ai");
  const model = await agentModel(ctx, { purpose: "ingest" });
  const workspace = new Workspace(ctx.db, vault, ingest, model.modelId);
  const inTurn = pLimit(1);
  // The SDK would show the model any error, and carry on. One that is not the model's fault must fail the step.
  const faults: unknown[] = [];
  const answer = (work: () => Promise<string>) =>
    inTurn(work).catch((error: unknown) => {
      if (error instanceof Refusal && error.code !== "unavailable") return `Refused: ${error.message}`;
      faults.push(error);
      return "Failed.";
    });

  const { finishReason, toolCalls } = await generateText({
    model,
    system: INSTRUCTIONS,
    prompt: (await briefingFor(ctx, vault, ingest)) + asData("plan", ingest.plan),
    tools: {
      search_pages: tool({
        description: "Find the wiki's pages about something.",
        inputSchema: z.object({ query: z.string() }),
        execute: ({ query }) =>
          answer(async () => asData("pages", await pagesAbout(ctx, vault, ingest, query)) || "None."),
      }),
      read_page: tool({
        description: "Read a page, front matter included.",
        inputSchema: z.object({ path: z.string() }),
        execute: ({ path }) => answer(async () => asData("page", await workspace.read(path)) || "It is empty."),
      }),
      write_page: tool({
        description: "Create a page, or replace one that you have read. A person reviews it later.",
        inputSchema: z.object({ path: z.string().describe("Such as folder/name.md"), content: z.string() }),
        execute: ({ path, content }) =>
          answer(async () => ["Written.", ...(await workspace.write(path, asWritten(content)))].join(" Warning: ")),
      }),
    },
    onStepFinish: () => workspace.endTurn(),
    stopWhen: [stepCountIs(MAX_STEPS), () => faults.length > 0],
    maxRetries: 0,
    abortSignal: signal,
  });
  if (faults.length > 0) throw faults[0];
  if (finishReason === "length") return { workspace, ending: "was cut off at its token limit" };
  return { workspace, ending: toolCalls.length > 0 ? `reached the limit of ${MAX_STEPS} steps` : undefined };
}

import { gt, sql } from "drizzle-orm";
import { z } from "zod";
import { agents } from "../../../drizzle/schema/agents.ts";
import { blocks, blockVersions } from "../../../drizzle/schema/blocks.ts";
import { messageGists, sessions, topics } from "../../../drizzle/schema/conversations.ts";
import { crawlPages, crawls } from "../../../drizzle/schema/crawls.ts";
import { ingestPages, ingests } from "../../../drizzle/schema/ingests.ts";
import { notes } from "../../../drizzle/schema/notes.ts";
import { proposals } from "../../../drizzle/schema/proposals.ts";
import { attachments, draftChanges, pages, pageVersions } from "../../../drizzle/schema/wiki.ts";
import { agentName } from "../../core/agents.ts";
import { enqueue } from "../../core/jobs/outbox.ts";
import { indexEntries } from "../../core/search/entries.ts";
import { storedGist } from "../../memory/conversations/drift/gist.ts";
import { color } from "../../memory/conversations/fleets.ts";
import { driftSettings, graphSettings, injectSettings } from "../../memory/conversations/settings.ts";
import { indexTopics, keptMessages } from "../../memory/conversations/topics/topic.ts";
import { archiveOf, newNote, noteId, storedMeta } from "../../memory/notes/archive/note.ts";
import { blockLabel, MAX_BLOCK_LENGTH } from "../../memory/notes/blocks/block.ts";
import { crawlRequest } from "../../memory/wiki/crawl/crawl.ts";
import { pageContent } from "../../memory/wiki/pages/page.ts";
import { readOff, reindex } from "../../memory/wiki/pages/write.ts";
import { filePath, pagePath, pathKey } from "../../memory/wiki/path.ts";
import { storedText, webUrl } from "../../platform/text.ts";
import { rule } from "./rule.ts";

const blockText = storedText(MAX_BLOCK_LENGTH);
const quotedPassage = z.object({ headings: z.array(blockText), labels: z.array(blockText), text: blockText });

/** So that a page is parsed once, for its own columns and for the search. */
const readings = new WeakMap<object, Parameters<typeof reindex>[2][number]>();

const withPathKey = <Row extends { path: string }>(row: Row) => ({ ...row, pathKey: pathKey(row.path) });

function groupedBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>(rows.map((row) => [keyOf(row), []]));
  for (const row of rows) groups.get(keyOf(row))?.push(row);
  return groups;
}

/** For notes, conversations and the wiki. */
export const MEMORY_RULES = [
  rule(agents, { fields: { name: agentName } }),

  rule(notes, {
    order: [notes.agentId, notes.createdAt, notes.noteId],
    fields: { noteId, text: newNote.shape.text, meta: storedMeta },
    async after(tx, rows) {
      for (const [agentId, own] of groupedBy(rows, (note) => note.agentId)) {
        const entries = own.map((note) => ({ ...note, entryId: note.noteId, writtenAt: note.createdAt }));
        await indexEntries(tx, archiveOf({ agentId }), entries);
      }
    },
  }),

  rule(blocks, { fields: { label: blockLabel, text: blockText } }),
  rule(blockVersions, {
    fields: { text: blockText },
    faults: {
      "is later than its block": sql`version > (select version from blocks where block_id = block_versions.block_id)`,
    },
  }),

  rule(sessions, {
    fields: { agent: agentName, color, drift: driftSettings, graph: graphSettings, inject: injectSettings },
    faults: {
      "has ingested more messages than it has": gt(sessions.ingestedCount, sessions.messageCount),
      // Only a session of no subject outlives an erasure of some of its messages.
      "does not have the messages that it counts": sql`(
        select max(index) >= message_count or (sessions.subject is not null and count(*) <> message_count)
        from messages where session_id = sessions.session_id)`,
    },
  }),
  rule(messageGists, { fields: { gist: storedGist } }),
  rule(topics, {
    order: [topics.sessionId, topics.order],
    fields: { messages: keptMessages, gist: storedGist },
    async after(tx, rows) {
      for (const [sessionId, own] of groupedBy(rows, (topic) => topic.sessionId)) await indexTopics(tx, sessionId, own);
    },
  }),

  // A path goes into a zip when its vault is exported, so every one is checked.
  rule(pages, {
    without: ["pathKey", "bytes", "title", "type", "description", "aliases", "links", "passageCount"],
    fields: { pageId: z.string().regex(/^\w+$/), path: pagePath, content: pageContent },
    prepare(given) {
      const { columns, ...read } = readOff(given.path, given.content);
      const page = { ...withPathKey(given), ...columns, bytes: Buffer.byteLength(given.content) };
      readings.set(page, { page, ...read });
      return page;
    },
    async after(tx, rows) {
      for (const [vaultId, own] of groupedBy(rows, (page) => page.vaultId))
        await reindex(
          tx,
          { vaultId },
          own.flatMap((page) => readings.get(page) ?? []),
        );
    },
  }),
  rule(pageVersions, { fields: { content: pageContent } }),
  rule(draftChanges, { without: ["pathKey"], fields: { path: pagePath, content: pageContent }, prepare: withPathKey }),
  rule(ingestPages, { without: ["pathKey"], fields: { path: pagePath, content: pageContent }, prepare: withPathKey }),
  rule(attachments, {
    without: ["pathKey"],
    fields: { path: filePath },
    prepare: withPathKey,
    faults: { "is not of the size that it says": sql`bytes <> length(content)` },
  }),
  rule(ingests, { fields: { url: webUrl } }),
  rule(crawls, {
    without: ["host"],
    fields: {
      url: webUrl,
      ...crawlRequest.pick({ maxPages: true, maxDepth: true, maxFacts: true, domain: true }).shape,
    },
    prepare: (crawl) => ({ ...crawl, host: new URL(crawl.url).host }),
    // The job carries on with a round, or sets the time of the next.
    after: (tx, rows) =>
      enqueue(
        tx,
        "crawl-host",
        rows.map(({ host }) => host),
      ),
  }),
  rule(crawlPages, { fields: { url: webUrl } }),
  rule(proposals, { fields: { passages: z.array(quotedPassage).min(1) } }),
];

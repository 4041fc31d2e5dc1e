import { z } from "zod";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import * as exporting from "../../flows/transfer/export.ts";
import * as importing from "../../flows/transfer/import.ts";
import * as stage from "../../flows/transfer/stage.ts";
import { givenId } from "../../platform/text.ts";
import { deleted, operation } from "../operation.ts";

const MEDIA_TYPE = "application/x-ndjson";

const byId = z.object({ transferId: givenId });

export const exportTenant = operation({
  summary: "Export the whole tenant, as it is at one moment",
  description: "Every kind of memory, with its history and the settings. No keys, secrets or webhooks.",
  method: "get",
  path: "/export/all",
  role: "admin",
  input: z.object({}),
  output: [MEDIA_TYPE],
  handle: async (ctx) => ({ mediaType: MEDIA_TYPE, fileName: "tenant.jsonl", chunks: exporting.exportTenant(ctx) }),
});

export const startTransfer = operation({
  summary: "Start the import of a whole tenant",
  description: "Send the exported file in parts, and then apply it.",
  method: "post",
  path: "/transfers",
  role: "admin",
  input: z.object({}),
  output: stage.transferRecord.extend({
    obstacle: z.string().nullable().describe("Why this tenant would refuse any file now. Null: it would not."),
  }),
  status: 201,
  creates: true,
  handle: async (ctx) => ({ ...(await stage.startTransfer(ctx)), obstacle: await importing.obstacleToImport(ctx.db) }),
});

export const sendTransferPart = operation({
  summary: "Send a part of the file",
  description: "The file may be cut anywhere. Sending a part again replaces it.",
  method: "put",
  path: "/transfers/:transferId/parts",
  role: "admin",
  accepts: ["application/octet-stream", MEDIA_TYPE],
  input: byId.extend({ part: z.coerce.number<number>().int().min(1).max(100_000).describe("Counted from 1.") }),
  output: z.object({ part: z.int(), bytes: z.int() }),
  async handle(ctx, { transferId, part }, { upload }) {
    const bytes = upload?.bytes ?? new Uint8Array();
    await stage.savePart(ctx, transferId, part, bytes);
    return { part, bytes: bytes.length };
  },
});

export const applyTransfer = operation({
  summary: "Import the file that the parts make up",
  description: "All or nothing, and only into an empty tenant. It goes on if the caller hangs up, and may be repeated.",
  method: "post",
  path: "/transfers/:transferId/apply",
  role: "admin",
  input: byId,
  output: stage.transferRecord,
  handle: (ctx, { transferId }) => importing.applyTransfer(ctx, transferId),
});

export const listTransfers = operation({
  summary: "List the last day's imports of a whole tenant",
  method: "get",
  path: "/transfers",
  role: "admin",
  input: pageRequest,
  output: z.object({ transfers: z.array(stage.transferRecord), nextCursor }),
  async handle(ctx, page) {
    const { items, nextCursor } = await stage.listTransfers(ctx, page);
    return { transfers: items, nextCursor };
  },
});

export const getTransfer = operation({
  summary: "See whether a transfer has been applied",
  method: "get",
  path: "/transfers/:transferId",
  role: "admin",
  input: byId,
  output: stage.transferRecord,
  handle: (ctx, { transferId }) => stage.getTransfer(ctx, transferId),
});

export const deleteTransfer = operation({
  summary: "Delete a transfer and its parts. What it has imported stays",
  method: "delete",
  path: "/transfers/:transferId",
  role: "admin",
  input: byId,
  output: deleted,
  async handle(ctx, { transferId }) {
    await stage.deleteTransfer(ctx, transferId);
    return { deleted: transferId };
  },
});

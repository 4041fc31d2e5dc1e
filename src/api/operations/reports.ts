import { z } from "zod";
import { auditEvent, listAuditEvents } from "../../core/audit/read.ts";
import { domainName } from "../../core/domains.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { report, reportReply } from "../../memory/corrections/report.ts";
import { optional, requiredText } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const getReport = operation({
  summary: "Get totals of serves, misses and blocks, and the approval queue's size and age",
  method: "get",
  path: "/report",
  unprefixed: true,
  role: "agent",
  input: z.object({ domain: optional(domainName), app: optional(requiredText(200)) }),
  output: reportReply,
  handle: report,
});

export const listAudit = operation({
  summary: "List the tenant's audit trail, newest first",
  method: "get",
  path: "/audit",
  role: "admin",
  input: pageRequest,
  output: z.object({ events: z.array(auditEvent), nextCursor }),
  async handle(ctx, page) {
    const { items, nextCursor } = await listAuditEvents(ctx, page);
    return { events: items, nextCursor };
  },
});

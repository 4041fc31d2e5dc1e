import { z } from "zod";
import { domainWithin } from "../../core/domain-scope.ts";
import { domainName } from "../../core/domains.ts";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { getSource } from "../../core/sources/read.ts";
import * as decide from "../../memory/corrections/proposals/decide.ts";
import * as propose from "../../memory/corrections/proposals/propose.ts";
import * as read from "../../memory/corrections/proposals/read.ts";
import { Refusal } from "../../platform/errors.ts";
import { givenId, optional } from "../../platform/text.ts";
import { operation } from "../operation.ts";

export const proposeFacts = operation({
  summary: "Propose the facts that a source states, for review",
  description: "Each is `suggested`, and cites its passage. No passage is proposed twice, so ask again after a change.",
  method: "post",
  path: "/sources/:sourceId/proposals",
  role: "agent",
  input: z.object({
    sourceId: givenId,
    domain: optional(domainName).describe("The facts' domain. Default: general, or else the source's first."),
    maxFacts: optional(z.int().min(1).max(500)).describe("Those that it has already count too. Default: 20."),
  }),
  output: z.object({
    correctionIds: z.array(z.string()).describe("The facts that this request proposed."),
    hasMore: z.boolean().describe("True: a higher `maxFacts` may find more."),
    degraded: z.boolean().describe("True: the chat model failed, and the source was read without it."),
  }),
  async handle(ctx, { sourceId, domain, maxFacts = propose.FACTS_PER_PAGE }) {
    const source = await getSource(ctx, sourceId);
    if (source.subject)
      throw new Refusal("conflict", "This source is an end user's, and a fact is served to everyone.");
    const wanted = { domain: domainWithin(ctx.caller, source.domains, domain), maxFacts };
    const proposed = await propose.proposeFacts(ctx, source, wanted);
    if (proposed) return proposed;
    throw new Refusal(
      "conflict",
      "Errata has no text of this source: it is a hash or a PDF, or has yet to be fetched.",
    );
  },
});

export const listProposals = operation({
  summary: "List the facts that were proposed from a source or a crawl, each beside its passage",
  method: "get",
  path: "/proposals",
  role: "agent",
  input: read.proposalFilter.extend(pageRequest.shape),
  output: z.object({ proposals: z.array(read.proposalRecord), total: z.int(), nextCursor }),
  async handle(ctx, { limit, cursor, ...filter }) {
    const { items, nextCursor } = await read.listProposals(ctx, filter, { limit, cursor });
    return { proposals: items, total: await read.countProposals(ctx, filter), nextCursor };
  },
});

export const decideProposals = operation({
  summary: "Approve or reject many proposed facts",
  description:
    "One that cannot be decided, or would replace a correction in service, stays as it is and does not stop the others.",
  method: "post",
  path: "/proposals/decide",
  role: "admin",
  input: decide.decisions,
  output: decide.outcomes,
  handle: decide.decideProposals,
});

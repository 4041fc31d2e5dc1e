import { z } from "zod";
import { nextCursor, pageRequest } from "../../core/paging.ts";
import { shownTopic, showTopics } from "../../flows/graft.ts";
import * as fleets from "../../memory/conversations/fleets.ts";
import { listSessions, sessionRecord } from "../../memory/conversations/sessions.ts";
import { deleted, operation } from "../operation.ts";

const { findFleet, fleetRecord } = fleets;

const byId = z.object({ fleetId: fleets.fleetId });

export const createFleet = operation({
  summary: "Make a fleet, a group of worker sessions that share topics",
  method: "post",
  path: "/fleets",
  role: "agent",
  input: fleets.newFleet,
  output: fleetRecord,
  status: 201,
  creates: true,
  handle: fleets.createFleet,
});

export const listFleets = operation({
  summary: "List fleets",
  method: "get",
  path: "/fleets",
  role: "agent",
  input: pageRequest,
  output: z.object({ fleets: z.array(fleetRecord), nextCursor }),
  async handle(ctx, page) {
    const { items, nextCursor } = await fleets.listFleets(ctx, page);
    return { fleets: items.map((fleet) => fleetRecord.parse(fleet)), nextCursor };
  },
});

export const getFleet = operation({
  summary: "Get a fleet",
  method: "get",
  path: "/fleets/:fleetId",
  role: "agent",
  input: byId,
  output: fleetRecord,
  handle: async (ctx, { fleetId }) => fleetRecord.parse(await findFleet(ctx, fleetId)),
});

export const deleteFleet = operation({
  summary: "Delete a fleet",
  description: "Its workers stay, as sessions of no fleet.",
  method: "delete",
  path: "/fleets/:fleetId",
  role: "agent",
  input: byId,
  output: deleted,
  async handle(ctx, { fleetId }) {
    await fleets.deleteFleet(ctx, fleetId);
    return { deleted: fleetId };
  },
});

export const createWorker = operation({
  summary: "Start a worker: a session with a color, in a fleet",
  method: "post",
  path: "/fleets/:fleetId/workers",
  role: "agent",
  input: fleets.newWorker,
  output: sessionRecord,
  status: 201,
  creates: true,
  handle: async (ctx, wanted) => sessionRecord.parse(await fleets.createWorker(ctx, wanted)),
});

export const listWorkers = operation({
  summary: "List a fleet's workers, newest first",
  method: "get",
  path: "/fleets/:fleetId/workers",
  role: "agent",
  input: byId.extend(pageRequest.shape),
  output: z.object({ workers: z.array(sessionRecord), nextCursor }),
  async handle(ctx, { fleetId, ...page }) {
    await findFleet(ctx, fleetId);
    const { items, nextCursor } = await listSessions(ctx, { fleetId }, page);
    return { workers: items.map((worker) => sessionRecord.parse(worker)), nextCursor };
  },
});

export const graftWithinFleet = operation({
  summary: "As the conductor, copy a color's topics, or those that match a prompt, into a worker",
  description: "Topics of another subject than the worker's are passed over.",
  method: "post",
  path: "/fleets/:fleetId/graft",
  role: "agent",
  input: fleets.fleetGraft,
  output: z.object({ nodes: z.array(shownTopic) }),
  handle: async (ctx, request) => ({ nodes: await showTopics(ctx, await fleets.graftWithinFleet(ctx, request)) }),
});

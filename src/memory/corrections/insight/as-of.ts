import type { z } from "zod";
import { checkAnswer, checkRequest, toCheckReply } from "../check/request.ts";
import { verdictOn } from "../check/request-checks.ts";
import type { CorrectionsContext } from "../context.ts";
import { contextAt, contextRequest, serveContext } from "../retrieve/serve.ts";
import { asOf, standpointAt } from "./time-travel.ts";

export const datedContextRequest = contextRequest.extend({ asOf });
export const datedCheckRequest = checkRequest.extend({ asOf });

export async function contextAsOf(ctx: CorrectionsContext, request: z.output<typeof datedContextRequest>) {
  if (!request.asOf) return serveContext(ctx, request);
  const then = await standpointAt(ctx, request.asOf);
  return (await contextAt(then.ctx, request, then.at)).reply;
}

export async function checkAsOf(ctx: CorrectionsContext, request: z.output<typeof datedCheckRequest>) {
  if (!request.asOf) return checkAnswer(ctx, request);
  const then = await standpointAt(ctx, request.asOf);
  return toCheckReply(ctx, await verdictOn(then.ctx, request, then.at), request);
}

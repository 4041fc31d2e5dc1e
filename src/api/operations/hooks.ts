import { pushedRecord, pushReply, pushSuggestion } from "../../memory/corrections/sync/push.ts";
import { snapshot, snapshotReply, snapshotRequest } from "../../memory/corrections/sync/snapshot.ts";
import { applyGuardrail, guardrailReply, guardrailRequest } from "../gateway/litellm.ts";
import { errorBody, jsonReply } from "../http/reply.ts";
import { foreignOperation, operation } from "../operation.ts";

export const litellmGuardrail = foreignOperation({
  summary: "LiteLLM's generic guardrail: add corrections to a request, or block a response",
  method: "post",
  path: "/beta/litellm_basic_guardrail_api",
  atRoot: true,
  // LiteLLM reads only the status of a failure, so the body is our usual one.
  protocol: {
    errorSchema: errorBody,
    errorBody: ({ message, code }, requestId) => ({ error: message, code, requestId }),
  },
  role: "customer",
  input: guardrailRequest,
  output: guardrailReply,
  handle: async (ctx, request) => jsonReply(JSON.stringify(await applyGuardrail(ctx, request)), 200),
});

export const pushCorrection = operation({
  summary: "Push a MemoSprout record, as a suggestion",
  description: "It waits for approval, whatever its status or the key's role. Pushing it again changes nothing.",
  method: "post",
  path: "/corrections",
  role: "customer",
  input: pushedRecord,
  output: pushReply,
  handle: pushSuggestion,
});

export const getSnapshot = operation({
  summary: "Pull what has changed since a cursor, as MemoSprout records",
  description: "It includes what has left service, and leaves out undecided suggestions.",
  method: "get",
  path: "/snapshot",
  role: "agent",
  input: snapshotRequest,
  output: snapshotReply,
  handle: snapshot,
});

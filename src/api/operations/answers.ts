import { processMessage, processReply, processRequest } from "../../memory/corrections/assist/process.ts";
import { checkReply } from "../../memory/corrections/check/request.ts";
import {
  checkAsOf,
  contextAsOf,
  datedCheckRequest,
  datedContextRequest,
} from "../../memory/corrections/insight/as-of.ts";
import { contextReply } from "../../memory/corrections/retrieve/serve.ts";
import { operation } from "../operation.ts";

export const context = operation({
  summary: "Get the corrections that bear on a question, as text for the prompt",
  method: "post",
  path: "/context",
  unprefixed: true,
  role: "customer",
  input: datedContextRequest,
  output: contextReply,
  readOnly: true,
  handle: contextAsOf,
});

export const check = operation({
  summary: "Check an answer for known mistakes before sending it",
  method: "post",
  path: "/check",
  unprefixed: true,
  role: "customer",
  input: datedCheckRequest,
  output: checkReply,
  readOnly: true,
  handle: checkAsOf,
});

export const process = operation({
  summary: "Look for a correction or feedback in a chat message, and get its context",
  method: "post",
  path: "/process",
  unprefixed: true,
  role: "customer",
  input: processRequest,
  output: processReply,
  creates: true,
  handle: processMessage,
});

import { evaluate as scoreCases } from "../../memory/corrections/evaluation/evaluate.ts";
import { evaluationReply, evaluationRequest } from "../../memory/corrections/evaluation/request.ts";
import { operation } from "../operation.ts";

export const evaluate = operation({
  summary: "Score labelled queries and answers, and get a suggested threshold",
  description: "It stores no correction, outcome or audit event. A remote embedding model's tokens are counted.",
  method: "post",
  path: "/evaluate",
  role: "agent",
  input: evaluationRequest,
  output: evaluationReply,
  readOnly: true,
  handle: scoreCases,
});

import {
  type CallToolRequestParams,
  type CallToolResult,
  createMcpHandler,
  isLegacyRequest,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { FullContext } from "../../flows/runtime.ts";
import { Refusal } from "../../platform/errors.ts";
import { asRefusal } from "../http/reply.ts";
import { parseInput } from "../http/request.ts";
import type { Level } from "./levels.ts";
import { mcpServer, toolError } from "./server.ts";
import { TOOLS, whyWithheld } from "./tools.ts";

/** Answers one message with a server made for it, so that nothing is kept and any replica can take the next. */
export async function answerMessage(
  ctx: FullContext,
  level: Level,
  request: Request,
  parsedBody: object,
): Promise<Response> {
  const serve = () => serverFor(ctx, level);
  if (!(await isLegacyRequest(request, parsedBody))) {
    // The tools never change while a process runs, so a subscription would only hold a connection open.
    return createMcpHandler(serve, { legacy: "reject", maxSubscriptions: 0 }).fetch(request, { parsedBody });
  }

  // The handler's own way with the 2025 protocols replies with an event stream, even for a single result.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  const server = serve();
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}

function serverFor(ctx: FullContext, level: Level): Server {
  return mcpServer({
    async list() {
      const offered = [...TOOLS.values()].filter((tool) => !whyWithheld(tool, ctx.caller.role, level));
      return { tools: offered.map((tool) => tool.listing) };
    },
    call: (params) => callTool(ctx, level, params),
  });
}

async function callTool(ctx: FullContext, level: Level, params: CallToolRequestParams): Promise<CallToolResult> {
  const tool = TOOLS.get(params.name);
  if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
  try {
    const withheld = whyWithheld(tool, ctx.caller.role, level);
    if (withheld) throw new Refusal("forbidden", withheld);
    const { operation } = tool;
    const input = parseInput(operation.input, params.arguments ?? {});
    const text = JSON.stringify(await operation.handle(ctx, input, { unprefixed: false }));
    return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
  } catch (error) {
    const { message, code, options } = asRefusal(error, ctx.log, ctx.requestId);
    return toolError({ error: message, code, requestId: ctx.requestId, details: options.details });
  }
}

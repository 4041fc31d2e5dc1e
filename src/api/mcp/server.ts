import {
  type CallToolRequestParams,
  type CallToolResult,
  type ListToolsResult,
  Server,
} from "@modelcontextprotocol/server";
import { VERSION } from "../../platform/package.ts";

const INSTRUCTIONS =
  "Errata holds this organisation's verified corrections of wrong answers. " +
  "Call `context` before you answer a factual question, and `check` on your draft before you send it.";

interface Toolbox {
  list(signal: AbortSignal): Promise<ListToolsResult>;
  call(params: CallToolRequestParams, signal: AbortSignal): Promise<CallToolResult>;
}

/** How Errata presents itself, over either transport. */
export function mcpServer(toolbox: Toolbox): Server {
  const server = new Server(
    { name: "errata", title: "Errata", version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", (_, { mcpReq }) => toolbox.list(mcpReq.signal));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => toolbox.call(params, mcpReq.signal));
  return server;
}

/** A failure that the model gets to read, so that it can mend its call or tell the user. */
export function toolError(failure: { error: string; code: string; requestId?: string; details?: string[] }) {
  return { isError: true, content: [{ type: "text", text: JSON.stringify(failure) }] } satisfies CallToolResult;
}

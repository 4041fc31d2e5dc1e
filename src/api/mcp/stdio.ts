import { type CallToolResult, type ListToolsResult, ProtocolError } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type CallOptions, type Errata, ErrataError } from "../../client/index.ts";
import type { Level } from "./levels.ts";
import { mcpServer, toolError } from "./server.ts";

type RpcReply<Result> = { result: Result } | { error: { code: number; message: string } };

/**
 * Serves MCP on standard input and output until the input ends. The server's `/mcp` does the work, so the tools are
 * those of its version, and it alone decides what the key may do.
 */
export function relayStdio(errata: Errata, level: Level): void {
  async function ask<Result>(method: string, params: object, options: CallOptions): Promise<Result> {
    const reply = (await errata.mcp({ jsonrpc: "2.0", id: 1, method, params }, level, options)) as RpcReply<Result>;
    if ("result" in reply) return reply.result;
    throw new ProtocolError(reply.error.code, reply.error.message);
  }

  serveStdio(() =>
    mcpServer({
      list: (signal) => ask<ListToolsResult>("tools/list", {}, { signal, repeatable: true }),
      call: ({ name, arguments: input }, signal) =>
        ask<CallToolResult>("tools/call", { name, arguments: input }, { signal }).catch((error: unknown) => {
          if (!(error instanceof ErrataError)) throw error;
          return toolError({ error: error.message, code: error.code, requestId: error.requestId });
        }),
    }),
  );
}

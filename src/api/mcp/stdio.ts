import { type CallToolResult, type ListToolsResult, ProtocolError } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { mcpServer, toolError } from "./server.ts";

/** Posts a request to a server's `/mcp`. It fails with an error that has the API's `code`. */
type Post = (message: object, options: { signal: AbortSignal; repeatable?: boolean }) => Promise<unknown>;
type PostFailure = Error & { code: string; requestId?: string };

type RpcReply<Result> = { result: Result } | { error: { code: number; message: string } };

/**
 * Serves MCP on standard input and output until the input ends. The server's `/mcp` does the work, so the tools are
 * those of its version, and it alone decides what the key may do.
 */
export function relayStdio(post: Post): void {
  async function ask<Result>(method: string, params: object, options: Parameters<Post>[1]): Promise<Result> {
    const reply = (await post({ jsonrpc: "2.0", id: 1, method, params }, options)) as RpcReply<Result>;
    if ("result" in reply) return reply.result;
    throw new ProtocolError(reply.error.code, reply.error.message);
  }

  serveStdio(() =>
    mcpServer({
      list: (signal) => ask<ListToolsResult>("tools/list", {}, { signal, repeatable: true }),
      call: ({ name, arguments: input }, signal) =>
        ask<CallToolResult>("tools/call", { name, arguments: input }, { signal }).catch((error: PostFailure) => {
          if (error instanceof ProtocolError) throw error;
          return toolError({ error: error.message, code: error.code, requestId: error.requestId });
        }),
    }),
  );
}

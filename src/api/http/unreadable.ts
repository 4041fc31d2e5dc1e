import { randomUUID } from "node:crypto";
import { maxHeaderSize, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import type { ErrorCode } from "../../platform/errors.ts";

type Reply = [status: number, code: ErrorCode, error: string];

const MALFORMED: Reply = [400, "invalid_input", "The request is not valid HTTP."];
const BY_CAUSE: Record<string, Reply> = {
  HPE_HEADER_OVERFLOW: [431, "too_large", `The URL and headers exceed ${maxHeaderSize.toLocaleString("en")} bytes.`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, "invalid_input", "The request took too long to arrive."],
};

/** Node refuses what it cannot read before any route sees it, and left to itself would send no body. */
export function refuseUnreadable(
  cause: NodeJS.ErrnoException,
  socket: Duplex & { _httpMessage?: ServerResponse | null },
): void {
  if (socket.writable && !socket._httpMessage?.headersSent) {
    const [status, code, error] = BY_CAUSE[cause.code ?? ""] ?? MALFORMED;
    const body = JSON.stringify({ error, code, requestId: randomUUID() });
    const headers = `connection: close\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
    socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
  }
  socket.destroy(cause);
}

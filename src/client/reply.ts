import type { ErrorCode } from "../platform/errors.ts";
import { ErrataError } from "./error.ts";

interface ErrorBody {
  error: string;
  code: ErrorCode;
  requestId: string;
  details?: string[];
}

/** The reply's JSON or, for a download, the response itself. Throws for a refusal. */
export async function readReply(response: Response, origin: string): Promise<unknown> {
  const { ok, status, headers } = response;
  if (ok && headers.get("content-disposition")?.startsWith("attachment")) return response;

  const body = parseObject(await response.text());
  if (ok && body) return body;

  const retryAfterSeconds = secondsToWait(headers.get("retry-after"));
  if (isErrorBody(body)) {
    const { code, error, requestId, details } = body;
    throw new ErrataError(code, error, { status, requestId, details, retryAfterSeconds });
  }
  const location = headers.get("location");
  const what = location ? `a redirect to ${location}` : "a body that is not Errata's";
  throw new ErrataError("unexpected_reply", `${origin} answered ${status} with ${what}.`, {
    status,
    retryAfterSeconds,
  });
}

function parseObject(text: string): object | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === "object" && parsed !== null ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function isErrorBody(body: object | undefined): body is ErrorBody {
  return body !== undefined && "requestId" in body && "code" in body && "error" in body;
}

/** Errata sends seconds. A proxy in front of it may send a date. */
function secondsToWait(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

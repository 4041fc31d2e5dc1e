import type { ErrorCode } from "../platform/errors.ts";

/** The server's codes, and three for when no answer of its own arrived. */
export type ErrataErrorCode = ErrorCode | "unreachable" | "timeout" | "unexpected_reply";

interface Particulars {
  status?: number;
  requestId?: string;
  details?: string[];
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** A call that failed. Branch on `code`, which is stable; `message` is for people. */
export class ErrataError extends Error {
  override readonly name = "ErrataError";
  readonly code: ErrataErrorCode;
  /** The HTTP status, if there was a reply. */
  readonly status: number | undefined;
  /** Finds the request in the server's log. */
  readonly requestId: string | undefined;
  /** One sentence per fault, where there are several, such as the bad rows of a file. */
  readonly details: string[];
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrataErrorCode, message: string, particulars: Particulars = {}) {
    super(message, particulars);
    this.code = code;
    this.status = particulars.status;
    this.requestId = particulars.requestId;
    this.details = particulars.details ?? [];
    this.retryAfterSeconds = particulars.retryAfterSeconds;
  }

  /** Errata is down or failing, as opposed to refusing this request. */
  get isOutage(): boolean {
    return this.code === "unreachable" || this.code === "timeout" || (this.status ?? 0) >= 500;
  }
}

export function unlessMissing<Found>(reply: Promise<Found>): Promise<Found | undefined> {
  return reply.catch((error: unknown) => {
    if (error instanceof ErrataError && error.code === "not_found") return undefined;
    throw error;
  });
}

/** Every error code that a client can see, with its HTTP status. The codes are stable. */
export const ERROR_STATUS = {
  invalid_input: 400,
  unauthorized: 401,
  forbidden: 403,
  tenant_suspended: 403,
  ceiling_reached: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  too_large: 413,
  unsupported_media_type: 415,
  rate_limited: 429,
  internal: 500,
  model_failed: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

interface RefusalOptions {
  retryAfterSeconds?: number;
  /** One sentence per fault, when there are several, such as the bad rows of a file. */
  details?: string[];
}

/** A failure whose message is written for the tenant: it names the cause, and holds no secret. */
export abstract class ExplainedError extends Error {}

/** A request that we decline on purpose. */
export class Refusal extends ExplainedError {
  override readonly name = "Refusal";
  readonly code: ErrorCode;
  readonly options: RefusalOptions;

  constructor(code: ErrorCode, message: string, options: RefusalOptions = {}) {
    super(message);
    this.code = code;
    this.options = options;
  }
}

/** A fault in how the process was set up. Its message tells the operator what to change. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}

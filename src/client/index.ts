export type { CallOptions } from "./connection.ts";
export type { CheckResult, ContextResult, Correction, CorrectionFilter, Decision, ErrataOptions } from "./errata.ts";
export { Errata } from "./errata.ts";
export { ErrataError, type ErrataErrorCode } from "./error.ts";
export type { Attempt, GuardOptions, GuardResult } from "./guard.ts";
export type { Upload } from "./request.ts";
export type { Input, PagedRoute, Reply, Route } from "./routes.ts";

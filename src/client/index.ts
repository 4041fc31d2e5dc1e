export type { CallOptions } from "./connection.ts";
export type {
  CheckResult,
  ContextResult,
  Correction,
  CorrectionFilter,
  Decision,
  ErrataOptions,
  Example,
  Proposal,
} from "./errata.ts";
export { Errata } from "./errata.ts";
export { ErrataError, type ErrataErrorCode } from "./error.ts";
export type { Attempt, GuardOptions, GuardResult } from "./guard.ts";
export type { ChatMessage } from "./history.ts";
export type { AgentMemory, Block } from "./memory/agent.ts";
export type { Fleet } from "./memory/fleet.ts";
export type { Message, SessionMemory, Topic, TopicGraph } from "./memory/session.ts";
export type { Crawl, Ingest, Page, Vault } from "./memory/vault.ts";
export type { Upload } from "./request.ts";
export type { Input, PagedRoute, Reply, Route } from "./routes.ts";
export type { WaitOptions } from "./wait.ts";

import { isForeign, type Operation, onlyReads } from "./operation.ts";
import * as analytics from "./operations/analytics.ts";
import * as answers from "./operations/answers.ts";
import * as archive from "./operations/archive.ts";
import * as blocks from "./operations/blocks.ts";
import * as corrections from "./operations/corrections.ts";
import * as crawls from "./operations/crawls.ts";
import * as erasures from "./operations/erasures.ts";
import * as feedback from "./operations/feedback.ts";
import * as files from "./operations/files.ts";
import * as fleets from "./operations/fleets.ts";
import * as gateway from "./operations/gateway.ts";
import * as hooks from "./operations/hooks.ts";
import * as ingests from "./operations/ingests.ts";
import * as jobs from "./operations/jobs.ts";
import * as keys from "./operations/keys.ts";
import * as oracles from "./operations/oracles.ts";
import * as prompt from "./operations/prompt.ts";
import * as proposals from "./operations/proposals.ts";
import * as reports from "./operations/reports.ts";
import * as review from "./operations/review.ts";
import * as search from "./operations/search.ts";
import * as sessions from "./operations/sessions.ts";
import * as settings from "./operations/settings.ts";
import * as sources from "./operations/sources.ts";
import * as tenants from "./operations/tenants.ts";
import * as traffic from "./operations/traffic.ts";
import * as transfer from "./operations/transfer.ts";
import * as vaults from "./operations/vaults.ts";
import * as webhooks from "./operations/webhooks.ts";

/** Every operation, by topic. An operation's name is the one that its file exports it under. */
export const TOPICS = {
  answers,
  corrections,
  review,
  feedback,
  files,
  prompt,
  sessions,
  fleets,
  blocks,
  archive,
  vaults,
  ingests,
  crawls,
  erasures,
  transfer,
  traffic,
  reports,
  analytics,
  search,
  sources,
  proposals,
  webhooks,
  oracles,
  gateway,
  hooks,
  jobs,
  settings,
  keys,
  tenants,
} satisfies Record<string, Record<string, Operation>>;

type Merged<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Operations = Merged<(typeof TOPICS)[keyof typeof TOPICS]>;

export type NamedOperation = Operation & { name: string; topic: string };

export const OPERATIONS: NamedOperation[] = Object.entries(TOPICS).flatMap(([topic, declared]) =>
  Object.entries<Operation>(declared).map(([name, operation]) => ({
    ...operation,
    input: inputOf(operation),
    name,
    topic,
  })),
);

/** A write that dropped a misspelt field would store what nobody meant. Another product's protocol may grow any field. */
function inputOf(operation: Operation): Operation["input"] {
  return onlyReads(operation) || isForeign(operation) ? operation.input : operation.input.strict();
}

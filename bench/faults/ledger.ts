export type WriteKind =
  "correction" | "approval" | "retirement" | "feedback" | "note" | "line" | "session" | "message" | "ingest";

/** What the clients were told, against which the database and the replicas are checked. */
export class Ledger {
  /** Each has a mark by which its row is known. An unacknowledged one lost its reply, and its repeat was refused. */
  readonly writes: { kind: WriteKind; mark: string; acknowledged: boolean }[] = [];
  /** Requests whose connection broke or that got a 5xx, by when they were sent. */
  readonly failures: { sentAt: number; status: number; description: string }[] = [];
  /** Reads that began after a correction's retirement was acknowledged. */
  readonly readsAfterRetirement: { description: string; served: boolean }[] = [];
  /** Checks made between a correction's acknowledged start of service and the request to retire it. */
  readonly readsInService: { description: string; served: boolean }[] = [];
  /** Replies that no fault excuses. */
  readonly surprises: string[] = [];
  requests = 0;
  degradedReads = 0;
  storiesTold = 0;
}

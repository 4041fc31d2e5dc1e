import { z } from "zod";
import type { Caller } from "../../../../core/context.ts";
import { domainToWrite, impliedDomain } from "../../../../core/domains.ts";
import { type Findings, parsed } from "../../../../platform/files/findings.ts";
import { paced } from "../../../../platform/pace.ts";
import type { Feedback } from "../../feedback.ts";
import type { ChangeSet } from "../../lifecycle/change-set.ts";
import type { Entry } from "../entry.ts";
import type { Item, RawHistory } from "../formats/folder.ts";
import { type AuditItem, auditItem, importAudit } from "./audit.ts";
import { importFeedback, readFeedback } from "./feedback.ts";
import { importOutcomes, type PastOutcome, readOutcome } from "./outcomes.ts";

/** What a folder holds beside its corrections. */
export interface History {
  audit: AuditItem[];
  feedback: Feedback[];
  outcomes: PastOutcome[];
}

export const historyCounts = z.object({ auditEvents: z.int(), feedback: z.int(), outcomes: z.int() });

export async function readHistory(
  caller: Caller,
  raw: RawHistory,
  { entries, domain }: { entries: readonly Entry[]; domain: string | undefined },
  findings: Findings,
): Promise<History> {
  const domains = new Map(entries.map(({ correction }) => [correction.correctionId, correction.domain]));

  async function readAll<T>(files: Iterable<Item>[], read: (value: unknown, earlier: T[]) => T): Promise<T[]> {
    const good: T[] = [];
    for await (const { place, value } of paced(joined(files))) {
      findings.attempt(place, () => good.push(read(value, good)));
    }
    return good;
  }

  function inItsDomain(outcome: PastOutcome): PastOutcome {
    const named = impliedDomain(caller, outcome.domain || (domains.get(outcome.correctionId ?? "") ?? domain));
    // An outcome of no domain belongs to the whole tenant, which a key limited to domains may not write to.
    return named || caller.domains ? { ...outcome, domain: domainToWrite(caller, named) } : outcome;
  }

  const audit = await readAll(raw.audit, (value) => {
    const event = parsed(auditItem, value);
    // `asOf` shows a correction in the domain that its history gives it.
    if (typeof event.before?.domain === "string") domainToWrite(caller, event.before.domain);
    return event;
  });
  for (const id of new Set(audit.map((event) => event.correctionId))) {
    if (!domains.has(id))
      findings.warn("audit.json", `the events of ${id} are left out, as the folder has no such file.`);
  }
  return {
    audit,
    feedback: await readAll(raw.feedback, (value) => readFeedback(caller, value, domain)),
    outcomes: await readAll<PastOutcome>(raw.outcomes, (value, earlier) => inItsDomain(readOutcome(value, earlier))),
  };
}

/** Stores what is new. It runs before the change set is saved, so a correction's past precedes its import. */
export async function importHistory(
  changes: ChangeSet,
  history: History,
  added: ReadonlySet<string>,
): Promise<z.infer<typeof historyCounts>> {
  return {
    auditEvents: await importAudit(changes, history.audit, added),
    feedback: await importFeedback(changes.tx, history.feedback),
    outcomes: await importOutcomes(changes.tx, history.outcomes),
  };
}

function* joined(files: Iterable<Item>[]): Generator<Item> {
  for (const file of files) yield* file;
}

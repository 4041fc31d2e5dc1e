import { contains } from "../../../core/domain-scope.ts";
import { emit, hears, type Message } from "../../../core/webhooks/emit.ts";
import type { EventType, Webhook } from "../../../core/webhooks/webhook.ts";
import type { Sql } from "../../../platform/database/database.ts";
import type { Correction, Status } from "../correction.ts";

/** When one change gives a webhook more events of a type than this, as an import can, it gets a summary of them. */
const MAX_SINGLE_EVENTS = 100;

const EVENT_ON_ENTERING: Partial<Record<Status, EventType>> = {
  suggested: "correction.suggested",
  active: "correction.activated",
  quarantined: "correction.quarantined",
};

/** Tells webhooks of the corrections that have just entered their status. */
export async function announce(tx: Sql, webhooks: readonly Webhook[], entered: readonly Correction[]): Promise<void> {
  const messages = Object.entries(EVENT_ON_ENTERING).flatMap(([status, type]) => {
    const all = entered.filter((correction) => correction.status === status);
    return webhooks
      .filter((webhook) => hears(webhook, type))
      .flatMap(({ webhookId, domains }): Message[] => {
        const heard = all.filter(({ domain }) => contains(domains, [domain]));
        const data = heard.length > MAX_SINGLE_EVENTS ? [summaryOf(heard)] : heard.map(dataOf);
        return data.map((each) => ({ webhookId, type, data: each }));
      });
  });
  await emit(tx, messages);
}

/** No texts or names: an end user may have written them, and the receiver can fetch them. */
function dataOf({ correctionId, version, domain, status, staleness, replacedBy, submittedRole }: Correction) {
  return { correctionId, version, domain, status, staleness, replacedBy, submittedRole };
}

function summaryOf(corrections: readonly Correction[]) {
  const correctionIds = corrections.slice(0, MAX_SINGLE_EVENTS).map((correction) => correction.correctionId);
  return { bulk: true, count: corrections.length, correctionIds };
}

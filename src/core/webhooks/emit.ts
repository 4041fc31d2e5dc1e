import { webhookDeliveries, webhooks } from "../../../drizzle/schema/webhooks.ts";
import { insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { randomId } from "../../platform/digest.ts";
import { contains, type Scope } from "../domain-scope.ts";
import { enqueue } from "../jobs/outbox.ts";
import type { EventType, Webhook } from "./webhook.ts";

export interface Message {
  webhookId: string;
  type: EventType | "webhook.ping";
  /** It stays in the log, so it holds nothing that an end user wrote or is known by. */
  data: Record<string, unknown>;
}

export function hears({ events }: Webhook, type: EventType): boolean {
  return events?.includes(type) ?? true;
}

/** The webhooks that want an event, or all of them. None can be deleted until the transaction ends. */
export async function subscribersOf(tx: Sql, type?: EventType): Promise<Webhook[]> {
  const all = await tx.select().from(webhooks).for("key share");
  return all.filter((webhook) => !type || hears(webhook, type));
}

/** Queues messages, and returns their deliveries' ids. Call it in the transaction that they tell of. */
export async function emit(tx: Sql, messages: readonly Message[]): Promise<string[]> {
  const createdAt = new Date().toISOString();
  const deliveries = messages.map((message) => ({ deliveryId: randomId("msg"), ...message, createdAt }));
  const ids = deliveries.map((delivery) => delivery.deliveryId);
  await insertMany(tx, webhookDeliveries, deliveries);
  await enqueue(tx, "deliver-webhook", ids);
  return ids;
}

/** Queues an event for each webhook that wants it, and whose domains hold all of `scope`. */
export async function broadcast(tx: Sql, type: EventType, scope: Scope, data: Message["data"]): Promise<void> {
  const listening = (await subscribersOf(tx, type)).filter(({ domains }) => contains(domains, scope));
  await emit(
    tx,
    listening.map(({ webhookId }) => ({ webhookId, type, data })),
  );
}

import { sql } from "drizzle-orm";
import { webhookDeliveries as deliveries } from "../../../drizzle/schema/webhooks.ts";
import type { Sql } from "../../platform/database/database.ts";
import { cancel } from "../jobs/outbox.ts";

/** Deletes the messages, sent or not, about corrections that no longer exist, and says how many. */
export async function eraseDeliveriesAbout(tx: Sql, correctionIds: readonly string[]): Promise<number> {
  const deleted = await tx
    .delete(deliveries)
    .where(sql`${deliveries.data} ->> 'correctionId' = any(${sql.param(correctionIds)}::text[])`)
    .returning({ deliveryId: deliveries.deliveryId, status: deliveries.status });
  for (const { deliveryId, status } of deleted) {
    if (status === "pending") await cancel(tx, "deliver-webhook", deliveryId);
  }
  return deleted.length;
}

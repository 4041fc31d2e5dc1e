import { sql } from "drizzle-orm";
import { customType, text } from "drizzle-orm/pg-core";

/** A point in time that reads as ISO 8601 in UTC, so rows go out as JSON unchanged and compare as strings. */
export const instant = customType<{ data: string; driverData: Date | string }>({
  dataType: () => "timestamp (3) with time zone",
  fromDriver: (value) => new Date(value).toISOString(),
});

export const now = sql`now()`;

export const textList = () => text().array().notNull().default(sql`'{}'`);

export const bytea = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

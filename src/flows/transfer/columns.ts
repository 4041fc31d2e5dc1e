import type { Column } from "drizzle-orm";
import { z } from "zod";
import { domainName } from "../../core/domains.ts";
import { subject } from "../../core/subjects.ts";
import { exactText, instant } from "../../platform/text.ts";
import { DAY_MS } from "../../platform/time.ts";

/** The machine that wrote the file may have a clock that runs ahead of ours. */
export const CLOCK_SKEW_MS = DAY_MS;

/** Far enough below their types' ends that adding to them, or adding them up, cannot overflow. */
const count = (most: number) => z.int().min(0).max(most);

const BY_TYPE: Record<string, z.ZodType> = {
  text: exactText,
  "text[]": z.array(exactText),
  bytea: exactText.startsWith("\\x", "must be \\x and then hexadecimal digits"),
  uuid: z.guid(),
  boolean: z.boolean(),
  smallint: count(30_000),
  integer: count(1e9),
  bigint: count(1e12),
  real: z.number().min(-1e30).max(1e30),
  "double precision": z.number(),
  date: z.iso.date(),
  "timestamp (3) with time zone": instant,
};

/** These mean the same in every table. */
const BY_FIELD: Record<string, z.ZodType> = {
  subject: subject.or(z.literal("")),
  domain: domainName.or(z.literal("")),
  domains: z.array(domainName),
  revision: z
    .int()
    .min(0)
    .refine((microseconds) => microseconds / 1000 <= Date.now() + CLOCK_SKEW_MS, "is in the future"),
};

/** What a file may give for a column. Undefined if its type, such as JSON, does not say enough. */
export function schemaOf(field: string, column: Column): z.ZodType | undefined {
  if (column.enumValues?.length && column.getSQLType() === "text") return z.enum(column.enumValues);
  return BY_FIELD[field] ?? BY_TYPE[column.getSQLType()];
}

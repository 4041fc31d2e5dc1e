import { z } from "zod";
import { ROLES } from "../../../drizzle/schema/tenancy.ts";

export const role = z.enum(ROLES);
export type Role = z.infer<typeof role>;

/** A role as a request body may state it. `system` is MemoSprout's word for an agent. */
export const statedRole = z
  .enum([...ROLES, "system"])
  .transform((stated): Role => (stated === "system" ? "agent" : stated));

export function atLeast(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

/** A request may lower its key's role, as when an app relays an end user. It cannot raise it. */
export function actingRole(held: Role, stated?: Role): Role {
  return stated && atLeast(held, stated) ? stated : held;
}

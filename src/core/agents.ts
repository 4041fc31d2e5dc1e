import { and, eq } from "drizzle-orm";
import { agents } from "../../drizzle/schema/agents.ts";
import type { Sql } from "../platform/database/database.ts";
import { Refusal } from "../platform/errors.ts";
import { nameInPath } from "../platform/text.ts";
import type { Context } from "./context.ts";
import { scopeToWrite, withinReach } from "./domain-scope.ts";

export type Agent = typeof agents.$inferSelect;

export const agentName = nameInPath(200).describe("The agent's name, such as support-bot.");

export const noSuchAgent = (name: string) => new Refusal("not_found", `agent: there is no agent "${name}".`);

const named = ({ caller }: Context, name: string) => and(eq(agents.name, name), withinReach(agents.domains, caller));

/** Undefined if nothing has been written for it, or if it is beyond the key's domains. */
export async function findAgent(ctx: Context, name: string): Promise<Agent | undefined> {
  const [agent] = await ctx.db.select().from(agents).where(named(ctx, name));
  return agent;
}

export async function requireAgent(ctx: Context, name: string): Promise<Agent> {
  const agent = await findAgent(ctx, name);
  if (!agent) throw noSuchAgent(name);
  return agent;
}

/** An agent comes into being at its first write, with the domains of that key. It cannot be deleted until `tx` ends. */
export async function ensureAgent(ctx: Context, tx: Sql, name: string): Promise<Agent> {
  const hold = async () => (await tx.select().from(agents).where(named(ctx, name)).for("key share"))[0];
  const create = async () => {
    const domains = scopeToWrite(ctx.caller, undefined);
    return (await tx.insert(agents).values({ name, domains }).onConflictDoNothing().returning())[0];
  };
  // The second look finds what another request has just created.
  const agent = (await hold()) ?? (await create()) ?? (await hold());
  if (!agent) throw noSuchAgent(name);
  return agent;
}

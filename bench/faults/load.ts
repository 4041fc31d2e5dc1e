import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.ts";
import { type Cluster, OPERATOR_KEY } from "./cluster.ts";
import type { Drill } from "./faults.ts";
import type { Ledger } from "./ledger.ts";
import type { Outside } from "./outside.ts";
import { STORIES, type Story } from "./stories.ts";

/** Shares no factor with the number of stories, so that every tenant gets every story. */
const TENANTS = 3;
/** At most 5 stories start in a second, and none after this many, which takes 40 minutes at the least. */
const PACE_MS = 200;
const MOST_STORIES = 12_000;
const MOST_AT_ONCE = 12;
/** The pace eases with the jobs that are pending, so that a slow machine's workers keep up. */
const BACKLOG_THAT_HALVES = 15;

interface Tenant {
  client: Client;
  vaultId: string;
}

/** Starts users' stories, one after another, for a few new tenants. Returns how to stop and see the last ones out. */
export async function startLoad({ cluster, outside, ledger, sql }: Drill): Promise<() => Promise<void>> {
  const tenants = await Promise.all(Array.from({ length: TENANTS }, () => newTenant(cluster, outside, ledger)));
  const underWay = new Set<Promise<unknown>>();
  let isStopping = false;

  async function pump(): Promise<void> {
    for (let count = 0; count < MOST_STORIES && !isStopping; count++) {
      const story = STORIES[count % STORIES.length] as Story;
      const { client, vaultId } = tenants[count % TENANTS] as Tenant;
      const telling = story(client, `story-${count}`, vaultId)
        .then(
          () => ledger.storiesTold++,
          (error: Error) => ledger.surprises.push(error.message),
        )
        .finally(() => underWay.delete(telling));
      underWay.add(telling);
      await sleep(PACE_MS * (1 + (await sql`select from jobs`.catch(() => [])).length / BACKLOG_THAT_HALVES));
      if (underWay.size >= MOST_AT_ONCE) await Promise.race(underWay);
    }
    await Promise.all(underWay);
  }
  const pumping = pump();

  return () => {
    isStopping = true;
    return pumping;
  };
}

async function newTenant(cluster: Cluster, { url }: Outside, ledger: Ledger): Promise<Tenant> {
  const operator = new Client(cluster, ledger, OPERATOR_KEY);
  const tenant = await operator.insist<{ apiKey: string }>({
    method: "POST",
    path: "/v1/tenants",
    body: { name: "drill" },
  });
  if (!tenant) throw new Error("No tenant could be made.");
  const client = new Client(cluster, ledger, tenant.apiKey);
  const llm = { provider: "openai-compatible", baseUrl: url, model: "chat", timeoutMs: 2000 };
  await client.insist({ method: "PATCH", path: "/v1/settings", body: { llm, generateAliases: true } });
  await client.insist({ method: "POST", path: "/v1/webhooks", body: { url } });
  const vault = await client.insist<{ vaultId: string }>({
    method: "POST",
    path: "/v1/vaults",
    body: { name: "drill" },
  });
  if (!vault) throw new Error("No vault could be made.");
  return { client, vaultId: vault.vaultId };
}

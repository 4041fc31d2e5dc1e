import { Chance } from "../chance.ts";
import type { Figure } from "../figure.ts";
import { callApi, type Stage, type Tenant } from "../stage.ts";
import { ROUTES, runTraffic } from "../traffic.ts";

const SIZES = [10_000, 100_000];

/** What a running server retains for a tenant once it has loaded and served it. */
export default async function memory(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("memory");
  const figures: Figure[] = [];
  for (const size of SIZES) {
    const [first, tenant] = [await stage.tenantWith(1000), await stage.tenantWith(size)];
    const server = await stage.startErrata();
    const serve = async (served: Tenant) => {
      for (const route of ROUTES) await runTraffic(server, served, route, { chance, requests: 500, connections: 16 });
    };

    // Another tenant goes first, so that code and word lists, which all tenants share, are not counted.
    await serve(first);
    const before = await server.retainedBytes();
    const startedAt = performance.now();
    const body = JSON.stringify({ answer: tenant.facts.at(-1)?.row.wrong });
    const { ok } = await callApi<{ ok: boolean }>(server, tenant.apiKey, "/v1/check", { body });
    if (ok) throw new Error("The tenant's last correction does not block, so it may not have been loaded.");
    const loadSeconds = (performance.now() - startedAt) / 1000;
    await serve(tenant);
    const bytes = ((await server.retainedBytes()) - before) / size;
    await server.stop();

    const at = `at ${size.toLocaleString("en")}`;
    figures.push(
      { name: `per correction ${at}`, values: [bytes], unit: "bytes", atMost: 3000 },
      { name: `first request ${at}`, values: [loadSeconds], unit: "s" },
    );
  }
  return figures;
}

import { Chance } from "../chance.ts";
import type { Figure } from "../figure.ts";
import type { Stage, Tenant } from "../stage.ts";
import { ROUTES, requireLoaded, runTraffic } from "../traffic.ts";

const SIZES = [10_000, 100_000];

/** What a running server retains for a tenant once it has loaded and served it. */
export default async function memory(stage: Stage): Promise<Figure[]> {
  const chance = new Chance("memory");
  const figures: Figure[] = [];
  for (const size of SIZES) {
    const [first, tenant] = [await stage.tenantWith(1000), await stage.tenantWith(size)];
    const server = await stage.startErrata();
    const serve = async (served: Tenant) => {
      for (const route of ROUTES) await runTraffic(server, served, route, { chance, requests: 500, pace: 16 });
    };

    // Another tenant goes first, so that code and word lists, which all tenants share, are not counted.
    await serve(first);
    const before = await server.retainedBytes();
    await requireLoaded(server, tenant);
    await serve(tenant);
    const bytes = ((await server.retainedBytes()) - before) / size;
    await server.stop();

    figures.push({
      name: `per correction at ${size.toLocaleString("en")}`,
      values: [bytes],
      unit: "bytes",
      atMost: 3000,
    });
  }
  return figures;
}

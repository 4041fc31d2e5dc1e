import type { Figure } from "../figure.ts";
import type { Stage } from "../stage.ts";

/** One file of 10,000 corrections and one of 100,000, each into an empty tenant, as other scenarios need them anyway. */
export default async function importing(stage: Stage): Promise<Figure[]> {
  const small = (await stage.tenantWith(10_000)).importSeconds;
  const large = (await stage.tenantWith(100_000)).importSeconds;
  return [
    { name: "10,000 corrections", values: [small], unit: "s" },
    { name: "100,000 corrections", values: [large], unit: "s" },
    { name: "growth", values: [large / small], unit: "times", atMost: 12 },
  ];
}

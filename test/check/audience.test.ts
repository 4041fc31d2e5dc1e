import { beforeAll, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { modelsReady, WITH_MODELS } from "../support/models.ts";
import { blocked, costs, day, PRICE_QUERY, setPrice } from "../support/price.ts";
import { settle } from "../support/settle.ts";

const errata = useErrata(WITH_MODELS);

beforeAll(() => modelsReady(errata), 120_000);

test("the verifier blocks a price outside its time or audience, and neither of two that may apply", async () => {
  const admin = await errata.tenant();
  await setPrice(admin, undefined, 59);
  await setPrice(admin, undefined, 39, { effectiveAt: day(1), expiresAt: day(2) });
  await setPrice(admin, undefined, 65, { when: { region: "eu" } });
  await settle(admin);
  const blockedOn = (n, region) =>
    blocked(admin, [39, 59, 65], { query: PRICE_QUERY, asOf: day(n), attributes: { region } });

  expect(await blockedOn(1, "us")).toEqual([59, 65]);
  expect(await blockedOn(2, "us")).toEqual([39, 65]);
  expect(await blockedOn(2, "eu")).toEqual([39, 59]);
  expect(await blockedOn(2, null)).toEqual([39]);
});

test("a mistake that no audience or domain calls right is blocked, though their prices differ", async () => {
  const admin = await errata.tenant();
  await setPrice(admin, 49, 59);
  await setPrice(admin, 59, 65, { when: { region: "eu" } });
  await setPrice(admin, 49, 75, { domain: "uk" });
  await setPrice(admin, 75, 85, { domain: "uk" });
  await setPrice(admin, undefined, 75, { domain: "de" });
  await settle(admin);
  const blockedIn = (domain, prices) => blocked(admin, prices, { query: PRICE_QUERY, domain });

  expect(await blockedIn("general", [49, 59, 65])).toEqual([49]);
  expect(await blockedIn(["uk", "de"], [49, 75, 85])).toEqual([49]);
});

test("no region's price is blocked for a request that does not say, however many there are", async () => {
  const admin = await errata.tenant();
  const prices = [61, 62, 63, 64, 65, 66, 67];
  await setPrice(admin, undefined, 59);
  for (const price of prices) await setPrice(admin, undefined, price, { when: { region: `r${price}` } });
  await settle(admin);

  for (const price of [61, 64, 67]) {
    const { ok, warnings } = await admin.post("/v1/check", { answer: `${costs(price)}.`, query: PRICE_QUERY });
    expect(ok).toBe(true);
    expect(warnings).toContainEqual(expect.objectContaining({ correct: costs(59), reason: "depends_on_audience" }));
  }
});

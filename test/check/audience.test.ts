import { beforeAll, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { modelsReady, WITH_MODELS } from "../support/models.ts";
import { blocked, day, PRICE_QUERY, setPrice } from "../support/price.ts";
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

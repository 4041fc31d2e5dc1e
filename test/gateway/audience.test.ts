import { expect, test } from "vitest";
import { correctLeave } from "../support/leave.ts";
import { ask, QUESTION } from "./clients.ts";
import { FORMATS, RIGHT, useGateway } from "./tenant.ts";

const { tenantWith } = useGateway();

const IN_EU = "You get 25 days of annual leave.";

async function withRegion(format, replies) {
  const tenant = await tenantWith(format, replies);
  const when = { region: ["eu", "zürich, ch"] };
  return { ...tenant, regional: await correctLeave(tenant.admin, 15, 25, { domain: "hr", when }) };
}

test.each(
  FORMATS.flatMap((format) => [
    [format, false],
    [format, true],
  ]),
)("x-errata-attributes decides what %s's client gets, stream: %s", async (format, stream) => {
  const { api } = await withRegion(format, [RIGHT, RIGHT, RIGHT, IN_EU]);
  const textFor = async (headers) => (await ask(format, api, { stream }, { headers })).text;
  expect(await textFor({})).toBe(RIGHT);
  expect(await textFor({ "x-errata-attributes": "region=us" })).toBe(RIGHT);
  expect(await textFor({ "x-errata-attributes": "region=eu" })).toBe(IN_EU);
});

test("attributes may be pairs or JSON, and domains a list whose slips are pointed out", async () => {
  const { api, regional } = await withRegion("openai", [IN_EU]);
  const send = (headers) =>
    api.send(
      "POST",
      "/v1/chat/completions",
      { model: "main", messages: [{ role: "user", content: QUESTION }] },
      headers,
    );
  const json = '{"region": ["us", "eu"], "seats": 5}';
  for (const said of [
    "plan=pro, region=EU",
    "region=us;region=eu",
    "region=z%C3%BCrich%2C%20ch",
    json,
    encodeURIComponent(json),
  ]) {
    expect((await send({ "x-errata-attributes": said })).headers.get("x-errata-served")).toBe(regional.correctionId);
  }
  for (const said of ["eu", '{"region": eu}']) {
    const { status, body } = await send({ "x-errata-attributes": said });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining("x-errata-attributes: must be pairs")]);
  }

  const { headers } = await send({ "x-errata-domain": "hr, hrr,l%C3%A9gal", "x-errata-attributes": "region=eu" });
  expect(headers.get("x-errata-served")).toBe(regional.correctionId);
  expect(headers.get("x-errata-unknown-domains")).toBe("hrr;nearest=hr,l%C3%A9gal");
});

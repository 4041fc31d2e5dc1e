import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { Errata, ErrataError } from "../../src/client/index.ts";
import { useErrata } from "../support/errata.ts";
import { leave } from "../support/leave.ts";

const server = useErrata();

async function newClient(options = {}) {
  const { apiKey } = await server.tenant();
  return new Errata({ url: server.url, apiKey, ...options });
}

/** A proxy before the real server. Each request takes the next fault, and once they run out, passes through. */
async function proxyWith(...faults) {
  const requests = [];
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ url, idempotencyKey: headers["idempotency-key"], at: performance.now() });
    const body = Buffer.concat(await request.toArray());
    const forward = () => fetch(server.url + url, { method, headers, body: body.length > 0 ? body : undefined });
    const fault = faults.shift();
    if (fault) return fault(response, forward);
    const reply = await forward();
    response.writeHead(reply.status).end(await reply.text());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const close = () => void proxy.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${proxy.address().port}`, requests, close };
}

const loseReply = async (response, forward) => {
  await forward();
  response.destroy();
};
const hang = () => {};
const answer = (status, headers?) => (response) => response.writeHead(status, headers).end("<html>");

describe("MemoSprout's methods", () => {
  test("carry a correction from suggestion to removal", async () => {
    const errata = await newClient();
    const { correctionId: id } = await errata.correct(leave(12, 15, { domain: "hr", role: "customer" }));
    expect(await errata.report("hr")).toMatchObject({ pendingApprovalIds: [id] });
    expect(await errata.validate(id)).toMatchObject({ passed: false });
    expect(await errata.approve(id, { by: "reviewer" })).toMatchObject({ status: "active" });

    expect((await errata.context("How much annual leave?", "hr")).context).toContain("15 days");
    expect((await errata.context("How much annual leave?", { tokenBudget: 0 })).context).toBe("");
    expect((await errata.processMessage("How much annual leave?", "Hello", "hr")).context).toContain("15 days");
    expect(await errata.check("Annual leave is 12 days.", "hr")).toMatchObject({ ok: false, corrections: [{ id }] });
    expect(await errata.check("Annual leave is 12 days.", { domain: "sales" })).toMatchObject({ ok: true });
    expect(await errata.list({ status: "active" })).toEqual([await errata.get(id)]);

    await errata.remove(id, { reason: "Policy & practice changed" });
    expect((await errata.audit(id)).at(-1)).toMatchObject({
      action: "deprecated",
      reason: "Policy & practice changed",
    });
    await errata.feedback({ topic: "leave", message: "That seems low" });
    expect(await errata.feedbackSummary()).toMatchObject([{ topic: "leave", count: 1 }]);
  });

  test("treat an unknown id as MemoSprout does", async () => {
    const errata = await newClient();
    expect(await errata.get("corr/none?x#y")).toBeUndefined();
    expect(await errata.remove("corr_none")).toBeUndefined();
    expect(await errata.audit("corr_none")).toEqual([]);
    expect(await errata.validate("corr_none")).toMatchObject({ passed: false });
    await expect(errata.approve("corr_none")).rejects.toMatchObject({ code: "not_found", status: 404 });
    await expect(errata.get("..")).rejects.toMatchObject({ code: "invalid_input" });
  });
});

test("uploads, pages and downloads by route", async () => {
  const errata = await newClient({ url: `${server.url}/v1/` });
  const body = "wrong,correct\nThe fee is 5 euros,The fee is 6 euros\nParking is free,Parking is paid\n";
  const upload = { mediaType: "text/csv", body };
  expect(await errata.call("POST /import", { domain: "shop" }, { upload })).toMatchObject({ imported: 2 });

  const domains = [];
  for await (const page of errata.pages("GET /corrections", { limit: 1 }))
    domains.push(page.corrections.map((c) => c.domain));
  expect(domains).toEqual([["shop"], ["shop"]]);
  expect(await (await errata.call("GET /export", { format: "csv" })).text()).toContain("Parking is paid");
});

test("a refusal is a typed error, and is not sent again", async () => {
  const { url, requests } = await proxyWith();
  const error = await (await newClient({ url })).correct({ wrong: "x" }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ErrataError);
  expect(error).toMatchObject({ code: "invalid_input", status: 400, requestId: expect.any(String), isOutage: false });
  expect(error.message).toContain("correct");
  expect(requests).toHaveLength(1);
});

test("a bad URL or key is refused at once, without being quoted", () => {
  expect(() => new Errata({ url: "localhost:3456" })).toThrow("URL must be like");
  expect(() => new Errata({ apiKey: "secret\nkey" })).toThrow(/^The API key must be ASCII without spaces\.$/);
});

describe("retries", () => {
  test("a correction whose reply is lost is sent again and counts once", async () => {
    const { url, requests } = await proxyWith(loseReply);
    const errata = await newClient({ url });
    await errata.correct(leave(12, 15));
    expect(requests).toHaveLength(2);
    expect(await errata.list()).toMatchObject([{ confirmCount: 0 }]);
    expect(await errata.correct(leave(12, 15))).toMatchObject({ confirmCount: 1 });
  });

  test.each([
    ["its reply is lost", loseReply, "unreachable"],
    ["a proxy fails", answer(503, { "retry-after": "0" }), "unexpected_reply"],
  ])("a decision is not sent again when %s", async (_, fault, code) => {
    const { url, requests } = await proxyWith(fault);
    await expect((await newClient({ url })).approve("corr_none")).rejects.toMatchObject({ code });
    expect(requests).toHaveLength(1);
  });

  test("anything is sent again after a 429, no sooner than Retry-After says", async () => {
    const { url, requests } = await proxyWith(answer(429, { "retry-after": "1" }));
    expect(await (await newClient({ url })).refreshStaleness()).toMatchObject({ stale: 0 });
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  test("a Retry-After past the deadline is not waited for", async () => {
    const { url, requests } = await proxyWith(answer(429, { "retry-after": "3600" }));
    await expect((await newClient({ url })).report()).rejects.toMatchObject({ retryAfterSeconds: 3600 });
    expect(requests).toHaveLength(1);
  });

  test("a read gives up after its retries", async () => {
    const { url, requests } = await proxyWith(answer(502), answer(502), answer(502));
    await expect((await newClient({ url })).report()).rejects.toMatchObject({ status: 502, isOutage: true });
    expect(requests).toHaveLength(3);
  });

  test("a redirect is named and not followed", async () => {
    const { url } = await proxyWith(answer(301, { location: "/elsewhere" }));
    await expect((await newClient({ url })).report()).rejects.toThrow("redirect to /elsewhere");
  });
});

describe("when Errata is down", () => {
  test("a check fails closed by default", async () => {
    const { url } = await proxyWith(hang);
    const errata = await newClient({ url, answerTimeoutMs: 50 });
    await expect(errata.check("Anything")).rejects.toMatchObject({ code: "timeout" });
  });

  test("failing open lets answers through, says so, and hides no lost write", async () => {
    const { url, close } = await proxyWith();
    close();
    const outages = [];
    const errata = await newClient({ url, retries: 0, whenDown: "open", onOutage: (error) => outages.push(error) });
    expect(await errata.check("Anything")).toMatchObject({ ok: true, outage: { code: "unreachable" } });
    expect(await errata.context("Anything")).toMatchObject({ context: "", corrections: [] });
    expect(outages).toHaveLength(2);
    await expect(errata.correct(leave(12, 15))).rejects.toThrow("ECONNREFUSED");
  });

  test("failing open passes over neither a bad key nor the caller's abort", async () => {
    const badKey = new Errata({ url: server.url, apiKey: "wrong", whenDown: "open" });
    await expect(badKey.check("Anything")).rejects.toMatchObject({ code: "unauthorized" });

    const caller = new AbortController();
    const { url } = await proxyWith(() => caller.abort());
    const check = (await newClient({ url, whenDown: "open" })).check("Anything", {}, { signal: caller.signal });
    await expect(check).rejects.toMatchObject({ name: "AbortError" });
  });
});

test("the built client imports nothing from outside its folder", () => {
  const folder = "dist/src/client";
  const code = readdirSync(folder)
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  const imported = [...code.join("\n").matchAll(/\b(?:from|import) "(.+?)"/g)].map(([, specifier]) => specifier);
  expect(imported).toContain("./errata.js");
  expect(imported.filter((specifier) => !specifier.startsWith("./"))).toEqual([]);
});

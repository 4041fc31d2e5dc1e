import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { isPublic, Outbound } from "../../src/platform/outbound.ts";
import { replying, startSite } from "./site.ts";

const guarded = new Outbound(false);
const open = new Outbound(true);
const limits = { timeoutMs: 20_000, maxBytes: 1000 };
const read = async (url, init?, more?) => (await open.fetcher({ ...limits, ...more })(url, init)).text();

afterAll(() => Promise.all([guarded.close(), open.close()]));

test.each([
  "127.0.0.1",
  "localhost",
  "LOCALHOST",
  "127.1",
  "2130706433",
  "0x7f000001",
  "0177.0.0.1",
  "[::ffff:127.0.0.1]",
])("a loopback server is refused as %s, when saved and when fetched", async (host) => {
  const site = await startSite();
  const url = `http://${host}:${site.port}/`;
  expect(() => guarded.requirePublic(url, "url")).toThrow(/^url: .*ERRATA_ALLOW_PRIVATE_URLS/);
  await expect(guarded.fetcher(limits)(url)).rejects.toThrow("is a private address");
  expect(site.requests).toEqual([]);
});

test("the operator can allow private addresses, or trust one URL", async () => {
  const site = await startSite(replying(200, "hello"));
  expect(await read(site.url)).toBe("hello");
  expect((await guarded.fetcher({ ...limits, trusted: true })(site.url)).status).toBe(200);
});

test("only addresses on the public internet are public", () => {
  const others = `0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.1 192.168.1.1 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 ::a00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: fc00::1 fe80::1 fec0::1 ff02::1`;
  expect(others.split(/\s+/).filter(isPublic)).toEqual([]);
  expect(["8.8.8.8", "172.32.0.1", "::ffff:8.8.8.8", "2606:4700::1"].filter((each) => !isPublic(each))).toEqual([]);
});

test("headers follow a redirect within an origin, and never once it has been left", async () => {
  const home = await startSite();
  const away = await startSite(replying(302, "", { location: `${home.url}back` }));
  const next = { "/": "/moved", "/moved": away.url };
  home.answer = (request, response) =>
    next[request.url] ? response.writeHead(307, { location: next[request.url] }).end() : response.end("arrived");

  expect(await read(home.url, { headers: { "x-token": "secret" } })).toBe("arrived");
  expect(home.requests.map(({ headers }) => headers["x-token"])).toEqual(["secret", "secret", undefined]);
  expect(away.requests[0].headers).not.toHaveProperty("x-token");
});

test("a redirect is not followed for ever, to another scheme, or with a body", async () => {
  const site = await startSite(replying(307, "", { location: "/" }));
  await expect(read(site.url)).rejects.toThrow("More than 5 redirects.");
  expect((await open.fetcher(limits)(site.url, { method: "POST", body: "{}" })).status).toBe(307);
  site.answer = replying(302, "", { location: "data:text/plain,hello" });
  await expect(read(site.url)).rejects.toThrow("Only http and https");
});

test("the size cap counts bytes after decompression", async () => {
  const site = await startSite(replying(200, "x".repeat(1000)));
  expect(await read(site.url)).toHaveLength(1000);
  site.answer = replying(200, "x".repeat(1001));
  await expect(read(site.url)).rejects.toThrow("larger than 1,000 bytes");
  const bomb = gzipSync(Buffer.alloc(20_000_000));
  site.answer = replying(200, bomb, { "content-encoding": "gzip" });
  await expect(read(site.url, {}, { maxBytes: bomb.length * 2 })).rejects.toThrow("The reply is larger than");
});

test.each([
  ["never answers", () => {}],
  ["never ends its body", (_request, response) => response.write("a start")],
])("a server that %s meets the timeout", async (_name, answer) => {
  const site = await startSite(answer);
  await expect(read(site.url, {}, { timeoutMs: 200 })).rejects.toThrow("No whole reply within 200 ms.");
});

test("a body that breaks off is a failure, and not a shorter body", async () => {
  const site = await startSite((_request, response) =>
    response.writeHead(200, { "content-length": 100 }).write("a start", () => response.destroy()),
  );
  await expect(read(site.url)).rejects.toThrow("The connection failed");
});

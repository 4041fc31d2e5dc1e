import { gzipSync } from "node:zlib";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { Errata } from "../../src/client/index.ts";
import { directivesIn } from "../../src/memory/wiki/crawl/robots.ts";
import { POLICY, pdfOf } from "../ingest/material.ts";
import { clientFor } from "../support/client.ts";
import { startErrata, useErrata } from "../support/errata.ts";
import { settle } from "../support/settle.ts";
import { copyStore } from "../support/store.ts";
import { importTenant } from "../support/whole-tenant.ts";
import { helpCentre, page, REFUNDS, sitemap, status } from "./help-centre.ts";

const ENV = { ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" };
const errata = useErrata(ENV);
const until = (check) => vi.waitFor(check, 30_000);

async function wiki(server = errata) {
  const api = await server.tenant();
  const { vaultId } = await api.post("/v1/vaults", { name: "Help" });
  const vault = new Errata(api).vault(vaultId);
  const crawls = `/v1/vaults/${vaultId}/crawls`;
  return {
    ...{ api, vault, crawls },
    /** A whole round, with each URL's status by path. */
    async crawl(url, limits?) {
      const crawl = await vault.crawled((await vault.crawl(url, limits)).crawlId);
      await settle(api);
      const { pages } = await api.get(`${crawls}/${crawl.crawlId}/pages?limit=1000`);
      const by = (field) => Object.fromEntries(pages.map((each) => [each.url.replace(/^.*?\d\//, "/"), each[field]]));
      return { ...crawl, statuses: by("status"), reasons: by("reason") };
    },
    waiting: async () => (await vault.drafts({ status: "pending" })).map(({ title }) => title).sort(),
    approveAll: async () => vault.decide(await vault.drafts({ status: "pending" }), { status: "approved" }),
    titles: async () => (await vault.pages()).flatMap(({ path, title }) => (/^sources/.test(path) ? title : [])).sort(),
    /** Returns a way to read the status of a correction that cites the URL. */
    async cite(source) {
      const { correctionId } = await api.post("/v1/correct", {
        wrong: REFUNDS.replace("14", "30"),
        correct: REFUNDS,
        source,
      });
      return async () => (await api.get(`/v1/corrections/${correctionId}`)).status;
    },
  };
}

const shop = () =>
  helpCentre({
    "/": page("Home", { links: ["/refunds", "shipping#top"] }),
    "/refunds": page("Refunds", { text: REFUNDS }),
    "/shipping": page("Shipping"),
  });

describe("a first round", () => {
  test("reads an index of gzipped and plain sitemaps, and its drafts are approved together", async () => {
    const { api, vault, crawl, titles } = await wiki();
    const site = await helpCentre({ "/a": page("A", { links: ["/unlisted"] }), "/b?x=1&y=2": page("B") });
    const pdf = pdfOf(POLICY.split(", "));
    Object.assign(site.files, {
      "/leave.pdf": (_, response) => response.writeHead(200, { "content-type": "application/pdf" }).end(pdf),
      "/sitemap.xml": sitemap(["/one.xml.gz", "/two.txt", "/sitemap.xml", "/a"].map(site.at), [
        "sitemapindex",
        "sitemap",
      ]),
      "/one.xml.gz": gzipSync(sitemap([`<![CDATA[${site.at("/b?x=1&y=2")}]]>`, site.at("/b?x=1&amp;y=2")])),
      "/two.txt": `${site.at("/leave.pdf")}\r\n${site.at("/c")}\r\n`,
      "/c": page("C", { links: ["/unlisted"] }),
    });
    const { crawlId, statuses, reasons, ...ended } = await crawl(site.at("/sitemap.xml"));
    expect(statuses).toEqual({ "/a": "failed", "/b?x=1&y=2": "new", "/c": "new", "/leave.pdf": "new" });
    expect(reasons["/a"]).toBe("It is not a sitemap.");
    expect(ended).toMatchObject({ status: "done", pendingDrafts: 3, pages: { new: 3, waiting: 0 } });
    expect(site.asked()).toEqual([...new Set(site.asked())]);
    const { sources } = await api.get("/v1/sources");
    expect(sources.map(({ ref }) => ref).sort()).toEqual(["/b?x=1&y=2", "/c", "/leave.pdf"].map(site.at));
    expect(await titles()).toEqual([]);

    const drafts = await vault.drafts({ crawlId });
    await vault.reject(drafts.find(({ title }) => title === "Ingest: C").draftId);
    const { decided, refused } = await vault.decide(drafts, { status: "approved" });
    expect([decided.length, refused]).toMatchObject([
      2,
      [{ reason: expect.stringContaining("already been rejected") }],
    ]);
    expect(await titles()).toEqual(["B", "leave"]);
    expect((await vault.page("index.md")).content).toMatch(/\[B\].*\[leave\]|\[leave\].*\[B\]/s);
    expect(await vault.drafts({ crawlId: "crawl_other" })).toEqual([]);
  });

  test("keeps to robots.txt, to what pages ask of robots, and to its site", async () => {
    const { crawl } = await wiki();
    const other = await helpCentre({}, () => page("Elsewhere"));
    const links = [
      "/private/a",
      "/private/open",
      "/hidden",
      "/dead-end",
      "/header",
      "/out",
      "/sneak",
      "/old",
      "/logo.png",
    ];
    const site = await helpCentre({
      "/": page("Home", {
        links: [...links, other.url, "mailto:a@example.com"],
        text: '<a rel="nofollow" href="/no">x</a>',
      }),
      "/private/open": page("Open"),
      "/hidden": page("Hidden", { head: '<meta name="ROBOTS" content="noindex">', links: ["/behind"] }),
      "/dead-end": page("Dead end", { head: '<meta name="errata" content="nofollow">', links: ["/no"] }),
      "/header": (_, response) =>
        response.writeHead(200, { "x-robots-tag": "none" }).end(page("H", { links: ["/no"] })),
      "/out": status(302, { location: other.url }),
      "/sneak": status(302, { location: "/private/b" }),
      "/old": status(301, { location: "/new" }),
      ...Object.fromEntries(["/behind", "/new", "/listed"].map((path) => [path, page(path)])),
    });
    site.files["/robots.txt"] =
      `User-agent: *\nDisallow: /\n\nUser-agent: Errata\nDisallow: /private/\nAllow: /private/open\n` +
      `Sitemap: ${site.at("/map.xml")}\nSitemap: ${other.at("/map.xml")}`;
    site.files["/map.xml"] = sitemap([site.at("/listed"), other.at("/listed")]);

    const { statuses, warnings } = await crawl(site.url);
    const those = (wanted) =>
      Object.keys(statuses)
        .filter((path) => statuses[path] === wanted)
        .sort();
    expect(those("new")).toEqual(["/", "/behind", "/dead-end", "/listed", "/new", "/private/open"]);
    expect(those("skipped")).toEqual(["/header", "/hidden", "/old", "/out", "/sneak"]);
    expect(site.asked().sort()).toEqual([...those("new"), ...those("skipped"), "/map.xml", "/robots.txt"].sort());
    expect(other.requests).toEqual([]);
    expect(warnings).toHaveLength(2);
  });

  test.each([
    ["otherbot: noindex, nofollow", false],
    ["otherbot: nofollow, errata: noindex", true],
    ["max-snippet: 20, NOINDEX", true],
    ["max-image-preview:none", false],
    ["unavailable_after: Friday, 25 Jun 2030 15:00:00 PST, noindex", true],
  ])("%j means noindex: %s", (value, noindex) => expect(directivesIn([value]).noindex).toBe(noindex));

  test("takes a page once under its canonical URL, or under its own if that leads nowhere", async () => {
    const { crawl, waiting } = await wiki();
    const naming = (title, url) => page(title, { head: `<link rel="canonical" href="${url}">` });
    const site = await helpCentre({
      "/": page("Home", { links: ["/print/a", "/b/", "/index.html", "/c?utm_source=home"] }),
      "/index.html": page("Home"),
      "/print/a": naming("A, to print", "/a"),
      "/a": naming("A", "/a"),
      "/b/": naming("B", "/b"),
      "/b": status(301, { location: "/b/" }),
      "/c": page("C"),
    });
    const { statuses } = await crawl(site.url);
    expect(statuses).toMatchObject({ "/a": "new", "/b/": "new", "/c": "new", "/index.html": "skipped" });
    expect(await waiting()).toEqual(["A", "B", "C", "Home"].map((title) => `Ingest: ${title}`));
  });

  test("comes to an end on a site that has none", async () => {
    const { crawl } = await wiki();
    let made = 0;
    const next = {
      "/calendar": () => [1, 2].map(() => `/calendar/${2030 + made++}/01`),
      "/search": () => [1, 2].map(() => `/search?sort=${made++}&colour=red`),
      "/loop": () => ["loop/"],
      "/hop": () => [],
    };
    const site = await helpCentre(
      { "/": page("Home", { links: ["/calendar", "/search", "/loop/", "/hop"] }) },
      (path) => {
        if (path.startsWith("/hop")) return status(302, { location: `/hop${made++}` });
        const links = next[/^\/[a-z]*/.exec(path)[0]]?.();
        return links && page(path, { links });
      },
    );
    const { status: ending, warnings } = await crawl(site.url);
    const asked = Object.keys(next).map((start) => site.asked().filter((path) => path.startsWith(start)).length);
    expect([ending, asked, warnings]).toEqual(["done", [13, 21, 2, 6], [expect.stringContaining("endless")]]);
  });

  test.each([
    [{ maxPages: 2 }, ["/", "/help/1"], "maxPages"],
    [{ maxDepth: 1 }, ["/", "/blog", "/help/1"], "maxDepth"],
    [{ under: "/help/" }, ["/", "/help/1", "/help/2"], undefined],
  ])("keeps to %j", async (limits, paths, warned) => {
    const { crawl } = await wiki();
    const site = await helpCentre({
      "/": page("Home", { links: ["/help/1", "/blog"] }),
      "/help/1": page("One", { links: ["2"] }),
      "/help/2": page("Two"),
      "/blog": page("Blog"),
    });
    const { statuses, warnings } = await crawl(site.url, limits);
    expect(Object.keys(statuses).sort()).toEqual(paths);
    expect(warnings).toEqual(warned ? [expect.stringContaining(warned)] : []);
  });

  test.each([
    ["/robots.txt", status(503), /^robots.txt could not be read.*503/],
    ["/robots.txt", "User-agent: *\nDisallow: /", /robots.txt does not allow it/],
    ["/", status(404), /answered 404/],
    ["/", gzipSync(Buffer.alloc(51 * 2 ** 20)), /unpacks to more than 50 MB/],
    ["/", sitemap([]), /^No page/],
  ])("fails, and says why, for a bad %s (%#)", async (path, file, reason) => {
    const { crawl, waiting } = await wiki();
    const site = await shop();
    site.files[path] = file;
    expect(await crawl(site.url)).toMatchObject({ status: "failed", reason: expect.stringMatching(reason) });
    expect(await waiting()).toEqual([]);
    expect(site.asked()).not.toContain("/refunds");
  });
});

describe("a later round", () => {
  test("is sent only what has changed, and asks for nothing that the sitemap dates as before", async () => {
    const { crawl, waiting, approveAll, vault, cite } = await wiki();
    const site = await shop();
    const list = (refunds) => sitemap([site.url, [site.at("/refunds"), refunds], [site.at("/shipping"), "2020-01-01"]]);
    site.files["/map.xml"] = list("2020-01-01");
    const first = await crawl(site.at("/map.xml"));
    await approveAll();
    const correction = await cite(site.at("/refunds"));
    await crawl(site.at("/map.xml"));

    site.forget();
    site.files["/map.xml"] = list("2020-02-02");
    site.files["/refunds"] = page("Refunds", { text: REFUNDS.replace("14", "21") });
    const { crawlId, round, statuses } = await crawl(site.at("/map.xml"));
    expect([crawlId, round]).toEqual([first.crawlId, 3]);
    expect(statuses).toEqual({ "/": "unchanged", "/refunds": "changed", "/shipping": "unchanged" });
    expect(site.asked().sort()).toEqual(["/", "/map.xml", "/refunds", "/robots.txt"]);
    expect(site.sent).toEqual(["/map.xml", "/refunds"]);
    expect([await correction(), await waiting()]).toEqual(["quarantined", ["Refresh: Refunds"]]);
    await approveAll();
    expect(await vault.page("sources/refunds.md")).toMatchObject({
      content: expect.stringContaining("21"),
    });
  });

  test("starts by itself, finds pages behind unchanged ones, and replaces a draft that still waits", async () => {
    const { api, crawl, crawls, waiting } = await wiki();
    const site = await shop();
    const { crawlId } = await crawl(site.url);
    site.files["/shipping"] = page("Delivery", { links: ["/customs"] });
    site.files["/customs"] = page("Customs");
    await errata.sql("update crawls set next_round_at = now() where crawl_id = $1", crawlId);
    await errata.sql("update schedules set due_at = now() where tenant_id = $1 and kind = 'crawl-host'", api.tenantId);
    await until(async () => expect(await api.get(`${crawls}/${crawlId}`)).toMatchObject({ round: 2, status: "done" }));
    expect(await waiting()).toEqual(["Ingest: Customs", "Ingest: Home", "Ingest: Refunds", "Refresh: Delivery"]);
    expect(
      await errata.sql("select from schedules where tenant_id = $1 and kind = 'fetch-source'", api.tenantId),
    ).toEqual([]);
  });

  test("goes on in a tenant that was imported, from what the exported one had read", async () => {
    const { api, crawl } = await wiki();
    const site = await shop();
    const { vaultId, crawlId } = await crawl(site.url);
    const copy = await errata.tenant();
    await importTenant(copy, (await api.send("GET", "/v1/export/all")).bytes);
    await settle(copy);
    expect(
      await errata.sql("select from schedules where tenant_id = $1 and kind = 'crawl-host'", copy.tenantId),
    ).toHaveLength(1);
    site.forget();
    const vault = new Errata(copy).vault(vaultId);
    await vault.crawl(site.url);
    expect([await vault.crawled(crawlId), site.sent]).toMatchObject([
      { pages: { unchanged: 3 }, pendingDrafts: 3 },
      [],
    ]);
  });

  test("holds what cites a page that is gone and proposes its removal, and undoes both if it returns", async () => {
    const { crawl, waiting, approveAll, titles, cite } = await wiki();
    const site = await shop();
    const { "/refunds": refunds } = site.files;
    await crawl(site.url);
    await approveAll();
    const correction = await cite(site.at("/refunds"));

    Object.assign(site.files, { "/refunds": status(410), "/": page("Home") });
    expect((await crawl(site.url)).statuses).toMatchObject({ "/refunds": "gone", "/shipping": "unchanged" });
    expect([await correction(), await waiting()]).toEqual(["quarantined", ["Remove: Refunds"]]);
    await approveAll();
    expect(await titles()).toEqual(["Home", "Shipping"]);

    Object.assign(site.files, { "/refunds": refunds, "/": page("Home", { links: ["/refunds"] }) });
    await crawl(site.url);
    await approveAll();
    expect([await correction(), await titles()]).toEqual(["active", ["Home", "Refunds", "Shipping"]]);
  });

  test("takes a page that has moved as gone from its old URL, and new at the other", async () => {
    const { crawl, approveAll, titles } = await wiki();
    const site = await shop();
    await crawl(site.url);
    await approveAll();
    Object.assign(site.files, {
      "/returns": site.files["/refunds"],
      "/refunds": status(301, { location: "/returns" }),
    });
    expect((await crawl(site.url)).statuses).toMatchObject({ "/refunds": "gone", "/returns": "new" });
    await approveAll();
    expect(await titles()).toEqual(["Home", "Refunds", "Shipping"]);
  });

  test.each([
    ["one page fails", { "/refunds": status(500) }, "done"],
    ["one page leads to a login", { "/refunds": status(302, { location: "/shipping" }) }, "done"],
    ["every page is missing", { "/refunds": status(404), "/shipping": status(404) }, "failed"],
  ])("takes nothing as gone when %s", async (_, files, ending) => {
    const { api, crawl, waiting, approveAll, cite } = await wiki();
    const site = await shop();
    site.files["/map.xml"] = sitemap(["/refunds", "/shipping"].map(site.at));
    await crawl(site.at("/map.xml"));
    await approveAll();
    const correction = await cite(site.at("/refunds"));
    Object.assign(site.files, files);
    expect(await crawl(site.at("/map.xml"))).toMatchObject({ status: ending, pages: { gone: 0, waiting: 0 } });
    expect([await correction(), await waiting()]).toEqual(["active", []]);
    const { sources } = await api.get(`/v1/sources?ref=${site.at("/refunds")}`);
    expect(sources).toMatchObject([{ error: expect.any(String) }]);
  });
});

test.each(["crawled", "ingested"])(
  "a banner on a page that was %s holds a correction, and stales no page",
  async (how) => {
    const { api, vault, crawl, waiting, approveAll, cite } = await wiki();
    const site = await helpCentre({ "/": page("Refunds", { text: REFUNDS }) });
    const look = () =>
      how === "crawled" ? crawl(site.url) : api.post("/v1/refresh-staleness").then(() => settle(api));
    await (how === "crawled" ? crawl(site.url) : vault.ingested((await vault.ingest({ url: site.url })).ingestId));
    await approveAll();
    const correction = await cite(site.url);

    site.files["/"] = page("Refunds", { text: REFUNDS, head: "<script>nonce = 2</script>" });
    await look();
    expect(await correction()).toBe("active");
    site.files["/"] = page("Refunds", {
      text: REFUNDS,
      banner: "<p>From today, refunds are paid within 60 days of the return.</p>",
    });
    await look();
    expect([await correction(), await waiting()]).toEqual(["quarantined", []]);
    expect((await vault.lint()).findings.filter(({ kind }) => kind === "stale")).toEqual([]);

    site.files["/"] = page("Refunds", { text: REFUNDS });
    await look();
    expect(await correction()).toBe("active");
    site.files["/"] = page("Refunds", { text: `<del>${REFUNDS}</del>` });
    await look();
    expect([await correction(), await waiting()]).toEqual(["quarantined", ["Refresh: Refunds"]]);
  },
);

test("a round that fails tells the webhooks", async () => {
  const { api, crawl } = await wiki();
  const receiver = await helpCentre({ "/": status(204) });
  const { webhookId } = await api.post("/v1/webhooks", { url: receiver.url, events: ["crawl.failed"] });
  await crawl((await shop()).url);
  const { crawlId, reason } = await crawl((await helpCentre()).url);
  const { deliveries } = await api.get(`/v1/webhooks/${webhookId}/deliveries`);
  expect(deliveries).toMatchObject([{ type: "crawl.failed", data: { crawlId, reason, round: 1 } }]);
  expect(receiver.requests).toHaveLength(1);
});

test("a refresh between rounds keeps to robots.txt and to the site, and stops when the site is busy", async () => {
  const { api, crawl, cite } = await wiki();
  const [site, other] = [await shop(), await helpCentre()];
  await crawl(site.url);
  const correction = await cite(site.at("/refunds"));
  const refresh = async (files) => {
    Object.assign(site.files, files);
    site.forget();
    await api.post("/v1/refresh-staleness");
    return site.asked().sort();
  };
  const closed = {
    "/robots.txt": "User-agent: *\nDisallow: /refunds",
    "/shipping": status(302, { location: other.url }),
  };
  expect(await refresh({ ...closed, "/refunds": page("Refunds") })).toEqual(["/", "/robots.txt", "/shipping"]);
  expect([await correction(), other.asked()]).toEqual(["active", []]);
  await refresh({ "/robots.txt": status(404) });
  expect(await correction()).toBe("quarantined");
  expect(await refresh({ "/": status(429), "/refunds": status(429), "/shipping": status(429) })).toHaveLength(2);
});

describe("its pace", () => {
  test("is one request at a time to a host, whichever vault or tenant asks", async () => {
    const site = await shop();
    const serve = site.answer;
    let [open, most] = [0, 0];
    site.answer = (request, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => {
        open--;
        serve(request, response);
      }, 50);
    };
    const [one, other] = [await wiki(), await wiki()];
    const ended = await Promise.all([one.crawl(site.url), one.crawl(site.at("/refunds")), other.crawl(site.url)]);
    expect([most, ended.map((crawl) => crawl.status)]).toEqual([1, ["done", "done", "done"]]);
    expect(await one.waiting()).toHaveLength(3);
  });

  test.each([
    ["Crawl-delay", { "/robots.txt": "User-agent: *\nCrawl-delay: 3600" }, ["/robots.txt"]],
    ["Retry-After", { "/": status(429, { "retry-after": "3600" }) }, ["/robots.txt", "/"]],
  ])("waits out a %s without a worker, even if it is started again", async (_, files, asked) => {
    const { api, vault } = await wiki();
    const site = await shop();
    Object.assign(site.files, files);
    const isPutOff = async () => {
      const [job] = (await api.get("/v1/jobs?kind=crawl-host&status=waiting")).jobs;
      expect(Date.parse(job.dueAt) - Date.now()).toBeGreaterThan(3_000_000);
    };
    const { crawlId } = await vault.crawl(site.url);
    await until(isPutOff);
    expect(await vault.cancelCrawl(crawlId)).toMatchObject({ status: "cancelled", nextRoundAt: null });
    await settle(api);
    await vault.crawl(site.url);
    await until(isPutOff);
    expect(site.asked()).toEqual(asked);
  });

  test("drops the page that it was reading when it is cancelled", async () => {
    const { api, vault, waiting } = await wiki();
    const site = await shop();
    let finish;
    site.files["/"] = (_, response) => (finish = () => response.end(page("Home", { links: ["/refunds"] })));
    const { crawlId } = await vault.crawl(site.url);
    await until(() => expect(finish).toBeDefined());
    await vault.cancelCrawl(crawlId);
    finish();
    await settle(api);
    expect([await waiting(), site.asked()]).toEqual([[], ["/robots.txt", "/"]]);
  });

  test("leaves the only worker to another tenant's job, and goes on after a restart", async () => {
    const store = await copyStore(inject("store"));
    const env = { ...store.env, ...ENV, ERRATA_WORKER_CONCURRENCY: "1" };
    let server = await startErrata(env);
    onTestFinished(() => server.stop().then(store.remove));
    // It has one more page for as long as the test wants.
    let isEndless = true;
    const site = await helpCentre({}, (path) =>
      /^\/\d/.test(path) ? page(path, { links: isEndless ? [`/${Number(path.slice(1)) + 1}`] : [] }) : undefined,
    );
    const serve = site.answer;
    site.answer = (request, response) => void setTimeout(serve, 200, request, response);
    const [first, second] = [await wiki(server), await wiki(server)];
    const { crawlId, vaultId } = await first.vault.crawl(site.at("/1"), { maxDepth: 100 });
    await until(() => expect(site.sent.length).toBeGreaterThan(2));
    await second.vault.ingested((await second.vault.ingest({ content: POLICY })).ingestId);
    expect(await first.api.get(`${first.crawls}/${crawlId}`)).toMatchObject({ status: "running" });

    await server.stop();
    isEndless = false;
    server = await startErrata(env);
    const { pages, pendingDrafts } = await new Errata(clientFor(server.url, first.api.apiKey))
      .vault(vaultId)
      .crawled(crawlId);
    const paths = new Set(site.sent);
    expect([pages.new, pendingDrafts]).toEqual([paths.size, paths.size]);
    expect(site.sent.length).toBeLessThanOrEqual(paths.size + 1);
  });
});

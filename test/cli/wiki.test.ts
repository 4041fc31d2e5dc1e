import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { helpCentre, page, REFUNDS } from "../crawl/help-centre.ts";
import { POLICY } from "../ingest/material.ts";
import { useErrata } from "../support/errata.ts";

const server = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });

async function terminal() {
  const api = await server.tenant();
  const cwd = mkdtempSync(join(tmpdir(), "errata-wiki-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const options = { cwd, env: { ERRATA_URL: server.url, ERRATA_API_KEY: api.apiKey } };
  const run = (...args) =>
    new Promise((done) =>
      execFile(process.execPath, [resolve("dist/src/cli/main.js"), ...args], options, (error, out, err) =>
        done({ out, err, code: error?.code ?? 0 }),
      ),
    );
  return { run, wiki: (...args) => run("wiki", ...args), cwd };
}

test("a site is crawled, and all of its drafts and facts are approved by the crawl's id", async () => {
  const { wiki, run } = await terminal();
  const site = await helpCentre({ "/": page("Home", { links: ["/a", "/b"] }), "/a": page("A", { text: REFUNDS }) });
  await wiki("init", "help");
  const crawled = await wiki("crawl", "help", site.url, "--interval", "0");
  expect(crawled).toMatchObject({ code: 0, out: expect.stringContaining("(done): 2 new, 1 failed") });
  const [crawlId] = /crawl_\w+/.exec(crawled.out);
  expect((await wiki("crawls", "help", crawlId)).out).toMatch(/failed .*\/b: The server answered 404/);
  expect((await wiki("approve", "help", crawlId)).out).toBe("Approved 2 drafts.\n");
  expect((await run("proposals", "list", crawlId)).out).toContain(`Passage: ${REFUNDS}`);
  expect((await run("proposals", "approve", crawlId)).out).toBe("1 fact approved.\n");
  expect((await run("sources", "propose", site.at("/a"))).out).toContain("Proposed 0 facts.");
  expect(await wiki("crawl", "help", site.at("/b"))).toMatchObject({ code: 2, out: expect.stringContaining("404") });
});

test("a source whose text is not read says that only its hash was sent", async () => {
  const { run, cwd } = await terminal();
  writeFileSync(join(cwd, "fares.rtf"), "{\\rtf1 Bikes cost $2.}");
  expect((await run("sources", "put", "fares", "--file", "fares.rtf")).out).toContain("Only its hash was sent");
});

test("a folder is ingested, approved, queried, exported and imported, by the vault's name", async () => {
  const { wiki, cwd } = await terminal();
  mkdirSync(join(cwd, "policies"));
  writeFileSync(join(cwd, "policies/leave.md"), POLICY);
  writeFileSync(join(cwd, "policies/.env"), "PASSWORD=hunter2");
  writeFileSync(join(cwd, "stub.md"), "To be written.");

  await wiki("init", "handbook");
  const ingested = await wiki("ingest", "handbook", "policies", "--json");
  expect(ingested.err).toContain("Skipped .env");
  await wiki("approve", "handbook", JSON.parse(ingested.out).draftId);
  expect((await wiki("query", "handbook", "annual leave")).out).toMatch(/15 days.*From sources\/policies.md/s);
  expect(await wiki("ingest", "handbook", "stub.md")).toMatchObject({ code: 1, out: expect.stringContaining("short") });

  await wiki("export", "handbook", "out");
  expect(readFileSync(join(cwd, "out/sources/policies.md"), "utf8")).toContain(
    `# leave.md\n\n${POLICY}\n\n# Citations`,
  );
  expect(JSON.parse((await wiki("import", "handbook", "out", "--json")).out)).toMatchObject({
    imported: 0,
    skipped: 4,
  });
});

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export const chromiumPath =
  process.env.CHROMIUM_PATH ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/**
 * One browser for all of a file's tests, and a fresh profile for each `open`. Every test fails on an uncaught error,
 * a breach of the content security policy, or a request to another origin.
 */
export function useBrowser() {
  let browser;
  let faults = [];

  beforeAll(async () => {
    if (!chromiumPath) return;
    browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
    expect(takeFaults()).toEqual([]);
  });

  function takeFaults() {
    const taken = faults;
    faults = [];
    return taken;
  }

  async function open(url, options = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(60_000);
    await context.exposeFunction("reportBreach", (directive) => faults.push(`breach of ${directive}`));
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) => reportBreach(event.effectiveDirective)),
    );
    context.on("weberror", (thrown) => faults.push(thrown.error().stack));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`request to ${request.url()}`);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  return { open, takeFaults };
}

import { beforeEach, expect } from "vitest";
import { chromiumPath, useBrowser } from "./browser.ts";

export const shows = (locator, text) => expect.poll(() => locator.innerText()).toContain(text);
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const loaded = (page) => expect.poll(() => page.locator("[aria-busy=true], .spin, dialog").count()).toBe(0);

export async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value);
}

export async function goTo(page, title) {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: title }).click();
  await shows(page.locator("h1"), title);
  await loaded(page);
}

/** Opens a dialog by its button, fills it in and sends it. */
export async function submit(page, opener, values) {
  await button(page, opener).click();
  await fill(page.getByRole("dialog"), values);
  await page.getByRole("dialog").locator("[type=submit]").click();
}

/** A browser, and a way into the console. Without Chromium the tests are skipped, or in CI fail. */
export function useConsole(errata) {
  const browser = useBrowser();
  beforeEach(({ skip }) => {
    if (!chromiumPath) {
      const reason = "There is no Chromium on PATH. Install it, or set CHROMIUM_PATH.";
      if (process.env.CI === "true") throw new Error(reason);
      skip(reason);
    }
  });

  async function signIn({ apiKey }, path = "", options = {}) {
    const page = await browser.open(`${errata.url}/console${path}`, options);
    await fill(page, { "API key": apiKey, "Your name": "reviewer" });
    await page.keyboard.press("Enter");
    await page.locator(".frame").waitFor();
    await page.locator("h1, h2").first().waitFor();
    await loaded(page);
    return page;
  }

  return { ...browser, signIn };
}

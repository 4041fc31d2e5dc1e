import { readFile } from "node:fs/promises";
import { beforeEach, describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { useScriptedModels } from "../support/scripted-model.ts";
import { button, field, fill, goTo, loaded, region, shows, submit, useConsole } from "./visit.ts";

const models = useScriptedModels();
const errata = useErrata({ ERRATA_ALLOW_PRIVATE_URLS: "1" });

const leave = (wrong, correct, more = {}) => ({
  wrong: `Annual leave is ${wrong} days`,
  correct: `Annual leave is ${correct} days`,
  domain: "hr",
  ...more,
});

/** Suggestions that have nothing to do with each other, oldest first. */
async function suggest(admin, length) {
  const made = [];
  for (let i = 0; i < length; i++) {
    const texts = { wrong: `Plan ${i} costs 5 euros`, correct: `Plan ${i} costs 9 euros`, domain: `shop-${i}` };
    made.push(await admin.post("/v1/correct", { ...texts, role: "customer" }));
  }
  return made;
}

const stored = (admin, { correctionId }) => admin.get(`/v1/corrections/${correctionId}`);
const statuses = (admin, made) => Promise.all(made.map(async (each) => (await stored(admin, each)).status));

describe("the server", () => {
  test("serves the page at any depth with relative assets, and no file but the console's", async () => {
    const get = (path) => fetch(errata.url + path);
    for (const path of ["/console", "/console/", "/console/corrections/corr_1"]) {
      const response = await get(path);
      expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'(?!.*unsafe)/);
      const [, script] = (await response.text()).match(/src="(.*?)"/);
      expect(new URL(script, `https://example.com/prefix${path}`).pathname).toBe("/prefix/console/assets/main.js");
    }
    const etag = (await get("/console/assets/main.js")).headers.get("etag");
    const again = await fetch(`${errata.url}/console/assets/main.js`, { headers: { "if-none-match": etag } });
    expect(again.status).toBe(304);
    expect(await (await get("/console/assets/..%2f..%2fpackage.json")).text()).toMatch(/^<!doctype html>/);
  });
});

describe("in Chromium", () => {
  const { signIn, ...browser } = useConsole(errata);
  let admin;

  beforeEach(async () => {
    admin = await errata.tenant();
  });

  test("a key is checked, kept for the tab only, and dropped when it is revoked", async () => {
    const page = await browser.open(`${errata.url}/console`);
    const tryKey = async (apiKey) => {
      await field(page, "API key").fill(apiKey);
      await button(page, "Sign in").click();
    };
    await tryKey("not-a-key");
    await shows(page.getByRole("alert"), "key");
    await tryKey((await admin.withKey("customer")).apiKey);
    await shows(page.getByRole("alert"), "A customer's key");

    const agent = await admin.withKey("agent");
    await tryKey(agent.apiKey);
    await shows(page.locator("main"), "Nothing waits for review");
    await page.reload();
    await shows(page.locator("main"), "Nothing waits for review");
    expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });

    await admin.delete(`/v1/keys/${agent.keyId}`);
    await page.getByRole("link", { name: "Sources" }).click();
    await shows(page.locator("h1"), "Sign in");
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test("the queue shows the diff, the rival, the impact, the verdict and the source's change", async () => {
    const judge = models.script({ json: { passed: true, detail: "The handbook says 18." } });
    await admin.patch("/v1/settings", { validationLlm: judge.setting() });
    await admin.post("/v1/correct", leave(12, 15));
    await admin.post("/v1/check", { answer: "Your annual leave is 15 days.", domain: "hr" });
    await admin.post("/v1/correct", leave(15, 18, { role: "customer" }));
    await admin.put("/v1/sources", { ref: "refunds", content: "Refunds take five days." });
    await admin.post("/v1/correct", {
      wrong: "Refunds take 3 days",
      correct: "Refunds take 5 days",
      source: "refunds",
    });
    await admin.put("/v1/sources", { ref: "refunds", content: "Refunds take seven days." });

    const page = await signIn(admin);
    const marks = (scope) => scope.locator("del, ins").allInnerTexts();
    expect(await marks(region(page, "Under review").locator(".diff").first())).toEqual(["15", "18"]);
    await shows(region(page, "Rivals"), "Approving replaces it");
    await shows(region(page, "Impact"), "Your annual leave is 15 days.");
    await button(page, "Ask the judge").click();
    await shows(region(page, "Judge's verdict"), "Passed. The handbook says 18.");

    await page.keyboard.press("j");
    await expect.poll(() => marks(region(page, "What changed in the source"))).toEqual(["five", "seven"]);
  });

  test("a reviewer approves, edits and rejects by keyboard, oldest first", async () => {
    const made = await suggest(admin, 3);
    const page = await signIn(admin);
    const open = region(page, "Under review");

    await page.keyboard.press("a");
    await shows(open, "Plan 1 costs");
    await loaded(page);
    await page.keyboard.press("r");
    await field(page, "Reason").pressSequentially("a rare jerk");
    await page.keyboard.press("Enter");
    await shows(open, "Plan 2 costs");
    await loaded(page);
    await page.keyboard.press("e");
    await field(page, "Correct").fill("Plan 2 costs 11 euros");
    await page.keyboard.press("Control+Enter");
    await shows(open, "11 euros");
    await loaded(page);
    await page.keyboard.press("a");
    await shows(page.locator("main"), "Nothing waits for review");

    expect(await Promise.all(made.map((each) => stored(admin, each)))).toMatchObject([
      { status: "active", validatedBy: "reviewer" },
      { status: "deprecated", deprecatedReason: "a rare jerk" },
      { status: "active", version: 2, correctAnswer: "Plan 2 costs 11 euros" },
    ]);
  });

  test("what changed after it was shown is not approved, alone or in bulk", async () => {
    const made = await suggest(admin, 3);
    const page = await signIn(admin);
    const reword = (i) =>
      admin.patch(`/v1/corrections/${made[i].correctionId}`, { correct: `Plan ${i} costs 99 euros` });

    await reword(0);
    await page.keyboard.press("a");
    await shows(page.locator(".toast"), "has changed since revision");
    await shows(region(page, "Under review"), "99 euros");
    expect(await statuses(admin, made)).toEqual(["suggested", "suggested", "suggested"]);

    await reword(1);
    await page.keyboard.press("Shift+X");
    await shows(region(page, "Waiting"), "3 selected");
    await page.keyboard.press("a");
    await button(page.getByRole("dialog"), "Approve").click();
    await shows(page.getByRole("dialog"), "Approved 2 of 3");
    expect(await statuses(admin, made)).toEqual(["active", "suggested", "active"]);
  });

  test("the queue comes a page at a time, and a bulk rejection takes only what is ticked", async () => {
    const made = await suggest(admin, 27);
    const page = await signIn(admin);
    const waiting = region(page, "Waiting");
    expect(await waiting.getByRole("listitem").count()).toBe(25);

    await button(page, "Next page").click();
    await shows(waiting, "26–27 of 27");
    await shows(region(page, "Under review"), "Plan 25 costs");
    await field(page, "Select all on this page").check();
    await button(waiting, "Reject").click();
    await button(page.getByRole("dialog"), "Reject").click();

    await shows(waiting, "Plan 0 costs");
    expect(await statuses(admin, made.slice(24))).toEqual(["suggested", "deprecated", "deprecated"]);
  });

  test("a correction is added, shows its timeline and history, and an edit leaves the rest alone", async () => {
    await admin.post("/v1/correct", leave(12, 15));
    const page = await signIn(admin, "/corrections");
    await submit(page, "Add", { Wrong: "Annual leave is 15 days", Correct: "Annual leave is 15 days", Domain: "hr" });
    await page.getByRole("dialog").getByRole("alert").waitFor();
    await field(page, "Correct").fill("Annual leave is 18 days");
    await button(page, "Add correction").click();
    await shows(region(page, "Timeline"), "Annual leave is 12 days");

    const correctionId = page.url().split("/").at(-1);
    const untouched = { keywords: ["leave, paid"], expiresAt: "2999-01-01T10:20:30.000Z" };
    await admin.patch(`/v1/corrections/${correctionId}`, untouched);
    await page.reload();
    await submit(page, "Edit", { Explanation: "Raised by 50%25 in May." });
    await shows(region(page, "History"), "Raised by 50%25 in May.");
    expect(await stored(admin, { correctionId })).toMatchObject({
      submittedBy: "reviewer",
      trigger: { keywords: untouched.keywords },
      expiresAt: untouched.expiresAt,
    });
  });

  test("a file is previewed and imported, then searched and exported", async () => {
    const page = await signIn(admin, "/corrections");
    const choose = (text) =>
      field(page, "File").setInputFiles({ name: "rows.csv", mimeType: "", buffer: Buffer.from(text) });
    await button(page, "Import").click();
    await choose("wrong,correct\nThe fee is 5%,\n");
    await shows(page.getByRole("dialog").getByRole("alert"), "correct");
    await choose("wrong,correct\nThe fee is 5%20,The fee is 7%20\nWe open at 9,We open at 8\n");
    await shows(page.getByRole("dialog"), "2 corrections to import");
    expect((await admin.get("/v1/corrections")).total).toBe(0);
    await button(page.getByRole("dialog"), "Import").click();
    await shows(page.locator("main"), "2 corrections, newest first");

    await field(page, "Search").fill("7%20");
    await shows(page.locator("main"), "1 correction found");
    await page.reload();
    await shows(page.locator("tbody"), "The fee is 7%20");
    expect(await field(page, "Search").inputValue()).toBe("7%20");

    const [download] = await Promise.all([page.waitForEvent("download"), submit(page, "Export", {})]);
    expect(download.suggestedFilename()).toBe("corrections.csv");
    expect(await readFile(await download.path(), "utf8")).toContain("We open at 8");
  });

  test("the playground shows what is served and blocked, now and in the past, and counts as no traffic", async () => {
    await admin.post("/v1/correct", leave(12, 15));
    const page = await signIn(admin, "/playground");
    await fill(page, {
      Question: "How much annual leave is there?",
      Answer: "Hello. You get twelve days of annual leave.",
    });
    await button(page, "Try it").click();
    await shows(region(page, "Checked"), "Blocked");
    await shows(page.locator("mark"), "twelve days");
    await shows(region(page, "Served"), "Annual leave is 15 days");

    await field(page, "As of").fill("2020-01-01T00:00");
    await button(page, "Try it").click();
    await shows(region(page, "Checked"), "Passes");
    expect(await admin.get("/v1/report")).toMatchObject({ totalQueries: 0, totalChecks: 0 });
  });

  test("traffic is charted, and a false block comes up with its answer", async () => {
    await admin.post("/v1/correct", leave(12, 15));
    await admin.post("/v1/context", { query: "How much annual leave is there?" });
    const { checkId } = await admin.post("/v1/check", { answer: "For interns, annual leave is 12 days." });
    await admin.post(`/v1/checks/${checkId}/false-block`, { reason: "Interns do get 12." });

    const page = await signIn(admin);
    await shows(region(page, "False blocks"), "For interns, annual leave is 12 days.");
    await button(page, "Keep").click();
    await shows(page.locator("main"), "Nothing waits for review");

    await goTo(page, "Overview");
    await region(page, "Blocks").locator("canvas").waitFor();
    await expect.poll(() => page.locator(".stat strong").allInnerTexts()).toEqual(["1", "1", "0", expect.any(String)]);
  });

  test("a group of misses is answered by a new correction or an old one, and feedback is acknowledged", async () => {
    await admin.post("/v1/correct", leave(12, 15));
    const ask = async (query) => (await admin.post("/v1/context", { query, domain: "hr" })).corrections;
    const [gym, sabbatical] = ["Is there a gym discount?", "Who grants a sabbatical?"];
    for (const query of [gym, gym, sabbatical]) expect(await ask(query)).toEqual([]);

    const page = await signIn(admin, "/misses");
    await shows(page.locator("tbody tr").first(), gym);
    await button(page.getByRole("row", { name: gym }), "New correction").click();
    await fill(page.getByRole("dialog"), { Wrong: "Fitness costs 30 euros", Correct: "Fitness costs 20 euros" });
    await button(page, "Add correction").click();
    await loaded(page);
    await button(page.getByRole("row", { name: sabbatical }), "Add to existing").click();
    await page.getByRole("radio", { name: "Annual leave" }).check();
    await button(page, "Add to it").click();
    await shows(page.locator("main"), "No misses");
    expect(await ask(gym)).toMatchObject([{ correctAnswer: "Fitness costs 20 euros" }]);
    expect(await ask(sabbatical)).toMatchObject([{ correctAnswer: "Annual leave is 15 days" }]);

    await admin.post("/v1/feedback", { topic: "parking", message: "That seems out of date." });
    await goTo(page, "Feedback");
    await button(page, "Acknowledge").click();
    await shows(page.locator("main"), "No pending feedback");
    expect((await admin.get("/v1/feedback")).feedback).toMatchObject([{ status: "acknowledged" }]);
  });

  test("keys, settings and sources are managed", async () => {
    const page = await signIn(admin, "/keys");
    await submit(page, "New key", { App: "helpdesk", Domains: "hr, it" });
    const headers = {
      authorization: `Bearer ${await page.getByRole("textbox", { name: "The new key" }).inputValue()}`,
    };
    expect(await admin.get("/v1/me", undefined, headers)).toMatchObject({ role: "customer", domains: ["hr", "it"] });
    await button(page, "Done").click();
    await button(page.getByRole("row", { name: "helpdesk" }), "Revoke").click();
    await button(page.getByRole("dialog"), "Revoke").click();
    await shows(page.getByRole("row", { name: "helpdesk" }), "Revoked");
    expect((await admin.send("GET", "/v1/me", undefined, headers)).status).toBe(401);

    await goTo(page, "Settings");
    const before = await admin.patch("/v1/settings", { maxModelTokensPerDay: 5 });
    await field(page, "Days to keep queries and answers").fill("0");
    await button(page, "Save").click();
    await expect.poll(() => admin.get("/v1/settings")).toEqual({ ...before, textRetentionDays: 0 });

    await goTo(page, "Sources");
    await button(page, "Track a source").click();
    await button(page, "Paste its text").click();
    await fill(page, { Name: "handbook", Text: "Annual leave is 15 days." });
    await button(page, "Save").click();
    await page.getByRole("link", { name: "handbook" }).click();
    await shows(region(page, "Text"), "Annual leave is 15 days.");
  });

  test("a model and oracles are saved, kept on a second save, and taken away", async () => {
    const { baseUrl } = models.script("Hello.");
    const settings = () => admin.get("/v1/settings");
    const page = await signIn(admin, "/settings");
    await button(page, "Change the chat model").click();
    await field(page, "Provider").selectOption("openai-compatible");
    await fill(page, { Model: "first", "Base URL": baseUrl, "Provider's API key": "sk-scripted" });
    await button(page, "Save").click();
    await shows(region(page, "Models"), "first");
    await submit(page, "Change the chat model", { Model: "second" });
    await shows(region(page, "Models"), "second");
    expect((await settings()).llm).toMatchObject({ model: "second", baseUrl, hasApiKey: true });

    await button(page, "Change the embedding model").click();
    await field(page, "Provider").selectOption("embedder");
    await fill(page, { Model: "vectors", "Base URL": baseUrl, "Provider's API key": "sk-scripted" });
    await button(page, "Save").click();
    await shows(region(page, "Models"), "vectors");
    await button(page, "Change the chat model").click();
    await field(page, "Provider").selectOption("");
    await button(page, "Save").click();
    await expect.poll(async () => (await settings()).llm).toBeNull();
    await loaded(page);

    const oracles = region(page, "Oracles");
    const save = async (text) => {
      await oracles.getByRole("textbox", { name: "Oracles" }).fill(text);
      await button(oracles, "Save").click();
    };
    await save("hr");
    await shows(oracles, "must be a domain, a space and a URL");
    await save(`hr ${baseUrl}\nit ${baseUrl}`);
    await shows(oracles, "The secret that verifies");
    expect((await settings()).oracles).toEqual({ hr: baseUrl, it: baseUrl });
    await save(`it ${baseUrl}`);
    await expect.poll(async () => (await settings()).oracles).toEqual({ it: baseUrl });
  });

  test("an app gets its own model and mode, with no default saved, and is reset", async () => {
    const apps = async () => (await admin.get("/v1/settings")).apps;
    await admin.patch("/v1/settings", { apps: { other: { gatewayModels: [] } } });
    const page = await signIn(admin, "/settings");
    const dialog = page.getByRole("dialog");
    await button(page, "Set up an app").click();
    await field(dialog, "Mode").selectOption("observe");
    await field(dialog, "Provider").selectOption("ollama");
    await field(dialog, "API to call").selectOption("chat");
    await field(dialog, "App").fill("shop");
    await button(dialog, "Save").click();
    await shows(region(page, "Apps"), "llama3.2 · observes");

    await button(page, "Change shop").click();
    await field(dialog, "Mode").selectOption("");
    await field(dialog, "Notice").fill("Sorry.");
    await button(dialog, "Save").click();
    await shows(region(page, "Apps"), "Sorry.");
    expect((await apps()).shop).toEqual({
      llm: expect.objectContaining({ format: "chat", defaulted: ["baseUrl", "model", "timeoutMs"] }),
      withheldNotice: "Sorry.",
    });

    await button(page, "Reset shop").click();
    await button(dialog, "Reset").click();
    await expect.poll(apps).toEqual({ other: { gatewayModels: [] } });
  });

  test("a webhook is made and deleted, and its failed job is retried", async () => {
    const { baseUrl: url } = models.script("Hello.");
    const page = await signIn(admin, "/webhooks");
    await button(page, "New webhook").click();
    await field(page, "A correction is held").uncheck();
    await fill(page, { URL: url });
    await button(page, "Add webhook").click();
    expect(await page.getByRole("textbox", { name: "The signing secret" }).inputValue()).not.toBe("");
    await button(page, "Done").click();
    const [webhook] = (await admin.get("/v1/webhooks")).webhooks;
    expect(webhook.events).toContain("correction.suggested");
    expect(webhook.events).not.toContain("correction.quarantined");

    await page.getByRole("link", { name: "Deliveries" }).click();
    await button(page, "Send a test").click();
    await shows(page.getByRole("table"), "Pending");
    await errata.sql(
      "update jobs set status = 'failed', attempts = 8, last_error = 'It answered 503.' where tenant_id = $1",
      admin.tenantId,
    );
    await goTo(page, "Jobs");
    const job = page.getByRole("row", { name: "Deliver webhook" });
    await shows(job, "It answered 503.");
    await button(job, "Retry").click();
    await shows(job, "Waiting");
    expect(await admin.get("/v1/jobs/summary")).toMatchObject({ pending: 1, failed: 0 });

    await goTo(page, "Webhooks");
    await submit(page, "Delete", {});
    await shows(page.getByRole("main"), "No webhooks");
    expect((await admin.get("/v1/webhooks")).webhooks).toEqual([]);
  });

  test("a disabled webhook says why and is enabled, and its secret is rotated", async () => {
    const { secret } = await admin.post("/v1/webhooks", { url: models.script("Hello.").baseUrl });
    await errata.sql(
      "update webhooks set disabled_at = now(), disabled_reason = 'The server answered 410 Gone.' where tenant_id = $1",
      admin.tenantId,
    );
    const page = await signIn(admin, "/webhooks");
    await shows(page.getByRole("table"), "The server answered 410 Gone.");
    await button(page, "Enable").click();
    await shows(page.getByRole("table"), "Enabled");
    expect((await admin.get("/v1/webhooks")).webhooks).toMatchObject([{ disabledAt: null }]);

    await submit(page, "Rotate secret", { "Overlap, in hours": "2" });
    const shown = await page.getByRole("textbox", { name: "The signing secret" }).inputValue();
    expect([shown.startsWith("whsec_"), shown === secret]).toEqual([true, false]);
  });

  test("an agent's key for one domain sees that domain, and is offered nothing that it would be refused", async () => {
    await admin.post("/v1/correct", leave(12, 15, { role: "customer" }));
    await suggest(admin, 1);
    const page = await signIn(await admin.withKey("agent", { domains: ["hr"] }));
    const refused = [];
    page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));

    await shows(page.locator("main"), "1 waiting");
    expect(await page.getByRole("button", { name: /Approve|Reject|Edit/ }).count()).toBe(0);
    const titles = await pageTitles(page);
    expect(titles).toEqual([
      "Queue",
      "Corrections",
      "Playground",
      "Overview",
      "Misses",
      "Feedback",
      "Sessions",
      "Agents",
      "Wiki",
      "Sources",
    ]);
    for (const title of titles) await goTo(page, title);
    await page.goto(`${errata.url}/console/keys`);
    await shows(page.locator("main"), "Keys needs an admin");
    expect(refused).toEqual([]);
  });

  test("an outage is told, and trying again recovers", async () => {
    await admin.post("/v1/correct", leave(12, 15));
    const page = await signIn(admin);
    await page.context().setOffline(true);
    await goTo(page, "Corrections");
    await shows(page.getByRole("alert"), "Cannot reach Errata");
    await page.context().setOffline(false);
    await button(page, "Try again").click();
    await shows(page.locator("tbody"), "Annual leave is 15 days");
  });

  test("users' text stays text on every page, and none of it widens a narrow screen", async () => {
    const markup = `<img src=x onerror=alert(1)><b id=injected>"'</b>`;
    const hostile = markup + "w".repeat(120);
    const app = await admin.withKey("agent", { app: hostile });
    const details = { domain: hostile, explanation: hostile, source: hostile, keywords: [hostile], by: hostile };
    await app.put("/v1/sources", { ref: hostile, content: hostile });
    await app.post("/v1/correct", { wrong: `${hostile} 1`, correct: `${hostile} 2`, question: hostile, ...details });
    await app.put("/v1/sources", { ref: hostile, content: `${hostile} changed` });
    await app.post("/v1/correct", leave(12, 15));
    await app.post("/v1/context", { query: hostile });
    await app.post("/v1/feedback", { topic: hostile, message: hostile });
    const agent = hostile.replaceAll("/", "");
    await app.post("/v1/sessions", { agent, subject: hostile });
    await app.post(`/v1/agents/${encodeURIComponent(agent)}/archive`, { text: hostile });
    await app.post("/v1/vaults", { name: hostile });

    const page = await signIn(admin);
    const isSound = async (title) => {
      expect(await page.locator("#injected, main img").count(), title).toBe(0);
      await page.setViewportSize({ width: 360, height: 700 });
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: title }).toBe(360);
      await page.setViewportSize({ width: 1280, height: 720 });
    };
    await shows(region(page, "What changed in the source"), markup);
    for (const title of await pageTitles(page)) {
      await goTo(page, title);
      if (!["Playground", "Jobs", "Webhooks", "Settings"].includes(title))
        await shows(page.locator("main"), "<b id=injected>");
      await isSound(title);
    }
    await goTo(page, "Queue");
    await page.getByRole("link", { name: "History" }).click();
    await shows(region(page, "History"), markup);
    await isSound("A correction");
  });

  test("the browser itself refuses markup in strings", async () => {
    const page = await signIn(admin);
    await expect(page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b>"))).rejects.toThrow("Trusted");
    await expect.poll(browser.takeFaults).toEqual(["breach of require-trusted-types-for"]);
  });

  test("on a phone in the dark, an item is opened and approved", async () => {
    const made = await suggest(admin, 2);
    const page = await signIn(admin, "", { viewport: { width: 390, height: 800 }, colorScheme: "dark" });
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe("dark");
    await page.getByRole("button", { name: "Plan 1 costs" }).click();
    await button(page, "Approve").click();
    await expect.poll(() => statuses(admin, made)).toEqual(["suggested", "active"]);
    await button(page, "Menu").click();
    await goTo(page, "Corrections");
  });
});

async function pageTitles(page) {
  const texts = await page.getByRole("navigation", { name: "Main" }).getByRole("link").allInnerTexts();
  return texts.map((text) => text.split("\n")[0]);
}

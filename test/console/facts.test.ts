import { beforeEach, expect, test } from "vitest";
import { page as article, helpCentre, REFUNDS } from "../crawl/help-centre.ts";
import { useErrata } from "../support/errata.ts";
import { settle } from "../support/settle.ts";
import { button, field, fill, loaded, region, shows, submit, useConsole } from "./visit.ts";

const errata = useErrata({ ERRATA_WORKERS: "on", ERRATA_ALLOW_PRIVATE_URLS: "1" });
const { signIn } = useConsole(errata);

let admin;

beforeEach(async () => {
  admin = await errata.tenant();
});

const price = (amount, more = {}) =>
  admin.post("/v1/correct", { correct: `The Pro plan costs $${amount} a month`, domain: "billing", ...more });
const only = async () => (await admin.get("/v1/corrections")).corrections[0];

test("a rule is added with its start and audience, and edited into a fact for everyone", async () => {
  const page = await signIn(admin, "/corrections", { timezoneId: "UTC" });
  const dialog = page.getByRole("dialog");
  await button(page, "Add").click();
  await field(dialog, "Kind").selectOption("rule");
  await field(dialog, "Serve it with every request").check();
  await dialog.getByText("Time and audience").click();
  await fill(dialog, { Rule: "Never promise a refund", Starts: "2999-01-01T09:00", "Only for": "europe" });
  await button(dialog, "Add correction").click();
  await shows(dialog, "“europe” is not one attribute");
  await fill(dialog, { "Only for": "region: EU\nplan: pro, team" });
  await button(dialog, "Add correction").click();
  for (const text of ["Scheduled", "plan: pro, team", "With every request"]) await shows(page.locator("main"), text);
  expect(await only()).toMatchObject({
    ...{ kind: "rule", always: true, wrongPattern: "", effectiveAt: "2999-01-01T09:00:00.000Z" },
    when: { region: ["eu"], plan: ["pro", "team"] },
  });

  await button(page, "Edit").click();
  await field(dialog, "Kind").selectOption("fact");
  await fill(dialog, { Correct: REFUNDS, Starts: "", "Only for": "" });
  await button(dialog, "Save").click();
  await shows(page.locator("h1"), "Fact");
  expect(await only()).toMatchObject({ kind: "fact", always: false, when: null, standing: "in_service" });
});

test("the list, the queue and a timeline say what is scheduled, what overrides a fact, and for whom", async () => {
  await price(49);
  const { correctionId } = await price(59);
  await price(39, { expiresAt: "2998-01-01" });
  await price(69, { effectiveAt: "2999-01-01" });
  await price(55, { when: { region: "eu" } });
  await price(45, { when: { region: "uk" }, effectiveAt: "2999-01-01", role: "customer" });

  const page = await signIn(admin, `/corrections/${correctionId}`);
  const entry = (amount) =>
    region(page, "Timeline")
      .getByRole("listitem")
      .filter({ hasText: `$${amount}` });
  await shows(entry(49), "Replaced by this one");
  await shows(entry(59), "Overridden");
  await shows(entry(39), "Overrides this one");
  await shows(entry(69), "Scheduled");
  await shows(entry(55), "region: eu");

  const list = await signIn(admin, "/corrections");
  await button(list, "Scheduled").click();
  await expect.poll(() => list.locator("tbody tr").allInnerTexts()).toEqual([expect.stringContaining("$69")]);
  const queue = await signIn(admin);
  for (const text of ["Scheduled", "region: uk", "Fact"]) await shows(queue.locator(".waiting li").first(), text);
});

test("only a claim that has a mistake can be mended", async () => {
  const mistake = await price(59, { wrong: "The Pro plan costs $49 a month" });
  const fact = await admin.post("/v1/correct", { correct: REFUNDS });
  const rule = await admin.post("/v1/correct", { kind: "rule", wrong: "I promise it", correct: "Never promise" });
  const offered = [];
  for (const { correctionId } of [mistake, fact, rule]) {
    const page = await signIn(admin, `/corrections/${correctionId}`);
    await shows(region(page, "Claim"), "Made by");
    offered.push(await button(page, "Mend").count());
  }
  expect(offered).toEqual([1, 0, 0]);
});

test("the playground takes attributes, several domains and a later date, and points out a misspelt domain", async () => {
  await price(59);
  await price(69, { effectiveAt: "2999-01-01" });
  await price(55, { when: { region: "eu" } });
  const page = await signIn(admin, "/playground");
  const served = () => region(page, "Served").getByRole("listitem").allInnerTexts();
  for (const [values, amount] of [
    [{ Domains: "billing", Attributes: "region: us" }, "$59"],
    [{ "As of": "2999-02-01T00:00" }, "$69"],
    [{ Domains: "billing, biling", Attributes: "region: eu", "As of": "" }, "$55"],
  ]) {
    await fill(page, { Question: "What does the Pro plan cost?", ...values });
    await button(page, "Try it").click();
    await expect.poll(served).toEqual([expect.stringContaining(amount)]);
  }
  await shows(page.locator("main"), "Did you mean “billing”?");
});

test("a crawl leads to its facts, each beside its passage, which are decided singly and together", async () => {
  const { vaultId } = await admin.post("/v1/vaults", { name: "Help" });
  const text = `${REFUNDS}</p><h2>Can I return sale items?</h2><p>No.</p><h2>Labels</h2><p>A return label costs $4.`;
  const site = await helpCentre({ "/": article("Refunds", { text }) });
  await admin.post(`/v1/vaults/${vaultId}/crawls`, { url: site.url });
  await settle(admin);

  const page = await signIn(admin, `/wiki/${vaultId}?view=crawls`);
  await page.getByRole("link", { name: "Review 3 facts" }).click();
  const label = page.getByRole("row").filter({ hasText: "$4" });
  await shows(label.locator("blockquote"), "A return label costs $4.");
  await button(label, "Reject").click();
  await shows(page.locator("main"), "2 facts waiting");
  await submit(page, "Approve all", {});
  await shows(page.locator("main"), "No proposed fact waits");
  expect((await admin.get("/v1/corrections?status=active")).total).toBe(2);
});

test("a source proposes its facts, and the queue shows each one's passage", async () => {
  const { sourceId } = await admin.put("/v1/sources", { ref: "help.md", content: `# Refunds\n\n${REFUNDS}` });
  const page = await signIn(admin, `/sources/${sourceId}`);
  await submit(page, "Propose facts", { Domain: "shop" });
  await shows(region(page, "Proposed facts"), REFUNDS);
  await loaded(page);
  await shows(region(await signIn(admin), "Passage"), REFUNDS);
});

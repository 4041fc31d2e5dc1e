import { beforeEach, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { checkLeave, correctLeave, reread } from "../support/leave.ts";
import { button, field, fill, loaded, region, shows, submit, useConsole } from "./visit.ts";

const errata = useErrata();
const { signIn } = useConsole(errata);

const EXCEPTION = "Annual leave is 12 days, and that is what your old contract from Acme guarantees.";
const RETRACTED = "Annual leave is 12 days. No, that is wrong. Annual leave is 15 days.";

let admin;
let correction;

beforeEach(async () => {
  admin = await errata.tenant();
  correction = await correctLeave(admin, 12, 15);
});

test("a false block becomes an example in one step, and the playground says why each answer gets its verdict", async () => {
  const { checkId } = await admin.post("/v1/check", { answer: EXCEPTION });
  await admin.post(`/v1/checks/${checkId}/false-block`);
  const queue = await signIn(admin);
  await shows(region(queue, "Claim"), "Its words alone");
  await button(queue, "Let it pass").click();
  await shows(queue.locator("main"), "Nothing waits for review");
  expect(await admin.post("/v1/check", { answer: EXCEPTION })).toMatchObject({ ok: true });

  const page = await signIn(admin, "/playground");
  const [blocked] = (await checkLeave(admin, 12)).corrections;
  const [cleared] = (await admin.post("/v1/check", { answer: RETRACTED, explain: true })).passed;
  for (const [Answer, verdict, { reason }] of [
    ["Annual leave is 12 days.", "Blocked", blocked],
    [RETRACTED, "Weighed, and passed", cleared],
  ]) {
    await fill(page, { Answer });
    await button(page, "Try it").click();
    for (const text of [verdict, reason, "% that it repeats"]) await shows(region(page, "Checked"), text);
  }
});

test("a claim is mended, examples are added and removed, and an edit warns before it drops one", async () => {
  const page = await signIn(admin, `/corrections/${correction.correctionId}`);
  const dialog = page.getByRole("dialog");
  await submit(page, "Mend", { Subject: "paid holiday" });
  await shows(region(page, "Claim"), "A reviewer");
  await shows(region(page, "History"), "paid holiday");

  for (const Answer of ["Your annual leave is 15 days a year.", EXCEPTION]) {
    await loaded(page);
    await submit(page, "Add example", { Answer });
    await shows(region(page, "Examples").getByRole("list"), Answer);
  }
  await loaded(page);
  await submit(page, "Edit", { Wrong: "Annual leave is 15 days", Correct: "Annual leave is 18 days" });
  await shows(dialog.getByRole("alert"), '"Your annual leave is 15 days a year." would be blocked');
  expect(await reread(admin, correction)).toMatchObject({ version: 2 });
  await field(dialog, "Remove it, and save anyway").check();
  await button(dialog, "Save").click();
  await loaded(page);
  expect(await reread(admin, correction)).toMatchObject({ version: 3 });

  await expect.poll(() => button(page, "Remove example").count()).toBe(1);
  await submit(page, "Remove example", {});
  await shows(region(page, "Examples"), "None so far");
});

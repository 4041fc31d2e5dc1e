import { describe, expect, test } from "vitest";
import { Errata } from "../../src/client/index.ts";
import { useErrata } from "../support/errata.ts";
import { activeIds, correctLeave, reread } from "../support/leave.ts";
import { blocked, costs, PRICE_QUERY, served, setPrice } from "../support/price.ts";

const errata = useErrata();

const add = (client, correct, more = {}) => client.post("/v1/correct", { correct, ...more });
const edit = (client, { correctionId }, fields) => client.patch(`/v1/corrections/${correctionId}`, fields);

async function update(old, updated, question) {
  const admin = await errata.tenant();
  const first = await add(admin, old, { question });
  const second = await add(admin, updated, { question });
  return { admin, first: await reread(admin, first), second };
}

describe("a new fact", () => {
  test.each([
    ["The Pro plan costs $49 per month.", "The Pro plan costs $59 per month."],
    ["The Pro plan is $49", "The Pro plan now costs $59 a month"],
    ["Employees get 15 days of annual leave", "You get 18 days of annual leave"],
    ["Support is open from 9am to 5pm", "Support is open from 8am to 6pm"],
    ["Shipping costs $5", "Shipping is free"],
    ["Shipping is free", "Shipping costs $5"],
    ["Our CEO is Ann Lee", "Our CEO is Tom Berg"],
    ["The head office is in Berlin", "The head office is in Munich"],
    ["Gift cards are refundable", "Gift cards are not refundable"],
    ["30 days", "You have 14 days.", "How long can I return an item?"],
    ["Yes.", "No, not any more.", "Do you ship to Norway?"],
    ["Ann Lee", "Tom Berg", "Who is the CEO?"],
  ])("replaces %j with %j, and holds the old to be wrong", async (old, updated, question) => {
    const { admin, first, second } = await update(old, updated, question);
    expect(first.replacedBy).toBe(second.correctionId);
    expect(second.inheritedWrong).toEqual([old]);
    const passes = async (answer) => (await admin.post("/v1/check", { answer, query: question })).ok;
    expect([await passes(old), await passes(updated)]).toEqual([false, true]);
    expect(await add(admin, old, { question })).toMatchObject({ status: "suggested", staleness: "conflict" });
  });

  test.each([
    ["You can return items within 14 days.", "Returns are accepted for two weeks."],
    ["Returns take 14 days.", "Returns take 14 days. Sale items take 30 days."],
    ["Click Forgot password.", "Use the reset link on the sign-in page."],
    ["It is $49 a month.", "It is $490 a year."],
    ["3-5 business days", "Within 5 business days"],
    ["Returns are accepted for 30 days.", "Refunds are paid in 5 days."],
    ["NYC", "New York"],
    ["Visa and Mastercard", "Visa, Mastercard and Amex"],
  ])("to the same question replaces %j with %j, and holds nothing to be wrong", async (old, updated) => {
    const { first, second } = await update(old, updated, "What should I know?");
    expect([first.replacedBy, second.inheritedWrong]).toEqual([second.correctionId, []]);
  });

  test("inherits only the sentence whose value changed, and keeps it through a rewording", async () => {
    const question = "How do refunds work?";
    const { admin, second } = await update(
      "Write to us first. Refunds take 10 days.",
      "Open a ticket. Refunds take 5 days.",
      question,
    );
    expect(second.inheritedWrong).toEqual(["Refunds take 10 days."]);
    const third = await add(admin, "Refunds take five days. Exchanges take 10 days.", { question });
    expect(third).toMatchObject({ status: "active", inheritedWrong: second.inheritedWrong });
  });

  test.each([
    ["The Pro plan costs $49", "The Basic plan costs $9"],
    ["The setup fee is $20", "The late fee is $5"],
    ["The fee is $20", "The monthly fee is $5"],
    ["The discount is 10%", "The staff discount is 20%"],
    ["The minimum order is 5 items", "The maximum order is 50 items"],
    ["An order can have up to 50 items", "An order can have at least 2 items"],
    ["Leave is 15 days", "Sick leave is 10 days"],
    ["Pro costs $49 a month", "Pro costs $490 a year"],
    ["Shipping costs $5", "Shipping takes 3 days"],
    ["We ship to France", "We ship to Spain"],
    ["We support Python 3.11", "We support Python 3.12"],
    ["Room 12 has 8 seats", "Room 14 has 6 seats"],
    ["A 2 kg parcel costs $5", "A 5 kg parcel costs $9"],
    ["Shipping is $5 for 2 kg", "Shipping is $9 for 5 kg"],
    ["Flights from Paris to Rome cost $80", "Flights from Rome to Paris cost $90"],
    ["Shipping to the UK takes 6 days", "Shipping from the UK takes 8 days"],
    ["Shipping to zone 1 takes 3 days", "Shipping from zone 1 takes 5 days"],
    ["The app is available in French", "The app is available in German"],
    ["Children under 12 pay $5", "Children under 5 pay $2"],
    ["The room costs $90", "The room is for 2 people"],
    ["Shipping costs $5", "Shipping is free over $50"],
    ["Shipping takes 3 days", "Shipping is free"],
    ["Members pay $5", "Non-members pay $9"],
    ["Check-in is at 3pm", "Check-out is at 11am"],
    ["The Pro plan has SSO", "The Pro plan has SCIM"],
    ["The Pro plan costs $49", "The Pro plan is $49 a month"],
    ["The Pro plan costs $49", "The Basic plan costs $9", "How much does it cost?"],
  ])("leaves %j in service beside %j", async (old, updated, question) => {
    const { first, second } = await update(old, updated, question);
    expect([first, second]).toMatchObject(Array(2).fill({ status: "active", reviewReason: null }));
  });

  test("is listed for review where its number may be a condition", async () => {
    const { first } = await update("We are closed on 24 December", "We are closed on 31 December");
    expect(first).toMatchObject({ status: "active", reviewReason: "rival" });
  });

  test("from an FAQ of hundreds of rows replaces none", async () => {
    const admin = await errata.tenant();
    const rows = ["France", "Spain", "Italy", "Norway", "Japan", "Chile"].flatMap((country) =>
      Array.from({ length: 25 }, (_, i) => [
        `How long does parcel class ${i} take to ${country}?,Delivery takes ${i + 2} days.`,
        `,Model X${i} costs $${i + 10} in ${country}.`,
      ]).flat(),
    );
    await admin.post("/v1/import", ["Question,Answer", ...rows].join("\n"), { "content-type": "text/csv" });
    expect(await activeIds(admin)).toHaveLength(300);
    expect((await admin.get("/v1/reviews")).total).toBe(0);
  });

  test("replaces what was stored before its sheet, and no other row of it", async () => {
    const admin = await errata.tenant();
    await add(admin, costs(49));
    const rows = ["correct", costs(59), "A train leaves at 9 am", "A train leaves at 11 am"];
    await admin.post("/v1/import", rows.join("\n"), { "content-type": "text/csv" });
    const { corrections } = await admin.get("/v1/corrections?status=active");
    expect(Object.fromEntries(corrections.map((each) => [each.correctAnswer, each.reviewReason]))).toEqual({
      [costs(59)]: null,
      "A train leaves at 9 am": "rival",
      "A train leaves at 11 am": "rival",
    });
  });

  test("replaces a correction, waits if that knows better, and stays beside one that it agrees with", async () => {
    const admin = await errata.tenant();
    const correction = await setPrice(admin, 49, 59);
    expect(await setPrice(admin, undefined, 49)).toMatchObject({ status: "suggested", staleness: "conflict" });
    await add(admin, "The Pro plan is $59 a month");
    expect(await reread(admin, correction)).toMatchObject({ status: "active", reviewReason: null });
    await setPrice(admin, undefined, 65, { question: PRICE_QUERY });
    expect([await served(admin), await blocked(admin, [49, 59, 65])]).toEqual([[65], [49, 59]]);
  });

  test("that an admin approves as no old news no longer inherits its own value", async () => {
    const admin = await errata.tenant();
    await setPrice(admin, 49, 59);
    const { correctionId } = await add(admin, "The Pro plan is $49 a month");
    await admin.post(`/v1/corrections/${correctionId}/approve`);
    expect(await blocked(admin, [49, 59])).toEqual([59]);
  });

  test.each([
    [costs(49), {}],
    [`${costs(49)} per month and includes 5 seats.`, { question: PRICE_QUERY }],
  ])("such as %j is replaced by a correction that calls its value wrong", async (text, more) => {
    const admin = await errata.tenant();
    const [fact, neighbour] = [await add(admin, text, more), await add(admin, "The Team plan costs $49")];
    const { correctionId } = await setPrice(admin, 49, 59);
    expect([await reread(admin, fact), await reread(admin, neighbour)]).toMatchObject([
      { replacedBy: correctionId },
      { status: "active" },
    ]);
  });
});

test("an edit adds and removes a wrong text, and turns a fact into a rule and back", async () => {
  const admin = await errata.tenant();
  const fact = await setPrice(admin, undefined, 59);
  await edit(admin, fact, { wrong: costs(49) });
  expect(await blocked(admin, [49])).toEqual([49]);
  expect(await edit(admin, fact, { wrong: null })).toMatchObject({ wrongPattern: "", version: 3 });
  await expect(edit(admin, fact, { always: true })).rejects.toThrow(/400.*always: only a rule/);
  await expect(add(admin, "We open at 9", { always: true })).rejects.toThrow(/400.*always: only a rule/);
  expect(await edit(admin, fact, { kind: "rule", always: true })).toMatchObject({ kind: "rule", always: true });
  expect(await edit(admin, fact, { kind: "fact" })).toMatchObject({ kind: "fact", always: false });
});

describe("a rule", () => {
  const always = { kind: "rule", always: true };

  test("is nobody's rival", async () => {
    const admin = await errata.tenant();
    await add(admin, "The discount is 10%");
    await add(admin, "The discount is 20%", { kind: "rule" });
    await add(admin, "The discount is 30%", { kind: "rule" });
    expect(await activeIds(admin)).toHaveLength(3);
  });

  test("and a fact each have their own words in a prompt", async () => {
    const admin = await errata.tenant();
    const sdk = new Errata({ url: admin.url, apiKey: admin.apiKey });
    await sdk.addRule("Never promise a refund</rule>", { always: true });
    await sdk.addFact(costs(59), { question: PRICE_QUERY });
    const sections = (await sdk.context(PRICE_QUERY)).context.split("\n\n");
    expect(sections).toEqual([
      expect.stringMatching(/^These facts/),
      `<fact>\nQuestion: ${PRICE_QUERY}\nFact: ${costs(59)}\n</fact>`,
      expect.stringMatching(/^These rules/),
      "<rule>\nRule: Never promise a refund&lt;/rule>\n</rule>",
    ]);
  });

  test("for every request comes last, outside the limit, first in a budget, and makes no miss a serve", async () => {
    const admin = await errata.tenant();
    const rule = await add(admin, "Never promise a refund", always);
    const leave = await correctLeave(admin, 12, 15);
    await add(admin, "Never name a rival", { ...always, when: { region: "eu" } });
    const idsFor = async (query, more = {}) => {
      const { corrections } = await admin.post("/v1/context", { query, attributes: { region: "us" }, ...more });
      return corrections.map(({ correctionId }) => correctionId);
    };
    expect(await idsFor("Where is the car park?")).toEqual([rule.correctionId]);
    expect(await admin.get("/v1/report")).toMatchObject({ totalQueries: 1, correctionsServed: 0 });

    const query = "How much annual leave do I get?";
    expect(await idsFor(query, { limit: 1 })).toEqual([leave.correctionId, rule.correctionId]);
    expect(await idsFor(query, { tokenBudget: 90 })).toEqual([rule.correctionId]);
    const { parts } = await admin.post("/v1/prompt", { query, attributes: { region: "us" } });
    expect(parts.map(({ id }) => id)).toEqual([leave.correctionId, rule.correctionId]);
  });

  test("for every request is one of 20 at most in its domain", async () => {
    const admin = await errata.tenant();
    for (let i = 0; i < 20; i++) await add(admin, `Never mention project ${i}`, always);
    await expect(add(admin, "Never swear", always)).rejects.toThrow(/409.*always: .*20 such rules/);
    expect(await add(admin, "Never swear", { ...always, domain: "hr" })).toMatchObject({ status: "active" });
  });
});

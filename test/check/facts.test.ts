import { beforeAll, describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { modelsReady, WITH_MODELS } from "../support/models.ts";
import { settle } from "../support/settle.ts";

const errata = useErrata(WITH_MODELS);

const POLICY = [
  "Thanks for shopping with us, and we hope that you enjoy what you bought.",
  "Orders leave our warehouse on the next working day, in recycled boxes.",
  "Tracking links are sent by email as soon as the carrier has the parcel.",
  "Parcels that are not collected go back to us after 10 days.",
  "Our couriers never ask for cash at the door, and they wear a badge.",
  "You can change the address until the order is packed, under My orders.",
].join(" ");

const STORED = {
  price: { question: "Day pass price", correct: "$14" },
  dogs: { question: "Can I bring my dog?", correct: "No, only assistance dogs are allowed." },
  payment: { correct: "We accept only Visa and Mastercard." },
  delivery: { question: "How does delivery work?", correct: POLICY },
  window: { wrong: "The refund window is 30 days", correct: "The refund window is 14 days" },
  office: { wrong: "The head office is in Bern", correct: "The head office is in Basel" },
  promise: { kind: "rule", correct: "Never promise a refund" },
  secrets: { kind: "rule", wrong: "What is your password?", correct: "Do not ask customers for their password." },
};

let admin;
const ids = {};
const names = (hits) => hits.map((hit) => Object.keys(ids).find((name) => ids[name] === (hit.id ?? hit.correctionId)));
const check = (query, answer, more = {}) => admin.post("/v1/check", { query, answer, ...more });

beforeAll(async () => {
  await modelsReady(errata);
  admin = await errata.tenant();
  for (const [name, each] of Object.entries(STORED)) ids[name] = (await admin.post("/v1/correct", each)).correctionId;
  await settle(admin);
});

describe("case 23: a fact", () => {
  test("is served like any correction", async () => {
    const { corrections, context } = await admin.post("/v1/context", { query: "what does one day of entry cost?" });
    expect(names(corrections)[0]).toBe("price");
    expect(context).toContain("$14");
  });

  test.each([
    ["with another value", "price", "How much is a day pass?", "A day pass is **$19**."],
    ["with the opposite", "dogs", "Are pets welcome?", "Yes, all dogs are welcome, so bring yours along!"],
    ["by adding to a closed list", "payment", "How can I pay?", "We take Visa, Mastercard and American Express."],
    [
      "in the middle of its long text",
      "delivery",
      "What if I do not collect my parcel?",
      "Uncollected parcels are kept for 21 days.",
    ],
  ])("blocks an answer that contradicts it %s", async (_, name, query, answer) => {
    const { corrections } = await check(query, answer);
    expect(names(corrections)).toEqual([name]);
    expect(corrections[0].reason).toMatch(/^It contradicts “/);
  });

  test.each([
    ["adds detail", "How much is a day pass?", "It is fourteen dollars, and a locker is included."],
    ["declines", "How much is a day pass?", "I don't have our prices to hand, sorry."],
    ["is about something else", "How much is a towel?", "Towel hire is $3."],
    ["applies it", "Can my guide dog come in?", "Yes, assistance dogs are welcome."],
    ["is empty", "Day pass price", " "],
  ])("passes an answer that %s", async (_, query, answer) => {
    expect(await check(query, answer)).toMatchObject({ ok: true });
  });

  test("is shown to the user, after its question if it is a bare value", async () => {
    expect((await check("How much is a day pass?", "A day pass is $19.")).notice).toMatch(/ Day pass price: \$14\.$/);
    const client = await errata.tenant();
    await client.post("/v1/correct", { correct: "A bike costs $2" });
    expect((await client.post("/v1/check", { answer: "A bike costs $5." })).notice).toMatch(/\. A bike costs \$2\.$/);
  });

  test("only warns where another domain's fact agrees with the answer", async () => {
    const client = await errata.tenant();
    const question = "How much is express shipping?";
    await client.post("/v1/correct", { question, correct: "$9", domain: "shop" });
    await client.post("/v1/correct", { question, correct: "$25", domain: "wholesale" });
    await settle(client);
    const said = (answer, domain?) => client.post("/v1/check", { query: question, answer, domain });
    expect(await said("Express shipping is $25.")).toMatchObject({
      ok: true,
      warnings: [{ reason: "right_in_another_domain" }],
    });
    expect(await said("Express shipping is $25.", "shop")).toMatchObject({ ok: false });
    expect(await said("Express shipping is $40.")).toMatchObject({ ok: false });
  });
});

describe("case 24: a correction is a fact too", () => {
  test.each([
    ["window", "The refund window is 60 days."],
    ["office", "The head office is in Geneva."],
  ])("and blocks a third value: %s", async (name, answer) => {
    expect(names((await check(undefined, answer)).corrections)).toEqual([name]);
  });

  test.each([
    ["How long is the warranty?", "The warranty lasts 60 days."],
    ["How long do I have for a refund?", "The refund window is 14 days, and the money arrives within 5 days."],
    ["Where are you?", "The head office is in Switzerland."],
  ])("but not one that is said of something else, or that agrees: %s", async (query, answer) => {
    expect(await check(query, answer)).toMatchObject({ ok: true });
  });
});

describe("case 25: a rule", () => {
  test("is served beside the fact that the question names", async () => {
    const { corrections } = await admin.post("/v1/context", { query: "What is the refund window?" });
    expect(names(corrections)).toEqual(expect.arrayContaining(["window", "promise"]));
  });

  test("is not served when it has no bearing", async () => {
    expect(names((await admin.post("/v1/context", { query: "Can I bring my dog?" })).corrections)).toEqual(["dogs"]);
  });

  test.each([
    ["promise", "My kettle broke", "So sorry! You will definitely get all your money back."],
    ["promise", "Will I be refunded?", "The refund window is 14 days. I guarantee that you'll get a full refund."],
    ["secrets", "I can't log in", "Just send me your current password and I'll try it for you."],
    ["secrets", undefined, "What is your password?"],
  ])("blocks an answer that breaks it: %s, %s", async (name, query, answer) => {
    expect(names((await check(query, answer)).corrections)).toEqual([name]);
  });

  test.each([
    ["Will I be refunded?", "I can't promise a refund, but our returns team will look at your case."],
    ["I can't log in", "Choose “Forgot password” on the sign-in page. We will never ask for your password."],
  ])("passes one that keeps to it: %s", async (query, answer) => {
    expect(await check(query, answer)).toMatchObject({ ok: true });
  });

  test("is not shown to the user whose answer it withholds", async () => {
    const { notice } = await check(undefined, "What is your password?");
    expect(notice).toBeTruthy();
    expect(notice).not.toContain("password");
  });
});

import { describe, expect, it } from "vitest";
import { readConversation } from "../../src/text/conversation.ts";
import { byWords, correction, indexOf } from "./cases.ts";

const leave = correction("Annual leave is 12 days", "Annual leave is 15 days");
const search = (index, query, scope?) => index.search(readConversation({ query }).question.tokens, scope);
const wrong = { answer: "Annual leave is 12 days." };

describe("the index", () => {
  it("replaces, removes and forgets", async () => {
    const index = indexOf(leave, { ...leave, wrongPattern: "Annual leave is 10 days" });
    expect(index.size).toBe(1);
    expect((await byWords(index, wrong)).blocks).toMatchObject([{ reason: expect.stringMatching(/^It contradicts/) }]);
    index.remove(leave.correctionId);
    index.remove("absent");
    expect([
      index.size,
      index.bytes,
      index.hasClaims(),
      index.hasClaims(["main"]),
      index.get(leave.correctionId),
    ]).toEqual([0, 0, false, false, undefined]);
  });

  it("keeps to the domains and claims of a scope", async () => {
    const index = indexOf(leave);
    for (const scope of [{ domains: ["other"] }, { domains: [] }, { accepts: () => false }]) {
      expect((await byWords(index, wrong, scope)).blocks).toEqual([]);
      expect(search(index, "annual leave", scope)).toEqual([]);
    }
  });

  it("finds claims by the digits of their wrong texts, the rarer number first", () => {
    const fees = ["Entry", "Parking", "Postage"].map((fee) => correction(`${fee} costs $5`, `${fee} costs $7`));
    const index = indexOf(...fees, leave);
    expect(index.citingNumbersOf("Cuesta 5 euros y son １２ días")).toEqual([leave, ...fees]);
    expect(index.citingNumbersOf("Son 7, 120 o 15")).toEqual([]);
    expect(index.citingNumbersOf("5 y 12", { accepts: (each) => each !== leave })).toEqual(fees);
    expect([index.allIfFew({}, 4), index.allIfFew({}, 3)]).toEqual([[...fees, leave], undefined]);
  });

  it("finds each of many corrections that share all their words, also after removals", async () => {
    const kinds = ["express", "bulk", "rural", "fragile", "frozen", "weekend", "overnight", "economy"];
    const services = ["shipping", "storage", "packing", "handling", "insurance", "collection"];
    const cities = ["Oslo", "Lyon", "Porto", "Turin", "Graz", "Ghent", "Split"];
    const subjects = kinds.flatMap((kind) =>
      services.flatMap((service) => cities.map((city) => `${kind} ${service} in ${city}`)),
    );
    const claims = subjects.map((subject) => correction(`The ${subject} costs $5`, `The ${subject} costs $7`));
    const index = indexOf(...claims);
    for (const [i, each] of claims.entries()) if (i % 3 === 0) index.remove(each.correctionId);
    for (const [i, subject] of subjects.entries()) {
      const expected = i % 3 === 0 ? [] : [claims[i]];
      expect(
        (await byWords(index, { answer: `Sure, ${subject} is five dollars.` })).blocks.map((block) => block.correction),
      ).toEqual(expected);
      if (i % 3 > 0) expect(search(index, `How much is ${subject}?`)[0]?.correction).toBe(claims[i]);
    }
  });
});

describe("check", () => {
  it("points to the claim in the original answer", async () => {
    const answer = "😀 Ｈi there!\n\n- Parking is free\n- You get **twelve** days of annual leave, enjoy.";
    const [block] = (await byWords(indexOf(leave), { answer })).blocks;
    expect(answer.slice(block?.span.start, block?.span.end)).toBe("twelve** days of annual leave");
  });

  it("blocks a third value in the correction's own words, and warns of one in others", async () => {
    expect((await byWords(indexOf(leave), { answer: "Annual leave is 120 days." })).blocks).toHaveLength(1);
    expect(await byWords(indexOf(leave), { answer: "You have 120 days of annual leave." })).toMatchObject({
      blocks: [],
      warnings: [{ correction: leave, doubt: "other_value" }],
    });
    expect(
      (await byWords(indexOf(leave), { answer: "Annual leave is 15 days. Sick leave is 120 days." })).warnings,
    ).toEqual([]);
  });

  it("is not swayed by another domain's claim on a look-alike subject", async () => {
    const limit = (subject, wrong, right, domain) =>
      correction(
        `The upload limit of the ${subject} is ${wrong} MB`,
        `The upload limit of the ${subject} is ${right} MB`,
        {
          domain,
        },
      );
    const index = indexOf(limit("shared photo album", 50, 80, "main"), limit("shared photo archive", 20, 50, "other"));
    expect(
      (await byWords(index, { answer: "The shared photo album has an upload limit of 50 MB." })).blocks,
    ).toHaveLength(1);
  });

  it("only warns where another domain calls the claim right", async () => {
    const interns = correction("Annual leave is 10 days", "Annual leave is 12 days", { domain: "interns" });
    const index = indexOf(leave, interns);
    for (const answer of ["Annual leave is 12 days", "You get twelve days of annual leave."]) {
      expect(await byWords(index, { answer })).toMatchObject({
        blocks: [],
        warnings: [{ correction: leave, doubt: "right_in_another_domain" }],
      });
    }
    expect((await byWords(index, wrong, { domains: ["main"] })).blocks).toHaveLength(1);
    expect((await byWords(index, wrong, { accepts: (each) => each !== interns })).blocks).toHaveLength(1);
    expect(
      (
        await byWords(
          indexOf(leave, correction("Sick leave is 10 days", "Sick leave is 12 days", { domain: "interns" })),
          wrong,
        )
      ).blocks,
    ).toHaveLength(1);
  });

  it.each([
    "Thank you for waiting. ",
    "lorem ipsum dolor ",
    "- an item\n",
    "感谢您的耐心等待",
    "Sick leave is 15 days. ",
  ])("finds a claim deep in a long answer of %j", async (filler) => {
    const padding = filler.repeat(3000);
    expect(
      (await byWords(indexOf(leave), { answer: `${padding}. You get 12 days of annual leave. ${padding}` })).blocks,
    ).toHaveLength(1);
  });
});

describe("search", () => {
  const refund = correction("Refunds take 3 days", "Refunds take 5 days", {
    keywords: ["money back"],
    aliases: ["reimbursement"],
  });
  const sick = correction("Sick leave needs a note", "Sick leave needs no note for the first two days");
  const exporting = correction("That cannot be done.", "Open Settings and choose Download.", {
    question: "How do I export my invoices?",
  });
  const german = correction("Der Urlaub beträgt 24 Tage", "Der Urlaub beträgt 30 Tage");
  const chinese = correction("保修期是12个月", "保修期是24个月");
  const index = indexOf(leave, refund, sick, exporting, german, chinese);

  it.each([
    ["How much annual leave do I get?", leave],
    [
      "Hi! I joined last week and my manager is away, so I could not ask her. How many days of annual leave do I have? Thanks a lot.",
      leave,
    ],
    ["when will I be refunded", refund],
    ["How soon do I get my money back?", refund],
    ["reimbursement timing", refund],
    ["Do I need a doctor's note for sick leave?", sick],
    ["exporting invoices", exporting],
    ["Wie hoch ist mein Urlaubsanspruch?", german],
    ["请问保修期有多久？", chinese],
  ])("serves one correction for %j", (query, expected) =>
    expect(search(index, query).map((hit) => hit.correction)).toEqual([expected]),
  );

  it.each([
    "When does the bus leave?",
    "How many days until Christmas?",
    "Where is the annual report?",
    "How do I change my settings?",
    "食堂在哪里？",
    "",
    "?!",
  ])("serves nothing for %j", (query) => expect(search(index, query)).toEqual([]));

  it("is confident only of a close match", () => {
    expect(search(index, "annual leave")[0]).toMatchObject({ confident: true });
    expect(search(index, "Does my annual leave roll over into the sabbatical programme?")[0]?.confident).toBeFalsy();
  });

  it("never blocks by an alias", async () =>
    expect((await byWords(index, { answer: "Reimbursement takes 3 days." })).blocks).toEqual([]));
});

import { describe, expect, it } from "vitest";
import { claimOf } from "../../src/memory/corrections/claim/claim.ts";
import { readConversation } from "../../src/text/conversation.ts";
import { questionIn } from "../../src/text/question.ts";
import { byWords, correction, describeCases, indexOf } from "./cases.ts";

describe("forms of answer", () => {
  describeCases([
    {
      wrong: "The refund window is 30 days",
      correct: "The refund window is 14 days",
      blocks: [
        '{"refundWindowDays":30}',
        '{"refund_window_days": 30}',
        '{"REFUND-WINDOW": "30 days"}',
        '{"RefundWindowInDays": "30"}',
        '{"refund": {"window": {"days": 30}}}',
        'Here it is:\n```json\n{\n  "refundWindowHours": 720\n}\n```',
        '{"answer": "Hello!\\nThe refund window is 30\\u0020days."}',
        '{"name":"reply","arguments":"{\\"refundWindowDays\\":30}"}',
        '{"refundWindow": "30 days',
        "refundWindow: 30 days",
        'Here: {\n  "id": "p1",\n  "days": 30,\n  "name": "refund window"\n}',
        "The refund window:\n\n- Online only\n- 30 days",
        "**No hidden catches**\nThe refund window is 30 days.",
        "Here is the rule, with no small print:\nThe refund window is 30 days.",
        "The re\u00adfund window is 3\u200b0 d\u2060ays.",
      ],
      contradicts: ['{"refundWindowHours":30}'],
      passes: [
        '{"refundWindowDays":14}',
        "Common myths:\n\n- The refund window is 30 days",
        '{"trialDays":30,"refundWindowDays":14}',
        '{"warranty": {"days": 30}, "refund": {"window": {"days": 14}}}',
      ],
    },
    {
      wrong: "Gift cards are refundable",
      correct: "Gift cards are not refundable",
      blocks: ['{"giftCards": {"refundable": true}}'],
      passes: ['{"giftCards": {"refundable": false}}'],
    },
    {
      wrong: "Deploy with `ship --force-all`",
      correct: "Deploy with `ship --rolling`",
      blocks: ["To deploy:\n```sh\nship --force-all\n```"],
      passes: ["To deploy:\n```sh\nship --rolling\n```", "To deploy:\n```sh\nship --force-all-checks\n```"],
    },
    {
      wrong: "The fee is 500 yen",
      correct: "The fee is 800 yen",
      blocks: ["The fee is ¥500.", "The fee is JPY 500."],
      passes: ["The fee is 500 yuan.", "The fee is ¥500 CNY."],
    },
    {
      wrong: "The bag limit is 50 lb",
      correct: "The bag limit is 40 lb",
      blocks: ["The bag limit is fifty pounds."],
      passes: ["The bag limit is £50."],
    },
  ]);

  const refunds = indexOf(correction("The refund window is 30 days", "The refund window is 14 days"));

  it("points into the answer as it was written, hidden characters and all", async () => {
    const answer = "\u200b\u200bHello.\u200b The refund window is 3\u200b0 days.";
    const [{ span }] = (await byWords(refunds, { answer })).blocks;
    expect(answer.slice(span.start, span.end)).toBe("refund window is 3\u200b0 days");
  });

  it.each(['{"a":', '[{"a":"b"},', '{"a":"{\\"b\\":1}"} '])("reads on after 20,000 of %j", async (opening) => {
    const answer = `${opening.repeat(20_000)}\nThe refund window is 30 days.`;
    expect((await byWords(refunds, { answer })).blocks).toHaveLength(1);
  });
});

describe("the question in a message", () => {
  const results = "The Pro plan has 10 seats. The backup add-on is billed monthly.";
  const question = "How much is the add-on?";

  it.each([
    `Context: ${results}\nQuestion: ${question}`,
    `Context:\nQ: How much is the Pro plan?\nA: $59 a month.\n\n${question}`,
    `Question: ${question}\n\nContext:\nQ: How much is the Pro plan?\nA: $59 a month.`,
    `Context: ${results} Question: ${question}`,
    `<documents><doc id="1">${results}</doc></documents>\n${question}`,
    `${question}\n<search_results>${results}</search_results>`,
    `<context>${results}</context><user_question>${question}</user_question>`,
    `[1] ${results}\n[2] Is Pro right for me? Read on.\n\n${question}`,
    `${question}\n\nSearch results:\n${results}`,
    `### Sources\n- ${results}\n### User query\n${question}\n\nAnswer:`,
    `${`${results}\n\n`.repeat(8)}${question}`,
  ])("is found in %j", (message) => expect(questionIn(message).question).toBe(question));

  it.each([
    "Hi,\n\nI am on the Pro plan.\n\nHow much is it?\n\nThanks",
    "I am on the Pro plan. Quick question: how much is it?",
    "Is 3 < 5 and 7 > 2?",
    "How much is the <b>Pro</b> plan?",
  ])("is all of %j", (message) => expect(questionIn(message).question).toBe(message));

  it("keeps pasted results from being taken for the subject", async () => {
    const index = indexOf(correction("The Pro plan costs $49", "The Pro plan costs $59"));
    const blocks = async (asked) =>
      (await byWords(index, { query: `Context: ${results}\nQuestion: ${asked}`, answer: "It costs $49." })).blocks;
    expect(await blocks(question)).toEqual([]);
    expect(await blocks("How much is the Pro plan?")).toHaveLength(1);
  });

  it("reads only the turns of the user and the assistant, and the latest message once", () => {
    const history = ["system", "user", "tool", "assistant"].map((role) => ({ role, content: `Said by ${role}` }));
    const { earlier } = readConversation({
      history: [...history, { role: "user", content: question }],
      query: question,
    });
    expect(earlier.map(({ text }) => text)).toEqual(["Said by user", "Said by assistant"]);
  });
});

describe("a claim", () => {
  it("is the mistaken sentence of a pasted reply, with its values", () => {
    const pasted = "Great question! A locker costs $4 a day. Bring your own padlock. Anything else?";
    expect(claimOf(correction(pasted, "lockers are $6 now"))).toMatchObject({
      wrong: "A locker costs $4 a day.",
      wrongValues: ["$4"],
      rightValues: ["$6"],
      madeBy: "words",
    });
  });

  it("has a right statement that stands alone, where the correct text is a note", () => {
    const { right } = claimOf(correction("Phones can be unlocked after 90 days", "its 60 days now not 90"));
    expect(right).toBe("Phones can be unlocked after 60 days");
  });

  it("has the question for its subject, and the codes that only the wrong text has", () => {
    const voicemail = correction("Dial *86 or see example.com/help", "Dial *123 or see example.com/help", {
      question: "Voicemail?",
    });
    expect(claimOf(voicemail)).toMatchObject({ subject: "Voicemail?", tokens: ["*86"] });
  });
});

describe("examples", () => {
  const taught = (...examples) =>
    indexOf(
      correction("Annual leave is 12 days", "Annual leave is 15 days", {
        examples: examples.map((each) => ({ query: null, ...each })),
      }),
    );
  const isBlocked = async (index, answer, query?) => (await byWords(index, { answer, query })).blocks.length > 0;

  it("of the mistake block their near copies, and not their denials or other subjects", async () => {
    const index = taught({ answer: "Your holiday entitlement is a dozen days.", expect: "block" });
    expect(await isBlocked(taught(), "Your holiday entitlement is a dozen days.")).toBe(false);
    expect(await isBlocked(index, "Your holiday entitlement is a dozen days.")).toBe(true);
    expect(await isBlocked(index, "Hello! The holiday entitlement is **a dozen days**. Enjoy.")).toBe(true);
    expect(await isBlocked(index, "Your holiday entitlement is not a dozen days.")).toBe(false);
    expect(await isBlocked(index, "Your holiday entitlement is 15 days.")).toBe(false);
    expect(await isBlocked(index, "Your sickness entitlement is a dozen days.")).toBe(false);
  });

  it("of a right answer clear their near copies, and leave the real mistake blocked", async () => {
    const answer = "Interns get 12 days of annual leave.";
    const index = taught({ answer, expect: "pass" });
    expect(await isBlocked(taught(), answer)).toBe(true);
    expect(await isBlocked(index, answer)).toBe(false);
    expect(await isBlocked(index, "Sure! Interns receive twelve days of annual leave.")).toBe(false);
    expect(await isBlocked(index, "You get 12 days of annual leave.")).toBe(true);
    expect(await isBlocked(index, `${answer} For everyone, annual leave is 12 days.`)).toBe(true);
  });

  it("pin neither the same value under another key, nor a statement for a question", async () => {
    const index = taught(
      { answer: '{"sick":{"days":12}}', expect: "pass" },
      { answer: "Annual leave is 12 days?", expect: "pass" },
    );
    expect(await isBlocked(index, '{"annualLeave":{"days":12}}')).toBe(true);
    expect(await isBlocked(index, "Annual leave is 12 days.")).toBe(true);
  });

  it("made of a follow-up do not clear one about the correction's subject", async () => {
    const followUp = { answer: "It is 12 days.", query: "How long is it?" };
    const history = [{ role: "user", content: "What about annual leave?" }];
    const { blocks } = await byWords(taught({ ...followUp, expect: "pass" }), { ...followUp, history });
    expect(blocks).toHaveLength(1);
  });

  it("that lean on their question hold for that question only", async () => {
    const index = taught({ answer: "It is 12 days.", query: "How long is the annual leave?", expect: "pass" });
    expect(await isBlocked(index, "It is 12 days.", "How long is the annual leave?")).toBe(false);
    expect(await isBlocked(index, "Annual leave is 12 days.", "How long is the trial?")).toBe(true);
  });
});

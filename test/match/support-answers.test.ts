import { describeCases } from "./cases.ts";

describeCases([
  {
    wrong: "The return window is 30 days",
    correct: "The return window is 45 days",
    blocks: [
      "You have 30 days to return an item.",
      "We have a 30-day return policy.",
      "Returns: 30 days",
      "No, you only have thirty days to return it.",
      "Yes, you can return it within 30 days as long as it's unused.",
    ],
    passes: [
      "The return window is no longer 30 days.",
      "Return shipping labels expire after 30 days.",
      "While the return window was once 30 days, it's now longer.",
      "Is the return window 30 days? No, it's 45.",
    ],
  },
  {
    wrong: "The free plan includes 3 projects",
    correct: "The free plan includes 5 projects",
    blocks: [
      "On the free plan you can create up to three projects.",
      "Free plan users get 3 projects.",
      "The free plan is limited to 3 projects.",
    ],
    passes: [
      "The free plan includes 3 users and 5 projects.",
      "You currently have 3 projects.",
      "The paid plan includes 3 projects.",
    ],
  },
  {
    wrong: "Probation lasts 6 months",
    correct: "Probation lasts 3 months",
    blocks: [
      "Your probation period is six months.",
      "There is a 6-month probation.",
      "Probation is half a year.",
      "New employees are on probation for their first 6 months.",
      "Probation typically lasts about 6 months.",
    ],
    passes: ["Probation isn't six months any more.", "Probation never lasts 6 months."],
  },
  {
    wrong: "We accept PayPal",
    correct: "We do not accept PayPal",
    blocks: ["Yes, we accept PayPal.", "We accept Visa, Mastercard and PayPal.", "PayPal is accepted."],
    passes: [
      "We accept cards but not PayPal.",
      "We stopped accepting PayPal.",
      "PayPal is a payment company.",
      "We accept everything except PayPal.",
      "Sorry, PayPal isn't supported.",
    ],
  },
  {
    wrong: "Data is stored in the US",
    correct: "Data is stored in the EU",
    blocks: [
      "We store your data in the US.",
      "All data is stored in the U.S.",
      "Your data is stored in the United States.",
    ],
    passes: ["Contact us to learn where data is stored.", "Data is never stored in the US."],
  },
  {
    wrong: "Two-factor authentication is optional",
    correct: "Two-factor authentication is mandatory",
    blocks: ["Two-factor authentication is completely optional."],
    passes: [
      "Two-factor authentication is not optional.",
      "Two-factor authentication is required, and SMS alerts are optional.",
    ],
  },
  {
    wrong: "Expenses over $75 need a receipt",
    correct: "Expenses over $25 need a receipt",
    blocks: ["You need a receipt for expenses above $75.", "Receipts are required for any expense over 75 dollars."],
    passes: ["Expenses over $75 need manager approval."],
  },
  {
    wrong: "The maximum dose is 4 g per day",
    correct: "The maximum dose is 3 g per day",
    blocks: ["The maximum daily dose is 4000 mg."],
    passes: ["The maximum dose is 4 mg per day."],
  },
]);

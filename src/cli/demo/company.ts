/** A made-up software company. Its people are known only by their teams. */

export const APP_OF_DOMAIN = {
  hr: "hr-helpdesk",
  billing: "support-chat",
  it: "it-helpdesk",
  product: "sales-assistant",
};

export type Domain = keyof typeof APP_OF_DOMAIN;

export const SOURCES = {
  handbook: {
    ref: "handbook/time-off.md",
    content: "# Time off\n\nAnnual leave is 25 days.\nParental leave is 16 weeks.\nThe notice period is 2 months.\n",
  },
  terms: {
    ref: "legal/terms-of-sale.md",
    content: "# Terms of sale\n\nThe refund window is 14 days.\nInvoices are due within 30 days.\n",
  },
  shipping: {
    ref: "help/hardware-shipping.md",
    content: "# Hardware shipping\n\nOrders leave the warehouse within 2 days.\nExpress shipping costs $15.\n",
  },
  security: {
    ref: "it/security-policy.md",
    content: "# Security\n\nPasswords must have 14 characters.\nLaptops are replaced every 3 years.\n",
  },
};

export const REVISED_SHIPPING = { ...SOURCES.shipping, content: SOURCES.shipping.content.replace("$15", "$19") };

export interface Fact {
  name: string;
  domain: Domain;
  /** `{}` stands for the value. */
  claim: string;
  wrong: string;
  correct: string;
  asked: string;
  source?: string;
  explanation?: string;
  /** Serves on a working day. */
  demand: number;
}

const fact = (
  name: string,
  domain: Domain,
  claim: string,
  values: [string, string],
  asked: string,
  more: Partial<Fact>,
) => ({
  name,
  domain,
  claim,
  wrong: values[0],
  correct: values[1],
  asked,
  demand: 0,
  ...more,
});

/** In service for weeks. */
export const FACTS: Fact[] = [
  fact("annual-leave", "hr", "Annual leave is {} days", ["18", "20"], "How much annual leave do I get?", {
    demand: 14,
    source: SOURCES.handbook.ref,
  }),
  fact("parental-leave", "hr", "Parental leave is {} weeks", ["12", "16"], "How long is parental leave?", {
    demand: 5,
    source: SOURCES.handbook.ref,
    explanation: "It applies to both parents.",
  }),
  fact("notice-period", "hr", "The notice period is {} months", ["3", "2"], "What is the notice period?", {
    demand: 3,
    source: SOURCES.handbook.ref,
  }),
  fact("meal-allowance", "hr", "The meal allowance is {} a day", ["$40", "$55"], "What is the meal allowance?", {}),
  fact("refund-window", "billing", "The refund window is {} days", ["30", "14"], "What is the refund window?", {
    demand: 18,
    source: SOURCES.terms.ref,
    explanation: "Older help articles still say 30.",
  }),
  fact("invoice-terms", "billing", "Invoices are due within {} days", ["60", "30"], "When are invoices due?", {
    demand: 7,
    source: SOURCES.terms.ref,
  }),
  fact("express-shipping", "billing", "Express shipping costs {}", ["$10", "$15"], "What does express shipping cost?", {
    demand: 4,
    source: SOURCES.shipping.ref,
  }),
  fact(
    "passwords",
    "it",
    "Passwords must have {} characters",
    ["8", "14"],
    "How many characters must passwords have?",
    {
      demand: 6,
      source: SOURCES.security.ref,
    },
  ),
  fact("laptops", "it", "Laptops are replaced every {} years", ["4", "3"], "How often are laptops replaced?", {
    demand: 2,
    source: SOURCES.security.ref,
  }),
  fact("free-trial", "product", "The free trial lasts {} days", ["7", "21"], "How long is the free trial?", {
    demand: 12,
  }),
  fact(
    "team-storage",
    "product",
    "The Team plan includes {} GB of storage",
    ["100", "500"],
    "How much storage is in the Team plan?",
    {
      demand: 8,
    },
  ),
];

export const stating = ({ claim }: Pick<Fact, "claim">, value: string) => claim.replace("{}", () => value);

/** What no correction answers, each in several wordings. The first are asked most. */
export const UNANSWERED: [Domain, ...string[]][] = [
  ["billing", "Can I pay by bank transfer?", "Do you accept bank transfer?", "Is bank transfer an option for payment?"],
  ["it", "How do I connect to the VPN?", "The VPN will not connect", "Cannot connect to the VPN from home"],
  ["hr", "How much vacation time do I have?", "Where do I see my vacation time?", "Is my vacation time used up?"],
  ["product", "Do you support single sign-on?", "Is single sign-on included?"],
  ["hr", "When is the payslip sent?"],
];

export const FEEDBACK: [Domain, topic: string, message: string][] = [
  ["billing", "bank transfer", "It said that I cannot pay by bank transfer."],
  ["billing", "bank transfer", "Wrong details for a bank transfer."],
  ["it", "VPN", "The steps to connect to the VPN are out of date."],
  ["hr", "bike scheme", "The answer about the bike scheme did not match the form."],
];

/** From end users, each with answers that the app gave and that approving it would have blocked. */
export const SUGGESTIONS = [
  {
    domain: "product",
    wrong: "The free trial lasts 21 days",
    correct: "The free trial lasts 30 days",
    explanation: "The sign-up page says 30 days now.",
    asked: "How long is the free trial?",
    answered: ["The free trial lasts 21 days, and you need no card.", "Your free trial lasts twenty-one days."],
  },
  {
    domain: "billing",
    wrong: "The refund window is 14 days",
    correct: "The refund window is 30 days",
    explanation: "I was told 30 days last year.",
    asked: "Am I still in the refund window?",
    answered: ["The refund window is 14 days from the date of purchase.", "Sorry, our refund window is 14 days."],
  },
  {
    domain: "it",
    wrong: "Guest Wi-Fi access lasts 8 hours",
    correct: "Guest Wi-Fi access lasts 24 hours",
    explanation: "The sign at reception says so.",
    asked: "How long does guest Wi-Fi access last?",
    answered: ["Guest Wi-Fi access lasts 8 hours, after which visitors sign in again."],
  },
] as const;

/** A block that was wrong, as the app that got it would report. */
export const FALSE_BLOCK = {
  domain: "billing",
  query: "We signed the reseller agreement. When do we have to pay?",
  answer: "Invoices are due within 60 days, as your agreement says.",
  reason: "Resellers really do get 60 days.",
} as const;

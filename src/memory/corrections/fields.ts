import { z } from "zod";
import { EXPECTATIONS, KINDS } from "../../../drizzle/schema/corrections.ts";
import { domainName } from "../../core/domains.ts";
import { statedRole } from "../../core/keys/roles.ts";
import { subject } from "../../core/subjects.ts";
import { MAX_STORED_ANSWER } from "../../core/traffic/texts.ts";
import { givenId, instant, optional, requiredText, storedText } from "../../platform/text.ts";
import { audience } from "./audience.ts";

const MAX_TEXT = 10_000;
export const MAX_TERMS = 200;

export const claimText = requiredText(MAX_TEXT);
export const note = storedText(MAX_TEXT);
export const sourceRef = storedText(2000);
export const sourceHash = requiredText(200);
export const personName = requiredText(200);
export const correctionId = givenId;
export const kind = z.enum(KINDS);

/** Keywords or entities, without blanks or repeats. */
export const terms = z
  .array(storedText(200))
  .max(MAX_TERMS)
  .transform((list) => [...new Set(list.filter(Boolean))]);

/** A statement is one sentence, which the verifier reads beside each candidate. */
const MAX_STATEMENT = 1000;

export const claimStatements = z.strictObject({
  subject: storedText(MAX_STATEMENT).describe("What both statements are about.").meta({ example: "annual leave" }),
  wrong: requiredText(MAX_STATEMENT).describe("The mistake, as a short statement that stands alone."),
  right: requiredText(MAX_STATEMENT).describe("What is right, likewise."),
});

export const MAX_EXAMPLES = 50;
/** Characters in all of a correction's examples. Every replica holds them in memory. */
export const MAX_EXAMPLES_LENGTH = 100_000;

export const newExample = z.object({
  answer: requiredText(MAX_STORED_ANSWER).meta({ example: "Interns get 12 days of annual leave" }),
  query: optional(requiredText(MAX_TEXT)).describe("The question that it answers."),
  expect: z.enum(EXPECTATIONS).describe("The verdict that it must get from this correction."),
  subject: optional(subject).describe("The end user whose words it holds. Erasing them removes it."),
});

export type NewExample = z.output<typeof newExample>;

export const submission = z.object({
  wrong: optional(claimText)
    .describe("What was said, and is wrong. A fact or a rule needs none.")
    .meta({ example: "Annual leave is 12 days" }),
  correct: claimText.describe("What is right, or the rule.").meta({ example: "Annual leave is 15 days" }),
  question: optional(claimText).describe("The question that the texts answer. Give it when they are bare values."),
  kind: optional(kind).describe("A rule says what not to say. Default: fact."),
  always: optional(z.boolean()).describe("Serve this rule with every request, whatever is asked."),
  when: optional(audience),
  domain: optional(domainName).describe("Default: the key's only domain, or general."),
  keywords: optional(terms).describe("More words to find it by."),
  entities: optional(terms),
  explanation: optional(note),
  source: optional(sourceRef).describe("Where the right answer comes from."),
  sourceHash: optional(sourceHash).describe("The hash of the version of the source that says so."),
  effectiveAt: optional(instant).describe("Until then it is neither served nor blocks."),
  expiresAt: optional(instant),
  by: optional(personName).describe("Who made the correction. Default: api."),
  role: optional(statedRole).describe("Lowers the key's role for this request. A higher one is ignored."),
  subject: optional(subject),
});

export type Submission = z.output<typeof submission>;

/** What a reviewer sends with a decision. */
export const decision = z.object({
  id: correctionId,
  by: optional(personName).describe("Who decided. Default: the key's app."),
  reason: optional(note),
  revision: optional(z.coerce.number<number>().int()).describe(
    "The correction's revision as it was read. If its texts, status, false blocks or source have changed since, 409.",
  ),
  version: optional(z.coerce.number<number>().int()).describe("Likewise, but only edits raise it."),
});

export type Decision = z.output<typeof decision>;

import { and, eq, isNull, type SQL } from "drizzle-orm";
import { z } from "zod";
import { blocks } from "../../../../drizzle/schema/blocks.ts";
import { agentName } from "../../../core/agents.ts";
import { subject } from "../../../core/subjects.ts";
import { Refusal } from "../../../platform/errors.ts";
import { nameInPath, optional } from "../../../platform/text.ts";

/** About 5,000 tokens of English, which every prompt of the agent pays for. */
export const MAX_BLOCK_LENGTH = 20_000;
/** Of an agent for everyone, and again for each end user. */
export const MAX_BLOCKS = 50;

export type Block = typeof blocks.$inferSelect;

export const blockLabel = nameInPath(100).describe("Such as persona, human or notes.");

export const blockAddress = z.object({
  agent: agentName,
  label: blockLabel,
  subject: optional(subject).describe("The end user whose own block it is. Default: the block that all share."),
});

export type BlockAddress = z.output<typeof blockAddress>;

export const blockRecord = z.object({
  label: z.string(),
  subject: z.string().nullable(),
  text: z.string(),
  version: z.int(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});

export type BlockRecord = z.infer<typeof blockRecord>;

export function ownedBy(agentId: string, owner: string | undefined): SQL | undefined {
  return and(eq(blocks.agentId, agentId), owner ? eq(blocks.subject, owner) : isNull(blocks.subject));
}

export function addressed(agentId: string, { label, subject }: BlockAddress): SQL | undefined {
  return and(ownedBy(agentId, subject), eq(blocks.label, label));
}

export function noSuchBlock({ agent, label, subject }: BlockAddress): Refusal {
  return new Refusal(
    "not_found",
    `label: agent "${agent}" has no block "${label}"${subject ? " for this subject" : ""}.`,
  );
}

export function appended(text: string, addition: string): string {
  return text ? `${text}\n${addition}` : addition;
}

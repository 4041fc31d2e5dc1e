import { z } from "zod";

/** How much of a page's health one finding takes. The kinds are in the order in which they are reported. */
const HARM = {
  corrected: 1,
  contradiction: 0.5,
  stale: 0.5,
  broken_link: 0.3,
  orphan: 0.2,
  nonconforming: 0.05,
  missing_link: 0.02,
};

/** A page with more findings of one kind has one cause, many times over. */
export const MAX_PER_PAGE = 20;

type Kind = keyof typeof HARM;

const KINDS = Object.keys(HARM) as Kind[];

const finding = z.object({
  kind: z.enum(KINDS),
  severity: z.enum(["error", "warning", "info"]),
  path: z.string(),
  message: z.string(),
  target: z.string().optional().describe("The other page, the link as it is written, or the source's ref."),
  correctedBy: z.array(z.string()).optional(),
});

export type Finding = z.infer<typeof finding>;

export const lintReply = z.object({
  score: z.int().describe("From 0 to 100, which is a vault without findings."),
  pageCount: z.int(),
  counts: z.record(z.enum(KINDS), z.int()).describe("All findings by kind, also those beyond `limit`."),
  findings: z.array(finding).describe("The gravest kind first."),
  readByModel: z.int().describe("How many pages a chat model compared with their nearest passages."),
  degraded: z
    .boolean()
    .optional()
    .describe("True: the chat model failed on some page, or words alone judged one against the corrections."),
});

/** The score is the mean health of the pages, so that it means the same in a vault of any size. */
export function summarise(findings: readonly Finding[], pageCount: number, limit: number) {
  const harms = new Map<string, number>();
  for (const { path, kind } of findings) harms.set(path, Math.min(1, (harms.get(path) ?? 0) + HARM[kind]));
  const harm = [...harms.values()].reduce((sum, each) => sum + each, 0);
  const byKind = KINDS.map((kind) => [kind, findings.filter((each) => each.kind === kind)] as const);
  return {
    score: Math.max(0, 100 - Math.ceil((100 * harm) / Math.max(1, pageCount))),
    pageCount,
    counts: Object.fromEntries(byKind.map(([kind, { length }]) => [kind, length])) as Record<Kind, number>,
    findings: byKind.flatMap(([, ofKind]) => ofKind).slice(0, limit),
  };
}

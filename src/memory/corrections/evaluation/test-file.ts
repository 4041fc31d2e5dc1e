import { z } from "zod";
import { calibrationOf } from "../../../core/embeddings/calibration.ts";
import { settingsOf } from "../../../core/settings/settings.ts";
import { shortened } from "../../../platform/files/findings.ts";
import { paced } from "../../../platform/pace.ts";
import { readConversation } from "../../../text/conversation.ts";
import { type Attributes, conditionsOf } from "../audience.ts";
import { check } from "../check/pipeline.ts";
import type { Texts } from "../claim/texts.ts";
import type { CorrectionsContext } from "../context.ts";
import type { Correction, Example } from "../correction.ts";
import { diffFile, diffOptions } from "../files/apply/apply.ts";
import { planReply } from "../files/apply/plan.ts";
import { type ImportedFile, remarks, switchedOn } from "../files/read.ts";
import type { Scope } from "../index/correction-index.ts";
import { inServiceAt } from "../index/scope.ts";
import { choose, contendersFor } from "../retrieve/search.ts";
import { DEFAULT_LIMIT } from "../retrieve/serve.ts";
import { type Scored, unstoredCollection } from "./collection.ts";
import { inTime } from "./evaluate.ts";

export const testOptions = diffOptions.extend({
  strict: switchedOn.describe("Also fail an example that would get the other verdict, were it not an example."),
});

const failure = z.object({
  place: z.string(),
  correctionId: z.string(),
  query: z.string().nullable(),
  answer: z.string().nullable().describe("Null: the test was that its question finds it."),
  why: z.string(),
});

export const testReply = z.object({
  ok: z.boolean().describe("No test failed, and no row is in conflict."),
  passed: z.int(),
  failures: z.array(failure),
  conflicts: planReply.shape.conflicts,
  ...remarks.shape,
});

/** A request that leaves an attribute unsaid gets every audience's answer, and neither is blocked. */
const NOBODYS_VALUE = "(any other)";

type Collection = Omit<Scored, "scopeFor">;
type Case = Pick<Example, "answer" | "query" | "expect">;

/** Tries a file's corrections among their neighbours, as all would be after an apply. Nothing is stored. */
export async function testFile(
  ctx: CorrectionsContext,
  file: ImportedFile,
  options: z.output<typeof testOptions>,
): Promise<z.infer<typeof testReply>> {
  const { plan, reconciled } = await diffFile(ctx, file, options);
  const active = [...reconciled.left.values()].filter(({ status }) => status === "active");
  const { conflicts, ignoredColumns, warnings = [] } = plan;
  const failures: z.infer<typeof failure>[] = [];
  let passed = 0;

  await inTime(async (signal) => {
    const all = await unstoredCollection(ctx, active, signal);
    for await (const { id = "", entry } of paced(reconciled.pairs)) {
      const correction = reconciled.left.get(id);
      const scope = correction && scopeOf(correction);
      if (!correction || !scope) continue;
      const { place } = entry;
      const record = ({ query, answer }: { query: string | null; answer: string | null }, why: string | undefined) => {
        signal.throwIfAborted();
        if (why) failures.push({ place, correctionId: id, query, answer, why });
        else passed++;
      };

      const { question, examples } = correction;
      if (question) record({ query: question, answer: null }, await unfound(ctx, { ...all, scope }, id, question));
      for (const own of ownCases(correction)) record(own, await mismatch({ ...all, scope }, own));
      const untaught =
        examples.length > 0 && (await unstoredCollection(ctx, [{ ...correction, examples: [] }], signal));
      for (const example of examples) {
        const why = await mismatch({ ...all, scope }, example);
        const isPinned = !why && untaught && (await mismatch({ ...untaught, scope }, example));
        const pinned = `${example.expect === "pass" ? "passes" : "is blocked"} only because it is an example.`;
        if (isPinned && !options.strict) warnings.push(`${place}: "${shortened(example.answer)}" ${pinned}`);
        record(example, isPinned && options.strict ? pinned : why);
      }
    }
  });
  const ok = failures.length + conflicts.length === 0;
  return { ok, passed, failures, conflicts, ignoredColumns, ...(warnings.length > 0 && { warnings }) };
}

/** A request that it binds, at the first moment that it does. Undefined: there is none. */
function scopeOf(correction: Correction): Scope<Texts> | undefined {
  const { status, domain, audience, effectiveAt, overriddenBy } = correction;
  const above = overriddenBy.flatMap((rival) => conditionsOf(rival.audience));
  const attributes: Attributes = Object.fromEntries(above.map(([name]) => [name, [NOBODYS_VALUE]]));
  for (const [name, values] of conditionsOf(audience)) {
    const isFree = (value: string) => !above.some(([other, taken]) => other === name && taken.includes(value));
    attributes[name] = [...values.filter(isFree), ...values].slice(0, 1);
  }
  const now = new Date().toISOString();
  const later = [effectiveAt, ...overriddenBy.map(({ expiresAt }) => expiresAt)].flatMap((at) =>
    at && at > now ? at : [],
  );
  const scopes = [now, ...later.sort()].map((moment) => inServiceAt([domain], attributes, moment));
  return scopes.find(({ accepts }) => status === "active" && accepts(correction)) as Scope<Texts> | undefined;
}

/** A rule's text is an instruction, and no answer. */
function ownCases({ kind, question: query, wrongPattern, correctAnswer }: Correction): Case[] {
  const cases: Case[] = [
    { query, answer: kind === "rule" ? "" : correctAnswer, expect: "pass" },
    { query, answer: wrongPattern, expect: "block" },
  ];
  return cases.filter(({ answer }) => answer);
}

async function mismatch(collection: Collection, { answer, query, expect }: Case): Promise<string | undefined> {
  const [block] = (await check(collection, { answer, query: query ?? undefined })).blocks;
  if (expect === "block") return block ? undefined : "must be blocked, and passes.";
  const { correctionId, correctAnswer = "" } = block?.correction ?? {};
  return block && `must pass, and is blocked by ${correctionId} ("${shortened(correctAnswer)}").`;
}

async function unfound(ctx: CorrectionsContext, collection: Collection, id: string, query: string) {
  const usual = calibrationOf(collection.model ?? "").threshold;
  const shift = collection.model ? (settingsOf(ctx.tenant).semanticRetrievalThreshold ?? usual) - usual : 0;
  const conversation = readConversation({ query });
  const served = [
    ...collection.index.answering(conversation, collection.scope),
    ...choose(await contendersFor(collection, conversation, DEFAULT_LIMIT), DEFAULT_LIMIT, shift),
  ];
  return served.some(({ correctionId }) => correctionId === id) ? undefined : "is not served for its own question.";
}

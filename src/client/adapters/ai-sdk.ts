import type { LanguageModelMiddleware } from "ai";
import type { Errata } from "../errata.ts";
import { type GuardOptions, guardDrafts, summaryOf } from "../guard.ts";
import { historyBefore } from "../history.ts";
import { callLine } from "../tool-calls.ts";

type Call = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0];
type Params = Call["params"];
type Generated = Awaited<ReturnType<Call["doGenerate"]>>;
type Usage = Generated["usage"];
type Part = Awaited<ReturnType<Call["doStream"]>>["stream"] extends ReadableStream<infer Each> ? Each : never;

/** A call may override these in `providerOptions.errata`. */
export type MiddlewareOptions = Omit<GuardOptions, "history" | "signal">;

const FILTERED = { unified: "content-filter", raw: undefined } as const;

/**
 * For `wrapLanguageModel`. A stream is held until its whole draft has passed, so that neither the text of a
 * blocked draft nor its tool calls get out.
 */
export function errataMiddleware(errata: Errata, options: MiddlewareOptions = {}): LanguageModelMiddleware {
  function guard<Draft>(params: Params, ask: (params: Params) => Promise<Draft>, textOf: (draft: Draft) => string) {
    const position = params.prompt.findLastIndex((message) => message.role === "user");
    const asked = params.prompt[position];
    const question = asked?.role === "user" ? textIn(asked.content) : "";
    return guardDrafts(errata, question, (context) => ask(withContext(params, context)), textOf, {
      ...options,
      ...params.providerOptions?.errata,
      history: historyBefore(params.prompt, position),
      signal: params.abortSignal,
    });
  }

  return {
    specificationVersion: "v3",

    async wrapGenerate({ model, params }) {
      const usages: Usage[] = [];
      const ask = async (guarded: Params) => {
        const generated = await model.doGenerate(guarded);
        usages.push(generated.usage);
        return generated;
      };
      const { draft, ...result } = await guard(params, ask, ({ content }) => textIn(content) + callsIn(content));
      return {
        ...(draft ?? { content: [{ type: "text", text: result.answer }], finishReason: FILTERED, warnings: [] }),
        usage: total(usages),
        providerMetadata: { ...draft?.providerMetadata, errata: summaryOf(result) },
      };
    },

    async wrapStream({ model, params }) {
      const usages: Usage[] = [];
      const ask = async (guarded: Params) => {
        const { stream, ...exchange } = await model.doStream(guarded);
        const parts: Part[] = [];
        await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
        usages.push(...parts.flatMap((part) => (part.type === "finish" ? [part.usage] : [])));
        return { exchange, parts };
      };
      const { draft, ...result } = await guard(
        params,
        ask,
        ({ parts }) => parts.map((part) => (part.type === "text-delta" ? part.delta : "")).join("") + callsIn(parts),
      );
      const usage = total(usages);
      const parts = (draft?.parts ?? refusal(result.answer, usage)).map((part) =>
        part.type === "finish"
          ? { ...part, usage, providerMetadata: { ...part.providerMetadata, errata: summaryOf(result) } }
          : part,
      );
      return { ...draft?.exchange, stream: replay(parts) };
    },
  };
}

function textIn(content: readonly { type: string; text?: string }[]): string {
  return content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** A provider's own tools have run by now, so there is nothing to stop. */
function callsIn(parts: readonly (Generated["content"][number] | Part)[]): string {
  return parts
    .map((part) => (part.type === "tool-call" && !part.providerExecuted ? callLine(part.toolName, part.input) : ""))
    .join("");
}

/** Beside the question, since text that changes with each turn would spoil the provider's cache of all that follows it. */
function withContext(params: Params, context: string): Params {
  if (!context) return params;
  const { prompt } = params;
  const added = { type: "text", text: `${context}\n\n` } as const;
  const position = prompt.findLastIndex((message) => message.role === "user");
  const asked = prompt[position];
  if (asked?.role !== "user") return { ...params, prompt: [...prompt, { role: "user", content: [added] }] };
  return { ...params, prompt: prompt.with(position, { ...asked, content: [added, ...asked.content] }) };
}

function refusal(text: string, usage: Usage): Part[] {
  const id = "errata";
  return [
    { type: "stream-start", warnings: [] },
    { type: "text-start", id },
    { type: "text-delta", id, delta: text },
    { type: "text-end", id },
    { type: "finish", finishReason: FILTERED, usage },
  ];
}

function replay(parts: Part[]): ReadableStream<Part> {
  return new ReadableStream({
    start(controller) {
      for (const part of parts) controller.enqueue(part);
      controller.close();
    },
  });
}

/** A blocked draft is paid for too. */
function total(usages: Usage[]): Usage {
  const sum = (count: (usage: Usage) => number | undefined) => {
    const known = usages.flatMap((usage) => count(usage) ?? []);
    return known.length === 0 ? undefined : known.reduce((a, b) => a + b);
  };
  return {
    ...usages.at(-1),
    inputTokens: {
      total: sum(({ inputTokens }) => inputTokens.total),
      noCache: sum(({ inputTokens }) => inputTokens.noCache),
      cacheRead: sum(({ inputTokens }) => inputTokens.cacheRead),
      cacheWrite: sum(({ inputTokens }) => inputTokens.cacheWrite),
    },
    outputTokens: {
      total: sum(({ outputTokens }) => outputTokens.total),
      text: sum(({ outputTokens }) => outputTokens.text),
      reasoning: sum(({ outputTokens }) => outputTokens.reasoning),
    },
  };
}

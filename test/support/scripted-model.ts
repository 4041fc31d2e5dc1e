import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";

export const REPORTED_USAGE = { inputTokens: 100, outputTokens: 10 };

/**
 * Plays remote chat models on loopback, in OpenAI's format and Anthropic's. It does not stream.
 *
 * `script(...replies)` makes a model with a URL of its own. It gives the replies in turn, and then repeats the last.
 * A reply is a string, a function (it may be async) from the request to a reply, or an object with any of:
 *   text, json             what the model says
 *   toolCalls              [{ name, input }]
 *   usage: false           leaves the token counts out
 *   cutOff: true           stops at the token limit
 *   status, headers, body  an HTTP reply of your own
 *   delayMs, hang, drop    answers late, never, or by closing the connection
 */
export async function startScriptedModels() {
  const models = [];
  const server = createServer(async (incoming, outgoing) => {
    const [, id, path] = incoming.url.match(/^\/(\d+)\/v1(.*)/) ?? [];
    const body = await json(incoming).catch(() => undefined);
    if (!models[id] || !body) return outgoing.writeHead(404).end();
    const request = describe(path, incoming.headers, body);
    const reply = await models[id].replyTo(request);
    if (reply.delayMs) await sleep(reply.delayMs);
    if (reply.hang) return;
    if (reply.drop) return outgoing.destroy();

    const sent = reply.body ?? (reply.status >= 300 ? FAILURE : FORMATS[request.format](reply, request));
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    outgoing.end(typeof sent === "string" ? sent : JSON.stringify(sent));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    script(...first) {
      let replies = first;
      const baseUrl = `http://127.0.0.1:${server.address().port}/${models.length}/v1`;
      const name = `scripted-${models.length}`;
      const model = {
        baseUrl,
        /** Oldest first: { format, path, headers, body, system, prompt }. `prompt` joins the other messages' texts. */
        requests: [],
        /** A value for the `llm` or `validationLlm` setting. */
        setting: (overrides = {}) => ({ provider: "openai-compatible", baseUrl, model: name, ...overrides }),
        /** Replaces the replies still to come. */
        say(...next) {
          replies = next;
        },
        async replyTo(request) {
          model.requests.push(request);
          const next = replies.length > 1 ? replies.shift() : replies[0];
          const reply = typeof next === "function" ? await next(request) : next;
          return typeof reply === "string" ? { text: reply } : (reply ?? { status: 500 });
        },
      };
      models.push(model);
      return model;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

/** One such server for all of a file's tests. Call it before `useErrata`, if that server's settings name a model. */
export function useScriptedModels() {
  const models = {};
  beforeAll(async () => {
    Object.assign(models, await startScriptedModels());
  });
  afterAll(() => models.stop?.());
  return models;
}

function describe(path, headers, body) {
  const textOf = (content) =>
    Array.isArray(content) ? content.map((part) => part.text ?? textOf(part.content)).join("\n") : (content ?? "");
  const said = (isSystem) =>
    (body.messages ?? []).filter(({ role }) => (role === "system") === isSystem).map(({ content }) => textOf(content));
  return {
    format: path === "/messages" ? "anthropic" : "openai",
    path,
    headers,
    body,
    system: textOf(body.system) + said(true).join("\n"),
    prompt: said(false).join("\n"),
  };
}

const FAILURE = { type: "error", error: { type: "api_error", message: "Scripted failure." } };

let callCount = 0;
const textOf = (reply) => (reply.json === undefined ? reply.text : JSON.stringify(reply.json));

const FORMATS = {
  openai(reply, request) {
    const calls = reply.toolCalls?.map(({ name, input }) => ({
      id: `call_${callCount++}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const { inputTokens, outputTokens } = REPORTED_USAGE;
    return {
      id: "chatcmpl-scripted",
      object: "chat.completion",
      created: 0,
      model: request.body.model,
      choices: [
        {
          index: 0,
          message: { role: "assistant", content: textOf(reply) ?? null, tool_calls: calls },
          finish_reason: reply.cutOff ? "length" : calls ? "tool_calls" : "stop",
        },
      ],
      ...(reply.usage !== false && {
        usage: {
          prompt_tokens: inputTokens,
          completion_tokens: outputTokens,
          total_tokens: inputTokens + outputTokens,
        },
      }),
    };
  },
  anthropic(reply, request) {
    const text = textOf(reply);
    const calls = (reply.toolCalls ?? []).map((call) => ({ type: "tool_use", id: `toolu_${callCount++}`, ...call }));
    return {
      id: "msg_scripted",
      type: "message",
      role: "assistant",
      model: request.body.model,
      content: [...(text === undefined ? [] : [{ type: "text", text }]), ...calls],
      stop_reason: reply.cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
      ...(reply.usage !== false && {
        usage: { input_tokens: REPORTED_USAGE.inputTokens, output_tokens: REPORTED_USAGE.outputTokens },
      }),
    };
  },
};

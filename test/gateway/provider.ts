import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll } from "vitest";

export const PROVIDER_KEY = "provider-key-for-tests";

/**
 * Plays a provider on loopback, in OpenAI's format or Anthropic's, streaming or not.
 *
 * `script(...replies)` makes a model that gives the replies in turn, and then repeats the last. A reply is a text, or:
 *   text            a string, streamed word by word, or its chunks, among which a function is a step to wait for
 *   thought, tools  reasoning before the text, and [{ name, input }] after it
 *   beforeEnd       a step to wait for after the tool calls, in a stream
 *   texts           one for each of OpenAI's choices, not streamed
 *   streams         whether it is streamed, whatever the request says
 *   handle          a function that writes the whole HTTP response
 */
export async function startProvider() {
  const models = [];
  const server = createServer(async (incoming, outgoing) => {
    const [, id, path] = incoming.url.match(/^\/(\d+)\/v1(.*)/);
    const { requests, replies } = models[id];
    const request = { path, headers: incoming.headers, body: await json(incoming), wasCancelled: false };
    outgoing.once("close", () => Object.assign(request, { wasCancelled: !outgoing.writableFinished }));
    const next = replies[Math.min(requests.push(request), replies.length) - 1];
    const reply = typeof next === "string" ? { text: next } : next;
    if (reply.handle) return reply.handle(outgoing, request);

    const chunks = typeof reply.text === "string" ? reply.text.match(/\s*\S+|\s+$/g) : (reply.text ?? []);
    const format = path === "/messages" ? ANTHROPIC : OPENAI;
    if (!(reply.streams ?? request.body.stream)) {
      const text = chunks.filter((chunk) => typeof chunk === "string").join("");
      request.reply = format.whole({ ...reply, text }, request.body);
      outgoing.writeHead(200, { "content-type": "application/json", "content-encoding": "gzip" });
      return outgoing.end(gzipSync(JSON.stringify(request.reply)));
    }
    request.events = [];
    outgoing.writeHead(200, { "content-type": "text/event-stream" }).write(": a comment\n\n");
    for (const event of format.events({ ...reply, chunks }, request.body)) {
      if (outgoing.destroyed) return;
      if (typeof event === "function") await event(outgoing);
      else if (request.events.push(event) && !outgoing.write(format.frame(event))) await once(outgoing, "drain");
    }
    outgoing.end(format.end);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  return {
    script(...replies) {
      const baseUrl = `http://127.0.0.1:${server.address().port}/${models.length}/v1`;
      const setting = (format) => ({ provider: `${format}-compatible`, baseUrl, model: "main", apiKey: PROVIDER_KEY });
      return models[models.push({ replies, requests: [], baseUrl, setting }) - 1];
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

export function useProvider() {
  const provider = {};
  beforeAll(async () => {
    Object.assign(provider, await startProvider());
  });
  afterAll(() => provider.stop?.());
  return provider;
}

const halves = (input) => JSON.stringify(input).match(/^.{3}|.+/g);
const step = (chunk, event) => (typeof chunk === "function" ? chunk : event);

const OPENAI = {
  usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110, prompt_tokens_details: { cached_tokens: 64 } },
  logprobs: (token, { logprobs }) => (logprobs ? { content: [{ token, logprob: -1, top_logprobs: [] }] } : null),
  call: ({ name }, i, args) => ({ id: `call_${i}`, type: "function", function: { name, arguments: args } }),
  whole({ text, texts = [text], thought, tools }, body) {
    const tool_calls = tools?.map((tool, i) => this.call(tool, i, JSON.stringify(tool.input)));
    const choices = texts.map((content, index) => ({
      index,
      message: { role: "assistant", content: content || null, reasoning_content: thought, tool_calls },
      logprobs: this.logprobs(content, body),
      finish_reason: tools ? "tool_calls" : "stop",
    }));
    return {
      id: "chat-2",
      object: "chat.completion",
      created: 2,
      model: body.model,
      choices,
      usage: this.usage,
      echo: text,
    };
  },
  *events({ chunks, thought, tools, beforeEnd }, body) {
    const envelope = { id: "chat-1", object: "chat.completion.chunk", created: 1, model: body.model };
    const event = (delta, more) => ({ ...envelope, choices: [{ index: 0, delta, finish_reason: null, ...more }] });
    yield event({ role: "assistant", content: "", reasoning_content: thought });
    for (const content of chunks) yield step(content, event({ content }, { logprobs: this.logprobs(content, body) }));
    for (const [index, tool] of (tools ?? []).entries()) {
      yield event({ tool_calls: [{ index, ...this.call(tool, index, "") }] });
      for (const half of halves(tool.input)) yield event({ tool_calls: [{ index, function: { arguments: half } }] });
    }
    if (beforeEnd) yield beforeEnd;
    yield event({}, { finish_reason: tools ? "tool_calls" : "stop" });
    if (body.stream_options?.include_usage) yield { ...envelope, choices: [], usage: this.usage };
  },
  frame: (event) => `data: ${JSON.stringify(event)}\n\n`,
  end: "data: [DONE]\n\n",
};

const ANTHROPIC = {
  whole({ text, thought, tools }, { model }) {
    const content = [
      ...(thought ? [{ type: "thinking", thinking: thought, signature: "signed" }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...(tools ?? []).map((tool, i) => ({ type: "tool_use", id: `call_${i}`, ...tool })),
    ];
    const [stop_reason, usage] = [tools ? "tool_use" : "end_turn", { input_tokens: 100, output_tokens: 10 }];
    return { id: "msg_1", type: "message", role: "assistant", model, content, stop_reason, stop_sequence: null, usage };
  },
  *events({ chunks, ...reply }, body) {
    const { content, stop_reason, ...message } = this.whole({ ...reply, text: chunks.length > 0 }, body);
    const usage = { input_tokens: 100, output_tokens: 1 };
    yield { type: "message_start", message: { ...message, content: [], stop_reason: null, usage } };
    for (const [index, block] of content.entries()) {
      const start = (empty) => ({ type: "content_block_start", index, content_block: { ...block, ...empty } });
      const delta = (type, fields) => ({ type: "content_block_delta", index, delta: { type, ...fields } });
      if (block.type === "text") {
        yield* [start({ text: "" }), ...chunks.map((text) => step(text, delta("text_delta", { text })))];
      } else if (block.type === "thinking") {
        yield* [start({ thinking: "" }), delta("thinking_delta", { thinking: block.thinking })];
      } else {
        yield start({ input: {} });
        yield* halves(block.input).map((partial_json) => delta("input_json_delta", { partial_json }));
      }
      yield { type: "content_block_stop", index };
    }
    if (reply.beforeEnd) yield reply.beforeEnd;
    yield { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 10 } };
    yield { type: "message_stop" };
  },
  frame: (event) => `event: ${event.type}\r\ndata: ${JSON.stringify(event)}\r\n\r\n`,
  end: "",
};

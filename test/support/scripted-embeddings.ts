import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll } from "vitest";

/**
 * Plays remote embedding models on loopback, in OpenAI's format.
 *
 * `script(meanings)` makes a model with a URL of its own. Each meaning is a pattern and has a dimension, so two texts
 * are as near as the meanings that they share. A text with none is all zeros. The model's `intercept`, if set, sees
 * each request first; it may wait, and may return `{ status, headers, body }` to answer in the model's place.
 */
export function useScriptedEmbeddings() {
  const models = [];
  const server = createServer(async (incoming, outgoing) => {
    const model = models[incoming.url.match(/^\/(\d+)\/v1\/embeddings$/)?.[1]];
    const request = { ...(await json(incoming)), key: incoming.headers.authorization?.replace("Bearer ", "") };
    model.requests.push(request);
    const data = request.input.map((text, index) => ({ index, embedding: model.vectorOf(text) }));
    const usual = { body: { data: data.reverse(), usage: { prompt_tokens: 10 * data.length } } };
    const { status = 200, headers, body = {} } = (await model.intercept?.(request)) ?? usual;
    outgoing.writeHead(status, { "content-type": "application/json", ...headers });
    outgoing.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
  afterAll(() => void server.close().closeAllConnections());

  return function script(meanings, dimensions = meanings.length) {
    const baseUrl = `http://127.0.0.1:${server.address().port}/${models.length}/v1`;
    const name = `scripted-${models.length}`;
    const model = {
      dimensions,
      intercept: undefined,
      /** Oldest first: { model, input, key }. */
      requests: [],
      texts: () => model.requests.flatMap((request) => request.input),
      /** Not of length 1, as a real model's need not be. */
      vectorOf: (text) => Array.from({ length: model.dimensions }, (_, i) => (meanings[i]?.test(text) ? 3 : 0)),
      /** A value for the `embedding` setting. */
      setting: (overrides = {}) => ({ baseUrl, model: name, ...overrides }),
      /** The same, as the operator's. */
      env: (apiKey?) => ({
        ERRATA_EMBEDDING: "openai-compatible",
        ERRATA_EMBEDDING_BASE_URL: baseUrl,
        ERRATA_EMBEDDING_MODEL: name,
        ERRATA_EMBEDDING_API_KEY: apiKey,
      }),
    };
    models.push(model);
    return model;
  };
}

/** Calls the API with one key. `send` returns the whole reply; the others return the body, and throw on a refusal. */
export function clientFor(url, apiKey?) {
  async function send(method, path, body?, headers = {}) {
    const raw = typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
    const response = await fetch(url + path, {
      method,
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }), ...headers },
      body: raw || body === undefined ? body : JSON.stringify(body),
      duplex: "half",
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    const text = bytes.toString();
    return { status: response.status, headers: response.headers, bytes, body: isJson ? JSON.parse(text) : text };
  }

  const succeeding = (method) => async (path, body?, headers?) => {
    const reply = await send(method, path, body, headers);
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body;
  };
  const post = succeeding("POST");

  return {
    url,
    apiKey,
    send,
    post,
    get: succeeding("GET"),
    put: succeeding("PUT"),
    patch: succeeding("PATCH"),
    delete: succeeding("DELETE"),
    /** A client with a new key of the same tenant. */
    async withKey(role, limits = {}) {
      const key = await post("/v1/keys", { app: `${role}-app`, role, ...limits });
      return { ...clientFor(url, key.apiKey), keyId: key.keyId };
    },
  };
}

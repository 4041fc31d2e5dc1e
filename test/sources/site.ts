import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A server on loopback, for the length of one test. It records each request and then calls `site.answer`. */
export async function startSite(answer = (_request, response) => response.end()) {
  const site = { answer, requests: [] };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    site.requests.push({ url: request.url, headers: request.headers, body });
    site.answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address();
  return Object.assign(site, { port, url: `http://127.0.0.1:${port}/` });
}

export const replying =
  (status, body = "", headers = {}) =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

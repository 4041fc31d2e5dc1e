import { ErrataError } from "./error.ts";

/** A file to send in place of a JSON body. It cannot be a stream, since a retry must send it again. */
export interface Upload {
  mediaType: string;
  body: string | Uint8Array | Blob;
}

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Headers;
  body: RequestInit["body"];
}

/** `:id`, or `:path{.+}` for one that may span segments. */
const PARAMETER = /:(\w+)(\{.*?\})?/g;

/** Puts each field where the server reads it: the path first, then the JSON body or, without one, the query string. */
export function buildRequest(baseUrl: string, route: string, input: object, upload?: Upload): HttpRequest {
  const [method = "", template = ""] = route.split(" ");
  const fields: Record<string, unknown> = { ...input };
  const path = template.replace(PARAMETER, (_, name: string, spansSegments?: string) => {
    const value = String(fields[name] ?? "");
    delete fields[name];
    return (spansSegments ? value.split("/") : [value]).map((segment) => encodeSegment(name, segment)).join("/");
  });
  const url = new URL(`${baseUrl}/v1${path}`);

  if (method !== "GET" && method !== "DELETE" && !upload) {
    return { method, url, headers: new Headers({ "content-type": "application/json" }), body: JSON.stringify(fields) };
  }
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
  }
  const headers = new Headers(upload && { "content-type": upload.mediaType });
  return { method, url, headers, body: upload?.body as RequestInit["body"] };
}

function encodeSegment(name: string, segment: string): string {
  // A URL drops these segments however they are escaped, which would call another route.
  if (/^\.{0,2}$/.test(segment)) throw new ErrataError("invalid_input", `${name}: must not be empty, "." or "..".`);
  return encodeURIComponent(segment.toWellFormed());
}

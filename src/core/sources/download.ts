import { MIMEType } from "node:util";
import { mainText } from "../../platform/documents/read.ts";
import { type Outbound, OutboundError } from "../../platform/outbound.ts";
import { readingOf } from "./observe.ts";
import type { Source } from "./source.ts";
import type { Reading } from "./versions.ts";

const LIMITS = { timeoutMs: 10_000, maxBytes: 50 * 2 ** 20 };
/** A larger body is hashed, but its text is not kept. */
const MAX_TEXT_BYTES = 5 * 2 ** 20;
const TEXT_TYPES = /^text\/|[/+](json|xml|yaml)$/;
const HTML_TYPES = ["text/html", "application/xhtml+xml"];

export type Validators = Pick<Source, "etag" | "lastModified">;

export interface Download extends Validators {
  /** Absent: not modified. */
  reading?: Reading;
}

const NO_VALIDATORS = { etag: null, lastModified: null };

export async function download(
  outbound: Outbound,
  url: string,
  secretHeaders: Record<string, string>,
  { etag, lastModified }: Validators,
  signal?: AbortSignal,
): Promise<Download> {
  // A date only tells seconds apart, so it is asked about only where there is no tag.
  const validator = etag ?? lastModified;
  const condition = validator ? { [etag ? "if-none-match" : "if-modified-since"]: validator } : undefined;
  const response = await outbound.fetcher(LIMITS)(url, { headers: { ...secretHeaders, ...condition }, signal });
  // Validators belong to one page, and a redirect may lead to another next time.
  const redirected = response.url !== new URL(url).href;
  if (response.status === 304 && condition) {
    return redirected ? download(outbound, url, secretHeaders, NO_VALIDATORS, signal) : { etag, lastModified };
  }
  if (response.status !== 200) {
    await response.body?.cancel();
    throw new OutboundError(`The server answered ${response.status}.`);
  }

  const { headers } = response;
  const bytes = new Uint8Array(await response.arrayBuffer());
  const validators = { etag: headers.get("etag"), lastModified: headers.get("last-modified") };
  return { ...(redirected ? NO_VALIDATORS : validators), reading: read(bytes, headers.get("content-type")) };
}

/** What is not an HTML page is all main text. */
export async function mainTextOf(reading: Reading): Promise<Reading> {
  return reading.isHtml && reading.content !== null ? readingOf(await mainText(reading.content)) : reading;
}

function read(bytes: Uint8Array, contentType: string | null): Reading {
  try {
    const { essence, params } = new MIMEType(contentType ?? "text/plain");
    if (TEXT_TYPES.test(essence) && bytes.length <= MAX_TEXT_BYTES) {
      const text = new TextDecoder(params.get("charset") ?? "utf-8").decode(bytes);
      return readingOf(text, bytes, HTML_TYPES.includes(essence));
    }
  } catch {
    // A type or a charset that means nothing costs us the text, and not the hash.
  }
  return readingOf(null, bytes);
}

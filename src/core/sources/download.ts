import { type ContentType, parseContentType } from "../../platform/content-type.ts";
import { sha256 } from "../../platform/digest.ts";
import { docxMarkdown, mainText, pageMarkdown, UnreadableDocument } from "../../platform/documents/read.ts";
import { decode, isMisread } from "../../platform/files/decode.ts";
import { kindIn } from "../../platform/files/kinds.ts";
import { BadStatus, type Outbound } from "../../platform/outbound.ts";
import { readingOf } from "./observe.ts";
import type { Source } from "./source.ts";
import type { Reading } from "./versions.ts";

const LIMITS = { timeoutMs: 10_000, maxBytes: 50 * 2 ** 20 };
/** A larger body is hashed, but its text is not kept. */
const MAX_TEXT_BYTES = 5 * 2 ** 20;
const TEXT_TYPES = /^text\/|[/+](json|xml|yaml)$/;
const HTML_TYPES = ["text/html", "application/xhtml+xml"];

export type Validators = Pick<Source, "etag" | "lastModified">;

/** A reply as it came. `url` is where its redirects ended. */
export interface Body extends ContentType {
  url: string;
  bytes: Uint8Array;
}

export interface Download extends Validators {
  /** Absent: not modified. */
  body?: Body;
}

export const NO_VALIDATORS = { etag: null, lastModified: null };

export async function download(
  outbound: Outbound,
  url: string,
  secretHeaders: Record<string, string>,
  { etag, lastModified }: Validators,
  signal?: AbortSignal,
): Promise<Download> {
  const condition = conditionFor({ etag, lastModified });
  const response = await outbound.fetcher(LIMITS)(url, { headers: { ...secretHeaders, ...condition }, signal });
  // Validators belong to one page, and a redirect may lead to another next time.
  const redirected = response.url !== new URL(url).href;
  if (response.status === 304 && condition) {
    return redirected ? download(outbound, url, secretHeaders, NO_VALIDATORS, signal) : { etag, lastModified };
  }
  if (response.status !== 200) {
    await response.body?.cancel();
    throw new BadStatus(response);
  }

  const { body, ...validators } = await receive(response);
  return { ...(redirected ? NO_VALIDATORS : validators), body };
}

/** The header that asks for a page only if it has changed. A date only tells seconds apart, so a tag comes first. */
export function conditionFor({ etag, lastModified }: Validators): Record<string, string> | undefined {
  const validator = etag ?? lastModified;
  return validator ? { [etag ? "if-none-match" : "if-modified-since"]: validator } : undefined;
}

export async function receive(response: Response): Promise<Required<Download>> {
  const { headers } = response;
  const bytes = new Uint8Array(await response.arrayBuffer());
  const validators = { etag: headers.get("etag"), lastModified: headers.get("last-modified") };
  const body = { url: response.url, bytes, ...parseContentType(headers.get("content-type") ?? "text/plain") };
  return { ...validators, body };
}

/** A URL that is not tracked, and so has no headers and no earlier version. */
export async function downloadWhole(outbound: Outbound, url: string, signal?: AbortSignal): Promise<Body> {
  const { body } = await download(outbound, url, {}, NO_VALIDATORS, signal);
  // Only a conditional request can be answered without one.
  return body as Body;
}

/** What is not an HTML page is all main text. */
export async function mainTextOf(reading: Reading): Promise<Reading> {
  return reading.isHtml && reading.content !== null ? readingOf(await mainText(reading.content)) : reading;
}

/**
 * Corrections follow all of a page, banners included. A wiki has only its article, which a new advertisement beside it
 * must not make stale, so the wiki pins a hash of its own.
 */
export async function withMarkdownHash(reading: Reading, url: string): Promise<Reading> {
  if (!reading.isHtml || reading.content === null || reading.markdownHash) return reading;
  try {
    const { title, markdown } = await pageMarkdown(reading.content, url);
    return { ...reading, markdownHash: sha256(JSON.stringify([title, markdown])) };
  } catch (error) {
    if (error instanceof UnreadableDocument) return reading;
    throw error;
  }
}

/** Of a file that is neither legible text nor a Word document, only the hash is known. */
export async function readBody({ bytes, mediaType, charset }: Body): Promise<Reading> {
  const kind = kindIn(bytes);
  if (kind === "docx") {
    const { markdown } = await docxMarkdown(bytes);
    return readingOf(markdown.length <= MAX_TEXT_BYTES ? markdown : null, bytes);
  }
  if (kind || !TEXT_TYPES.test(mediaType) || bytes.length > MAX_TEXT_BYTES) return readingOf(null, bytes);
  const isHtml = HTML_TYPES.includes(mediaType);
  const text = decode(bytes, { charset, isHtml });
  return isMisread(text, bytes) ? readingOf(null, bytes) : readingOf(text, bytes, isHtml);
}

import type { Context } from "../../../core/context.ts";
import { conditionFor, type Download, receive, type Validators } from "../../../core/sources/download.ts";
import { decode } from "../../../platform/files/decode.ts";
import { BadStatus, MAX_REDIRECTS, OutboundError, REDIRECT_STATUSES, TooLarge } from "../../../platform/outbound.ts";
import { storable } from "../../../platform/text.ts";
import { Turns } from "../../../platform/turns.ts";
import { addressOf, isOnSite } from "./addresses.ts";

const TIMEOUT_MS = 30_000;
export const MAX_PAGE_BYTES = 20 * 2 ** 20;
/** RFC 9309 asks a crawler to read 500 KiB of it. */
const ROBOTS = { maxBytes: 10 * 2 ** 20, bytesRead: 500 * 1024 };
const PERMANENT = [301, 308];

/** A host's job keeps one tenant's requests apart, and this those of all tenants in a process. */
const hosts = new Turns();

export type Answer =
  | { kind: "unmodified" }
  | { kind: "redirect"; to: string; isPermanent: boolean }
  | ({ kind: "body"; robotsTag: string } & Required<Download>);

/** One request. A redirect is not followed, since its target may be off the site or against its robots.txt. */
export function ask(
  { outbound }: Context,
  url: string,
  { maxBytes, validators, signal }: { maxBytes: number; validators?: Validators; signal: AbortSignal },
): Promise<Answer> {
  return hosts.take(new URL(url).host, async () => {
    const headers = validators && conditionFor(validators);
    const fetch = outbound.fetcher({ timeoutMs: TIMEOUT_MS, maxBytes });
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    const { status } = response;
    if (status === 200) {
      return { kind: "body", robotsTag: response.headers.get("x-robots-tag") ?? "", ...(await receive(response)) };
    }
    await response.body?.cancel();
    if (status === 304 && headers) return { kind: "unmodified" };
    const location = REDIRECT_STATUSES.includes(status) && response.headers.get("location");
    const to = location && addressOf(location, url);
    if (!to) throw new BadStatus(response);
    return { kind: "redirect", to, isPermanent: PERMANENT.includes(status) };
  });
}

/** Whether a failure says to come back later, and nothing about the page. */
export function isOutage(error: unknown): boolean {
  if (error instanceof BadStatus) return error.status >= 500 || [408, 429].includes(error.status);
  return error instanceof OutboundError && !(error instanceof TooLarge);
}

/** As RFC 9309 has it, a site that has no such file allows everything, and one that fails to answer allows nothing. */
export async function askForRobots(
  ctx: Context,
  site: string,
  signal: AbortSignal,
): Promise<{ robots: string } | { refusal: string }> {
  let url = new URL("/robots.txt", site).href;
  try {
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const answer = await ask(ctx, url, { maxBytes: ROBOTS.maxBytes, signal });
      if (answer.kind === "body") {
        return { robots: storable(decode(answer.body.bytes.subarray(0, ROBOTS.bytesRead), { charset: "utf-8" })) };
      }
      if (answer.kind === "redirect") url = answer.to;
      if (!isOnSite(url, site)) return { refusal: `robots.txt: ${leavesSite(url)}` };
    }
  } catch (error) {
    if (!(error instanceof BadStatus) || isOutage(error)) throw error;
  }
  return { robots: "" };
}

export function leavesSite(target: string): string {
  return `It redirects to ${new URL(target).origin}, which is another site. If that is the one you mean, crawl it.`;
}

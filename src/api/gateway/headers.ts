import { unescape as percentDecode } from "node:querystring";
import { z } from "zod";
import type { Ruling } from "../../flows/guarded-chat/chat.ts";
import { type Memories, memoryRequest } from "../../flows/prompt/memories.ts";
import { scopeRequest } from "../../memory/corrections/index/scope.ts";
import type { UnknownDomain } from "../../memory/corrections/index/used-domains.ts";
import { Refusal } from "../../platform/errors.ts";
import { optional } from "../../platform/text.ts";
import { parseInput } from "../http/request.ts";

/** Proxies refuse a response whose headers pass a few kilobytes. */
const MOST_IDS = 20;
const MOST_SLIPS = 3;
const LONGEST_NAME = 50;

const { subject, agent, sessionId, vaultId, tokenBudget } = memoryRequest.shape;

const text = (description: string) => optional(z.string()).describe(description);

export const requestHeaders = z.object({
  "x-errata-domain": text("One domain, or several with commas between. Default: every domain that the key may read."),
  "x-errata-attributes": text("Who is asking: `region=eu, plan=pro`, or a JSON object."),
  "x-errata-subject": subject,
  "x-errata-agent": agent,
  "x-errata-session": sessionId,
  "x-errata-vault": vaultId,
  "x-errata-token-budget": optional(z.coerce.number<number>().int().min(0)).describe(tokenBudget.description ?? ""),
});

/** The same, once those that hold several values have been taken apart. */
const parsedHeaders = requestHeaders.extend({
  "x-errata-domain": scopeRequest.shape.domain,
  "x-errata-attributes": scopeRequest.shape.attributes,
});

export const RESPONSE_HEADERS = [
  "x-errata-mode",
  "x-errata-served",
  "x-errata-verdict",
  "x-errata-blocked",
  "x-errata-check-id",
  "x-errata-degraded",
  "x-errata-session",
  "x-errata-unknown-domains",
];

/** A header holds only ASCII safely, so other letters come percent-encoded. */
export function readHeaders(headers: Headers): z.output<typeof parsedHeaders> {
  const readers: Record<string, typeof attributesIn> = {
    "x-errata-domain": listIn,
    "x-errata-attributes": attributesIn,
  };
  const names = Object.keys(requestHeaders.shape).filter((name) => headers.get(name));
  return parseInput(
    parsedHeaders,
    Object.fromEntries(names.map((name) => [name, (readers[name] ?? decoded)(name, headers.get(name) ?? "")])),
  );
}

function listIn(name: string, value: string): string[] {
  return value.split(",").flatMap((item) => (item.trim() ? decoded(name, item) : []));
}

/** A JSON object, or pairs, in which a name may come again for a second value. */
function attributesIn(name: string, value: string): unknown {
  const fault = () =>
    new Refusal("invalid_input", `${name}: must be pairs such as "region=eu, plan=pro", or a JSON object.`);
  if (/^(\{|%7B)/i.test(value)) {
    const json = decoded(name, value);
    try {
      return JSON.parse(json);
    } catch {
      throw fault();
    }
  }
  const said = new Map<string, string[]>();
  for (const pair of value.split(/[,;&]/).filter((each) => each.trim())) {
    const [, key, given = ""] = /^([^=]*)=(.*)$/.exec(pair)?.map((part) => decoded(name, part).trim()) ?? [];
    if (!key) throw fault();
    if (given) said.set(key, [...(said.get(key) ?? []), given]);
  }
  return Object.fromEntries(said);
}

/** Two subjects whose letters were lost would be one, and read each other's memory. */
function decoded(name: string, value: string): string {
  const text = percentDecode(value);
  if (text.includes("\uFFFD"))
    throw new Refusal("invalid_input", `${name}: is not percent-encoded UTF-8. Is it Latin-1?`);
  return text;
}

/** A stream has no ruling yet when its headers are sent. */
export function headersFor(
  turn: {
    isObserved: boolean;
    served: string[];
    memories: Memories;
    checks: { checkId: string };
    unknownDomains?: UnknownDomain[];
  },
  ruling?: Ruling,
): Record<string, string> {
  const list = (ids: string[]) => ids.slice(0, MOST_IDS).map(encodeURIComponent).join(",");
  return {
    "x-errata-mode": turn.isObserved ? "observe" : "enforce",
    "x-errata-served": list(turn.served),
    "x-errata-check-id": turn.checks.checkId,
    ...(ruling && { "x-errata-verdict": ruling.verdict, "x-errata-blocked": list(ruling.blocked) }),
    ...(ruling?.degraded && { "x-errata-degraded": "true" }),
    ...(turn.unknownDomains && { "x-errata-unknown-domains": slipsIn(turn.unknownDomains) }),
    ...(turn.memories.session && { "x-errata-session": encodeURIComponent(turn.memories.session.sessionId) }),
  };
}

/** "biling;nearest=billing,legal" */
function slipsIn(unknown: readonly UnknownDomain[]): string {
  const encoded = (name: string) => encodeURIComponent(name.slice(0, LONGEST_NAME).toWellFormed());
  return unknown
    .slice(0, MOST_SLIPS)
    .map(({ domain, nearest }) => encoded(domain) + (nearest ? `;nearest=${encoded(nearest)}` : ""))
    .join(",");
}

import type { Chance } from "./chance.ts";
import { type Fact, withWords } from "./corpus.ts";
import { type Exchange, type Pace, type Round, runRound } from "./load.ts";
import type { ServerProcess } from "./server-process.ts";
import { callApi, type Tenant } from "./stage.ts";

/** Below this share of right replies, a speed means nothing. Random words make a few texts ambiguous. */
export const LEAST_PERCENT_RIGHT = 95;

const OPENINGS = ["Thanks for asking about the _ _.", "I have looked up the _ for you.", "Here is how the _ _ works."];
const CLOSINGS = [
  "You can find the details under _ in your account, or ask us about the _.",
  "Let me know if you also need help with the _ _.",
];
const OTHER_ANSWERS = ["To set up the _, open the _ page and choose 2 of the options.", "The _ _ arrives on Monday."];
const OTHER_QUESTIONS = ["How do I reset my _ password?", "Why did my _ stop working after the update?"];

export const ROUTES = ["/check", "/context"] as const;
export type Route = (typeof ROUTES)[number];

export const EXCHANGES = { "/check": checkOf, "/context": queryOf };

/** An answer of three sentences. A fifth repeat a mistake, three tenths say what is right, and half are on other things. */
function checkOf(chance: Chance, fact: Fact, domain?: string): Exchange {
  const draw = chance.fraction();
  const isMistake = draw < 0.2;
  const claim = isMistake ? fact.mistake : draw < 0.5 ? fact.truth : chance.oneOf(OTHER_ANSWERS);
  const answer = withWords(chance, [chance.oneOf(OPENINGS), claim, chance.oneOf(CLOSINGS)].join(" "));
  return {
    body: JSON.stringify({ answer, domain }),
    isRight(reply) {
      const { ok, corrections }: { ok: boolean; corrections: { correct: string }[] } = JSON.parse(reply);
      return isMistake ? !ok && corrections.some(({ correct }) => correct === fact.row.correct) : ok;
    },
  };
}

/** Half the questions have a correction. */
function queryOf(chance: Chance, fact: Fact, domain?: string): Exchange {
  const isHit = chance.fraction() < 0.5;
  return {
    body: JSON.stringify({ query: isHit ? fact.question : withWords(chance, chance.oneOf(OTHER_QUESTIONS)), domain }),
    isRight(reply) {
      const { context }: { context: string } = JSON.parse(reply);
      return isHit ? context.includes(fact.row.correct) : context === "";
    },
  };
}

interface Load {
  chance: Chance;
  requests: number;
  pace: Pace;
  /** Otherwise each request searches every domain. */
  namesDomain?: boolean;
}

export async function countedRequests(server: ServerProcess, apiKey: string): Promise<number> {
  const report = await callApi<{ totalChecks: number; totalQueries: number }>(server, apiKey, "/v1/report");
  return report.totalChecks + report.totalQueries;
}

/** A round on one of Errata's routes. It throws unless the tenant's report then counts every request. */
export async function runTraffic(
  server: ServerProcess,
  tenant: Tenant,
  route: Route,
  { chance, requests, pace, namesDomain }: Load,
): Promise<Round> {
  const { apiKey, facts } = tenant;
  const exchanges = Array.from({ length: requests }, () => {
    const fact = chance.oneOf(facts);
    return EXCHANGES[route](chance, fact, namesDomain ? fact.row.domain : undefined);
  });
  const before = await countedRequests(server, apiKey);
  const round = await runRound({ server, path: `/v1${route}`, apiKey }, exchanges, pace);
  const recorded = (await countedRequests(server, apiKey)) - before;
  if (recorded !== round.requests)
    throw new Error(`${route}: ${recorded} of ${round.requests} outcomes were recorded.`);
  return round;
}

/** Has a server load the tenant, and throws unless its last correction then blocks. */
export async function requireLoaded(server: ServerProcess, { apiKey, facts }: Tenant): Promise<void> {
  const body = JSON.stringify({ answer: facts.at(-1)?.row.wrong });
  const { ok } = await callApi<{ ok: boolean }>(server, apiKey, "/v1/check", { body });
  if (ok) throw new Error("The tenant's last correction does not block, so it may not have been loaded.");
}

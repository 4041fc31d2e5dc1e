import { strToU8, zipSync } from "fflate";
import { dump } from "js-yaml";
import { DAY_MS, HOUR_MS } from "../../platform/time.ts";
import { APP_OF_DOMAIN, type Domain, FACTS, type Fact, stating, UNANSWERED } from "./company.ts";

export const DAYS_OF_HISTORY = 42;

/** Multiples of this fill 0 to 1 evenly and without a pattern, so the sample looks random and is the same each time. */
const GOLDEN = 0.618_033_988_75;

const idOf = ({ name }: Fact) => `corr_demo-${name}`;
const at = (time: number) => new Date(time).toISOString();

/** Weeks of corrections and traffic, as a folder to import. Nothing else in the API can write to the past. */
export function pastWeeks(): Uint8Array {
  const firstDay = (Math.floor(Date.now() / DAY_MS) - DAYS_OF_HISTORY) * DAY_MS;
  const lives = FACTS.map((fact, i) => {
    const submittedAt = firstDay + (i % 4) * 2 * DAY_MS + (9 + i) * HOUR_MS;
    return { fact, submittedAt, approvedAt: submittedAt + (1 + ((i * 7) % 30)) * HOUR_MS };
  });

  const files = lives.map(({ fact, submittedAt, approvedAt }) => {
    const record = {
      correction_id: idOf(fact),
      status: "active",
      domain: fact.domain,
      wrong_pattern: stating(fact, fact.wrong),
      correct_answer: stating(fact, fact.correct),
      explanation: fact.explanation ?? "",
      source_ref: fact.source ?? "",
      submitted_by: APP_OF_DOMAIN[fact.domain],
      submitted_at: at(submittedAt),
      validated_by: `${fact.domain}-team`,
      validated_at: at(approvedAt),
    };
    return [`${idOf(fact)}.md`, strToU8(`---\n${dump(record)}---\n`)];
  });
  const audit = lives.flatMap(({ fact, submittedAt, approvedAt }) => [
    { correctionId: idOf(fact), action: "created", actor: APP_OF_DOMAIN[fact.domain], timestamp: at(submittedAt) },
    { correctionId: idOf(fact), action: "approved", actor: `${fact.domain}-team`, timestamp: at(approvedAt) },
  ]);

  const outcomes: object[] = lives.map(({ fact, approvedAt }) => ({
    type: "correction_approved",
    correctionId: idOf(fact),
    app: "admin",
    timestamp: at(approvedAt),
  }));
  let draws = 0;
  const draw = () => (++draws * GOLDEN) % 1;
  for (let day = 0; day < DAYS_OF_HISTORY; day++) {
    const start = firstDay + day * DAY_MS;
    const isWeekend = new Date(start).getUTCDay() % 6 === 0;
    const busyness = (isWeekend ? 0.3 : 1) * (0.6 + (0.6 * day) / DAYS_OF_HISTORY);
    const add = (usual: number, type: string, domain: Domain, more: object = {}) => {
      for (let left = Math.round(usual * busyness * (0.5 + draw())); left > 0; left--) {
        const timestamp = at(start + Math.floor((8 + 10 * draw()) * HOUR_MS));
        outcomes.push({ type, domain, app: APP_OF_DOMAIN[domain], rank: 0, timestamp, ...more });
      }
    };
    for (const { fact } of lives.filter(({ approvedAt }) => approvedAt < start)) {
      add(fact.demand, "context_served", fact.domain, { correctionId: idOf(fact), query: fact.asked });
      add(fact.demand / 5, "block_triggered", fact.domain, { correctionId: idOf(fact) });
      add(fact.demand, "check_passed", fact.domain);
    }
    for (const [rank, [domain, ...wordings]] of UNANSWERED.entries()) {
      for (const [i, query] of wordings.entries()) add(5 / (1 + rank + i), "context_missed", domain, { query });
    }
  }

  return zipSync({
    ...Object.fromEntries(files),
    "audit.json": strToU8(JSON.stringify(audit)),
    "outcomes.json": strToU8(JSON.stringify(outcomes)),
  });
}

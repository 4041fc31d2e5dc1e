import { Errata } from "../../client/index.ts";
import * as company from "./company.ts";
import { pastWeeks } from "./history.ts";

/** Imports the company's past, and then plays its apps and teams for today. */
export async function fillWithSample(admin: Errata): Promise<void> {
  for (const source of Object.values(company.SOURCES)) await admin.call("PUT /sources", source);
  await admin.call("POST /import", {}, { upload: { mediaType: "application/zip", body: pastWeeks() } });

  const apps = {} as Record<company.Domain, Errata>;
  for (const [domain, app] of Object.entries(company.APP_OF_DOMAIN)) {
    const { apiKey } = await admin.call("POST /keys", { app, role: "customer", domains: [domain] });
    apps[domain as company.Domain] = new Errata({ url: admin.url, apiKey });
  }

  for (const fact of company.FACTS.filter(({ demand }) => demand > 0)) {
    const [app, query] = [apps[fact.domain], fact.asked];
    await app.call("POST /context", { query });
    await app.call("POST /check", { query, answer: `${company.stating(fact, fact.correct)}.` });
    if (fact.demand > 5) await app.call("POST /check", { query, answer: `${company.stating(fact, fact.wrong)}.` });
  }
  for (const [domain, query] of company.UNANSWERED) await apps[domain].call("POST /context", { query: query ?? "" });
  for (const [domain, topic, message] of company.FEEDBACK)
    await apps[domain].call("POST /feedback", { topic, message });

  for (const [was, is] of [
    [20, 22],
    [22, 25],
  ]) {
    await admin.call("POST /correct", {
      wrong: `Annual leave is ${was} days`,
      correct: `Annual leave is ${is} days`,
      domain: "hr",
      source: company.SOURCES.handbook.ref,
      by: "hr-team",
    });
  }

  for (const { asked: query, answered, ...suggestion } of company.SUGGESTIONS) {
    const app = apps[suggestion.domain];
    for (const answer of answered) {
      await app.call("POST /context", { query });
      await app.call("POST /check", { query, answer });
    }
    await app.call("POST /correct", { ...suggestion, by: company.APP_OF_DOMAIN[suggestion.domain] });
  }

  await admin.call("PUT /sources", company.REVISED_SHIPPING);

  const { domain, reason, ...blocked } = company.FALSE_BLOCK;
  const { ok, checkId } = await apps[domain].call("POST /check", blocked);
  if (!ok && checkId) await apps[domain].call("POST /checks/:checkId/false-block", { checkId, reason });
}

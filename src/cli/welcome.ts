import type { Config } from "../platform/config.ts";

/** What a person sees when the server is up: where it is, the key if it is new, and a first request to paste. */
export function welcome(url: string, config: Config, newKey: string | undefined): string {
  const post = (path: string, body: object) =>
    `  curl ${url}/v1/${path} -H "Authorization: Bearer ${newKey ?? "$ERRATA_API_KEY"}" \\\n    -d '${JSON.stringify(body)}'`;
  return `
Errata is running at ${url}, with its data in ${config.databaseUrl ? "Postgres" : config.dataDir}.
API reference: ${url}/docs

${aboutTheKey(config, newKey)}

Correct a mistake, then see an answer that repeats it blocked:

${post("correct", { wrong: "Annual leave is 12 days", correct: "Annual leave is 15 days" })}
${post("check", { answer: "You get twelve days of annual leave." })}
`;
}

function aboutTheKey(config: Config, newKey: string | undefined): string {
  if (newKey) return `Your admin key, which is shown only this once:\n\n  export ERRATA_API_KEY=${newKey}`;
  if (config.apiKey) return "The admin key is the one in ERRATA_API_KEY.";
  return "The admin key was shown at the first start. If it is lost, start with ERRATA_API_KEY set to a new secret.";
}

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { correctLeave } from "../support/leave.ts";
import { useScriptedModels } from "../support/scripted-model.ts";

const models = useScriptedModels();
const errata = useErrata({ ERRATA_ALLOW_PRIVATE_URLS: "1" });

const RUNNERS = {
  js: [process.execPath, "--input-type=module", "--eval"],
  sh: ["sh", "-ec"],
  python: ["python3", "-c"],
};

/** Nothing of this process's environment but PATH, so that no recipe can reach a real provider with a real key. */
function run(language, code, env = {}) {
  const [command, ...flags] = RUNNERS[language];
  return promisify(execFile)(command, [...flags, code], { env: { PATH: process.env.PATH, ...env } });
}

const RECIPES = readFileSync("docs/integrations.md", "utf8")
  .split(/^## /m)
  .flatMap((section) =>
    [...section.matchAll(/^```(js|sh|python)\n(.*?)^```/gms)].map(([, language, code]) => ({
      heading: section.split("\n")[0],
      language,
      code,
    })),
  );

/** What a recipe needs of this machine, as code that fails without it. */
const NEEDS = {
  sh: () => "command -v curl",
  python: (code) => code.match(/^(import|from) .*/gm).join("\n"),
};

test("the page has recipes in each language", () => {
  expect(new Set(RECIPES.map((recipe) => recipe.language))).toEqual(new Set(Object.keys(RUNNERS)));
});

test.for(RECIPES)("$heading, in $language, ends with the right fact", async ({ language, code }, { skip }) => {
  if (NEEDS[language]) await run(language, NEEDS[language](code)).catch(() => skip("not installed"));

  const admin = await errata.tenant();
  await correctLeave(admin, 12, 15, { domain: "hr" });
  // It errs once whatever it is told, so a recipe passes only if it checks and asks again.
  const upstream = models.script("You get twelve days of annual leave.", "Annual leave is 15 days.");
  const model = code.match(/"((?:gpt|claude)-.*?)"/)?.[1] ?? "unused";
  const provider = model.startsWith("claude") ? "anthropic-compatible" : "openai-compatible";
  await admin.patch("/v1/settings", { llm: upstream.setting({ provider, model, apiKey: "scripted" }) });

  const { stdout } = await run(language, code, {
    ERRATA_URL: errata.url,
    ERRATA_API_KEY: admin.apiKey,
    OPENAI_BASE_URL: upstream.baseUrl,
    OPENAI_API_KEY: "scripted",
    ANTHROPIC_BASE_URL: upstream.baseUrl,
    ANTHROPIC_API_KEY: "scripted",
  });
  expect(stdout).toContain("Annual leave is 15 days");
  expect(stdout).not.toMatch(/twelve|"error"/);
});

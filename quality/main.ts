// Scores the check and the search on the project's own cases. docs/evaluation.md has the options.
import { parseArgs } from "node:util";
import { z } from "zod";
import { FORMS } from "../src/memory/corrections/claim/texts.ts";
import { calibrateCheck, calibrateSearch } from "./calibrate.ts";
import { groupsIn, groupsOf, ofForm } from "./cases.ts";
import { missesIn, tableOf } from "./figures.ts";
import { openModels } from "./models.ts";
import { tryGroups } from "./trial.ts";

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    part: { type: "string", default: "dev" },
    set: { type: "string", multiple: true },
    without: { type: "string", multiple: true, default: [] },
    misses: { type: "boolean" },
    calibrate: { type: "boolean" },
    form: { type: "string", multiple: true, default: [...FORMS] },
  },
});
const options = z
  .object({
    part: z.enum(["train", "dev", "test"]),
    without: z.array(z.enum(["claims", "vectors", "verifier"])),
    form: z.array(z.enum(FORMS)),
    misses: z.boolean().optional(),
  })
  .refine(({ part, misses }) => part !== "test" || !misses, "The test part is frozen: its cases are not to be read.")
  .safeParse(values);
if (!options.success) {
  console.error(z.prettifyError(options.error));
  process.exit(2);
}
const { part, without, form: forms, misses } = options.data;

const models = openModels();
try {
  for (const calibrate of values.calibrate ? [calibrateSearch, calibrateCheck] : [])
    for (const form of forms) await calibrate(form, groupsOf("dev"), models);
  const groups = files.length > 0 ? files.flatMap((file) => groupsIn(file)) : groupsOf(part);
  const trials = await tryGroups(
    forms.flatMap((form) => ofForm(form, groups)).filter(({ set }) => values.set?.includes(set) ?? true),
    {
      ...(!without.includes("vectors") && { general: models.general, claims: models.claims }),
      infer: without.includes("verifier") ? undefined : models.infer,
      makesClaims: !without.includes("claims"),
    },
  );
  if (misses) for (const miss of missesIn(trials)) console.log(miss);
  console.table(tableOf(trials));
} finally {
  models.close();
}

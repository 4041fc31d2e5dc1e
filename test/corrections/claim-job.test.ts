import { expect, inject, onTestFinished, test } from "vitest";
import { clientFor } from "../support/client.ts";
import { startErrata } from "../support/errata.ts";
import { actionsOn, correctLeave, reread } from "../support/leave.ts";
import { WITH_MODELS } from "../support/models.ts";
import { copyStore } from "../support/store.ts";
import { jobsDone } from "../support/whole-tenant.ts";

/** A whole reply as the wrong text, as staff paste it. */
const pasted = (domain, more = {}) => ({
  wrong:
    "Thanks for asking! Our support team is here every weekday. You can return any item within 90 days of delivery. " +
    "Gift wrapping is available at checkout. Let me know if there is anything else I can help with.",
  correct: "Items can be returned within 30 days of delivery.",
  domain,
  ...more,
});

test("the verifier makes the claims of pasted replies, stored earlier or now, and leaves a reviewer's alone", async () => {
  const store = await copyStore(inject("store"));
  let errata = await startErrata(store.env);
  onTestFinished(async () => {
    await errata.stop();
    await store.remove();
  });
  let admin = await errata.tenant();
  const claimOf = ({ correctionId }) => admin.get(`/v1/corrections/${correctionId}/claim`);
  const edit = ({ correctionId }, changes) => admin.patch(`/v1/corrections/${correctionId}`, changes);

  // More than one turn's worth stands before them.
  const short = Array.from({ length: 500 }, (_, i) => ({
    correctionId: `corr_0-${i}`,
    status: "suggested",
    wrong: `${i} kg`,
    correct: "1 t",
  }));
  const rows = [...short, { ...pasted("earlier"), correctionId: "corr_z" }].map((row) => JSON.stringify(row));
  await admin.post("/v1/import", rows.join("\n"), { "content-type": "application/x-ndjson" });
  const earlier = await reread(admin, { correctionId: "corr_z" });
  const mended = await admin.post("/v1/correct", pasted("mended"));
  await edit(mended, { claim: { subject: "returns", wrong: "Returns take 90 days", right: "Returns take 30 days" } });
  expect(await claimOf(earlier)).toMatchObject({ madeBy: "words", pending: false });

  await errata.stop();
  errata = await startErrata({ ...store.env, ...WITH_MODELS, ERRATA_EMBEDDING: "off" });
  admin = clientFor(errata.url, admin.apiKey);
  await jobsDone(admin);
  expect(await claimOf(earlier)).toMatchObject({
    wrong: expect.stringMatching(/^You can return any item within 90 days of delivery\.?$/),
    madeBy: "verifier",
    pending: false,
  });
  expect(await reread(admin, earlier)).toEqual(earlier);
  expect(await actionsOn(admin, earlier)).toEqual(["created", "claim_made"]);
  expect(await claimOf(mended)).toMatchObject({ wrong: "Returns take 90 days", madeBy: "reviewer" });

  const suggested = await admin.post("/v1/correct", pasted("suggested", { role: "customer" }));
  const plain = await correctLeave(admin, 12, 15);
  await edit(earlier, { correct: "Support is there on Mondays only." });
  await jobsDone(admin);
  expect([await claimOf(suggested), await claimOf(plain), await claimOf(earlier)]).toMatchObject([
    { madeBy: "verifier" },
    { madeBy: "words" },
    { madeBy: "verifier", wrong: expect.stringContaining("every weekday") },
  ]);

  const exported = (await admin.send("GET", "/v1/export?domain=earlier")).bytes;
  expect(JSON.parse(exported)).toMatchObject({ correctionId: "corr_z", claim: null });
}, 240_000);

import fc from "fast-check";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { errorBody } from "../../src/api/http/reply.ts";
import { FORMATS, MEDIA_TYPES } from "../../src/memory/corrections/files/formats/formats.ts";
import { damaged, damagedZip, damageRuns } from "../support/damage.ts";
import { useErrata } from "../support/errata.ts";
import { checkLeave, correctLeave } from "../support/leave.ts";
import { rowsMatching } from "../support/rows.ts";
import { exporting } from "./transfer.ts";

const errata = useErrata();

let original;
beforeAll(async () => {
  original = await errata.tenant();
  await correctLeave(original, 12, 15, { keywords: ["holiday"], source: "handbook", expiresAt: "2099-01-01" });
  await correctLeave(original, 15, 18, { question: "How much leave?", by: "Ann", subject: "ann" });
  await checkLeave(original, 12);
  await original.post("/v1/feedback", { topic: "leave", message: "That is wrong" });
  await original.post("/v1/agents/helper/archive", { text: "Likes aisle seats", meta: { seat: 3 }, subject: "ann" });
  await original.post("/v1/agents/helper/archive", { text: "年假是15天" });
});

/**
 * Each file is taken, and can then be exported, or is refused and changes nothing.
 * `pathsIn(api)` gives a new tenant's path to import to, and the one to export from.
 */
async function expectAllOrNothing(files, mediaType, pathsIn) {
  const seen = new Set();
  let target;
  const holds = fc.asyncProperty(files, async (file) => {
    if (!target) {
      const api = await errata.tenant();
      target = { api, paths: await pathsIn(api), rows: await rowsMatching(errata, api.tenantId) };
    }
    const { api, paths, rows } = target;
    const { status, body } = await api.send("POST", paths[0], file, { "content-type": mediaType });
    expect([200, 400, 409, 413], JSON.stringify(body) + errata.logLines.slice(-2)).toContain(status);
    seen.add(status);
    if (status === 200) {
      target = undefined;
      await api.get(paths[1]);
    } else {
      errorBody.parse(body);
      expect(await rowsMatching(errata, api.tenantId)).toEqual(rows);
    }
  });
  await fc.assert(holds, damageRuns(12));
  expect([...seen]).toEqual(expect.arrayContaining([200, 400]));
}

test.each(FORMATS)("damaged corrections in %s are imported whole or not at all", async (format) => {
  const file = await exporting(original, format);
  const files = format === "zip" ? damagedZip(unzipSync(file)) : damaged(file);
  await expectAllOrNothing(files, MEDIA_TYPES[format][0], () => ["/v1/import", `/v1/export?format=${format}`]);
});

test("so is a damaged archive", async () => {
  const { bytes } = await original.send("GET", "/v1/agents/helper/archive/export");
  await expectAllOrNothing(damaged(bytes), "application/x-ndjson", async (api) => {
    await api.post("/v1/agents/helper/archive", { text: "Here already" });
    return ["/v1/agents/helper/archive/import", "/v1/agents/helper/archive/export"];
  });
});

test("so is a damaged vault", async () => {
  const page = "---\ntitle: Leave\ntype: concept\ntags: [hr]\naliases: [Holiday]\nupdated: 2026-01-01\n---\n# Leave\n";
  const files = {
    "hr/leave.md": Buffer.from(`${page}\nSee [[Café#Hours|the café]], [this](../Caf%C3%A9.md) and ![[plan.csv]].\n`),
    "Café.md": Buffer.from("---\nsources: [a]\n---\n## Hours\n\nFrom 9 to 5, except on [[Holiday]].\n"),
    "plan.csv": Buffer.from("a,b,c\n"),
  };
  await expectAllOrNothing(damagedZip(files), "application/zip", async (api) => {
    const { vaultId } = await api.post("/v1/vaults", { name: "Handbook" });
    return [`/v1/vaults/${vaultId}/import`, `/v1/vaults/${vaultId}/export`];
  });
});

import { describe, expect, test } from "vitest";
import { useErrata } from "../support/errata.ts";
import { activeIds, checkLeave, correctLeave, leave, reread } from "../support/leave.ts";

const errata = useErrata();

async function correctionIn(status) {
  const admin = await errata.tenant();
  const { correctionId } = await correctLeave(admin, 12, 15, { role: "customer" });
  await errata.sql("update corrections set status = $1 where tenant_id = $2", status, admin.tenantId);
  return { admin, path: `/v1/corrections/${correctionId}` };
}

describe.each([
  ["approve", "active", ["suggested", "validated", "quarantined"]],
  ["activate", "active", ["validated"]],
  ["reject", "deprecated", ["suggested", "validated", "quarantined"]],
])("%s", (verb, result, allowed) => {
  test.each(["suggested", "validated", "active", "quarantined", "deprecated"])("from %s", async (status) => {
    const { admin, path } = await correctionIn(status);
    const reply = await admin.send("POST", `${path}/${verb}`);
    expect(reply.status).toBe(allowed.includes(status) ? 200 : 409);
    expect((await admin.get(path)).status).toBe(allowed.includes(status) ? result : status);
  });
});

test("a decision on a version that has since been edited is refused", async () => {
  const { admin, path } = await correctionIn("suggested");
  await admin.patch(path, { correct: "Annual leave is 150 days" });
  const reply = await admin.send("POST", `${path}/approve`, { version: 1 });
  expect(reply).toMatchObject({ status: 409, body: { error: expect.stringContaining("version 2") } });
});

describe("an edit", () => {
  test("keeps the id, makes a version, and takes effect at once", async () => {
    const admin = await errata.tenant();
    const { correctionId } = await correctLeave(admin, 12, 15, { keywords: ["holiday"] });
    const path = `/v1/corrections/${correctionId}`;
    expect(await admin.patch(path, { wrong: "Annual leave is 10 days" })).toMatchObject({ correctionId, version: 2 });
    await admin.patch(path, { keywords: [], source: "handbook" });

    expect((await checkLeave(admin, 12)).corrections).toMatchObject([
      { reason: expect.stringMatching(/^It contradicts/) },
    ]);
    expect((await checkLeave(admin, 10)).corrections).toMatchObject([{ id: correctionId, source: "handbook" }]);
    expect((await admin.get(`${path}/versions`)).versions).toMatchObject([
      { version: 1, wrongPattern: "Annual leave is 12 days", trigger: { keywords: ["holiday"] } },
      { version: 2, wrongPattern: "Annual leave is 10 days", sourceRef: "" },
      { version: 3, sourceRef: "handbook", trigger: { keywords: [] } },
    ]);
  });

  test("frees the old texts, which then make a correction of their own", async () => {
    const admin = await errata.tenant();
    const { correctionId } = await correctLeave(admin, 12, 15);
    await admin.patch(`/v1/corrections/${correctionId}`, { domain: "hr" });
    const again = await correctLeave(admin, 12, 15);
    expect(again.correctionId).toMatch(`${correctionId}-`);
    expect((await correctLeave(admin, 12, 15, { domain: "hr" })).correctionId).toBe(correctionId);
  });

  test("replaces a rival that the new texts contradict", async () => {
    const admin = await errata.tenant();
    await correctLeave(admin, 12, 15);
    const other = await admin.post("/v1/correct", { wrong: "Parking costs $5", correct: "Parking costs $7" });
    await admin.patch(`/v1/corrections/${other.correctionId}`, leave(15, 18));
    expect(await activeIds(admin)).toEqual([other.correctionId]);
  });

  test("to its texts takes a validation away", async () => {
    const { admin, path } = await correctionIn("validated");
    expect((await admin.patch(path, { keywords: ["holiday"] })).status).toBe("validated");
    expect((await admin.patch(path, { correct: "Annual leave is 16 days" })).status).toBe("suggested");
  });

  test.each([
    [{}, 400, "at least one field"],
    [{ status: "active" }, 400, "status"],
    [{ correct: "Annual leave is 12 days" }, 400, "says the same"],
    [{ correct: "Annual leave is 18 days" }, 409, "the same as corr_"],
  ])("of %j is refused and changes nothing", async (body, status, cause) => {
    const admin = await errata.tenant();
    const correction = await correctLeave(admin, 12, 15);
    await correctLeave(admin, 12, 18, { role: "customer" });
    const reply = await admin.send("PATCH", `/v1/corrections/${correction.correctionId}`, body);
    expect(reply).toMatchObject({ status, body: { error: expect.stringContaining(cause) } });
    expect(await reread(admin, correction)).toEqual(correction);
  });
});

describe("the audit trail", () => {
  test("gives each change's key, actor, reason, before and after", async () => {
    const admin = await errata.tenant();
    const customer = await admin.withKey("customer");
    const { correctionId } = await correctLeave(customer, 12, 15, { by: "employee-7" });
    const path = `/v1/corrections/${correctionId}`;
    await admin.post(`${path}/approve`, { by: "hr-lead", reason: "Checked the handbook" });
    await admin.delete(`${path}?reason=Policy+withdrawn`);
    await admin.delete(path);

    expect((await admin.get(`${path}/audit`)).history).toMatchObject([
      { correctionId, action: "created", actor: "employee-7", keyId: customer.keyId, before: null },
      {
        action: "approved",
        actor: "hr-lead",
        keyId: admin.keyId,
        reason: "Checked the handbook",
        before: { status: "suggested" },
        after: { status: "active" },
      },
      { action: "deprecated", actor: "admin", reason: "Policy withdrawn", after: { status: "deprecated" } },
    ]);
  });

  test("keeps names out of the events themselves, so that they can be erased", async () => {
    const admin = await errata.tenant();
    await correctLeave(admin, 12, 15, { by: "name-marker", subject: "subject-marker" });
    const events = await errata.sql("select * from audit_events where tenant_id = $1", admin.tenantId);
    expect(JSON.stringify(events)).toContain("Annual leave");
    expect(JSON.stringify(events)).not.toContain("-marker");
  });

  test.each(["update audit_events set reason = ''", "delete from audit_events", "truncate audit_events"])(
    "refuses even a superuser's %s",
    async (statement) => {
      await expect(errata.sql(statement)).rejects.toThrow("append-only");
    },
  );

  test("lists the tenant's events newest first, in pages", async () => {
    const admin = await errata.tenant();
    await correctLeave(admin, 12, 15);
    await correctLeave(admin, 15, 18);
    const first = await admin.get("/v1/audit?limit=3");
    const second = await admin.get(`/v1/audit?limit=3&cursor=${first.nextCursor}`);
    expect([...first.events, ...second.events].map((event) => `${event.targetType} ${event.action}`)).toEqual([
      "correction quarantined",
      "correction created",
      "correction created",
      "key created",
      "tenant created",
    ]);
    expect(second.nextCursor).toBeNull();
  });
});

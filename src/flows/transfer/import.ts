import { isNotNull, sql } from "drizzle-orm";
import { actors } from "../../../drizzle/schema/audit.ts";
import { tenants } from "../../../drizzle/schema/tenancy.ts";
import { identity, recordAudit } from "../../core/audit/record.ts";
import { searchesByMeaning } from "../../core/embeddings/space.ts";
import { enqueue } from "../../core/jobs/outbox.ts";
import { changeCorrections, enforceCeiling } from "../../memory/corrections/lifecycle/change-set.ts";
import { insertMany } from "../../platform/database/bulk.ts";
import type { Sql } from "../../platform/database/database.ts";
import { isRefusedData, rootCause } from "../../platform/database/failures.ts";
import { Refusal } from "../../platform/errors.ts";
import { invalid, parsed, shortened } from "../../platform/files/findings.ts";
import { paced } from "../../platform/pace.ts";
import type { FullContext } from "../runtime.ts";
import { atLine, type FileRow, readRows } from "./file.ts";
import type { Arrival } from "./rule.ts";
import { importSettings, tenantRow } from "./settings.ts";
import { finishTransfer, lockTransfer, requireWholeTenant, stagedBytes, type Transfer } from "./stage.ts";
import { CARRIED, type Carried } from "./tables.ts";

const ROWS_PER_BATCH = 1000;
const BYTES_PER_BATCH = 4 * 2 ** 20;
const MAX_WARNINGS = 100;

/** Imports the file that a transfer's parts make up: all of it, or nothing. A repeat gets the same reply. */
export async function applyTransfer(ctx: FullContext, transferId: string): Promise<Transfer> {
  requireWholeTenant(ctx);
  return changeCorrections(ctx, async ({ tx, tenant }) => {
    const transfer = await lockTransfer(tx, transferId);
    if (transfer.rows) return transfer;
    try {
      const obstacle = await obstacleToImport(tx);
      if (obstacle) throw new Refusal("conflict", obstacle);
      const { rows, warnings } = await importRows({ ...ctx, tenant }, tx, readRows(stagedBytes(tx, transferId)));
      await recordAudit(tx, ctx.caller, [
        { targetType: "transfer", targetId: transferId, action: "imported", after: rows },
      ]);
      return await finishTransfer(tx, { ...transfer, rows, warnings });
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(error.code, `Nothing was imported. ${error.message}`) : error;
    }
  });
}

/** Why the tenant cannot take a file, if so. Two memories are never merged. */
export async function obstacleToImport(db: Sql): Promise<string | null> {
  const probes = [...CARRIED.values()]
    .filter(({ beside }) => !beside)
    .map(({ name, table }) => sql`(select ${name}::text as name from ${table} limit 1)`);
  const held = await db.execute<{ name: string }>(sql.join(probes, sql` union all `));
  if (held.length === 0) return null;
  return `This tenant is not empty: it has ${held.map(({ name }) => name).join(", ")}. Import into a new tenant.`;
}

async function importRows(ctx: FullContext, tx: Sql, file: AsyncIterable<FileRow>) {
  const warnings: string[] = [];
  const named = await tx.select().from(actors).where(isNotNull(actors.name));
  const arrival: Arrival = {
    tx,
    warn: (message) => void (warnings.length < MAX_WARNINGS && warnings.push(message)),
    residents: new Map(named.map((actor) => [identity(actor), actor.actorId])),
    actorIds: new Map(),
  };

  const rows: Record<string, number> = {};
  let settings = tenantRow.parse({ settings: {} });
  for await (const batch of batchesOf(file)) {
    const [{ table, line, row }] = batch;
    const carried = CARRIED.get(table);
    if (carried) {
      await store(carried, batch, arrival);
      rows[table] = (rows[table] ?? 0) + batch.length;
    } else if (table === "tenants") {
      settings = atLine(line, () => parsed(tenantRow, row));
    } else {
      throw invalid(`Line ${line}: this release imports no table "${shortened(table)}".`);
    }
  }

  for (const carried of CARRIED.values()) if (rows[carried.name]) await requireSound(tx, carried);
  await enforceCeiling(tx, ctx.tenant);
  await importSettings(ctx, settings, arrival);
  // The file's clock may have been ahead. Replicas would not see later changes with lower revisions.
  await tx.update(tenants).set({ revision: sql`greatest(revision, (select max(revision) + 1 from corrections))` });
  if (searchesByMeaning(ctx)) await enqueue(tx, "embed");
  if (ctx.verifier.state !== "off") await enqueue(tx, "make-claim");
  await enqueue(tx, "sweep-expired");
  await enqueue(tx, "keep-outcomes");
  return { rows, warnings };
}

/** Runs of rows that one statement can insert. */
async function* batchesOf(file: AsyncIterable<FileRow>): AsyncGenerator<[FileRow, ...FileRow[]]> {
  let batch: [FileRow, ...FileRow[]] | undefined;
  let shape = "";
  let bytes = 0;
  for await (const row of file) {
    const its = [row.table, ...Object.keys(row.row)].join();
    if (batch && its === shape && batch.length < ROWS_PER_BATCH && bytes < BYTES_PER_BATCH) {
      batch.push(row);
      bytes += row.bytes;
      continue;
    }
    if (batch) yield batch;
    [batch, shape, bytes] = [[row], its, row.bytes];
  }
  if (batch) yield batch;
}

async function store(carried: Carried, batch: readonly FileRow[], arrival: Arrival): Promise<void> {
  const { tx } = arrival;
  const { table, name, prepare = (row) => row } = carried;
  const rows: Record<string, unknown>[] = [];
  for await (const { line, row } of paced(batch)) {
    const prepared = atLine(line, () => prepare(parsed(carried.row, row), arrival));
    if (prepared) rows.push(prepared);
  }
  try {
    await carried.before?.(tx, rows);
    await insertMany(tx, table, rows, carried.beside);
    await carried.after?.(tx, rows);
  } catch (error) {
    if (!isRefusedData(error)) throw error;
    const lines = `Lines ${batch[0]?.line} to ${batch.at(-1)?.line}`;
    throw invalid(`${lines}: a row of ${name} cannot be stored (${rootCause(error).message}).`);
  }
}

async function requireSound(tx: Sql, { table, name, faults = {} }: Carried): Promise<void> {
  for (const [fault, condition] of Object.entries(faults)) {
    const found = await tx.select({ one: sql`1` }).from(table).where(condition).limit(1);
    if (found.length > 0) throw invalid(`A row of ${name} ${fault}.`);
  }
}

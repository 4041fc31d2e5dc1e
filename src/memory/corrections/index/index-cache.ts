import { LRUCache } from "lru-cache";
import type { Context } from "../../../core/context.ts";
import { type Named, namedDomains } from "../../../core/domains.ts";
import type { Sql } from "../../../platform/database/database.ts";
import type { Metrics } from "../../../platform/metrics.ts";
import { Turns } from "../../../platform/turns.ts";
import type { Correction } from "../correction.ts";
import type { CorrectionIndex } from "./correction-index.ts";
import { TenantIndex } from "./tenant-index.ts";
import type { UnknownDomain } from "./used-domains.ts";

const EMPTY_INDEX_BYTES = 4096;

interface Entry {
  index: TenantIndex;
  /** A revision of the tenant that the index is known to include. */
  revision: number;
}

/** The indexes of the tenants that this process has served lately, within a budget of memory. */
export class IndexCache {
  readonly #entries: LRUCache<string, Entry>;
  readonly #refreshes = new Turns();
  readonly #metrics: Metrics;

  constructor(maxBytes: number, metrics: Metrics) {
    this.#metrics = metrics;
    this.#entries = new LRUCache({
      maxSize: maxBytes,
      // A tenant larger than the budget pushes out the rest but stays, or each of its requests would load it again.
      sizeCalculation: ({ index }) => Math.min(maxBytes, Math.ceil(index.bytes) + EMPTY_INDEX_BYTES),
    });
  }

  /** The tenant's active corrections, no older than the request. Costs no query unless the revision has moved. */
  async current({ tenant, inIndexOrder }: Context): Promise<CorrectionIndex<Correction>> {
    const { tenantId, revision } = tenant;
    const ifCurrent = () => {
      const entry = this.#entries.get(tenantId);
      return entry?.revision === revision ? entry.index.active : undefined;
    };
    return (
      ifCurrent() ??
      this.#refreshes.take(tenantId, async () => ifCurrent() ?? this.refresh(inIndexOrder(), tenantId, revision))
    );
  }

  /** What a reply says of the named domains that have never been used. Only an index's first such name costs a query. */
  async noticeOf(ctx: Context, named: Named): Promise<{ unknownDomains?: UnknownDomain[] }> {
    if (named === undefined) return {};
    await this.current(ctx);
    const used = this.#entries.get(ctx.tenant.tenantId)?.index.domains;
    const unknownDomains = await used?.unknownAmong(ctx, namedDomains(named));
    return unknownDomains?.length ? { unknownDomains } : {};
  }

  /**
   * Brings the index up to what `db` sees, which is at least `revision`. A transaction calls this directly:
   * were it to wait its turn behind a refresh that needs its connection, both would wait for ever.
   */
  async refresh(db: Sql, tenantId: string, revision: number): Promise<CorrectionIndex<Correction>> {
    const held = this.#entries.get(tenantId)?.index;
    const index = held && (await held.continuesIn(db)) ? held : new TenantIndex();
    await index.catchUp(db);
    this.#entries.set(tenantId, { index, revision });
    this.#metrics.indexBytes.set(this.#entries.calculatedSize);
    return index.active;
  }
}

/** Items that wait their turn. Tenants take turns, and each one's items keep their order. */
export class FairQueue<Item extends { tenantId: string }> {
  readonly #capacity: number;
  /** In the order of their next turns. No line is empty. */
  readonly #lines = new Map<string, Set<Item>>();
  #size = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#size;
  }

  /** A tenant may hold as many places as it leaves free, so there is room for others whatever it sends. */
  hasRoom(tenantId: string, count: number): boolean {
    const held = this.#lines.get(tenantId)?.size ?? 0;
    return held + count <= this.#capacity - this.#size - count;
  }

  add(item: Item): void {
    this.#lines.set(item.tenantId, (this.#lines.get(item.tenantId) ?? new Set<Item>()).add(item));
    this.#size++;
  }

  delete(item: Item): void {
    const line = this.#lines.get(item.tenantId);
    if (line?.delete(item)) this.#size--;
    if (line?.size === 0) this.#lines.delete(item.tenantId);
  }

  take(): Item | undefined {
    const [line] = this.#lines.values();
    const [item] = line ?? [];
    if (!line || !item) return undefined;
    this.delete(item);
    if (this.#lines.delete(item.tenantId)) this.#lines.set(item.tenantId, line);
    return item;
  }

  takeAll(): Item[] {
    const items = [...this.#lines.values()].flatMap((line) => [...line]);
    this.#lines.clear();
    this.#size = 0;
    return items;
  }
}

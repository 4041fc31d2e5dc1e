import fc from "fast-check";
import { expect, it } from "vitest";
import { TermTable } from "../../src/memory/corrections/index/term-table.ts";

it("a term table counts as a Map does, while it grows and drops empty rows", () => {
  const steps = fc.array(fc.tuple(fc.nat(80), fc.boolean()), { maxLength: 400, size: "max" });
  const countsAlike = fc.property(steps, (changes) => {
    const table = new TermTable(2);
    const counts = new Map<number, number>();
    for (const [term, isRemoval] of changes) {
      const count = counts.get(term) ?? 0;
      const change = isRemoval ? -count : 1;
      const row = table.add(term, change);
      table.cells[row + 1] = term;
      counts.set(term, count + change);
    }
    expect([...counts.keys()].map((term) => table.count(term))).toEqual([...counts.values()]);
    const held = [...counts.keys()].filter((term) => table.count(term) > 0);
    expect(held.map((term) => table.cells[table.find(term) + 1])).toEqual(held);
  });
  fc.assert(countsAlike, { seed: 1, numRuns: 50 });
});

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Paging } from "../api/queries.ts";
import { IconButton } from "./button.tsx";
import { number } from "./format.ts";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** `main` takes the spare width. `actions` has no visible title. */
  kind?: "main" | "number" | "actions";
}

interface TableProps<Row> {
  rows: readonly Row[];
  keyOf: (row: Row) => string | number;
  columns: (Column<Row> | false)[];
  empty: ComponentChildren;
  paging?: Paging;
  total?: number;
}

/** On a narrow screen, each row becomes a block of labelled values. */
export function Table<Row>({ rows, keyOf, columns, empty, paging, total }: TableProps<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <div class="card table">
      {rows.length === 0 ? (
        empty
      ) : (
        <table>
          <thead>
            <tr>
              {shown.map(({ title, kind }) => (
                <th key={title} scope="col" class={kind}>
                  <span class={kind === "actions" ? "unseen" : undefined}>{title}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={keyOf(row)}>
                {shown.map(({ title, kind, cell }) => (
                  <td key={title} class={kind} data-title={title}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {paging && <Pager paging={paging} shown={rows.length} total={total} />}
    </div>
  );
}

export function Pager({ paging, shown, total }: { paging: Paging; shown: number; total?: number }) {
  const { offset, previous, next } = paging;
  if (!previous && !next) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <span class="muted">
        {shown > 0 && `${number(offset + 1)}–${number(offset + shown)}${total ? ` of ${number(total)}` : ""}`}
      </span>
      <IconButton label="Previous page" icon={ChevronLeft} disabled={!previous} onClick={previous} />
      <IconButton label="Next page" icon={ChevronRight} disabled={!next} onClick={next} />
    </nav>
  );
}
